import { coercing } from "../../../runtime-min/builders/coercing.js";
import { instantiate } from "../../../runtime-min/builders/derived.js";
import { toResult } from "../../../runtime-min/errors/faults.js";
import { unwrap } from "../../../runtime-min/errors/thrown.js";
import { matches, runType } from "../../../runtime-min/interpret/runner.js";
import { settleLater } from "../../../runtime-min/interpret/user-functions.js";
import { validateText } from "../../../runtime-min/json/read.js";
import { stringifyBy } from "../../../runtime-min/json/stringify.js";
import { deferred } from "../../../runtime-min/model/graph.js";
import type { Request } from "../../request.js";
import { type Code, code, literal } from "../core/code.js";
import type { Scope } from "../core/scope.js";
import { bareModelCode, toolkitCode } from "./type-value.js";

// A type that is too large to be compiled is carried as data, and interpreted.

type Call = (type: Code, settings: Code) => Code;

const validation: Call = (type, settings) => code`${toResult}(${runType}(${type}, value, ${settings}))`;
const laterValidation: Call = (type, settings) =>
  code`${settleLater}((answers) => ${toResult}(${runType}(${type}, value, ${settings}, { answers })))`;

const CALLS: Readonly<Partial<Record<Request["operation"], Call>>> = {
  validate: validation,
  parse: (...given) => code`${unwrap}(${validation(...given)})`,
  validateAsync: laterValidation,
  parseAsync: (...given) => code`${laterValidation(...given)}.then(${unwrap})`,
  is: (type, settings) => code`${matches}(${type}, value, ${settings})`,
  validateJson: (...given) => code`${validateText}(value, (value) => ${validation(...given)})`,
  stringify: (type, settings) => code`${stringifyBy}(${type}, value, ${settings})`,
};

/** What a request gives for the `value` of a function, by way of the interpreter. */
export const interpretedCall = (scope: Scope, { operation, type, options, name }: Request): Code => {
  const { underivable, revive, coerce, ...settings } = options;
  const maker = scope.declare(`interpreted ${scope.analysis.fingerprintOf(type)} ${coerce}`, `make ${name}`, (own) => {
    const made = code`${instantiate}(${bareModelCode(scope, type)}, ${toolkitCode(type)}, new WeakMap())`;
    return code`function ${own}() {\nreturn ${coerce ? code`${coercing}(${made}, ${coerce})` : made};\n}`;
  });
  const made = code`${scope.constant("type", code`${deferred}("", ${maker})`)}.type`;
  return (CALLS[operation] as Call)(made, literal(settings));
};
