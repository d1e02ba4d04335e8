import type { Issue, JsonSchema, Messages, Options, Result, StandardProps } from "../public/types.js";
import type { Definition, Key, Model, Step } from "./node.js";

// A run-time type is a node with the code for its own kind and rules, so that a bundle holds no other.

/** Marks a run-time type, so that no data can pass for one. It holds the type's `validate`. */
export const typeBrand: unique symbol = /* @__PURE__ */ Symbol.for("typeseal.type");

/** What is wrong with a value, wherever it stands. */
export interface Complaint extends Omit<Issue, "path"> {
  /** The user wrote the message. */
  readonly isWorded?: boolean;
}

/** An error that is not finished yet. Its path is a list of keys, or text where only text will be asked for. */
export interface Fault<Path = Key[]> {
  path: Path;
  complaint: Complaint;
  /** The end of the message, which speaks of the value. It is dropped if that may be a secret. */
  detail?: string;
}

/** A result whose errors are not finished yet. */
export type Outcome = { ok: true; value: unknown; errors: [] } | { ok: false; value: undefined; errors: Fault[] };

/** What one validation has worked out already, so that recursive types stay linear. */
export interface Memo {
  /** Nothing is remembered yet, as no part of the value has had to be walked again. */
  isIdle?: boolean;
  tables?: Map<unknown, Map<unknown, unknown>>;
}

/** How a value is looked at, where that differs from `validate`. */
export interface Manner {
  /** The value must be a `T` as it stands: nothing is revived or defaulted. */
  strict?: boolean;
  /** The value is about to be written, so JSON must be able to carry it. */
  writes?: boolean;
  /** A string member takes a `Date` too, as the text that JSON would carry. */
  asJson?: boolean;
  /** The value is a result already, so it is neither transformed nor changed. `strict` implies this. */
  isResult?: boolean;
  /** Each refinement counts as passed. */
  skipsRefinements?: boolean;
  /** Given by a caller that can wait for promises. */
  answers?: Answers;
}

/** What the user's functions have answered in one validation. */
export interface Answers extends Memo {
  /** The answers that are still to come. It is there only if the caller can wait for them. */
  pending?: Promise<unknown>[];
}

/** The state of one interpreted validation. */
export interface Run extends Memo, Manner, Pick<Options, "unknownKeys" | "target"> {
  errors: Fault[];
  maxErrors: number;
  maxDepth: number;
  /** The keys that lead to the value at hand, by depth. */
  keys: Key[];
  answers: Answers;
  /** Set while a union tries a member, when only the verdict matters. */
  trying?: boolean;
  /** The depth at which a deep value goes on from a fresh stack. */
  floor?: number;
  /** Set for a survey, which only collects the references at its floor. */
  below?: [Definition<Runnable>, unknown, Run, depth: number][];
}

/** Validates one value, which has `depth` containers above it. The nearest is `holder`, which has it at `key`. */
export type Runner = (value: unknown, run: Run, depth: number, holder?: object, key?: Key) => unknown;

/** The state of writing one JSON Schema. */
export interface Publication extends Pick<Options, "target" | "refs"> {
  /** Set where there is an instance: publishes the values that a type takes right now. */
  live?: (schema: JsonSchema, type: Type) => void;
  /** Describe results, where defaults are filled in, and not inputs. */
  output?: boolean;
  /** Definitions go under `components.schemas`, whatever the dialect. */
  isInComponents?: boolean;
  /** Set by the first reference: adds the definitions to the root schema. */
  finish?: (root: JsonSchema) => JsonSchema;
  referenced?: Map<Definition<Runnable>, string>;
}

/** How a value of one type is checked. */
export interface Checker {
  /** Whether a value is of the type's kind. */
  readonly accepts: (value: unknown) => boolean;
  /** Checks the contents of a value that `accepts` took, and gives the result. */
  // biome-ignore lint/suspicious/noExplicitAny: `accepts` has established the kind
  readonly build?: (value: any, run: Run, depth: number) => unknown;
  /** What is wrong with a value that `accepts` refused, if that is not just its kind. */
  readonly refuse?: (value: unknown) => Complaint;
  /** The values of an enum. */
  readonly known?: ReadonlySet<unknown>;
}

