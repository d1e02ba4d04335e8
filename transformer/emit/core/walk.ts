import { refusal } from "../../../runtime-min/errors/complaints.js";
import { report, reportFault, reportKind, TOO_DEEP } from "../../../runtime-min/errors/faults.js";
import { keyStep } from "../../../runtime-min/errors/paths.js";
import type { FormPlan } from "../../../runtime-min/forms/form-plan.js";
import { isResult } from "../../../runtime-min/interpret/runner.js";
import { placeBelow } from "../../../runtime-min/interpret/user-functions.js";
import type { Key, Model } from "../../../runtime-min/model/node.js";
import type { Complaint } from "../../../runtime-min/model/runnable.js";
import type { Options } from "../../../runtime-min/public/types.js";
import { keepDeclared } from "../../../runtime-min/unions/merge.js";
import { arrayOf, Code, code, identifier, isEmpty, literal, NOTHING } from "./code.js";
import { concatenate, type Pieces } from "./pieces.js";
import { nameFrom, type Scope } from "./scope.js";

/** What a walk over a value does. */
export interface Mode {
  readonly verb: string;
  /** Failures are reported and the walk goes on. Otherwise the first one returns. */
  readonly reports: boolean;
  readonly builds: "nothing" | "copy" | "text";
  /** Nothing is revived or defaulted. */
  readonly strict: boolean;
  /** The value is about to be written, so JSON must be able to carry it. */
  readonly writes?: boolean;
  /** A string member takes a `Date` too, as the text that JSON would carry. */
  readonly asJson?: boolean;
  /** The value is neither transformed nor changed. `strict` implies this. */
  readonly isResult?: boolean;
  readonly skipsRefinements?: boolean;
}

/** The modes that calls are made of. */
export const MODES = {
  is: { verb: "matches", reports: false, builds: "nothing", strict: true },
  validate: { verb: "check", reports: true, builds: "copy", strict: false },
  attempt: { verb: "attempt", reports: false, builds: "copy", strict: false },
  examine: { verb: "examine", reports: true, builds: "copy", strict: true },
  explain: { verb: "explain", reports: true, builds: "copy", strict: true, writes: true },
  write: { verb: "write", reports: false, builds: "text", strict: true, writes: true },
} as const satisfies Record<string, Mode>;

/** What holds for a whole call. */
export interface Settings {
  readonly rejectsUnknown: boolean;
  readonly nullIsAbsent: boolean;
  /** Paths are lists of keys, as Standard Schema needs them, and not text. */
  readonly listsKeys: boolean;
  readonly maxErrors: number;
  readonly maxDepth: NonNullable<Options["maxDepth"]>;
  /** Functions take a `depth`. */
  readonly tracksDepth: boolean;
  /** Functions take a `memo`. */
  readonly usesMemo: boolean;
  /** Functions take a `place`, by which the answers of the user's functions are kept. */
  readonly keepsAnswers: boolean;
}

/** What the errors of a function will need once it is done. */
export interface Tally {
  /** A path may still begin with a dot. */
  hasDots: boolean;
  mostErrors: number;
}

/** The function that is being written. */
export interface Walk {
  readonly scope: Scope;
  readonly mode: Mode;
  readonly settings: Settings;
  /** What the functions of unnamed types are called after. */
  readonly subject: string;
  /** Its name, unless it is the one that a call site calls. */
  readonly self?: Code;
  /** Set for the function that a call site calls, whose paths are whole. */
  readonly root?: Tally;
  /** Checks a present value by its kind. It is handed down, as the kinds call back into the code that calls them. */
  readonly emitKind: (walk: Walk, type: Model, slot: Slot) => Written;
  /** A fresh local name. */
  readonly local: (hint: string) => Code;
}

/** A step of a path: a constant, or an expression that gives an index or a key. */
export type PathStep = Key | { readonly index: Code } | { readonly key: Code };

