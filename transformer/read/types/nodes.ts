import type { Annotations, Contents, Members, Model, Step } from "../../../runtime-min/model/node.js";

/** The node for a derived type. */
export const nodeOf = (contents: Contents, annotations?: Partial<Annotations>): Model =>
  ({ flags: {}, steps: [], derived: true, ...contents, ...annotations }) as Model;

/** A copy of a type with what a tag or its place says of it. */
export const annotate = (type: Model, annotations: Partial<Annotations>): Model =>
  ({ ...type, ...annotations }) as Model;

/** A copy of a type that may be left out. */
export const optional = (type: Model): Model => annotate(type, { flags: { ...type.flags, optional: true } });

/** The steps that keep a count or a number within a range. */
export const between = (least: string, most: string, from: number, to = from): Step[] => [
  { rule: least, value: from },
  { rule: most, value: to },
];

/** The node for an object type. */
export const objectNode = (shape: Members): Model => nodeOf({ kind: "obj", shape });

/** The node for a union, just as its members are given. */
export const unionNode = (members: readonly Model[]): Model => nodeOf({ kind: "union", members });

/** A type with further steps, each of which it has only once. */
export const withSteps = (type: Model, steps: readonly Step[]): Model => {
  const isNew = (step: Step) => !type.steps.some((own) => JSON.stringify(own) === JSON.stringify(step));
  return steps.some(isNew) ? annotate(type, { steps: [...type.steps, ...steps.filter(isNew)] }) : type;
};
