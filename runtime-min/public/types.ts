import type { Flat, Input } from "./input.js";

/** What kind of fault an error is. A rule's code is the name of its tag, such as `minLength` or `format`. */
export type ErrorCode =
  | "required"
  | "notNullable"
  | "unknownKey"
  | "type"
  | "enum"
  | "union"
  | "refine"
  | "transform"
  | "json"
  | "limit"
  | "threw"
  | (string & {});

/** One thing wrong with a value. It is plain data, and never holds the value that was given. */
export interface Issue {
  /** Reads `items[0].qty`. The root is `""`. */
  path: string;
  message: string;
  code: ErrorCode;
  /** The kind for `type`, the values for `enum`, the alternatives for `union`, and for a rule its value. */
  expected?: string | number | readonly Literal[];
}

/** For each code, the message for an error. A code that is left out keeps its English message. */
export type Messages = { readonly [Code in ErrorCode]?: (error: Issue) => string };

/** What `validate` gives: a clean copy of the value, or everything wrong with it. Narrow it by `ok`. */
export type Result<T> = { ok: true; value: T; errors: [] } | { ok: false; value: undefined; errors: Issue[] };

/** The JSON Schema dialects that Standard JSON Schema names. */
export type StandardTarget = "draft-2020-12" | "draft-07" | "openapi-3.0";

/** The subsets of JSON Schema that model providers accept. */
export type ProviderTarget = "openai" | "anthropic" | "gemini" | "mcp";

/** A dialect that a schema can be written in. */
export type Target = StandardTarget | "openapi-3.1" | ProviderTarget;

/** Options under which a schema's root is an object. Gemini takes other roots too. */
export type ObjectRooted = { target: Exclude<ProviderTarget, "gemini"> };

/** Options of every call. In a `<T>` call they are read at compile time, so they must be literals. */
export interface Options {
  /** Keys that the type does not declare: leave them out of the result (default), or report them. */
  unknownKeys?: "strip" | "reject";
  /** A member that JSON cannot carry: a compile error (default), dropped, or kept unchecked. */
  underivable?: "error" | "prune" | "pass";
  /** Reads the value as `coerceForm` does first. Under `"text"`, an absent boolean or list stays absent. For a builder, write `coerced`. */
  coerce?: "form" | "text";
  /** `"all"` derives `bigint`, `URL`, `Uint8Array`, `Set`, `Map`, `File` and `Blob` too. */
  revive?: "dates" | "all";
  /** Stop after this many errors. Default 1000. */
  maxErrors?: number;
  /** Refuse values with more levels of objects and arrays than this. Default 1000. */
  maxDepth?: number;
  /** The schema dialect. Default `"draft-2020-12"`. Under `"openai"`, `null` for an optional member reads as absent. */
  target?: Target;
  /** `"named"` puts every named type in `$defs`. By default only recursive types go there. */
  refs?: "inline" | "named";
  /** What a schema describes: what may be sent (default), or results, in which defaults are filled in. */
  io?: "input" | "output";
}

/** Options for the schema of a run-time type. */
export interface SchemaOptions extends Options {
  /** Given to each `.options(resolve)`, whose answer is published as `enum`. */
  instance?: unknown;
}

/** The name of a JSON type in a schema. */
export type JsonTypeName = "string" | "number" | "integer" | "boolean" | "null" | "object" | "array";

