import { type Code, code, join } from "./code.js";

/** An expression that is cheaper with the constant text around it than with two concatenations. */
export interface Wrapping {
  readonly around: (before: string, after: string) => Code;
}

/** Text that is put together at run time: constant parts, and expressions. */
export type Pieces = readonly (string | Code | Wrapping)[];

/** The expression that joins some pieces. */
export const concatenate = (pieces: Pieces): Code => {
  const parts: Code[] = [];
  let constant = "";
  let waiting: ((after: string) => Code) | undefined;
  const flush = (): void => {
    if (waiting) parts.push(waiting(constant));
    // A first part that is text makes each `+` after it a concatenation.
    else if (constant !== "" || parts.length === 0) parts.push(code`${constant}`);
    [constant, waiting] = ["", undefined];
  };
  for (const piece of pieces) {
    if (typeof piece === "string") constant += piece;
    else if ("around" in piece) {
      if (waiting) flush();
      const before = constant;
      [constant, waiting] = ["", (after) => piece.around(before, after)];
    } else {
      flush();
      parts.push(piece);
    }
  }
  flush();
  return join(parts, " + ");
};

/** One text or the other. */
export const either = (condition: Code, then: Pieces, otherwise: Pieces): Wrapping => ({
  around: (before, after) =>
    code`(${condition} ? ${concatenate([before, ...then, after])} : ${concatenate([before, ...otherwise, after])})`,
});

/** The pieces without the constant text that they end in, and that text. */
export const splitEnd = (pieces: Pieces): [Pieces, string] => {
  const end = pieces.findLastIndex((piece) => typeof piece !== "string") + 1;
  return [pieces.slice(0, end), pieces.slice(end).join("")];
};
