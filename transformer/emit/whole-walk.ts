import { failed, failure, limited, rooted, stopped, stoppedWithin } from "../../runtime-min/errors/faults.js";
import { keyStep } from "../../runtime-min/errors/paths.js";
import { mayJoinSecretName, namesSecret } from "../../runtime-min/errors/secrets.js";
import { hideSecrets } from "../../runtime-min/errors/wording.js";
import { formPlanOf } from "../../runtime-min/forms/form-plan.js";
import { isResult } from "../../runtime-min/interpret/runner.js";
import { contains, hasCalls } from "../../runtime-min/model/graph.js";
import type { Model } from "../../runtime-min/model/node.js";
import type { Request } from "../request.js";
import { type Code, code, NOTHING } from "./core/code.js";
import { returnResult } from "./core/functions.js";
import type { Scope } from "./core/scope.js";
import { emitValue } from "./core/value.js";
import type { Mode, Settings, Tally, Walk } from "./core/walk.js";
import { giveUp, pathCode, ROOT_SLOT, startWalk } from "./core/walk.js";
import { emitKind } from "./kinds/index.js";

/** What holds for the whole of a call. */
export const settingsOf = ({ analysis }: Scope, { type, options }: Request, listsKeys: boolean): Settings => {
  const { maxErrors = 1000, maxDepth = 1000 } = options;
  return {
    rejectsUnknown: options.unknownKeys === "reject",
    nullIsAbsent: options.target === "openai",
    listsKeys,
    maxErrors,
    maxDepth,
    tracksDepth: analysis.mayPassDepth(type, maxDepth),
    usesMemo: !!analysis.mayRevisit(type),
    keepsAnswers: analysis.mayAskTwice(type),
  };
};

/** Whether a path within a type can name a secret. The keys of a record are known only at run time. */
const mayShowSecret = (root: Model): boolean =>
  contains(
    root,
    ({ shape = {}, indexes }) =>
      !!indexes || Object.keys(shape).some((key) => namesSecret(keyStep(key)) || mayJoinSecretName(key)),
  );

/** A long body runs slower within `try` than in a function that is called from there. */
const LONGEST_TRIED_BODY = 3000;

/** The result for some faults, or their outcome if a type value is to finish them. */
const failureOf = ({ settings }: Walk, faults: Code): Code => code`${settings.listsKeys ? failed : failure}(${faults})`;

/** The faults of a walk as they are shown, with only the steps that the type can need. */
const shownFaults = (walk: Walk, type: Model, { hasDots, mostErrors }: Tally): Code => {
  const { maxErrors, listsKeys } = walk.settings;
  let faults = code`errors`;
  if (mostErrors > maxErrors) faults = code`${limited}(${faults}, ${maxErrors}, ${pathCode(walk, [])})`;
  if (hasDots && !listsKeys) faults = code`${rooted}(${faults})`;
  return mayShowSecret(type) ? code`${hideSecrets}(${faults})` : faults;
};

const whenStopped = (walk: Walk): Code => {
  const { tracksDepth, maxDepth } = walk.settings;
  const root = pathCode(walk, []);
  const faults = tracksDepth ? code`${stoppedWithin}(reason, ${root}, ${maxDepth})` : code`${stopped}(reason, ${root})`;
  return walk.mode.reports ? code`return ${failureOf(walk, faults)};` : giveUp(walk);
};

/** The variables that a walk hands from function to function. */
export const walkState = ({ scope, settings }: Walk, type: Model): Code =>
  code`${settings.tracksDepth ? code`const depth = 0;` : NOTHING}
    ${settings.usesMemo ? code`const memo = { isIdle: ${scope.analysis.mayRevisit(type) !== "always"} };` : NOTHING}
    ${settings.keepsAnswers ? code`const place = { answers: answers || {}, keys: [] };` : NOTHING}`;

/** The parameters of a function that walks a whole value. A caller that can wait for promises passes `answers`. */
export const parametersOf = ({ analysis }: Scope, type: Model): Code =>
  hasCalls(type) && analysis.mayAskTwice(type) ? code`value, answers` : code`value`;

/** The body of a function that walks a whole value. Nothing that a value does, such as a getter that throws, gets out of it. */
export const writeWalk = (scope: Scope, request: Request, mode: Mode, listsKeys = false): Code => {
  const { type, name } = request;
  const settings = settingsOf(scope, request, listsKeys);
  const root = { hasDots: false, mostErrors: 0 };
  const walk = startWalk({ scope, settings, mode, subject: name, root, emitKind });
  const coerce = isResult(mode) ? undefined : (type.coerce ?? request.options.coerce);
  const form = coerce && { plan: formPlanOf(scope.typeOf(type), coerce), index: 0, isUnread: code`true` };
  const step = emitValue(walk, type, { ...ROOT_SLOT, form });
  const parameters = parametersOf(scope, type);
  const checks = code`${walkState(walk, type)}\n${step.code}`;
  const isAbsent =
    mode.builds === "text" && step.text?.[0] === ROOT_SLOT.value ? code`if (value === undefined) return;` : NOTHING;
  const statements = mode.reports
    ? code`const errors = [];\n${checks}
      return errors.length ? ${failureOf(walk, shownFaults(walk, type, root))} : { ok: true, value, errors };`
    : code`${checks}\n${isAbsent}\n${returnResult(walk, step)}`;
  const inFunction = () =>
    scope.declare(
      `${statements}`,
      `${mode.verb} whole ${name}`,
      (own) => code`function ${own}(${parameters}) {\n${statements}\n}`,
    );
  const body = `${statements}`.length > LONGEST_TRIED_BODY ? code`return ${inFunction()}(${parameters});` : statements;
  return code`try {\n${body}\n} catch (reason) {\n${whenStopped(walk)}\n}`;
};
