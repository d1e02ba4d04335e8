import { oneOf } from "../errors/complaints.js";
import { contains, hasDefaults, targetOf } from "../model/graph.js";
import type { Model } from "../model/node.js";
import type { Complaint } from "../model/runnable.js";
import { isNull, isWorded, mayBeAbsent } from "../model/traits.js";
import type { Literal } from "../public/types.js";
import { isInheritedName } from "../values.js";
import type { LooseKeys } from "./claims.js";
import { labelsOf } from "./labels.js";
import { flatten, kindsOf, literalsOf } from "./members.js";
import { keepsKeys, looseKeysOf, mayDeclareMore } from "./outlines.js";

/** How a union finds the member for a value that is not null. */
export type UnionPlan<Node = Model> =
  { readonly form: "single"; readonly type: Node } | KindPlan<Node> | TaggedPlan<Node> | TrialPlan<Node>;

/** Sends arrays and objects to the members that take them. */
export interface KindPlan<Node = Model> {
  readonly form: "kinds";
  readonly arrays?: UnionPlan<Node>;
  readonly objects?: UnionPlan<Node>;
  /** The classes whose instances go to `scalars`. */
  readonly classes: readonly string[];
  readonly scalars: TrialPlan<Node>;
}

/** Picks the members for an object by a discriminant, here called its tag. */
export interface TaggedPlan<Node = Model> {
  readonly form: "tagged";
  readonly key: string;
  readonly isInherited: boolean;
  /** Tags that pick the same members share one plan. A missing tag is `undefined`. */
  readonly branches: ReadonlyMap<unknown, UnionPlan<Node>>;
  /** Set where the one member that may omit the tag has no required key at all. */
  readonly loose?: LooseKeys;
  readonly complaint: Complaint;
}

/** A member that a trial tries. */
export interface Candidate<Node = Model> {
  readonly type: Node;
  /** It is worth trying after a match, as it may declare more of the value. */
  readonly addsKeys?: boolean;
  readonly loose?: LooseKeys;
  /** If it fails, it must be asked whether it `claims` the value. */
  readonly mayClaim?: boolean;
  /** It may fail only because another member has revived a Date, or has left out a default. */
  readonly mayPassAsJson?: boolean;
}

/** Tries the members in turn. */
export interface TrialPlan<Node = Model> {
  readonly form: "trial";
  readonly members: readonly Candidate<Node>[];
  /** If nothing matches, the first of these with the value among its literals, or of the value's kind, reports. */
  readonly reporters: readonly { readonly type: Node; readonly kind?: string }[];
  readonly complaint: Complaint;
}

type Tag = Literal | undefined;

/** The tags that a member takes under a key, if that is one of literals. */
export const tagsOf = (member: Model, key: string): readonly Tag[] | undefined => {
  const { shape } = targetOf(member);
  const tag = shape && Object.keys(shape).includes(key) ? shape[key] : undefined;
  // Rules and messages are the member's to apply. Only a change to the text could make it another tag.
  const isChanged = tag?.steps.some(({ rule }) => /^(trim|lowercase|uppercase)$/.test(rule));
  const literals =
    tag && !isChanged
      ? tag.kind === "absent"
        ? []
        : literalsOf({ ...tag, steps: [], wording: undefined, keywords: undefined })
      : undefined;
  // Some providers send null for a missing value. The member decides whether it takes that.
  return tag && literals && mayBeAbsent(tag) ? [...literals, undefined, null] : literals;
};

const groupByTag = (members: Model[], key: string): Map<Tag, Model[]> | undefined => {
  const groups = new Map<Tag, Model[]>();
  for (const member of members) {
    const tags = tagsOf(member, key);
    if (!tags) return;
    for (const tag of new Set(tags)) groups.set(tag, [...(groups.get(tag) ?? []), member]);
  }
  return groups;
};

/** The shared literal key that leaves the fewest members to try. One that no member may omit is preferred. */
const bestTag = (members: Model[], used: readonly string[]): { key: string; groups: Map<Tag, Model[]> } | undefined => {
  const keys = Object.keys(targetOf(members[0] as Model).shape ?? {}).filter((key) => !used.includes(key));
  const ranked = keys.flatMap((key) => {
    const groups = groupByTag(members, key) ?? new Map<Tag, Model[]>();
    const omitters = groups.get(undefined)?.length ?? 0;
    const sizes = [...groups].flatMap(([tag, { length }]) => (omitters && tag == null ? [] : length));
    const largest = sizes.reduce((most, size) => Math.max(most, size), 0);
    const rank = omitters ? Math.max(largest, omitters) + 0.5 : largest;
    return largest > 0 && largest < members.length ? { key, groups, rank } : [];
  });
  return ranked.sort((first, second) => first.rank - second.rank)[0];
};