/** Where a value is. Its checks leave the result in the same variable. */
export interface Slot {
  readonly value: Code;
  /** From the function's own value. */
  readonly path: readonly PathStep[];
  /** The containers above it, within the function. */
  readonly level: number;
  /** For an exact type: whether an `undefined` was there under its key. */
  readonly present?: Code;
  /** Set where the value may still be as a form sent it. */
  readonly form?: FormSource;
  /** Set where the value's members or items may still be. */
  readonly contentsForm?: FormSource;
}

/** How a value is read as the inputs of a form. */
export interface FormSource {
  readonly plan: FormPlan;
  readonly index: number;
  /** False at run time where a container above has been read whole already. */
  readonly isUnread: Code;
}

/** The checks of one value. A walk that builds text also gives the pieces of that text. */
export interface Written {
  readonly code: Code;
  readonly text?: Pieces;
}

/** The value that a function is given. */
export const ROOT_SLOT: Slot = { value: code`value`, path: [], level: 0 };

/** Begins a function. */
export const startWalk = (from: Omit<Walk, "local">): Walk => {
  let count = 0;
  return { ...from, local: (hint) => identifier(`${nameFrom(hint)}_${++count}`) };
};

/** The mode that gives a result or `undefined`, and revives what `mode` revives. */
export const silentCopy = (mode: Mode): Mode => {
  const verb = mode.asJson ? mode.verb : mode.writes ? "prepare" : mode.strict ? "strip" : "attempt";
  return { ...mode, verb, reports: false, builds: "copy" };
};

/** The mode that tries a value as JSON would carry it. */
export const asJsonMode = (mode: Mode): Mode => ({
  ...silentCopy(mode),
  verb: mode.writes ? "prepare as json" : "attempt as json",
  strict: false,
  asJson: true,
  isResult: isResult(mode),
});

/** The slot for a member or an item. */
export const childSlot = (parent: Slot, value: Code, step: PathStep, present?: Code): Slot => ({
  value,
  path: [...parent.path, step],
  level: parent.level + 1,
  present,
});

/** The statement that refuses a value without saying why. */
export const giveUp = ({ mode }: Walk): Code => (mode.builds === "nothing" ? code`return false;` : code`return;`);

/** A path as a list of keys. */
export const keysCode = (path: readonly PathStep[]): Code =>
  arrayOf(path.map((step) => (typeof step !== "object" ? code`${step}` : "key" in step ? step.key : step.index)));

const stepText = (step: PathStep): Pieces =>
  typeof step !== "object" ? [keyStep(step)] : "key" in step ? [code`${keyStep}(${step.key})`] : ["[", step.index, "]"];

/** A path in the form that the walk's faults have. */
export const pathCode = ({ root, settings }: Walk, path: readonly PathStep[]): Code => {
  if (settings.listsKeys) return keysCode(path);
  const [first = "", ...rest] = path.flatMap(stepText);
  if (root && typeof first !== "string") root.hasDots = true;
  return concatenate([root && typeof first === "string" ? first.replace(/^\./, "") : first, ...rest]);
};

/** What is wrong with a value: the kind that it should have had, a complaint with any detail, or a whole fault. */
export type Objection =
  | { readonly kind: string }
  | { readonly complaint: Complaint | Code; readonly detail?: Code }
  | { readonly fault: Code };

/** A complaint as an expression. One that lists alternatives can be long, and is made once. */
export const complaintCode = ({ scope }: Walk, complaint: Complaint | Code): Code =>
  !(complaint instanceof Code) && typeof complaint.expected === "object"
    ? scope.constant(
        "alternatives",
        code`{ code: ${complaint.code}, expected: Object.freeze(${literal(complaint.expected)}), message: ${complaint.message}${complaint.isWorded ? code`, isWorded: true` : NOTHING} }`,
      )
    : literal(complaint);

