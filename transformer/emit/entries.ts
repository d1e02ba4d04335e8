import { coercingValue } from "../../runtime-min/builders/coercing.js";
import { precompiled, typeValue } from "../../runtime-min/builders/derived.js";
import { unwrap } from "../../runtime-min/errors/thrown.js";
import { defaultValue } from "../../runtime-min/interpret/defaults.js";
import { settleLater } from "../../runtime-min/interpret/user-functions.js";
import { validateText } from "../../runtime-min/json/read.js";
import { resultText } from "../../runtime-min/json/write.js";
import { contains, deferred, hasCalls } from "../../runtime-min/model/graph.js";
import { renderSchema } from "../../runtime-min/schema/render.js";
import type { Request } from "../request.js";
import { coercionOf } from "./coerce-form.js";
import { type Code, code, join, literal, NOTHING } from "./core/code.js";
import type { Scope } from "./core/scope.js";
import type { Mode } from "./core/walk.js";
import { MODES } from "./core/walk.js";
import { readerOf } from "./json/index.js";
import { byteWriterOf } from "./json/write.js";
import { modelCode, toolkitCode } from "./type-value.js";
import { parametersOf, writeWalk } from "./whole-walk.js";

/** Gives the constant that a request asks for, or the name of the function that does what it asks. */
type EntryWriter = (scope: Scope, request: Request) => Code;

/** A function that is written once for all requests that would be given the same one. */
const entry = (scope: Scope, request: Request, verb: string, body: () => Code, identity?: unknown): Code => {
  const { underivable, revive, refs, target, ...options } = request.options;
  const key = [
    verb,
    identity ?? scope.analysis.fingerprintOf(request.type),
    target === "openai",
    Object.entries(options).sort(),
  ];
  return scope.declare(
    JSON.stringify(key),
    `${verb} ${request.name}`,
    (name) => code`function ${name}(${parametersOf(scope, request.type)}) {\n${body()}\n}`,
  );
};

/** Refinements judge values, and not what JSON makes of them, so they get a walk of their own before one that writes. */
const modeFor = ({ type }: Request, mode: Mode): Mode =>
  mode.writes && hasCalls(type) ? { ...mode, skipsRefinements: true } : mode;

const walker =
  (verb: string, mode: Mode, listsKeys?: boolean): EntryWriter =>
  (scope, request) =>
    entry(scope, request, verb, () => writeWalk(scope, request, modeFor(request, mode), listsKeys));

/** For a function that returns an expression of its `value`. */
const returning =
  (verb: string, expression: EntryWriter): EntryWriter =>
  (scope, request) =>
    entry(scope, request, verb, () => code`return ${expression(scope, request)};`);

const validator = walker("validate", MODES.validate);
const typeGuard = walker("is", MODES.is);
const writer = walker("tryWriting", MODES.write);
const reportingWriter = walker("diagnose", MODES.explain);
const examiner = walker("examine", MODES.examine);
const outcomeValidator = walker("outcome", MODES.validate, true);

const stringifier: EntryWriter = (scope, request) =>
  entry(scope, request, "stringify", () => {
    const { type } = request;
    const examined = hasCalls(type) ? code`value = ${unwrap}(${examiner(scope, request)}(value));` : NOTHING;
    // A second try would call each serializer again.
    const tries = contains(type, ({ encode }) => encode)
      ? []
      : [byteWriterOf(scope, request, modeFor(request, MODES.write)) ?? [], writer(scope, request)].flat();
    const last = code`${resultText}(${reportingWriter(scope, request)}(value))`;
    return code`${examined}\nreturn ${join([...tries.map((write) => code`${write}(value)`), last], " || ")};`;
  });

const asyncValidator = returning(
  "validateAsync",
  (...given) => code`${settleLater}((answers) => ${validator(...given)}(value, answers))`,
);

/** A function from JSON to what `check` would say of its value, or to `undefined` if it is not read quickly. */
const quickReading = (scope: Scope, request: Request, verb: string, check: EntryWriter): Code | undefined => {
  const reader = readerOf(scope, request);
  const result = () =>
    hasCalls(request.type) ? code`${check(scope, request)}(read)` : code`{ ok: true, value: read, errors: [] }`;
  return (
    reader &&
    entry(
      scope,
      request,
      verb,
      () => code`const read = ${reader}(value);\nreturn read === undefined ? undefined : ${result()};`,
    )
  );
};

const jsonValidator = returning("validateJson", (scope, request) => {
  const quick = quickReading(scope, request, "readQuickly", validator);
  return code`${quick ? code`${quick}(value) || ` : NOTHING}${validateText}(value, ${validator(scope, request)})`;
});

const compiled: EntryWriter = (scope, request) =>
  literal({
    check: outcomeValidator(scope, request),
    is: typeGuard(scope, request),
    read: request.readsJson ? quickReading(scope, request, "readOutcome", outcomeValidator) : undefined,
  });

const deriver: EntryWriter = (scope, request) => {
  const { type, options } = request;
  const { underivable, revive, ...settings } = options;
  // A shape that the provider cannot express is refused now, and not when the schema is asked for.
  if (options.target) renderSchema(scope.typeOf(type), options);
  // Descriptions are in a type value, but not in a fingerprint.
  const identity = [scope.idOf(type), settings];
  const make = () => {
    const made = code`${typeValue}(${modelCode(scope, type)}, ${toolkitCode(type)}, ${compiled(scope, request)}, ${literal(settings)})`;
    return code`return ${options.coerce ? code`${coercingValue}(${made})` : made};`;
  };
  const once = () =>
    scope.constant("derived", code`${deferred}("", ${entry(scope, request, "build", make, identity)})`);
  return entry(scope, request, "derive", () => code`return ${once()}.type;`, identity);
};

const WRITERS: Readonly<Record<Request["operation"], EntryWriter>> = {
  validate: validator,
  is: typeGuard,
  parse: returning("parse", (...given) => code`${unwrap}(${validator(...given)}(value))`),
  validateJson: jsonValidator,
  validateAsync: asyncValidator,
  parseAsync: returning("parseAsync", (...given) => code`${asyncValidator(...given)}(value).then(${unwrap})`),
  stringify: stringifier,
  coerceForm: returning("coerce", (scope, { type }) => coercionOf(scope, type)),
  buildDefault: (scope, { type }) => literal(defaultValue(scope.typeOf(type))),
  toJsonSchema: (scope, { type, options }) => literal(renderSchema(scope.typeOf(type), options)),
  derive: deriver,
  precompile: returning("precompile", (...given) => code`${precompiled}(value, ${compiled(...given)})`),
};

/** Writes what a request needs. */
export const writeEntry: EntryWriter = (scope, request) => WRITERS[request.operation](scope, request);
