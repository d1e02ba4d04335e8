import { coercingValue } from "../../runtime-min/builders/coercing.js";
import { precompiled, typeValue } from "../../runtime-min/builders/derived.js";
import { unwrap } from "../../runtime-min/errors/thrown.js";
import { defaultValue } from "../../runtime-min/interpret/defaults.js";
import { settleLater } from "../../runtime-min/interpret/user-functions.js";
import { validateText } from "../../runtime-min/json/read.js";
import { resultText } from "../../runtime-min/json/write.js";
import { contains, deferred, hasCalls } from "../../runtime-min/model/graph.js";
import { renderSchemas } from "../../runtime-min/schema/collection.js";
import { renderSchema } from "../../runtime-min/schema/render.js";
import { OPERATIONS } from "../operations.js";
import type { Request } from "../request.js";
import { type Code, code, join, literal, NOTHING, objectOf } from "./core/code.js";
import type { Scope } from "./core/scope.js";
import type { Mode } from "./core/walk.js";
import { MODES } from "./core/walk.js";
import { coercionOf } from "./fast/coerce-form.js";
import { hasReader, readerOf } from "./json/index.js";
import { byteWriterOf } from "./json/write.js";
import { interpretedCall } from "./values/interpreted.js";
import { modelCode, toolkitCode } from "./values/type-value.js";
import { parametersOf, writeWalk } from "./whole-walk.js";

/** Gives the constant that a request asks for, or the name of the function that does what it asks. */
type EntryWriter = (scope: Scope, request: Request) => Code;

/** A function that is written once for all requests that would be given the same one. */
const entry = (
  scope: Scope,
  request: Request,
  verb: string,
  body: (scope: Scope) => Code,
  identity?: unknown,
): Code => {
  const { type, name } = request;
  const { underivable, revive, refs, io, target, ...options } = request.options;
  const key = JSON.stringify([
    verb,
    identity ?? scope.analysis.fingerprintOf(type),
    target === "openai",
    Object.entries(options).sort(),
  ]);
  const declareIn = (own: Scope) =>
    own.declare(
      key,
      `${verb} ${name}`,
      (self) => code`function ${self}(${parametersOf(own, type)}) {\n${body(own)}\n}`,
    );
  return scope.share ? scope.share(key, type, declareIn) : declareIn(scope);
};

/** Refinements judge values, and not what JSON makes of them, so they get a walk of their own before one that writes. */
const modeFor = ({ type }: Request, mode: Mode): Mode =>
  mode.writes && hasCalls(type) ? { ...mode, skipsRefinements: true } : mode;

const walker =
  (verb: string, mode: Mode, listsKeys?: boolean): EntryWriter =>
  (scope, request) =>
    entry(scope, request, verb, (own) => writeWalk(own, request, modeFor(request, mode), listsKeys));

/** For a function that returns an expression of its `value`. */
const returning =
  (verb: string, expression: EntryWriter): EntryWriter =>
  (scope, request) =>
    entry(scope, request, verb, (own) => code`return ${expression(own, request)};`);

const validator = walker("validate", MODES.validate);
const typeGuard = walker("is", MODES.is);
const writer = walker("tryWriting", MODES.write);
const reportingWriter = walker("diagnose", MODES.explain);
const examiner = walker("examine", MODES.examine);
const outcomeValidator = walker("outcome", MODES.validate, true);

const stringifier: EntryWriter = (outer, request) =>
  entry(outer, request, "stringify", (scope) => {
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
const quickReading = (outer: Scope, request: Request, verb: string, check: EntryWriter): Code | undefined =>
  hasReader(request)
    ? entry(outer, request, verb, (scope) => {
        const result = hasCalls(request.type)
          ? code`${check(scope, request)}(read)`
          : code`{ ok: true, value: read, errors: [] }`;
        return code`const read = ${readerOf(scope, request)}(value);\nreturn read === undefined ? undefined : ${result};`;
      })
    : undefined;

const jsonValidator = returning("validateJson", (scope, request) => {
  const quick = quickReading(scope, request, "readQuickly", validator);
  return code`${quick ? code`${quick}(value) || ` : NOTHING}${validateText}(value, ${validator(scope, request)})`;
});

const compiled: EntryWriter = (scope, request) =>
  literal({
    check: outcomeValidator(scope, request),
    is: typeGuard(scope, request),
    read: request.readsJson ? quickReading(scope, request, "readOutcome", outcomeValidator) : undefined,
    write: request.writesJson ? stringifier(scope, request) : undefined,
  });

const deriver: EntryWriter = (outer, request) => {
  const { type, options, name } = request;
  const { underivable, revive, ...settings } = options;
  // A shape that the provider cannot express is refused now, and not when the schema is asked for.
  if (options.target) renderSchema(outer.typeOf(type), options);
  // Descriptions are in a type value, but not in a fingerprint.
  const identity = [outer.idOf(type), settings];
  const make = (scope: Scope): Code => {
    const validators = scope.analysis.isHuge(type) ? code`undefined` : compiled(scope, request);
    const made = code`${typeValue}(${modelCode(scope, type)}, ${toolkitCode(type)}, ${validators}, ${literal(settings)})`;
    return options.coerce ? code`${coercingValue}(${made})` : made;
  };
  const once = (scope: Scope): Code => {
    const maker = scope.declare(
      JSON.stringify(identity),
      `build ${name}`,
      (own) => code`function ${own}() {\nreturn ${make(scope)};\n}`,
    );
    return code`return ${scope.constant("derived", code`${deferred}("", ${maker})`)}.type;`;
  };
  return entry(outer, request, "derive", once, identity);
};

/** A type value of which only some methods are ever used is just those. */
const methodsOnly = (outer: Scope, request: Request, methods: readonly Request["operation"][]): Code =>
  entry(outer, request, `derive ${methods}`, (scope) => {
    const entries = methods.map((operation) => [operation, writeEntry(scope, { ...request, operation })] as const);
    // A method takes nothing but the value, though `map` and its like pass more.
    return code`return ${objectOf(entries.map(([method, own]) => [method, code`(value) => ${own}(value)`]))};`;
  });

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
  toJsonSchemas: (scope, { type, options }) => literal(renderSchemas(scope.typeOf(type), options)),
  derive: (scope, request) =>
    request.methods ? methodsOnly(scope, request, request.methods) : deriver(scope, request),
  precompile: returning("precompile", (scope, request) =>
    scope.analysis.isHuge(request.type) ? code`value` : code`${precompiled}(value, ${compiled(scope, request)})`,
  ),
};

/** Writes what a request needs. */
export const writeEntry: EntryWriter = (scope, request) => {
  const { operation, type } = request;
  const { checks, takesValue } = OPERATIONS[operation];
  const isInterpreted = checks && takesValue && scope.analysis.isHuge(type);
  return (isInterpreted ? returning(operation, interpretedCall) : WRITERS[operation])(scope, request);
};
