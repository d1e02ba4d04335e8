import { givenType } from "../builders/create.js";
import { toResult } from "../errors/faults.js";
import { unwrap } from "../errors/thrown.js";
import { coerceWith } from "../forms/coerce.js";
import { formPlanOf } from "../forms/form-plan.js";
import { defaultValue } from "../interpret/defaults.js";
import { matches } from "../interpret/runner.js";
import { settleLater } from "../interpret/user-functions.js";
import { validateText } from "../json/read.js";
import { stringifyBy } from "../json/stringify.js";
import { typeBrand } from "../model/runnable.js";
import { renderSchemas } from "../schema/collection.js";
import { renderSchema } from "../schema/render.js";
import type {
  Derived,
  DerivedObject,
  Infer,
  JsonSchema,
  JxType,
  ObjectRooted,
  ObjectSchema,
  Options,
  Result,
  SchemaOptions,
  ToolOf,
} from "./types.js";

/** Checks `value` against a run-time type. Gives a clean copy, or every error. */
export function validate<Given extends JxType>(type: Given, value: unknown, options?: Options): Result<Infer<Given>>;
/**
 * Checks `value` against `T`. Gives a copy with unknown keys stripped, Dates revived and defaults
 * filled in, or every error with its path.
 */
export function validate<T>(value: unknown, options?: Options): Result<T>;
/** Checks `value` against the type that a generic wrapper was given. */
export function validate<T>(type: JxType<T> | undefined, value: unknown, options?: Options): Result<T>;
export function validate(type: unknown, value?: unknown, options?: Options): Result<unknown> {
  return givenType(type)[typeBrand](value, options);
}

/** Gives a clean copy of `value`, or throws `ValidationError`. */
export function parse<Given extends JxType>(type: Given, value: unknown, options?: Options): Infer<Given>;
/** Gives a clean copy of `value` as a `T`, or throws `ValidationError`. */
export function parse<T>(value: unknown, options?: Options): T;
/** Gives a clean copy of `value` as the type that a generic wrapper was given, or throws `ValidationError`. */
export function parse<T>(type: JxType<T> | undefined, value: unknown, options?: Options): T;
export function parse(type: unknown, value?: unknown, options?: Options): unknown {
  return unwrap(givenType(type)[typeBrand](value, options));
}

/** As `validate` with a run-time type, and waits for async rules. */
export function validateAsync<Given extends JxType>(
  type: Given,
  value: unknown,
  options?: Options,
): Promise<Result<Infer<Given>>>;
/** As `validate`, and waits for async rules, which run side by side. */
export function validateAsync<T>(value: unknown, options?: Options): Promise<Result<T>>;
/** As `validate` with the type that a generic wrapper was given, and waits for async rules. */
export function validateAsync<T>(type: JxType<T> | undefined, value: unknown, options?: Options): Promise<Result<T>>;
export function validateAsync(type: unknown, value?: unknown, options?: Options): Promise<Result<unknown>> {
  const model = givenType(type);
  return settleLater((answers) => model[typeBrand](value, options, { answers }));
}

/** As `parse` with a run-time type, and waits for async rules. */
export function parseAsync<Given extends JxType>(type: Given, value: unknown, options?: Options): Promise<Infer<Given>>;
/** As `parse`, and waits for async rules, which run side by side. */
export function parseAsync<T>(value: unknown, options?: Options): Promise<T>;
/** As `parse` with the type that a generic wrapper was given, and waits for async rules. */
export function parseAsync<T>(type: JxType<T> | undefined, value: unknown, options?: Options): Promise<T>;
export function parseAsync(type: unknown, value?: unknown, options?: Options): Promise<unknown> {
  return validateAsync(type as JxType, value, options).then(unwrap);
}

/** Whether `value` is of a run-time type as it stands. */
export function is<Given extends JxType>(type: Given, value: unknown, options?: Options): value is Infer<Given>;
/** Whether `value` is a `T` as it stands: nothing is copied, revived or defaulted. */
export function is<T>(value: unknown, options?: Options): value is T;
/** Whether `value` is of the type that a generic wrapper was given. */
export function is<T>(type: JxType<T> | undefined, value: unknown, options?: Options): value is T;
export function is(type: unknown, value?: unknown, options?: Options): boolean {
  return matches(givenType(type), value, options);
}

