import type { Annotations, Model } from "../../../runtime-min/model/node.js";
import { isNull } from "../../../runtime-min/model/traits.js";
import { annotate, nodeOf, unionNode, withSteps } from "./nodes.js";

const hasNoRule = (type: Model): boolean => type.steps.length === 0 && !type.wording && !type.keywords;

const isTextChoice = (type: Model): boolean =>
  hasNoRule(type) && !!type.values?.every((value) => typeof value === "string");

/** What every member says alike was written for the union, which a conditional type then took apart. */
const sharedAnnotations = (members: readonly Model[]): Partial<Annotations> => {
  const present = members.filter((member) => !isNull(member));
  const [first] = present.length > 1 ? present : [];
  const keys = (["description", "wording", "keywords"] as const).filter(
    (key) =>
      first?.[key] !== undefined &&
      members.every((member) => JSON.stringify(member[key]) === JSON.stringify(first[key])),
  );
  return Object.fromEntries(keys.map((key) => [key, first?.[key]]));
};

/** `fresh`, with what was said of the type that it replaces. It no longer goes by that type's name. */
export const inPlaceOf = (type: Model, fresh: Model): Model => {
  const { flags, description, wording, keywords, exact, omissible, pruned } = type;
  return annotate(withSteps(annotate(fresh, { steps: type.steps }), fresh.steps), {
    flags,
    description,
    wording,
    keywords,
    exact,
    omissible,
    pruned,
    definition: undefined,
  });
};

/** A transform with another type for its results. */
export const withOutput = (type: Model & { kind: "transform" }, output: Model): Model =>
  output === type.output ? type : inPlaceOf(type, { ...type, output, input: type.decode ? type.input : output });

/** The members of a type that are neither null nor absent. */
export const presentMembers = (type: Model): Model[] =>
  type.members ? type.members.flatMap(presentMembers) : isNull(type) || type.kind === "absent" ? [] : [type];

/** Puts `merged` in the place of the first member that it stands for, and drops the others. */
const mergeWhere = (
  members: readonly Model[],
  isPart: (type: Model) => boolean,
  merged: (parts: Model[]) => Model,
): readonly Model[] => {
  const parts = members.filter(isPart);
  if (parts.length < 2) return members;
  return members.flatMap((member) => (member === parts[0] ? [merged(parts)] : isPart(member) ? [] : [member]));
};

/** A plain primitive makes its literals and its constrained forms needless. */
const absorb = (members: readonly Model[], kind: Model["kind"], primitive: string): readonly Model[] => {
  const plain = members.find((member) => member.kind === kind && hasNoRule(member));
  const isPart = (type: Model) =>
    !type.wording && !type.keywords && (type.kind === kind || typeof type.values?.[0] === primitive);
  return plain ? members.filter((member, index) => !isPart(member) || members.indexOf(plain) === index) : members;
};

/** The union of types in written order, as small as it can be said. */
export const unionOf = (written: readonly Model[]): Model => {
  if (new Set(written).size === 1) return written[0] as Model;
  const shared = sharedAnnotations(written);
  const cleared = Object.fromEntries(Object.keys(shared).map((key) => [key, undefined]));
  const distinct = [...new Set(written)].map((member) =>
    Object.keys(shared).length > 0 ? annotate(member, cleared) : member,
  );

  let members: readonly Model[] = distinct.flatMap((member) =>
    member.members && !member.definition && !member.description && hasNoRule(member) ? member.members : [member],
  );
  const isFlag = (type: Model) => hasNoRule(type) && typeof type.values?.[0] === "boolean";
  if (new Set(members.filter(isFlag).map(({ values }) => values?.[0])).size === 2) {
    members = mergeWhere(members, isFlag, () => nodeOf({ kind: "bool" }));
  }
  members = mergeWhere(members, isTextChoice, (parts) =>
    nodeOf({ kind: "enum", values: [...new Set(parts.flatMap(({ values }) => values ?? []))] }),
  );
  members = absorb(absorb(absorb(members, "str", "string"), "num", "number"), "bool", "boolean");
  members = members.filter(
    (member, index) =>
      !member.values ||
      !hasNoRule(member) ||
      !members
        .slice(0, index)
        .some(
          (other) =>
            hasNoRule(other) &&
            other.kind === "literal" &&
            other.values?.[0] === member.values?.[0] &&
            member.kind === "literal",
        ),
  );
  const unchecked = members.find(({ scope }) => scope === "any");
  const only = unchecked ?? (members.length === 1 ? members[0] : undefined);

  const pruned = [...new Set(written.flatMap((member) => member.pruned ?? []))];
  const fallback = written.find(({ flags }) => flags.default !== undefined)?.flags.default;
  return annotate(only ?? unionNode(members), {
    ...shared,
    ...(pruned.length > 0 && { pruned }),
    ...(fallback !== undefined && { flags: { default: fallback } }),
  });
};
