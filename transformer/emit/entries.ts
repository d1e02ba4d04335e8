import { contains } from "../../runtime-min/graph.js";
import type { Model } from "../../runtime-min/model.js";
import { namesSecret } from "../../runtime-min/secrets.js";
import type { Request } from "../request.js";
import { type Code, code, literal, NOTHING } from "./code.js";
import { writeCoercion } from "./form.js";
import { returnResult } from "./functions.js";
import type { Scope } from "./scope.js";
import { createModelWriter } from "./type-value.js";
import { emitValue } from "./value.js";
import { giveUp, MODES, type Mode, ROOT_SLOT, type Rules, startWalk } from "./walk.js";

/** The operations that become a call of a generated function. */
export type Callable = Exclude<Request["operation"], "toJsonSchema" | "buildDefault">;

const rulesOf = ({ analysis }: Scope, { type, options }: Request): Rules => {
  const { maxErrors = 1000, maxDepth = 1000 } = options;
  return {
    rejectsUnknown: options.unknownKeys === "reject",
    nullIsAbsent: options.target === "openai",
    maxErrors,
    maxDepth,
    tracksDepth: analysis.mayPassDepth(type, maxDepth),
    usesMemo: !!analysis.mayRevisit(type),
  };
};

/** Whether a path within a type can name a secret. The keys of a record are known only at run time, and `api.key` takes two keys. */
const mayShowSecret = (root: Model): boolean =>
  contains(
    root,
    ({ shape = {}, indexes }) => !!indexes || Object.keys(shape).some((key) => namesSecret(key) || /key$/i.test(key)),
  );

/** A long body runs slower within `try` than in a function that is called from there. */
const LONGEST_TRIED_BODY = 3000;

/** A whole walk over a value. Nothing that a value does, such as a getter that throws, gets out of it. */
const writeWalk = (scope: Scope, request: Request, mode: Mode): Code => {
  const rules = rulesOf(scope, request);
  const root = { hasDots: false, mostErrors: 0 };
  const walk = startWalk({ scope, rules, mode, subject: request.name, root });
  const step = emitValue(walk, request.type, ROOT_SLOT);
  const checks = code`${rules.tracksDepth ? code`const depth = 0;` : NOTHING}
    ${rules.usesMemo ? code`const memo = { isIdle: ${scope.analysis.mayRevisit(request.type) !== "always"} };` : NOTHING}
    ${step.code}`;
  const isAbsent =
    mode.builds === "text" && step.text?.[0] === ROOT_SLOT.value ? code`if (value === undefined) return;` : NOTHING;
  const hasSecrets = mayShowSecret(request.type);
  const shown = hasSecrets ? code`hideSecrets(errors)` : code`errors`;
  const whole = root.hasDots ? code`rooted(${shown})` : shown;
  const errors = root.mostErrors > rules.maxErrors ? code`limited(${whole}, ${rules.maxErrors})` : whole;
  let body = mode.reports
    ? code`const errors = [];\n${checks}\nreturn resultOf(value, ${root.hasDots || hasSecrets ? code`errors.length ? ${errors} : errors` : errors});`
    : code`${checks}\n${isAbsent}\n${returnResult(walk, step)}`;
  if (`${body}`.length > LONGEST_TRIED_BODY) {
    const statements = body;
    const inner = scope.declare(
      `${statements}`,
      `${mode.verb} whole ${request.name}`,
      (name) => code`function ${name}(value) {\n${statements}\n}`,
    );
    body = code`return ${inner}(value);`;
  }
  return code`try {\n${body}\n} catch (reason) {\n${mode.reports ? code`return aborted(reason);` : giveUp(walk)}\n}`;
};

/** Gives the name of the function that does what a request asks. */
export const createEntries = (scope: Scope): ((request: Request, operation: Callable) => Code) => {
  const modelCode = createModelWriter(scope);
  const typeIds = new Map<Model, number>();

  const entry = (request: Request, verb: string, parameter: Code, body: () => Code, identity?: unknown): Code => {
    const { unknownKeys, target, maxErrors, maxDepth } = request.options;
    const key = [
      verb,
      identity ?? scope.analysis.fingerprintOf(request.type),
      unknownKeys === "reject",
      target === "openai",
      maxErrors,
      maxDepth,
    ];
    return scope.declare(
      JSON.stringify(key),
      `${verb} ${request.name}`,
      (name) => code`function ${name}(${parameter}) {\n${body()}\n}`,
    );
  };
  const walker = (request: Request, verb: string, mode: Mode): Code =>
    entry(request, verb, code`value`, () => writeWalk(scope, request, mode));
  const validator = (request: Request): Code => walker(request, "validate", MODES.validate);
  const compiled = (request: Request): Code =>
    code`{ validate: ${validator(request)}, is: ${walker(request, "is", MODES.is)} }`;

  const derive = (request: Request): Code => {
    const { type, options } = request;
    const { underivable, ...settings } = options;
    // Descriptions are in a type value, but not in a fingerprint.
    if (!typeIds.has(type)) typeIds.set(type, typeIds.size);
    const identity = [typeIds.get(type), settings];
    const make = () => code`return typeValue(${modelCode(type)}, ${compiled(request)}, ${literal(settings)});`;
    const once = () =>
      scope.constant("derived", code`deferred("", ${entry(request, "build", NOTHING, make, identity)})`);
    return entry(request, "derive", NOTHING, () => code`return ${once()}.type;`, identity);
  };

  const stringify = (request: Request): Code => {
    const [write, explain] = [walker(request, "tryWriting", MODES.write), walker(request, "diagnose", MODES.explain)];
    return code`return ${write}(value) || resultText(${explain}(value));`;
  };

  const byOperation: Record<Callable, (request: Request) => Code> = {
    validate: validator,
    is: (request) => walker(request, "is", MODES.is),
    parse: (request) => entry(request, "parse", code`value`, () => code`return unwrap(${validator(request)}(value));`),
    validateJson: (request) =>
      entry(request, "validateJson", code`text`, () => code`return validateText(text, ${validator(request)});`),
    stringify: (request) => entry(request, "stringify", code`value`, () => stringify(request)),
    coerceForm: (request) => entry(request, "coerce", code`form`, () => writeCoercion(scope, request.type)),
    precompile: (request) =>
      entry(request, "precompile", code`type`, () => code`return precompiled(type, ${compiled(request)});`),
    derive,
  };
  return (request, operation) => byOperation[operation](request);
};