/** JSON text, or its UTF-8 bytes. */
type Json = string | ArrayBufferView | ArrayBuffer;

/** Parses JSON and checks it against a run-time type. */
export function validateJson<Given extends JxType>(type: Given, json: Json, options?: Options): Result<Infer<Given>>;
/** As `validate`, from JSON text or its UTF-8 bytes. Bad JSON is one error, which says where it is and quotes none of the text. */
export function validateJson<T>(json: Json, options?: Options): Result<T>;
/** Parses JSON and checks it against the type that a generic wrapper was given. */
export function validateJson<T>(type: JxType<T> | undefined, json: Json, options?: Options): Result<T>;
export function validateJson(type: unknown, json?: unknown, options?: Options): Result<unknown> {
  const model = givenType(type);
  const outcome = options ? undefined : model.compiled?.read?.(json);
  return outcome
    ? toResult(outcome, model.locale)
    : validateText(json, (value) => model[typeBrand](value, options), model.locale);
}

/** The JSON text of the members that a run-time type declares. Throws `ValidationError` for another value. */
export function stringify<Given extends JxType>(type: Given, value: Infer<Given>, options?: Options): string;
/** The JSON text of the members that `T` declares. Throws `ValidationError` for a value that is not a `T`. */
export function stringify<T>(value: NoInfer<T>, options?: Options): string;
/** The JSON text of the members of the type that a generic wrapper was given. */
export function stringify<T>(type: JxType<T> | undefined, value: T, options?: Options): string;
export function stringify(type: unknown, value?: unknown, options?: Options): string {
  const model = givenType(type);
  const write = options || model.locale ? undefined : model.compiled?.write;
  return write ? write(value) : stringifyBy(model, value, options);
}

/** The JSON Schema of `T` for a model provider, as a constant. */
export function toJsonSchema<T>(options: Options & ObjectRooted): ObjectSchema;
/** The JSON Schema of a run-time type for a model provider. */
export function toJsonSchema(type: JxType | undefined, options: SchemaOptions & ObjectRooted): ObjectSchema;
/** The JSON Schema of `T`, as a constant. */
export function toJsonSchema<T>(options?: Options): JsonSchema;
/** The JSON Schema of a run-time type. */
export function toJsonSchema(type: JxType | undefined, options?: SchemaOptions): JsonSchema;
export function toJsonSchema(type?: unknown, options?: SchemaOptions): JsonSchema {
  return renderSchema(givenType(type), options);
}

/** The schema of each member of `T` and of each type that they refer to, ready to be `$defs` or `components.schemas`. */
export function toJsonSchemas<T>(options?: Options): Record<keyof T | (string & {}), JsonSchema>;
/** The schema of each member of a run-time object type, and of each type that they refer to. */
export function toJsonSchemas(type: JxType | undefined, options?: SchemaOptions): Record<string, JsonSchema>;
export function toJsonSchemas(type?: unknown, options?: SchemaOptions): Record<string, JsonSchema> {
  return renderSchemas(givenType(type), options);
}

/** A validated tool for each public method or function of `T`, from its signature and its doc comment. */
export function tools<T extends object>(implementation: T, options?: Options): ToolOf<T>[];
export function tools(): unknown {
  return givenType(undefined);
}

/** `T` as a value for a model provider: its schema is the provider's, and it reads that provider's replies. */
export function derive<T>(options: Options & ObjectRooted): DerivedObject<T>;
/** `T` as a value: it validates, gives its schema, composes with builders and is a Standard Schema. */
export function derive<T>(options?: Options): Derived<T>;
export function derive(): unknown {
  return givenType(undefined);
}

/** A starting value for `T`: each explicit default, else `null` for a nullable, else the zero value. */
export function buildDefault<T>(): T;
/** A starting value for a run-time type, fresh each time. */
export function buildDefault<T>(type: JxType<T> | undefined): T;
export function buildDefault(type?: unknown): unknown {
  return defaultValue(givenType(type));
}

/** Turns the strings of a form (an object, `FormData` or `URLSearchParams`) into what `T` means. It does not validate. */
export function coerceForm<T>(form: unknown): unknown;
/** Turns the strings of a form into what a run-time type means. It does not validate. */
export function coerceForm(form: unknown, type: JxType | undefined): unknown;
export function coerceForm(form: unknown, type?: unknown): unknown {
  return coerceWith(formPlanOf(givenType(type)), form);
}