/** A JSON Schema, in any of the dialects. */
export type JsonSchema = {
  type?: JsonTypeName | JsonTypeName[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: JsonSchema | boolean;
  patternProperties?: Record<string, JsonSchema>;
  propertyNames?: JsonSchema;
  items?: JsonSchema | JsonSchema[] | boolean;
  prefixItems?: JsonSchema[];
  anyOf?: JsonSchema[];
  allOf?: JsonSchema[];
  enum?: unknown[];
  format?: string;
  pattern?: string;
  description?: string;
  $ref?: string;
  $defs?: Record<string, JsonSchema>;
  [keyword: string]: unknown;
};

/** The schema of an object, as the providers' SDKs ask for it. */
export type ObjectSchema = JsonSchema & { type: "object" };

/** What a type's modifiers have set. */
export interface Flags {
  readonly optional?: boolean;
  readonly nullable?: boolean;
  readonly default?: unknown;
  readonly min?: number;
  readonly max?: number;
}

/** The kinds of run-time type. */
export type Kind =
  | "str"
  | "int"
  | "num"
  | "money"
  | "bool"
  | "enum"
  | "literal"
  | "date"
  | "bigint"
  | "url"
  | "bytes"
  | "file"
  | "blob"
  | "set"
  | "map"
  | "transform"
  | "json"
  | "absent"
  | "list"
  | "tuple"
  | "obj"
  | "record"
  | "union"
  | "lazy";

/** A value that `literal` and `enums` take. */
export type Literal = string | number | boolean | null;

/** What a refinement has against a part of a value. `path` leads there from the value: `"again"` or `"items[0].qty"`. */
export interface Finding {
  readonly path?: string | readonly (string | number)[];
  readonly message: string;
}

/** What a refinement returns: whether the value passes, or else a message, or one or more findings. */
export type Answer = boolean | string | Finding | readonly Finding[];

/** The answer of Standard Schema's `validate`. */
export type StandardResult<T> =
  | { readonly value: T; readonly issues?: undefined }
  | { readonly issues: readonly (Omit<Issue, "path"> & { readonly path: (string | number)[] })[] };

/** Standard Schema v1 and Standard JSON Schema, as frameworks read them. */
export interface StandardProps<T, In = T> {
  readonly version: 1;
  readonly vendor: string;
  readonly types?: { readonly input: In; readonly output: T } | undefined;
  /** It gives a promise only where it meets an async rule. */
  readonly validate: (value: unknown) => StandardResult<T> | Promise<StandardResult<T>>;
  readonly jsonSchema: {
    readonly input: (options: { readonly target: string }) => JsonSchema;
    readonly output: (options: { readonly target: string }) => JsonSchema;
  };
}

/** An immutable run-time type whose results are `T`, and whose inputs are `In`. Each modifier returns a new one. */
// biome-ignore lint/suspicious/noExplicitAny: `JxType<T>` must take a type of any input, and stand for one
export interface JxType<T = unknown, In = any> {
  readonly kind: Kind;
  readonly flags: Flags;
  /** The values of an enum or a literal. */
  readonly values?: readonly Literal[];
  /** The item type of a list, or of a tuple's rest. */
  readonly item?: JxType;
  /** The members of an object. */
  readonly shape?: Shape;
  readonly "~standard": StandardProps<T, In>;
  /** Also accepts `null`, and gives `null` for a missing value. */
  nullable(): Modified<this, T | null, In | null>;
  /** Lets the value be missing. In an object, the key is then left out. */
  optional(): this extends Defaulted ? this : Optional<T, In>;
  /** Uses `value` when the value is missing. It is validated, and never shared between results. */
  default(value: Exclude<T, undefined>): JxType<Exclude<T, undefined>, In | undefined> & Defaulted;
  /** The least value, string length or item count. Throws on other kinds. */
  min(limit: number, message?: string): this;
  /** The greatest value, string length or item count. Throws on other kinds. */
  max(limit: number, message?: string): this;
  /** A pattern that the string must match. Throws on other kinds, and on flags other than `u`. */
  pattern(pattern: RegExp | string, message?: string): this;
  /** Sets the schema's `description`. */
  describe(text: string): this;
  /** Runs `test` on a result that passed everything else. `message` replaces its own, and `key` is the member to report at. */
  refine(test: (value: NonNullable<T>) => Answer | PromiseLike<Answer>, message?: string, key?: string): this;
  /** Gives this type's own calls, and `~standard`, the messages of a locale. Text that you wrote is kept. */
  messages(messages: Messages): this;
  /** The values that the field accepts right now, for `toJsonSchema(type, { instance })`. Validation ignores it. */
  // biome-ignore lint/suspicious/noExplicitAny: the caller alone knows the instance's type
  options(resolve: (instance: any) => readonly unknown[] | null | undefined): this;
}

/** A type whose key may be left out of an object. */
// biome-ignore lint/suspicious/noExplicitAny: as for `JxType`
export type Optional<T, In = any> = JxType<T | undefined, In | undefined> & {
  readonly flags: { readonly optional: true };
};

/** A type that fills a missing value in. */
export type Defaulted = { readonly flags: { readonly default: unknown } };

type Modified<Self, T, In> = Self extends Defaulted
  ? JxType<T, In> & Defaulted
  : Self extends { readonly flags: { readonly optional: true } }
    ? Optional<T, In>
    : JxType<T, In>;

/** The members of an object type, by key. */
export type Shape = { readonly [key: string]: JxType };

/** The type of the values that a run-time type gives: `Infer<typeof user>`. */
export type Infer<Type extends JxType> = NonNullable<Type["~standard"]["types"]>["output"];

/** The type of the values that a run-time type takes. */
export type InferInput<Type extends JxType> = NonNullable<Type["~standard"]["types"]>["input"];

type KeysFlagged<Members extends Shape, Wanted> = {
  [Key in keyof Members]: Members[Key]["flags"] extends Wanted ? Key : never;
}[keyof Members];

type OptionalKeys<Members extends Shape> = KeysFlagged<Members, { readonly optional: true }>;

type OmissibleKeys<Members extends Shape> = KeysFlagged<Members, { readonly optional: true } | Defaulted["flags"]>;

/** The object type that a shape describes. */
export type InferShape<Members extends Shape> = Flat<
  { -readonly [Key in Exclude<keyof Members, OptionalKeys<Members>>]: Infer<Members[Key]> } & {
    -readonly [Key in OptionalKeys<Members>]?: Exclude<Infer<Members[Key]>, undefined>;
  }
>;

/** What may be sent for a shape. */
export type InputShape<Members extends Shape> = Flat<
  { -readonly [Key in Exclude<keyof Members, OmissibleKeys<Members>>]: InferInput<Members[Key]> } & {
    -readonly [Key in OmissibleKeys<Members>]?: Exclude<InferInput<Members[Key]>, undefined>;
  }
>;

/**
 * What `derive<T>()` gives: a run-time type with precompiled methods.
 * An optional parameter of this type is filled in at each call that leaves it out.
 */
export interface Derived<T> extends JxType<T, Input<T>> {
  /** Gives a clean copy of `value`, or everything wrong with it. */
  readonly validate: (value: unknown) => Result<T>;
  /** Gives a clean copy of `value`, or throws `ValidationError`. */
  readonly parse: (value: unknown) => T;
  /** As `validate`, and waits for async rules. */
  readonly validateAsync: (value: unknown) => Promise<Result<T>>;
  /** As `parse`, and waits for async rules. */
  readonly parseAsync: (value: unknown) => Promise<T>;
  /** Whether `value` is a `T` as it stands. */
  readonly is: (value: unknown) => value is T;
  /** The type's JSON Schema. */
  readonly toJsonSchema: {
    (options: SchemaOptions & ObjectRooted): ObjectSchema;
    (options?: SchemaOptions): JsonSchema;
  };
}

/** A type value whose schema is that of an object. */
export type DerivedObject<T> = { readonly toJsonSchema: (options?: SchemaOptions) => ObjectSchema } & Derived<T>;

/** A function that a model can call. */
export interface Tool<Name extends string = string, Output = unknown> {
  readonly name: Name;
  /** The text of the function's doc comment. */
  readonly description: string;
  /** Its lone object parameter, or an object of its parameters by name. */
  readonly input: DerivedObject<Record<string, unknown>>;
  /** Validates the arguments, and runs the function if they pass. What it throws is thrown on. */
  readonly call: (args: unknown) => Promise<Result<Output>>;
  /** Runs the function on arguments that have passed `input` already, as they have in an SDK that validates. */
  readonly run: (args: Record<string, unknown>) => Promise<Output>;
}

/** The tool for any one of the functions of `T`. */
export type ToolOf<T> = {
  [Name in keyof T & string]: NonNullable<T[Name]> extends (...args: never) => infer Output
    ? Tool<Name, Awaited<Output>>
    : never;
}[keyof T & string];
