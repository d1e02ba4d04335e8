import { isOwnTag, type Tag } from "./tag-table.js";

/** A doc comment as it was read. */
export interface Doc {
  readonly description: string;
  readonly tags: readonly Tag[];
}

const COMMON_TAGS =
  /^(see|param|returns?|throws|example|remarks|since|author|todo|template|typeParam|type|internal|public|private|protected|read[oO]nly|alpha|beta|experimental|description|defaultValue|title|summary|hidden|ignore|override)$/;

/** In prose and in these tags, an `@word` within a line is text unless it names a known tag. */
const FREE_TEXT = /^(|pattern|errorMessage|default|example|see|remarks|deprecated|description|title|param)$/;

const tidy = (text: string): string =>
  text
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .join("\n")
    .trim();

/**
 * Reads a `/** … *\/` comment that starts at `offset`. TypeScript's own parser skips comments that
 * share a line with code, and cuts a pattern at any ` @`.
 */
export const parseDoc = (comment: string, offset: number): Doc => {
  // Blanks take the place of the frame, so that positions stay true.
  const body = comment.replace(/^\/\*\*+|(?<=\s)\*+\/$|\*\/$|^[ \t]*\*(?!\/$)/gm, (frame) => " ".repeat(frame.length));
  const starts: { name: string; at: number }[] = [];
  const token = /```[\s\S]*?```|`[^`\n]*`|"(?:\\.|[^"\\\n])*"|(?<=\s)@((?:items\.)*[A-Za-z]\w*)/g;
  for (let match = token.exec(body); match; match = token.exec(body)) {
    const [text, name] = match;
    const current = starts.at(-1)?.name ?? "";
    if (name === undefined) {
      const hidesTags = text[0] === '"' ? current === "default" : current !== "pattern";
      if (!hidesTags) token.lastIndex = match.index + 1;
      continue;
    }
    const startsLine = body.slice(body.lastIndexOf("\n", match.index) + 1, match.index).trim() === "";
    const opensPattern = current === "pattern" && body.slice(starts.at(-1)?.at, match.index).trim() === "@pattern";
    const isKnown = isOwnTag(name) || COMMON_TAGS.test(name);
    if (startsLine || (!opensPattern && (isKnown || !FREE_TEXT.test(current)))) starts.push({ name, at: match.index });
  }
  const tags = starts.map(({ name, at }, index): Tag => {
    const whole = body.slice(at, starts[index + 1]?.at).trimEnd();
    return { name, text: tidy(whole.slice(name.length + 1)), start: offset + at, length: whole.length };
  });
  const described = tags.find(({ name }) => name === "description")?.text ?? "";
  return { description: tidy(body.slice(0, starts[0]?.at)) || described, tags };
};
