import { contains, targetOf } from "../graph.js";
import { oneOf } from "../messages.js";
import { isNesting, isWorded, type Model, mayBeAbsent } from "../model.js";
import type { Literal } from "../types.js";
import { isInheritedName } from "../values.js";

/** How a union finds the member for a value that is not null. */
export type UnionPlan = { readonly form: "single"; readonly type: Model } | TaggedPlan | TrialPlan;

export interface TaggedPlan {
  readonly form: "tagged";
  readonly key: string;
  readonly isInherited: boolean;
  /** Tags that pick the same members share one plan. */
  readonly branches: ReadonlyMap<unknown, UnionPlan>;
  readonly message: string;
}

export interface TrialPlan {
  readonly form: "trial";
  /** `addsKeys`: it is worth trying after a match, as it may declare more of the value. */
  readonly members: readonly { readonly type: Model; readonly addsKeys: boolean }[];
  readonly message: string;
}

export const isNull = (type: Model): boolean => type.kind === "literal" && type.values?.[0] === null;

const addsNoRule = (type: Model): boolean => type.checks.length === 0 && !isWorded(type) && !type.settings;

/** The members of a union, with those of the unions inside it. */
const flatten = (members: readonly Model[], seen = new Set<Model>()): Model[] =>
  members.flatMap((member) => {
    const target = targetOf(member);
    if (seen.has(target)) return [];
    if (!target.members || !addsNoRule(member) || !addsNoRule(target)) return [member];
    return flatten(target.members, new Set([...seen, target]));
  });

/** Every value of a type that has only literals. */
export const literalsOf = (type: Model): readonly Literal[] | undefined => {
  if (!addsNoRule(type) || type.flags.nullable) return;
  if (!type.members) return type.values;
  const lists = type.members.map(literalsOf);
  return lists.every(Boolean) ? (lists.flat() as Literal[]) : undefined;
};

const tagsOf = (member: Model, key: string): readonly Literal[] | undefined => {
  const { shape } = targetOf(member);
  const tag = shape && Object.keys(shape).includes(key) ? shape[key] : undefined;
  return tag && !mayBeAbsent(tag) ? literalsOf(tag) : undefined;
};

const groupByTag = (members: Model[], key: string): Map<Literal, Model[]> | undefined => {
  const groups = new Map<Literal, Model[]>();
  for (const member of members) {
    const tags = tagsOf(member, key);
    if (!tags) return;
    for (const tag of new Set(tags)) groups.set(tag, [...(groups.get(tag) ?? []), member]);
  }
  return groups;
};

/** Picks the shared literal key that leaves the fewest members to try. */
export const planTagged = (members: Model[]): TaggedPlan | undefined => {
  let best: { key: string; groups: Map<Literal, Model[]> } | undefined;
  let fewest = members.length;
  for (const key of Object.keys(targetOf(members[0] as Model).shape ?? {})) {
    const groups = groupByTag(members, key);
    const largest = [...(groups?.values() ?? [])].reduce((most, { length }) => Math.max(most, length), 0);
    if (groups && largest < fewest) {
      best = { key, groups };
      fewest = largest;
    }
  }
  if (!best) return;
  const plans = new Map<string, UnionPlan>();
  const branches = new Map<unknown, UnionPlan>();
  for (const [tag, group] of best.groups) {
    const id = group.map((member) => members.indexOf(member)).join();
    if (!plans.has(id)) plans.set(id, planMembers(group));
    branches.set(tag, plans.get(id) as UnionPlan);
  }
  return {
    form: "tagged",
    key: best.key,
    isInherited: isInheritedName(best.key),
    branches,
    message: oneOf([...branches.keys()]),
  };
};

/** A member as the list of alternatives names it. */
const labelOf = (type: Model): string => {
  if (type.values) return type.expected;
  if (type.derived && type.definition) return type.definition.name.replace(/.*#/s, "");
  if (type.kind === "lazy") return labelOf(targetOf(type)).replace(/\[\]$/, " list");
  if (type.kind === "obj") {
    const keys = Object.keys(type.shape ?? {});
    return keys.length ? `{ ${keys.slice(0, 4).join(", ")}${keys.length > 4 ? ", …" : ""} }` : "{}";
  }
  if (type.kind === "list" && type.item && !isNesting(type.item) && !type.item.members && !type.item.values) {
    return type.item.kind === "lazy" && !type.derived ? "list" : `${labelOf(type.item)}[]`;
  }
  if (type.kind === "tuple") return `a tuple of ${(type.head ?? []).length}${type.item ? " or more" : ""}`;
  const refined = type.checks.find(({ keyword }) => keyword === "format" || keyword === "pattern");
  if (refined?.keyword === "format") return `${refined.argument}`;
  return refined ? `a string matching ${refined.argument}` : type.expected;
};

const keepsKeys = (type: Model): boolean =>
  contains(type, ({ kind }) => kind === "obj" || kind === "record" || kind === "json");

const planMembers = (members: Model[]): UnionPlan => {
  if (members.length === 1) return { form: "single", type: members[0] as Model };
  return (
    (members.length > 0 && planTagged(members)) || {
      form: "trial",
      members: members.map((type) => ({ type, addsKeys: keepsKeys(type) })),
      message: oneOf([...new Set(members.map(labelOf))]),
    }
  );
};

export const planUnion = (members: readonly Model[]): UnionPlan => {
  const present = members.filter((member) => !isNull(member));
  return planMembers(
    present.length === 1 ? present : [...new Set(flatten(present))].filter((member) => !isNull(member)),
  );
};

/** The plans that the tags lead to, each once. */
export const branchPlans = ({ branches }: TaggedPlan): UnionPlan[] => [...new Set(branches.values())];

/** The members that a plan can lead to. */
export const membersOfPlan = (plan: UnionPlan): Model[] => {
  if (plan.form === "single") return [plan.type];
  if (plan.form === "trial") return plan.members.map(({ type }) => type);
  return branchPlans(plan).flatMap(membersOfPlan);
};
