import { setOwn } from "../../../runtime-min/values.js";
import { type Code, code, NOTHING, objectOf, property } from "../core/code.js";
import { concatenate, either, type Pieces } from "../core/pieces.js";
import type { Walk, Written } from "../core/walk.js";

/** A member that has been checked. */
export interface Member {
  readonly key: string;
  readonly value: Code;
  readonly text?: Pieces;
  /** For a member that may be left out. */
  readonly isThere?: Code;
  /** For a member that a refinement needs, in a walk that goes on past errors. */
  readonly hasPassed?: Code;
}

/**
 * So many optional members make objects of countless shapes. The engine's caches for named keys then
 * miss all the time, and its general look-up by a key in a variable is several times faster.
 */
export const MANY_OPTIONAL = 16;

/** A literal is allocated whole, which beats adding keys. Each optional member doubles the literals needed. */
const MOST_WRITTEN_MEMBERS = 64;

const literalOf = (members: readonly Member[]): Code => {
  const optional = members.find(({ isThere }) => isThere);
  if (!optional?.isThere) return objectOf(members.map(({ key, value }) => [key, value]));
  const withIt = members.map((member) => (member === optional ? { ...member, isThere: undefined } : member));
  return code`(${optional.isThere} ? ${literalOf(withIt)} : ${literalOf(members.filter((member) => member !== optional))})`;
};

/** Assigns `target` an object of the members, in declared order. */
export const copyObject = (walk: Walk, members: readonly Member[], target: Code): Code => {
  const optionals = members.filter(({ isThere }) => isThere).length;
  if (optionals === 0 || (optionals <= 3 && members.length * 2 ** optionals <= MOST_WRITTEN_MEMBERS)) {
    return code`${target} = ${literalOf(members)};`;
  }
  const copy = walk.local("copy");
  const firstOptional = members.findIndex(({ isThere }) => isThere);
  const additions = members.slice(firstOptional).map(({ key, value, isThere }) => {
    const assignment =
      key === "__proto__" || optionals >= MANY_OPTIONAL
        ? code`${setOwn}(${copy}, ${key}, ${value});`
        : code`${property(copy, key)} = ${value};`;
    return isThere ? code`if (${isThere}) ${assignment}` : assignment;
  });
  return code`const ${copy} = ${literalOf(members.slice(0, firstOptional))};\n${additions}\n${target} = ${copy};`;
};

/** The JSON text of an object of the members. */
export const objectText = (walk: Walk, members: readonly Member[]): Written => {
  const entry = ({ key, text = [] }: Member, comma: string): Pieces => [comma, `${JSON.stringify(key)}:`, ...text];
  const closing = (later: readonly Member[]): Pieces => [
    ...later.flatMap((member) =>
      member.isThere ? either(member.isThere, entry(member, ","), []) : entry(member, ","),
    ),
    "}",
  ];
  const [first, ...rest] = members;
  if (!first?.isThere) return { code: NOTHING, text: ["{", ...(first ? entry(first, "") : []), ...closing(rest)] };

  // Until a member is sure to be there, only the text so far says whether a comma is due.
  const text = walk.local("text");
  const additions = members.map((member) => {
    const addition = code`${text} = ${text} === "" ? ${concatenate(entry(member, ""))} : ${text} + ${concatenate(entry(member, ","))};`;
    return member.isThere ? code`if (${member.isThere}) ${addition}` : addition;
  });
  const sure = members.findIndex(({ isThere }) => !isThere) + 1 || members.length;
  return {
    code: code`let ${text} = "";\n${additions.slice(0, sure)}`,
    text: ["{", text, ...closing(members.slice(sure))],
  };
};
