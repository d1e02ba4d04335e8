import { NO_NAME, nameTable, nextMember, UNREADABLE } from "../../../runtime-min/json/bytes/names.js";
import { skipSpace, source, tokenAt } from "../../../runtime-min/json/bytes/source.js";
import { type Code, code, join, literal } from "../core/code.js";
import type { Scope } from "../core/scope.js";
import { type Walk, when } from "../core/walk.js";

// The code that follows JSON's syntax. Each function has its place in `at`, and leaves `source.at` after its value.

/** Whether the bytes at a place spell a text of four bytes or more. They are compared as words, of which the last may overlap. */
const spells = (text: string, place = code`at`): { test: Code; length: number } => {
  const bytes = Buffer.from(text);
  const offsets = Array.from({ length: Math.ceil(bytes.length / 4) }, (_, index) =>
    Math.min(4 * index, bytes.length - 4),
  );
  const tests = offsets.map(
    (offset) =>
      code`view.getInt32(${offset > 0 ? code`${place} + ${offset}` : place}, true) === ${bytes.readInt32LE(offset)}`,
  );
  return { test: join(tests, " && "), length: bytes.length };
};

/** Passes a text if it comes next, and then runs `then`. */
export const ifNext = (text: string, then: Code, otherwise: Code): Code => {
  const { test, length } = spells(text);
  return when(test, code`at += ${length};\n${then}`, otherwise);
};

const SKIP_SPACE = code`if (bytes[at] <= 32) at = ${skipSpace}(at);`;

/** Reads a value by an expression that gives `undefined` for a failure. */
export const readBy = (value: Code, call: Code): Code =>
  code`if ((${value} = ${call}) === undefined) return;\nat = ${source}.at;`;

/** A constant table of names. */
export const tableCode = (scope: Scope, names: readonly unknown[]): Code =>
  scope.constant("names", code`${nameTable}(${literal(names)})`);

/** A function whose statements leave its result in `value`. It is written once for each `key`. */
export const declareReader = (
  scope: Scope,
  key: string,
  hint: string,
  parameters: Code,
  statements: () => Code,
): Code =>
  scope.declare(
    key,
    hint,
    (name) => code`function ${name}(${parameters}) {
      const { bytes, view } = ${source};
      let value;
      ${statements()}
      ${source}.at = at;
      return value;
    }`,
  );

/** A member to read. */
export interface MemberReading {
  readonly key: string;
  readonly value: Code;
  readonly statements: Code;
}

/** Reads the members of an object, in any order. Each case expects the next declared key, and falls through to it. */
export const readMembers = ({ scope, settings }: Walk, members: readonly MemberReading[]): Code => {
  const keys = tableCode(
    scope,
    members.map(({ key }) => key),
  );
  const search = (previous: Code | number) =>
    code`member = ${nextMember}(${keys}, at, ${previous}, ${!settings.rejectsUnknown});\nat = ${source}.at;`;
  /** Whether a separator and a key come next. It leaves `next` at the key. */
  const expects = (separator: string, key: string | undefined) => {
    // An empty key is too short to compare as a word.
    if (!key) return { test: code`false`, length: 0 };
    const { test, length } = spells(`${JSON.stringify(key)}:`, code`next`);
    return { test: code`bytes[at] === ${separator.charCodeAt(0)} && (next = ${tokenAt}(at + 1), ${test})`, length };
  };
  const cases = members.map(({ statements }, index) => {
    const { test, length } = expects(",", members[index + 1]?.key);
    const leave = code`member = ${index};\nbreak;`;
    return code`case ${index}: {\n${SKIP_SPACE}\n${statements}\n${length > 0 ? when(test, code`at = next + ${length};`, leave) : leave}\n}`;
  });
  const { test, length } = expects("{", members[0]?.key);
  return code`let ${join([code`member = 0, next = 0`, ...members.map(({ value }) => value)], ", ")};
    ${when(test, code`at = next + ${length};`, search(NO_NAME))}
    while (member >= 0) {
      switch (member) {\n${cases}\n}
      ${SKIP_SPACE}
      if (bytes[at] === 125) {\nat++;\nbreak;\n}
      ${search(code`member`)}
    }
    if (member === ${UNREADABLE}) return;`;
};

/** Passes a byte that must come next. */
export const expectByte = (char: string): Code =>
  code`${SKIP_SPACE}\nif (bytes[at++] !== ${char.charCodeAt(0)}) return;`;

/** Reads whatever comes after a comma, an opening bracket or a colon. */
export const afterSpace = (statements: Code): Code => code`${SKIP_SPACE}\n${statements}`;

/** Runs `each` for each item of an array, or for each entry of an object. */
export const readEach = ([open, close]: "[]" | "{}", each: Code): Code =>
  code`if (bytes[at++] !== ${(open as string).charCodeAt(0)}) return;
    ${SKIP_SPACE}
    if (bytes[at] === ${(close as string).charCodeAt(0)}) at++;
    else {
      for (;;) {
        ${each}
        ${SKIP_SPACE}
        if (bytes[at] !== 44) break;
        at++;
        ${SKIP_SPACE}
      }
      if (bytes[at++] !== ${(close as string).charCodeAt(0)}) return;
    }`;

/** Runs the statements for an array, those for an object, or those for whatever else comes next. */
export const byFirstByte = (array: Code | undefined, object: Code | undefined, otherwise: Code): Code => {
  const unlessArray = object ? when(code`bytes[at] === 123`, object, otherwise) : otherwise;
  return array ? when(code`bytes[at] === 91`, array, unlessArray) : unlessArray;
};
