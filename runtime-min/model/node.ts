import type { Flags, JsonSchema, Literal } from "../public/types.js";

// The type model is plain data. Builders and the type reader both make it, and all else is worked out from it.

/** A step of a path. */
export type Key = string | number;

/** A function of the user's. */
// biome-ignore lint/suspicious/noExplicitAny: it is given a value of the type that it was put on
export type UserFunction = (value: any) => unknown;

/** Where generated code finds a function that a tag names. It stands for the function while a type is compiled. */
export interface FunctionReference {
  readonly place: "this file" | "global" | "module";
  /** The specifier of its module. */
  readonly from?: string;
  /** Its name in that place, and then any members that lead to it. */
  readonly path: readonly string[];
  /** Whether it returns a promise. This is left out where its type does not say. */
  readonly isAsync?: boolean;
  /** It is a class, and stands for the test whether a value is an instance. */
  readonly isClass?: boolean;
}

/** A function of the user's, or the way to one. */
export type Callee = UserFunction | FunctionReference;

/** One use of a rule, such as `@minLength 3`. */
export interface Step {
  /** The name of a rule in `rules/`. */
  readonly rule: string;
  readonly value?: string | number;
  /** The user's own text for a value that breaks it. */
  readonly message?: string;
  /** Set by a builder's `min` or `max`, which have messages of their own. */
  readonly bound?: "min" | "max";
  readonly call?: Callee;
  /** The member that a refinement reports at. */
  readonly key?: string;
  /** The members that a refinement is given. It runs as soon as these have passed. */
  readonly needs?: readonly string[];
  /** Those of them that may be absent from the object, though it cannot run without them. */
  readonly requires?: readonly string[];
}

/** The user's texts for the errors of a value, by code. The one under `"*"` stands for all the others. */
export type Wording = Readonly<Record<string, string>>;

/** A named type, or the target of a recursive reference. */
export interface Definition<Extra = unknown> {
  readonly name: string;
  readonly type: Model<Extra>;
  /** Always written under `$defs`, as it is recursive. */
  readonly shared?: boolean;
}

/** An index signature: `value` holds for every key that `key` accepts. */
export interface Index<Extra = unknown> {
  readonly key: Model<Extra>;
  readonly value: Model<Extra>;
}

/** The members of an object type, by key. */
export type Members<Extra = unknown> = { readonly [key: string]: Model<Extra> };

/** What can be said of a type of any kind. */
export interface Annotations<Extra = unknown> {
  readonly flags: Flags;
  readonly steps: readonly Step[];
  /** It comes from a TypeScript type, and not from a builder. */
  readonly derived?: boolean;
  readonly description?: string;
  readonly definition?: Definition<Extra>;
  readonly wording?: Wording;
  /** Schema keywords that are copied as they are. `valueNotes`, the comments of an enum's members, joins the description. */
  readonly keywords?: JsonSchema;
  /** The value is first read as the inputs of a form are. */
  readonly coerce?: "form" | "text";
  /** Only an absent key is missing: an explicit `undefined` is checked as a value. */
  readonly exact?: boolean;
  /** A tuple item that may be left off the end. */
  readonly omissible?: boolean;
  /** Too big to inline, so its schema puts every named type under `$defs`. */
  readonly bulky?: boolean;
  /** The scopes that the `"prune"` policy drops: an optional member that holds such a value counts as absent. */
  readonly pruned?: readonly Scope[];
}

/** All that is known of an unchecked value: one of these words, what `typeof` gives, or the name of a global class. */
export type Scope = "any" | "notNull" | "never" | (string & {});

/** The kinds in `codecs/`. */
export type CodecKind = "date" | "bigint" | "url" | "bytes" | "file" | "blob" | "set" | "map";

/** What each kind of type holds. */
export type Contents<Extra = unknown> =
  | { readonly kind: "str" | "int" | "num" | "money" | "bool" | "absent" }
  | { readonly kind: "enum" | "literal"; readonly values: readonly Literal[] }
  | {
      readonly kind: CodecKind;
      /** The global class of its values, or what `typeof` gives for them. */
      readonly name: string;
      /** The kinds of value that JSON carries it as. */
      readonly wire: readonly string[];
      /** For a collection: the list that holds its contents. */
      readonly input?: Model<Extra>;
    }
  | {
      readonly kind: "transform";
      readonly input: Model<Extra>;
      readonly output: Model<Extra>;
      /** From input to output. Without it, the input is checked as the output. */
      readonly decode?: Callee;
      /** The way back, for `stringify`. */
      readonly encode?: Callee;
    }
  | {
      readonly kind: "json";
      readonly scope: Scope;
      /** While a type is read: why this part of it could not be derived. */
      readonly refusal?: Error;
    }
  | { readonly kind: "list"; readonly item: Model<Extra> }
  | {
      readonly kind: "tuple";
      /** The items before and after the rest, whose type is `item`. */
      readonly head: readonly Model<Extra>[];
      readonly item?: Model<Extra>;
      readonly tail: readonly Model<Extra>[];
    }
  | {
      readonly kind: "obj";
      readonly shape: Members<Extra>;
      /** It has only some of the members of a wide object, which looks after the other keys. */
      readonly open?: boolean;
    }
  | {
      readonly kind: "record";
      readonly shape: Members<Extra>;
      readonly indexes: readonly Index<Extra>[];
      /** Keys that no index accepts are unknown keys, and not errors. */
      readonly open?: boolean;
    }
  | { readonly kind: "union"; readonly members: readonly Model<Extra>[] }
  | { readonly kind: "lazy"; readonly definition: Definition<Extra> };

// biome-ignore format: a list of words
type ContentField =
  | "values" | "scope" | "refusal" | "item" | "head" | "tail" | "shape" | "indexes" | "open" | "members"
  | "name" | "wire" | "input" | "output" | "decode" | "encode";

/** Each kind has the fields of the others as `undefined`, so that any field can be read to tell them apart. */
type WithOtherFields<Variant> = Variant extends unknown
  ? Variant & { readonly [Field in Exclude<ContentField, keyof Variant>]?: undefined }
  : never;

/** A node of the type model. `Extra` is what each node of a graph has beside its data. */
export type Model<Extra = unknown> = WithOtherFields<Contents<Extra>> & Annotations<Extra> & Extra;
