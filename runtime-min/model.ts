import type { Flags, Issue, JsonSchema, Kind, Literal, Options, Result } from "./types.js";

/** The state of one interpreted validation. */
export interface Run {
  errors: Issue[];
  depth: number;
  maxErrors: number;
  maxDepth: number;
  unknownKeys: Options["unknownKeys"];
  target: Options["target"];
  /** The value must be a `T` as it stands: nothing is revived or defaulted. */
  strict: boolean;
  /** Set while a union tries a member, when only the verdict matters. */
  trying: boolean;
  memo: Memo;
  band?: Band;
}

/** The levels of a deep value that are walked on one stack. */
export interface Band {
  readonly floor: number;
  /** Set for a survey, which collects the references at the floor. Its results are not real. */
  readonly below?: [Definition, unknown, Run][];
  readonly isSurveyed?: boolean;
}

/** What one validation has worked out already, so that recursive types stay linear. */
export interface Memo {
  tables?: Map<unknown, Map<unknown, unknown>>;
}

/** The state of one projection to JSON Schema. */
export interface Projection extends Options {
  instance?: unknown;
  /** Describe results, where defaults are filled in, and not inputs. */
  output?: boolean;
  /** Set by the first reference: adds the definitions to the root schema. */
  finish?: (root: JsonSchema) => JsonSchema;
  referenced?: Map<Definition, string>;
}

/** A constraint on a value of the right kind. */
export interface Check {
  readonly keyword: string;
  readonly argument?: unknown;
  /** Runs on the result, and only if nothing else was wrong with the value. */
  readonly last?: boolean;
  /** Where its error stands, from the value. */
  readonly step?: string;
  // biome-ignore lint/suspicious/noExplicitAny: each check knows the kind that it was put on
  readonly problem: (value: any, run: Run, type: Model) => string | false;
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
  /** Whether its values count as a level of depth. */
  readonly nests?: boolean;
  readonly accepts: (value: unknown, present?: boolean) => boolean;
  /** Checks the contents of a value that `accepts` took, and gives the result. */
  // biome-ignore lint/suspicious/noExplicitAny: `accepts` has established the kind
  readonly build?: (value: any, run: Run) => unknown;
  /** The schema of the kind alone, without flags or checks. */
  readonly schema: (projection: Projection) => JsonSchema;
  readonly resolve?: (instance: unknown) => readonly unknown[] | null | undefined;

  /** Completes each new copy of the type before it is frozen. */
  readonly adapt?: (type: Draft) => void;
  readonly publish: (projection: Projection) => JsonSchema;
  readonly run: Runner;
  readonly compiled?: Compiled;
  /** The options that `derive` was called with. */
  readonly settings?: Options;
}

/** Validates one value. `present` says that an `undefined` was there under its key. */
export type Runner = (value: unknown, run: Run, present?: boolean) => unknown;

export type Draft = { -readonly [Key in keyof Model]: Model[Key] };

/** Whether a value may be left out, as far as a schema can say. */
export const mayBeAbsent = ({ flags }: Model): boolean => flags.optional || flags.default !== undefined;

/** Whether a type changes the messages of its errors. */
export const isWorded = (type: Model): boolean => !!(type.errorMessage || type.keywords?.writeOnly);
