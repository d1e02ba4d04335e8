import { jsonReader } from "../../../runtime-min/json/bytes/reader.js";
import { contains, hasCalls, targetOf } from "../../../runtime-min/model/graph.js";
import type { Model } from "../../../runtime-min/model/node.js";
import type { Request } from "../../request.js";
import { type Code, code } from "../core/code.js";
import type { Scope } from "../core/scope.js";
import { MODES, ROOT_SLOT, startWalk } from "../core/walk.js";
import { emitKind } from "../kinds/index.js";
import { settingsOf, walkState } from "../whole-walk.js";
import { readLoosely } from "./loose.js";
import { declareReader } from "./syntax.js";
import { readValue } from "./values.js";

/** A lone surrogate of a text becomes U+FFFD in its bytes, and would pass for a name that has one. */
const namesReplacement = ({ shape = {}, values = [] }: Model): boolean =>
  [...Object.keys(shape), ...values].some((name) => `${name}`.includes("\ufffd"));

/** A loose reading puts keys in declared order, and the keys of a union's other members must be reported in their own. */
const mayReorderErrors = ({ type, options }: Request): boolean =>
  options.unknownKeys === "reject" && hasCalls(type) && contains(type, ({ members }) => members);

/** Whether a reader would be right, and quicker than `JSON.parse`. A form's names can nest, so no key of one may be skipped. */
export const hasReader = (request: Request): boolean => {
  const { type, options } = request;
  const isLeftToEngine = options.coerce || type.coerce || targetOf(type).kind === "json";
  return !(isLeftToEngine || contains(type, namesReplacement) || mayReorderErrors(request));
};

/** A function from JSON to its value, or to `undefined`. Where the type calls functions of the user's, that value is still to be validated. */
export const readerOf = (scope: Scope, request: Request): Code => {
  const { type, name } = request;
  const settings = { ...settingsOf(scope, request, false), keepsAnswers: false };
  const key = JSON.stringify(["read whole", scope.analysis.fingerprintOf(type), settings]);
  const read = declareReader(scope, key, `read whole ${name}`, code`at`, () => {
    const walk = startWalk({ scope, settings, mode: MODES.attempt, subject: name, emitKind });
    return hasCalls(type)
      ? readLoosely(walk, [type], ROOT_SLOT.value)
      : code`${walkState(walk, type)}\n${readValue(walk, type, ROOT_SLOT)}`;
  });
  return scope.constant("reader", code`${jsonReader}(${read})`);
};
