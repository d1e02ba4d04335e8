import type { Model, Step } from "./node.js";

// What the interpreter, the emitter and the schema writer all ask of one node.

/** Whether a value may be left out, as far as a schema can say. */
export const mayBeAbsent = ({ flags }: Model): boolean => flags.optional || flags.default !== undefined;

/** What a type does for a missing value. A `strict` check fills nothing in. */
export const absenceOf = ({ flags, derived }: Model, strict?: boolean): "default" | "skip" | "null" | "refuse" => {
  if (flags.default !== undefined && !strict) return "default";
  // A builder's default makes its key present in the inferred type. A tag leaves the type as it is.
  if (flags.optional && (flags.default === undefined || derived)) return "skip";
  return flags.nullable && !strict ? "null" : "refuse";
};

/** Whether `null` is one of a type's values. */
export const acceptsNull = (type: Model): boolean =>
  !!type.flags.nullable ||
  (type.kind === "lazy" || type.kind === "transform"
    ? (type.kind === "lazy" ? [type.definition.type] : [type.input, type.output]).every(acceptsNull)
    : (type.members?.some(acceptsNull) ?? type.values?.includes(null) ?? type.scope === "any"));

/** Whether a type has no value but `null`. */
export const isNull = (type: Model): boolean => type.kind === "literal" && type.values[0] === null;

/** Whether a type's values are numbers that its rules can bound. */
export const isNumeric = ({ kind }: Model): boolean => kind === "num" || kind === "int" || kind === "money";

/** Whether a type's values are arrays. */
export const isList = ({ kind }: Model): boolean => kind === "list" || kind === "tuple";

/** Whether a type's values count as a level of depth. */
export const isNesting = (type: Model): boolean => !!type.shape || isList(type);

/** Whether an object with no properties at all could pass. A `Map` would then come back empty. */
export const requiresNothing = ({ shape = {} }: Model): boolean =>
  Object.values(shape).every((member) => absenceOf(member) !== "refuse" || member.kind === "lazy" || member.output);

/** Whether a key type lets every string through. */
export const acceptsAnyKey = ({ kind, steps, flags }: Model): boolean =>
  kind === "str" && steps.length === 0 && Object.keys(flags).length === 0;

/** Whether a tag keeps a type's values out of messages. */
export const isSecret = ({ keywords }: Model): boolean => !!keywords?.writeOnly || keywords?.format === "password";

/** Whether a type changes the messages of its errors. */
export const isWorded = (type: Model): boolean => !!type.wording || isSecret(type);

/** The first use that a type makes of a rule. */
export const stepOf = ({ steps }: Model, name: string): Step | undefined => steps.find(({ rule }) => rule === name);

const isOmissible = (type: Model): boolean => (type.derived ? !!type.omissible : mayBeAbsent(type));

/** The fewest and the most items that a tuple takes. */
export const tupleLengths = ({ head = [], item, tail = [] }: Model): [number, number] => {
  let least = head.length;
  // `[T | undefined]` needs its item; `[T?]` and a builder's optional item do not.
  while (tail.length === 0 && least > 0 && isOmissible(head[least - 1] as Model)) least--;
  return [least + tail.length, item ? Number.POSITIVE_INFINITY : head.length];
};

/** How many of a tuple's first items its result holds at least: those up to the last default. */
export const filledLength = ({ head = [], derived }: Model, strict?: boolean): number =>
  strict && derived
    ? 0
    : head.reduce((length, { flags }, index) => (flags.default === undefined ? length : index + 1), 0);

const KIND_NAMES: Readonly<Record<string, string>> = {
  str: "string",
  num: "number",
  bool: "boolean",
  obj: "object",
  record: "object",
  absent: "no value",
  never: "no value",
  any: "any value",
  notNull: "any value but null",
};

/** What follows "expected" when a value is of another kind. */
export const kindName = (type: Model): string => {
  const kind = type.scope ?? type.name ?? type.kind;
  return isList(type) ? (type.derived ? "array" : "list") : (KIND_NAMES[kind] ?? kind);
};
