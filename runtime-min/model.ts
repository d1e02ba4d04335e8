import type { Flags, JsonSchema, Kind, Literal, Options, Result, StandardProps } from "./types.js";

/** Marks a run-time type, so that no data can pass for one. It holds the type's `validate`. */
export const typeBrand: unique symbol = /* @__PURE__ */ Symbol.for("typeseal.type");

export type Key = string | number;

/** An error as the interpreter holds it. */
export interface Fault {
  path: Key[];
  message: string;
}

/** The state of one interpreted validation. */
export interface Run extends Memo {
  errors: Fault[];
  maxErrors: number;
  maxDepth: number;
  unknownKeys?: Options["unknownKeys"];
  target?: Options["target"];
  /** The value must be a `T` as it stands: nothing is revived or defaulted. */
  strict?: boolean;
  /** The value is about to be written, so JSON must be able to carry it. */
  writes?: boolean;
  /** A string member takes a `Date` too, as the text that JSON would carry. */
  asJson?: boolean;
  /** Set while a union tries a member, when only the verdict matters. */
  trying?: boolean;
  band?: Band;
  /** Set for a survey, which collects the references at its band's floor. Its results are not real. */
  below?: [Definition, unknown, Run, depth: number][];
}

/** The levels of a deep value that are walked on one stack. */
export interface Band {
  readonly floor: number;
  readonly isSurveyed?: boolean;
}

/** What one validation has worked out already, so that recursive types stay linear. */
export interface Memo {
  /** Nothing is remembered yet, as no part of the value has had to be walked again. */
  isIdle?: boolean;
  tables?: Map<unknown, Map<unknown, unknown>>;
}

/** The state of one projection to JSON Schema. */
export interface Projection extends Pick<Options, "target" | "refs"> {
  /** Set where there is an instance: publishes the values that a type takes right now. */
  live?: (schema: JsonSchema, type: Model) => void;
  /** Describe results, where defaults are filled in, and not inputs. */
  output?: boolean;
  /** Set by the first reference: adds the definitions to the root schema. */
  finish?: (root: JsonSchema) => JsonSchema;
  referenced?: Map<Definition, string>;
}

export type TextTest = Pick<RegExp, "test">;

/** A constraint on a value of the right kind. */
export interface Check {
  /** The name of its tag. A refinement has none. */
  readonly keyword?: string;
  readonly argument?: unknown;
  /** For a pattern or a format: its verdict alone. */
  readonly holds?: TextTest;
  /** Reports what is wrong, before the value's contents are looked at. */
  // biome-ignore lint/suspicious/noExplicitAny: each check knows the kind that it was put on
  readonly first?: (value: any, run: Run) => unknown;
  /** Reports what is wrong with the result, if its contents passed. A refinement needs all else to have passed. */
  // biome-ignore lint/suspicious/noExplicitAny: as above
  readonly last?: (value: any, run: Run, depth: number, type: Model) => unknown;
  readonly publish?: (schema: JsonSchema, projection: Projection) => void;
}

/** A named type, or the target of a recursive reference. */
export interface Definition {
  readonly name: string;
  readonly type: Model;
  /** Always written under `$defs`: it is recursive. */
  readonly shared?: boolean;
}

/** An index signature: `value` holds for every key that `key` accepts. */
export interface Index {
  readonly key: Model;
  readonly value: Model;
}

/** Validators that the transformer generated for a type. */
export interface Compiled {
  readonly validate: (value: unknown) => Result<unknown>;
  readonly is: (value: unknown) => boolean;
  /** The generated ones, where these add refinements to them. */
  readonly unrefined?: Compiled;
}

/** What a derived type says beyond its kind. */
export interface Annotations {
  readonly flags?: Flags;
  readonly checks?: readonly Check[];
  readonly description?: string;
  readonly definition?: Definition;
  /** Only an absent key is missing: an explicit `undefined` is checked as a value. */
  readonly exact?: boolean;
  /** A tuple item that may be left off the end. */
  readonly omissible?: boolean;
  /** Too big to inline: its schema puts every named type under `$defs`. */
  readonly bulky?: boolean;
  readonly errorMessage?: string;
  /** The kinds of value that the `"prune"` policy drops: an optional member that holds one counts as absent. */
  readonly pruned?: readonly string[];
  /** Schema keywords that are copied as they are. */
  readonly keywords?: JsonSchema;
}

/** A node of the type model, which builders and the type reader both produce. */
export interface Model extends Annotations {
  readonly kind: Kind;
  readonly flags: Flags;
  readonly checks: readonly Check[];
  /** Whether it comes from a TypeScript type, and not from a builder. */
  readonly derived?: boolean;

  readonly values?: readonly Literal[];
  readonly known?: ReadonlySet<unknown>;
  readonly shape?: Readonly<Record<string, Model>>;
  readonly item?: Model;
  /** A tuple's items before and after its rest. */
  readonly head?: readonly Model[];
  readonly tail?: readonly Model[];
  readonly indexes?: readonly Index[];
  /** Keys of a record that no index accepts are unknown keys, and not errors. */
  readonly open?: boolean;
  readonly members?: readonly Model[];

  /** What follows "expected" when a value is of another kind. */
  readonly expected: string;
  /** What `min` and `max` bound, as the end of the schema keyword. */
  readonly measure?: "imum" | "Length" | "Items";

  readonly accepts: (value: unknown) => boolean;
  /** What is wrong with an `undefined` that is there under its key, where the kind has its own answer. */
  readonly onUndefined?: () => string | false;
  /** Checks the contents of a value that `accepts` took, and gives the result. */
  // biome-ignore lint/suspicious/noExplicitAny: `accepts` has established the kind
  readonly build?: (value: any, run: Run, depth: number) => unknown;
  /** The schema of the kind alone, without flags or checks. */
  readonly schema: (projection: Projection) => JsonSchema;
  /** Adds null to a schema, for the kinds whose schema may have no `type`. */
  readonly orNull?: (schema: JsonSchema, projection: Projection) => JsonSchema;
  /** For a reference: the type that says what is done for a missing value. */
  readonly decider?: (type: Model) => Model;
  readonly resolve?: (instance: unknown) => readonly unknown[] | null | undefined;

  /** Completes each new copy of the type before it is frozen. */
  readonly adapt?: (type: Draft) => void;
  readonly publish: (this: Model, projection: Projection) => JsonSchema;
  readonly run: Runner;
  readonly [typeBrand]: (value: unknown, options?: Options) => Result<unknown>;
  readonly "~standard": StandardProps<unknown>;
  readonly compiled?: Compiled;
  /** The options that `derive` was called with. */
  readonly settings?: Options;
}

/** Validates one value, which has `depth` containers above it. The nearest is `holder`, which has it at `key`. */
export type Runner = (value: unknown, run: Run, depth: number, holder?: object, key?: Key) => unknown;

export type Draft = { -readonly [Key in keyof Model]: Model[Key] };

/** Whether a value may be left out, as far as a schema can say. */
export const mayBeAbsent = ({ flags }: Model): boolean => flags.optional || flags.default !== undefined;

/** Whether a tag keeps a type's values out of messages. */
export const isSecret = ({ keywords }: Model): boolean => !!keywords?.writeOnly || keywords?.format === "password";

/** Whether a type changes the messages of its errors. */
export const isWorded = (type: Model): boolean => !!type.errorMessage || isSecret(type);

/** Whether a type's values count as a level of depth. */
export const isNesting = ({ shape, kind }: Model): boolean => !!shape || kind === "list" || kind === "tuple";
