import { precompiled, typeValue } from "../../runtime-min/builders/derived.js";
import { unwrap } from "../../runtime-min/errors/thrown.js";
import { defaultValue } from "../../runtime-min/interpret/defaults.js";
import { validateText } from "../../runtime-min/json/read.js";
import { resultText } from "../../runtime-min/json/write.js";
import { deferred } from "../../runtime-min/model/graph.js";
import { renderSchema } from "../../runtime-min/schema/render.js";
import type { Request } from "../request.js";
import { type Code, code, literal } from "./core/code.js";
import type { Scope } from "./core/scope.js";
import type { Mode } from "./core/walk.js";
import { MODES } from "./core/walk.js";
import { writeCoercion } from "./form.js";
import { modelCode, toolkitCode } from "./type-value.js";
import { writeWalk } from "./whole-walk.js";

/** Gives the constant that a request asks for, or the name of the function that does what it asks. */
type EntryWriter = (scope: Scope, request: Request) => Code;

/** A function of one parameter that is written once for all requests that would be given the same one. */
const entry = (scope: Scope, request: Request, verb: string, body: () => Code, identity?: unknown): Code => {
  const { underivable, refs, target, ...options } = request.options;
  const key = [
    verb,
    identity ?? scope.analysis.fingerprintOf(request.type),
    target === "openai",
    Object.entries(options).sort(),
  ];
  return scope.declare(
    JSON.stringify(key),
    `${verb} ${request.name}`,
    (name) => code`function ${name}(value) {\n${body()}\n}`,
  );
};

const walker =
  (verb: string, mode: Mode, listsKeys?: boolean): EntryWriter =>
  (scope, request) =>
    entry(scope, request, verb, () => writeWalk(scope, request, mode, listsKeys));

/** For a function that returns an expression of its `value`. */
const returning =
  (verb: string, expression: EntryWriter): EntryWriter =>
  (scope, request) =>
    entry(scope, request, verb, () => code`return ${expression(scope, request)};`);

const validator = walker("validate", MODES.validate);
const typeGuard = walker("is", MODES.is);
const writer = walker("tryWriting", MODES.write);
const explainer = walker("diagnose", MODES.explain);
const checker = walker("outcome", MODES.validate, true);

const compiled: EntryWriter = (...given) => code`{ check: ${checker(...given)}, is: ${typeGuard(...given)} }`;

const deriver: EntryWriter = (scope, request) => {
  const { type, options } = request;
  const { underivable, ...settings } = options;
  // A shape that the provider cannot express is refused now, and not when the schema is asked for.
  if (options.target) renderSchema(scope.typeOf(type), options);
  // Descriptions are in a type value, but not in a fingerprint.
  const identity = [scope.idOf(type), settings];
  const make = () =>
    code`return ${typeValue}(${modelCode(scope, type)}, ${toolkitCode(type)}, ${compiled(scope, request)}, ${literal(settings)});`;
  const once = () =>
    scope.constant("derived", code`${deferred}("", ${entry(scope, request, "build", make, identity)})`);
  return entry(scope, request, "derive", () => code`return ${once()}.type;`, identity);
};

const WRITERS: Readonly<Record<Request["operation"], EntryWriter>> = {
  validate: validator,
  is: typeGuard,
  parse: returning("parse", (...given) => code`${unwrap}(${validator(...given)}(value))`),
  validateJson: returning("validateJson", (...given) => code`${validateText}(value, ${validator(...given)})`),
  stringify: returning(
    "stringify",
    (...given) => code`${writer(...given)}(value) || ${resultText}(${explainer(...given)}(value))`,
  ),
  coerceForm: (scope, request) => entry(scope, request, "coerce", () => writeCoercion(scope, request.type)),
  buildDefault: (scope, { type }) => literal(defaultValue(scope.typeOf(type))),
  toJsonSchema: (scope, { type, options }) => literal(renderSchema(scope.typeOf(type), options)),
  derive: deriver,
  precompile: returning("precompile", (...given) => code`${precompiled}(value, ${compiled(...given)})`),
};

/** Writes what a request needs. */
export const writeEntry: EntryWriter = (scope, request) => WRITERS[request.operation](scope, request);
