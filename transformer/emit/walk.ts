import type { Options } from "../../runtime-min/types.js";
import { type Code, code, identifier, isEmpty, NOTHING } from "./code.js";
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
}

export const MODES = {
  is: { verb: "matches", reports: false, builds: "nothing", strict: true },
  validate: { verb: "check", reports: true, builds: "copy", strict: false },
  attempt: { verb: "attempt", reports: false, builds: "copy", strict: false },
  strip: { verb: "strip", reports: false, builds: "copy", strict: true },
  prepare: { verb: "prepare", reports: false, builds: "copy", strict: true, writes: true },
  explain: { verb: "explain", reports: true, builds: "copy", strict: true, writes: true },
  write: { verb: "write", reports: false, builds: "text", strict: true, writes: true },
} as const satisfies Record<string, Mode>;

/** What holds for a whole call. */
export interface Rules {
  readonly rejectsUnknown: boolean;
  readonly nullIsAbsent: boolean;
  readonly maxErrors: number;
  readonly maxDepth: NonNullable<Options["maxDepth"]>;
  /** Functions take a `depth`. */
  readonly tracksDepth: boolean;
  /** Functions take a `memo`. */
  readonly usesMemo: boolean;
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
  readonly rules: Rules;
  /** What the functions of unnamed types are called after. */
  readonly subject: string;
  /** Its name, unless it is the one that a call site calls. */
  readonly self?: Code;
  /** Set for the function that a call site calls, whose paths are whole. */
  readonly root?: Tally;
  /** A fresh local name. */
  readonly local: (hint: string) => Code;
}

/** Where a value is. Its checks leave the result in the same variable. */
export interface Slot {
  readonly value: Code;
  /** From the function's own value. */
  readonly path: Pieces;
  /** The containers above it, within the function. */
  readonly level: number;
  /** For an exact type: whether an `undefined` was there under its key. */
  readonly present?: Code;
}

/** The checks of one value. A walk that builds text also gives the pieces of that text. */
export interface Step {
  readonly code: Code;
  readonly text?: Pieces;
}

export const ROOT_SLOT: Slot = { value: code`value`, path: [], level: 0 };

export const startWalk = (from: Omit<Walk, "local">): Walk => {
  let count = 0;
  return { ...from, local: (hint) => identifier(`${nameFrom(hint)}_${++count}`) };
};

/** The mode that gives a result or `undefined`, and revives what `mode` revives. */
export const silentCopy = (mode: Mode): Mode =>
  mode.asJson ? mode : mode.writes ? MODES.prepare : mode.strict ? MODES.strip : MODES.attempt;

/** The mode that tries a value as JSON would carry it. */
export const asJsonMode = ({ writes }: Mode): Mode => ({
  ...MODES.attempt,
  verb: writes ? "prepare as json" : "attempt as json",
  writes,
  asJson: true,
});

export const childSlot = (parent: Slot, value: Code, step: Pieces, present?: Code): Slot => ({
  value,
  path: [...parent.path, ...step],
  level: parent.level + 1,
  present,
});

export const giveUp = ({ mode }: Walk): Code => (mode.builds === "nothing" ? code`return false;` : code`return;`);

export const pathCode = ({ root }: Walk, path: Pieces): Code => {
  const [first = "", ...rest] = path;
  if (root && typeof first !== "string") root.hasDots = true;
  return concatenate(root && typeof first === "string" ? [first.replace(/^\./, ""), ...rest] : path);
};

/** An expression that gives a message, or the kind that the value should have had. */
export type Complaint = Code | { readonly expected: string };

export const fail = (walk: Walk, { value, path }: Slot, message: Complaint): Code => {
  if (walk.root) walk.root.mostErrors++;
  if (!walk.mode.reports) return giveUp(walk);
  return "expected" in message
    ? code`reportKind(errors, ${pathCode(walk, path)}, ${value}, ${message.expected});`
    : code`report(errors, ${pathCode(walk, path)}, ${message});`;
};

export const when = (condition: Code, then: Code, otherwise = NOTHING): Code => {
  if (isEmpty(otherwise)) return isEmpty(then) ? NOTHING : code`if (${condition}) {\n${then}\n}`;
  return isEmpty(then)
    ? when(code`!(${condition})`, otherwise)
    : code`if (${condition}) {\n${then}\n} else {\n${otherwise}\n}`;
};

/** Fails if `bad` holds, and otherwise goes on to `rest`. */
export const guard = (walk: Walk, slot: Slot, bad: Code, message: Complaint, rest: Step = { code: NOTHING }): Step => {
  const refusal = code`if (${bad}) ${fail(walk, slot, message)}`;
  const after = walk.mode.reports && !isEmpty(rest.code) ? code`else {\n${rest.code}\n}` : rest.code;
  return { ...rest, code: code`${refusal}\n${after}` };
};

/** A step's statements with its text put into the variable, as the end of a block needs. */
export const settled = ({ value }: Slot, step: Step): Code =>
  step.text && step.text[0] !== value ? code`${step.code}\n${value} = ${concatenate(step.text)};` : step.code;

/** A step whose statements have left the result in the variable. */
export const inPlace = ({ mode }: Walk, { value }: Slot, statements: Code): Step => ({
  code: statements,
  text: mode.builds === "text" ? [value] : undefined,
});

export const depthAt = ({ level }: Slot): Code => (level === 0 ? code`depth` : code`depth + ${level}`);

/** Stands where a container is entered. */
export const depthCheck = ({ rules }: Walk, { level }: Slot): Code =>
  rules.tracksDepth ? code`if (depth >= ${rules.maxDepth - level}) throw tooDeep(${rules.maxDepth});` : NOTHING;

/** Stands first in a loop. */
export const errorLimit = ({ mode, rules, root }: Walk): Code => {
  if (root) root.mostErrors = Infinity;
  return mode.reports ? code`if (errors.length > ${rules.maxErrors}) break;` : NOTHING;
};

/** Two results for `input` as one, with the keys of both. */
export const mergeOf = ({ rules }: Walk, first: Code, other: Code, input: Code): Code =>
  code`keepDeclared(${first}, ${other}, ${input}, ${rules.usesMemo ? code`memo` : code`undefined`})`;
