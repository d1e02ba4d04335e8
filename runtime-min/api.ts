import { matches, runStrictly } from "./calls.js";
import { defaultValue } from "./defaults.js";
import { demand, unwrap } from "./errors.js";
import { coerceWith } from "./forms/coerce.js";
import { formPlanOf } from "./forms/plan.js";
import { toResult } from "./interpret.js";
import { resultText, validateText } from "./json.js";
import { type Model, typeBrand } from "./model.js";
import { renderSchema } from "./schema/render.js";
import { isType } from "./type.js";
import type { Derived, Infer, JsonSchema, JxType, Options, Result, SchemaOptions } from "./types.js";

// The transformer replaces each `<T>` call. One that arrives here has no type to check against.
const typeOf = (type: unknown): Model => {
  demand(
    isType(type),
    'this call was not transformed. Run npx typeseal init, or build with tspc and "plugins": [{ "transform": "typeseal/transformer", "transformProgram": true }]',
  );
  return type;
};

/** Checks `value` against a run-time type. Gives a clean copy, or every error. */
export function validate<Type extends JxType>(type: Type, value: unknown, options?: Options): Result<Infer<Type>>;
/**
 * Checks `value` against `T`. Gives a copy with unknown keys stripped, Dates revived and defaults
 * filled in, or every error with its path.
 */
export function validate<T>(value: unknown, options?: Options): Result<T>;
/** Checks `value` against the type that a generic wrapper was given. */
export function validate<T>(type: JxType<T> | undefined, value: unknown, options?: Options): Result<T>;
export function validate(type: unknown, value?: unknown, options?: Options): Result<unknown> {
  return typeOf(type)[typeBrand](value, options);
}

/** Gives a clean copy of `value`, or throws `ValidationError`. */
export function parse<Type extends JxType>(type: Type, value: unknown, options?: Options): Infer<Type>;
/** Gives a clean copy of `value` as a `T`, or throws `ValidationError`. */
export function parse<T>(value: unknown, options?: Options): T;
/** Gives a clean copy of `value` as the type that a generic wrapper was given, or throws `ValidationError`. */
export function parse<T>(type: JxType<T> | undefined, value: unknown, options?: Options): T;
export function parse(type: unknown, value?: unknown, options?: Options): unknown {
  return unwrap(typeOf(type)[typeBrand](value, options));
}

/** Whether `value` is of a run-time type as it stands. */
export function is<Type extends JxType>(type: Type, value: unknown, options?: Options): value is Infer<Type>;
/** Whether `value` is a `T` as it stands: nothing is copied, revived or defaulted. */
export function is<T>(value: unknown, options?: Options): value is T;
/** Whether `value` is of the type that a generic wrapper was given. */
export function is<T>(type: JxType<T> | undefined, value: unknown, options?: Options): value is T;
export function is(type: unknown, value?: unknown, options?: Options): boolean {
  return matches(typeOf(type), value, options);
}

/** Parses JSON text and checks it against a run-time type. */
export function validateJson<Type extends JxType>(type: Type, text: string, options?: Options): Result<Infer<Type>>;
/** As `validate`, from JSON text. Bad JSON is one error, which quotes none of the text. */
export function validateJson<T>(text: string, options?: Options): Result<T>;
/** Parses JSON text and checks it against the type that a generic wrapper was given. */
export function validateJson<T>(type: JxType<T> | undefined, text: string, options?: Options): Result<T>;
export function validateJson(type: unknown, text?: unknown, options?: Options): Result<unknown> {
  const model = typeOf(type);
  return validateText(text, (value) => model[typeBrand](value, options));
}

/** The JSON text of the members that a run-time type declares. Throws `ValidationError` for another value. */
export function stringify<Type extends JxType>(type: Type, value: Infer<Type>, options?: Options): string;
/** The JSON text of the members that `T` declares. Throws `ValidationError` for a value that is not a `T`. */
export function stringify<T>(value: NoInfer<T>, options?: Options): string;
/** The JSON text of the members of the type that a generic wrapper was given. */
export function stringify<T>(type: JxType<T> | undefined, value: T, options?: Options): string;
export function stringify(type: unknown, value?: unknown, options?: Options): string {
  return resultText(toResult(runStrictly(typeOf(type), value, options, true)));
}

/** The JSON Schema of `T`, as a constant. */
export function toJsonSchema<T>(options?: Options): JsonSchema;
/** The JSON Schema of a run-time type. */
export function toJsonSchema(type: JxType | undefined, options?: SchemaOptions): JsonSchema;
export function toJsonSchema(type?: unknown, options?: SchemaOptions): JsonSchema {
  return renderSchema(typeOf(type), options);
}

/** `T` as a value: it validates, gives its schema, composes with builders and is a Standard Schema. */
export function derive<T>(options?: Options): Derived<T>;
export function derive(): unknown {
  return typeOf(undefined);
}

/** A starting value for `T`: each explicit default, else `null` for a nullable, else the zero value. */
export function buildDefault<T>(): T;
/** A starting value for a run-time type, fresh each time. */
export function buildDefault<T>(type: JxType<T> | undefined): T;
export function buildDefault(type?: unknown): unknown {
  return defaultValue(typeOf(type));
}

/** Turns the strings of a form (an object, `FormData` or `URLSearchParams`) into what `T` means. It does not validate. */
export function coerceForm<T>(form: unknown): unknown;
/** Turns the strings of a form into what a run-time type means. It does not validate. */
export function coerceForm(form: unknown, type: JxType | undefined): unknown;
export function coerceForm(form: unknown, type?: unknown): unknown {
  return coerceWith(formPlanOf(typeOf(type)), form);
}
