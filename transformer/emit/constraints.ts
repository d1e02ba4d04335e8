import type { Constraint } from "../../runtime-min/checks/constraints.js";
import { unitsOf } from "../../runtime-min/checks/decimal.js";
import { formatTests } from "../../runtime-min/checks/format-table.js";
import { aboveMax, badValue, belowMin } from "../../runtime-min/messages.js";
import type { Check, Model } from "../../runtime-min/model.js";
import { type Code, code, identifier, isEmpty, NOTHING } from "./code.js";
import { patternTest } from "./pattern.js";
import { emitUniqueness, type Filer } from "./unique.js";
import { depthCheck, guard, type Slot, type Step, type Walk, when } from "./walk.js";

interface Condition {
  readonly holds: Code;
  readonly message: Code;
}

/** The helper that tests a format. */
export const formatTest = (name: unknown): Code => identifier(formatTests[name as string]?.name ?? "");

const multipleTest = (value: Code, step: number): Code => {
  const units = unitsOf(step);
  return units
    ? code`isMultipleOfUnits(${value}, ${units[0]}, ${units[1]})`
    : code`isMultipleOfDecimal(${value}, ${step})`;
};

const conditionOf = ({ scope }: Walk, { keyword, argument, expected }: Constraint, value: Code): Condition => {
  const limit = argument as number;
  const lead = badValue(expected, "");
  const onSize = (holds: Code) => ({ holds, message: code`${lead} + ${value}.length` });
  const onNumber = (holds: Code) => ({ holds, message: code`${lead} + ${value}` });
  const onText = (holds: Code) => ({ holds, message: code`badText(${expected}, ${value})` });
  switch (keyword) {
    case "minLength":
    case "minItems":
      return onSize(code`${value}.length >= ${limit}`);
    case "maxLength":
    case "maxItems":
      return onSize(code`${value}.length <= ${limit}`);
    case "minimum":
      return onNumber(code`${value} >= ${limit}`);
    case "maximum":
      return onNumber(code`${value} <= ${limit}`);
    case "exclusiveMinimum":
      return onNumber(code`${value} > ${limit}`);
    case "exclusiveMaximum":
      return onNumber(code`${value} < ${limit}`);
    case "multipleOf":
      return onNumber(multipleTest(value, limit));
    case "integer":
      return onNumber(code`Number.isInteger(${value})`);
    case "pattern":
      return onText(patternTest(scope, argument as string, value));
    case "format":
      return onText(code`${formatTest(argument)}(${value})`);
    default:
      throw new Error(`typeseal: no code is known for the check ${keyword}`);
  }
};

/** What must hold of a value of the right kind, before its contents are looked at. */
export const conditionsOf = (walk: Walk, { flags, measure, checks }: Model, value: Code): Condition[] => {
  const size = measure === "imum" ? value : code`${value}.length`;
  const { min, max } = flags;
  return [
    ...(min === undefined ? [] : [{ holds: code`${size} >= ${min}`, message: code`${belowMin(min)}` }]),
    ...(max === undefined ? [] : [{ holds: code`${size} <= ${max}`, message: code`${aboveMax(max)}` }]),
    ...checks.filter(({ last }) => !last).map((check) => conditionOf(walk, check as Constraint, value)),
  ];
};

export const emitConditions = (walk: Walk, type: Model, slot: Slot): Code =>
  code`${conditionsOf(walk, type, slot.value).map(({ holds, message }) => guard(walk, slot, code`!(${holds})`, message).code)}`;

const emitLastCheck = (walk: Walk, type: Model, slot: Slot, { keyword }: Check, filer?: Filer): Code => {
  if (keyword === "uniqueItems") return emitUniqueness(walk, type, slot, filer);
  if (keyword !== "sumsToOne") throw new Error(`typeseal: no code is known for the check ${keyword}`);
  const problem = walk.local("problem");
  return code`const ${problem} = sumProblem(${slot.value});\n${guard(walk, slot, problem, problem).code}`;
};

/** What follows the kind test of a container: its depth, its bounds, its contents, and checks on its result. */
export const aroundContents = (walk: Walk, type: Model, slot: Slot, contents: Step, filer?: Filer): Step => {
  let last = code`${type.checks.filter((check) => check.last).map((check) => emitLastCheck(walk, type, slot, check, filer))}`;
  let mark = NOTHING;
  if (walk.mode.reports && !isEmpty(last)) {
    const before = walk.local("before");
    mark = code`const ${before} = errors.length;`;
    last = when(code`errors.length === ${before}`, last);
  }
  return {
    ...contents,
    code: code`${[depthCheck(walk, slot), emitConditions(walk, type, slot), mark, contents.code, last]}`,
  };
};