/** The code for one kind of type. */
export interface Behavior<Kind extends Model["kind"] = Model["kind"]> {
  /** Called once for each type. */
  prepare(type: TypeOf<Kind>): Checker;
  /** The schema of the kind alone, without flags or rules. */
  schema(type: TypeOf<Kind>, publication: Publication): JsonSchema;
  /** Adds null to a schema, for the kinds whose schema may have no `type`. */
  orNull?(schema: JsonSchema, publication: Publication): JsonSchema;
  /** What is wrong with an `undefined` that is there under its key, where the kind has its own answer. */
  onUndefined?(type: TypeOf<Kind>): Complaint | false | undefined;
  /** A valid input to start from, for a codec that has one. */
  readonly blank?: unknown;
  /** The rules behind `min` and `max`. */
  readonly bounds?: { readonly min: Rule; readonly max: Rule };
}

/** What a tag can stand on. */
export type Subject = "strings" | "numbers" | "arrays" | "objects" | "files" | "a Date" | "any value";

/** Gives `true` for a value that keeps a rule. A text refuses it, and ends the message. `within` are the faults of its contents. */
// biome-ignore lint/suspicious/noExplicitAny: each rule knows the kind that it stands on
export type Test = (value: any, run: Run, depth: number, within: readonly Fault[]) => boolean | string;

/**
 * All there is to know of one rule. Generated code calls `test` and `detail` by their names, so they must be
 * exported functions of the runtime.
 */
// biome-ignore lint/suspicious/noExplicitAny: as above
export interface Rule<Value = any, Limit = any> {
  /** The name of its tag, and the code of its errors unless `code` is set. */
  readonly name: string;
  readonly code?: string;
  readonly on?: Subject;
  /** What its tag is followed by. A rule without this has no tag. */
  readonly takes?: "nothing" | "count" | "number" | "positive number" | "pattern" | "format" | "file types";
  /** For a rule that has a separate object for each of its values, as formats have: this one's value. */
  readonly value?: string;
  /** When it runs. By default that is before a value's contents are checked. */
  readonly phase?: "first" | "with members" | "after contents" | "after all else";
  /** For a rule of the phase `"first"`, in place of `test`: what it makes of a text. */
  readonly change?: (text: string) => string;
  /** For a bound: how a number, or else a length, must compare with the limit. */
  readonly sign?: ">=" | "<=" | ">" | "<";
  readonly test?: (value: Value, limit: Limit) => boolean;
  /** For the interpreter, in place of `test`, where a step needs preparing or needs the state of the run. */
  readonly prepare?: (step: Step, type: Type) => Test;
  /** What follows "expected" in its message. */
  readonly expects?: (limit: Limit) => string;
  /** The end of its message. */
  readonly detail?: (value: Value) => string;
  readonly publish?: (schema: JsonSchema, limit: Limit, publication: Publication) => void;
  /** No text that keeps it has a character that JSON escapes. */
  readonly needsNoEscapes?: boolean;
}

/** A step that is ready to run. */
export interface Check {
  readonly step: Step;
  readonly rule: Rule;
  readonly test: Test;
}

/** Validators that the transformer generated for a type. */
export interface Compiled {
  readonly check: (value: unknown, answers?: Answers) => Outcome;
  readonly is: (value: unknown) => boolean;
  /** The outcome for some JSON, if it can be read quickly. Only a program that can use this has it. */
  readonly read?: (json: unknown) => Outcome | undefined;
  /** The JSON text of a value. Only a program that can use this has it. */
  readonly write?: (value: unknown) => string;
  /** Set after `.refine()`: the generated validators, and the index of the first step that they know nothing of. */
  readonly unrefined?: { readonly base: Compiled; readonly from: number };
}

/** What a run-time type has beside its data. */
export interface Runnable extends Checker {
  readonly behavior: Behavior;
  /** The rules that its steps name. */
  readonly rules: readonly Rule[];
  readonly checks: readonly Check[];
  readonly run: Runner;
  readonly publish: (this: Type, publication: Publication) => JsonSchema;
  /** Completes each new copy of the type before it is frozen. */
  readonly adapt?: (type: Draft) => void;
  readonly resolve?: (instance: unknown) => readonly unknown[] | null | undefined;
  readonly compiled?: Compiled;
  /** The options that `derive` was called with. */
  readonly settings?: Options;
  /** Set where those options name a provider, whose schema then stands for every dialect. */
  readonly standardJson?: () => StandardProps<unknown>["jsonSchema"];
  /** What `.messages` was given. */
  readonly locale?: Messages;
  readonly [typeBrand]: (value: unknown, options?: Options, manner?: Manner) => Result<unknown>;
  readonly "~standard": StandardProps<unknown>;
}

/** A run-time type. */
export type Type = Model<Runnable>;

/** The run-time types of some kinds. */
export type TypeOf<Kind extends Model["kind"]> = Type & { readonly kind: Kind };

/** A run-time type that is still being made. */
export type Draft = Type & { run: Runner };