/** For a value that is missing, null, or none of some alternatives. */
export const refusalOf = (walk: Walk, value: Code, complaint: Complaint): Objection => ({
  complaint: walk.mode.reports ? code`${refusal}(${value}, ${complaintCode(walk, complaint)})` : NOTHING,
});

/** The statement that refuses the value in a slot. */
export const fail = (walk: Walk, { value, path }: Slot, objection: Objection): Code => {
  if (walk.root) walk.root.mostErrors++;
  if (!walk.mode.reports) return giveUp(walk);
  const at = pathCode(walk, path);
  if ("kind" in objection) return code`${reportKind}(errors, ${at}, ${value}, ${objection.kind});`;
  if ("fault" in objection) return code`${reportFault}(errors, ${at}, ${objection.fault});`;
  const { complaint, detail } = objection;
  return code`${report}(errors, ${at}, ${complaintCode(walk, complaint)}${detail ? code`, ${detail}` : NOTHING});`;
};

/** An `if` statement. */
export const when = (condition: Code, then: Code, otherwise = NOTHING): Code => {
  if (isEmpty(otherwise)) return isEmpty(then) ? NOTHING : code`if (${condition}) {\n${then}\n}`;
  return isEmpty(then)
    ? when(code`!(${condition})`, otherwise)
    : code`if (${condition}) {\n${then}\n} else {\n${otherwise}\n}`;
};

/** Fails if `bad` holds, and otherwise goes on to `rest`. */
export const guard = (
  walk: Walk,
  slot: Slot,
  bad: Code,
  objection: Objection,
  rest: Written = { code: NOTHING },
): Written => {
  const refusal = code`if (${bad}) ${fail(walk, slot, objection)}`;
  const after = walk.mode.reports && !isEmpty(rest.code) ? code`else {\n${rest.code}\n}` : rest.code;
  return { ...rest, code: code`${refusal}\n${after}` };
};

/** Some checks, and statements that run only if those found nothing wrong. */
export const ifPassed = (walk: Walk, checks: Written, then: Code): Written => {
  if (!walk.mode.reports || isEmpty(then)) return { ...checks, code: code`${checks.code}\n${then}` };
  const before = walk.local("before");
  return {
    code: code`const ${before} = errors.length;\n${checks.code}\n${when(code`errors.length === ${before}`, then)}`,
  };
};

/** A step's statements with its text put into the variable, as the end of a block needs. */
export const withTextStored = ({ value }: Slot, step: Written): Code =>
  step.text && step.text[0] !== value ? code`${step.code}\n${value} = ${concatenate(step.text)};` : step.code;

/** A step whose statements have left the result in the variable. */
export const inPlace = ({ mode }: Walk, { value }: Slot, statements: Code): Written => ({
  code: statements,
  text: mode.builds === "text" ? [value] : undefined,
});

/** How many containers are above a slot. */
export const depthAt = ({ level }: Slot): Code => (level === 0 ? code`depth` : code`depth + ${level}`);

/** Where a slot's value stands, in a walk that keeps answers. */
export const placeOf = ({ path }: Slot): Code =>
  path.length === 0 ? code`place` : code`${placeBelow}(place, ${keysCode(path)})`;

/** Stops the walk if a container lies past the depth limit. */
export const depthCheck = ({ settings }: Walk, { level }: Slot): Code =>
  settings.tracksDepth ? code`if (depth >= ${settings.maxDepth - level}) throw ${TOO_DEEP};` : NOTHING;

/** Ends a loop once there are too many errors. */
export const errorLimit = ({ mode, settings, root }: Walk): Code => {
  if (root) root.mostErrors = Infinity;
  return mode.reports ? code`if (errors.length > ${settings.maxErrors}) break;` : NOTHING;
};

/** Two results for `input` as one, with the keys of both. */
export const mergeOf = ({ settings }: Walk, first: Code, other: Code, input: Code): Code =>
  code`${keepDeclared}(${first}, ${other}, ${input}, ${settings.usesMemo ? code`memo` : code`undefined`})`;