const planTagged = (
  members: Model[],
  used: readonly string[],
  alternatives: readonly Model[],
): TaggedPlan | undefined => {
  const { key, groups } = bestTag(members, used) ?? {};
  if (key === undefined || !groups) return;
  const omitters = groups.get(undefined) ?? [];
  const plans = new Map<string, UnionPlan>();
  const branches = new Map<unknown, UnionPlan>();
  for (const [tag, group] of groups) {
    const id = group.map((member) => members.indexOf(member)).join();
    if (!plans.has(id))
      plans.set(id, planContainers(group, group, [...used, key], omitters.length ? alternatives : group));
    branches.set(tag, plans.get(id) as UnionPlan);
  }
  const complaint = oneOf(
    "enum",
    [...groups.keys()].filter((tag) => tag != null || omitters.length === 0) as Literal[],
  );
  const wording = members.map((member) => targetOf(member).shape?.[key]?.wording).find(Boolean);
  const message = wording?.enum ?? wording?.["*"];
  return {
    form: "tagged",
    key,
    isInherited: isInheritedName(key),
    branches,
    loose: omitters.length === 1 ? looseKeysOf(omitters[0] as Model, alternatives) : undefined,
    complaint: message === undefined ? complaint : { ...complaint, message, isWorded: true },
  };
};

const trialOf = (members: Candidate[], listed: readonly Model[], reporters: TrialPlan["reporters"] = []): TrialPlan => {
  return {
    form: "trial",
    members,
    reporters,
    complaint: listed.every(({ values }) => values)
      ? oneOf("enum", [...new Set(listed.flatMap(({ values = [] }) => values))])
      : oneOf("union", labelsOf(listed)),
  };
};

/**
 * For members that all take arrays, or all take objects. `listed` are the alternatives that an error names, `used` the
 * tags that led here, and `alternatives` the members that an object with no tag may have been meant for.
 */
const planContainers = (
  members: Model[],
  listed: Model[],
  used: string[] = [],
  alternatives: readonly Model[] = members,
): UnionPlan => {
  if (members.length === 1) return { form: "single", type: members[0] as Model };
  const tagged = planTagged(members, used, alternatives);
  if (tagged) return tagged;
  const hasDates = members.some((member) => contains(member, ({ wire }) => wire));
  const candidates = members.map((type) => ({
    type,
    addsKeys: keepsKeys(type),
    loose: looseKeysOf(type, alternatives),
    mayClaim: mayDeclareMore(type, members),
    mayPassAsJson: hasDates || hasDefaults(type) || contains(type, ({ flags }) => flags.nullable),
  }));
  return trialOf(candidates, listed);
};

const planScalars = (members: Model[], listed: Model[]): TrialPlan => {
  const kinds = members.map((member) => new Set(kindsOf(member)));
  const byValue = members.filter((type) => type.values && (type.steps.length > 0 || isWorded(type)));
  const byKind = members.flatMap((type, index) =>
    [...(kinds[index] ?? [])]
      .filter(
        (kind) =>
          (/^(string|number)$/.test(kind) || kind === type.name) && kinds.filter((own) => own.has(kind)).length === 1,
      )
      // A string member with no rule takes every string, so it never has an error to report.
      .flatMap((kind) => (type.steps.length > 0 || type.kind !== "str" ? { type, kind } : [])),
  );
  return trialOf(
    members.map((type) => ({ type })),
    listed,
    [...byValue.map((type) => ({ type })), ...byKind],
  );
};

const planMembers = (written: readonly Model[]): UnionPlan => {
  const present = written.filter((member) => !isNull(member));
  const members = present.length === 1 ? present : [...new Set(flatten(present))].filter((member) => !isNull(member));
  if (members.length === 1) return { form: "single", type: members[0] as Model };

  const taking = (test: (kind: string) => boolean) => members.filter((member) => kindsOf(member).some(test));
  const [arrays, objects] = ["array", "object"].map((wanted) => {
    const group = taking((kind) => kind === wanted);
    return group.length > 0 ? planContainers(group, members) : undefined;
  });
  const others = taking((kind) => kind !== "array" && kind !== "object");
  if (objects?.form === "tagged" && !arrays && others.length === 0) return objects;
  const scalars = planScalars(others, members);
  const classes = [...new Set(others.flatMap((member) => kindsOf(member)))].filter((kind) => /^[A-Z]/.test(kind));
  return arrays || objects ? { form: "kinds", arrays, objects, classes, scalars } : scalars;
};

/** The plan for a union's members. It refers only to them and to the types within them. */
export const planUnion = <Node extends Model>(members: readonly Node[]): UnionPlan<Node> =>
  planMembers(members) as UnionPlan<Node>;

/** The plans that a plan sends values on to, each once. */
export const branchPlans = (plan: UnionPlan): UnionPlan[] => {
  if (plan.form === "tagged") return [...new Set(plan.branches.values())];
  return plan.form === "kinds" ? [plan.arrays ?? [], plan.objects ?? [], plan.scalars].flat() : [];
};

/** The trials that a plan can lead to. */
export const trialsOf = (plan: UnionPlan): TrialPlan[] =>
  plan.form === "trial" ? [plan] : branchPlans(plan).flatMap(trialsOf);

/** The members that a plan can lead to. */
export const membersOfPlan = (plan: UnionPlan): Model[] => {
  if (plan.form === "single") return [plan.type];
  return plan.form === "trial" ? plan.members.map(({ type }) => type) : branchPlans(plan).flatMap(membersOfPlan);
};
