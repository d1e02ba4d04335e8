import type ts from "typescript";
import { takes } from "../../../runtime-min/interpret/runner.js";
import type { Model } from "../../../runtime-min/model/node.js";
import { CODES } from "../../plan.js";
import { toType } from "../../toolkit.js";
import { parseLiteral } from "../calls/constants.js";
import { isForeign, isGenerated, isInstalled, type Project } from "../project.js";
import { docOf } from "../tags/comments.js";
import { firstLine, likelyTag, meaningsOf, OWN_TAGS, spellingOf, type Tag } from "../tags/tag-table.js";
import { messageOf, wordingOf, wordingOver } from "../tags/wording.js";
import { type Complain, complainerAt } from "./complain.js";
import { constrain } from "./constrain.js";
import { annotate } from "./nodes.js";
import type { Reader } from "./reader.js";
import { applyRefinements } from "./refinements.js";
import { applyTransform } from "./transforms.js";

// What a declaration's doc comment says of a type.

const REPEATABLE = ["pattern", "refine"];

const usableTags = (reader: Reader, declaration: ts.Node, complain: Complain): Tag[] => {
  const { tags, stray } = docOf(reader.project, declaration);
  for (const tag of stray)
    complain(tag, `@${tag.name} follows its member, where it applies to nothing. Move the comment before the member.`);
  const seen = new Set<string>();
  return tags.filter((tag) => {
    // An address after `@email` names a person.
    const likely = !isForeign(reader.project, declaration) && !tag.text.includes("@") && likelyTag(tag.name);
    if (likely) complain(tag, `@${tag.name} is not a tag, and would check nothing. Write @${likely}.`);
    const { name, depth } = spellingOf(tag.name);
    if (!OWN_TAGS.includes(name) && !meaningsOf(tag)) return false;
    const variety = name === "errorMessage" ? messageOf(tag).code : REPEATABLE.includes(name) ? tag.text : "";
    const identity = `${name} ${depth} ${variety}`;
    const slip = name === "errorMessage" && messageOf(tag).likelyCode;
    if (slip) complain(tag, `@errorMessage begins with what looks like a code, but is none. Write "${slip}:".`);
    if (!seen.has(identity)) return seen.add(identity);
    if (name !== "deprecated") complain(tag, `@${tag.name} is repeated. Keep one.`);
    return false;
  });
};

/** The value of the first of some spellings that is a literal of a type. */
const literalAmong = ({ project }: Reader, spellings: readonly string[], type: Model): unknown => {
  for (const spelling of spellings) {
    try {
      const value = parseLiteral(project, spelling);
      // Only a recursive type's empty cases can be checked before the type is complete.
      if (takes(toType(type), value)) return value;
    } catch {
      // It is no literal.
    }
  }
  return undefined;
};

/** The value of `@default`, unless its text is only documentation. */
const defaultOf = (reader: Reader, declaration: ts.Node, tag: Tag, type: Model): unknown => {
  const { project } = reader;
  const file = declaration.getSourceFile();
  const { text, start, length } = tag;
  // openapi-typescript writes a string without its quotes.
  const spellings = [text, firstLine(text), ...(isGenerated(project, file) ? [JSON.stringify(firstLine(text))] : [])];
  const value = literalAmong(reader, spellings, type);
  if (value !== undefined) return value;
  // A word of an enum, or a value that breaks a rule, was hardly meant as documentation.
  if (!isInstalled(file) && (type.values?.includes(text) || /^(".*"|'.*'|-?[\d.]+)$/.test(text))) {
    const message = `@default ${text} is not a literal of a valid ${type.decode ? "result" : "value"}.`;
    reader.warnings.push({ code: CODES.badTag, message, file, start, length });
  }
  return undefined;
};

/** The value of an `@example`, unless it is a sample of code. A string of one line needs no quotes. */
const exampleOf = (reader: Reader, { text }: Tag, type: Model): unknown => {
  const bare = text.replace(/^```\w*\s([\s\S]*)```$|^`(.*)`$/, "$1$2").trim();
  return literalAmong(reader, [bare, ...(/^[^\n`]+$/.test(text) ? [JSON.stringify(text)] : [])], type.input ?? type);
};

/** The comments of an enum's members, a line each. */
const valueNotesOf = (project: Project, declaration: ts.Node): string =>
  (project.ts.isEnumDeclaration(declaration) ? [...declaration.members] : [])
    .map((member) => [member, docOf(project, member).description] as const)
    .flatMap(([member, text]) => (text ? `${JSON.stringify(project.checker.getConstantValue(member))}: ${text}` : []))
    .join("\n");

/** The schema keywords for what a comment says that checks nothing. */
const documentingKeywords = (reader: Reader, declaration: ts.Node, type: Model): [string, unknown][] => {
  const { tags } = docOf(reader.project, declaration);
  const named = (...names: string[]) => tags.filter(({ name }) => names.includes(name));
  const examples = named("example")
    .map((tag) => exampleOf(reader, tag, type))
    .filter((value) => value !== undefined);
  const keywords = {
    title: firstLine(named("title")[0]?.text ?? ""),
    examples: examples.length > 0 && examples,
    readOnly: named("readOnly", "readonly").some(({ text }) => text !== "false"),
    deprecated: named("deprecated").length > 0,
    valueNotes: valueNotesOf(reader.project, declaration),
  };
  return Object.entries(keywords).filter(
    ([key, value]) => value && JSON.stringify(value) !== JSON.stringify(type.keywords?.[key]),
  );
};

/** A type with the text of a doc comment. That of a generic from a package explains the generic, and not the user's data. */
export const describe = (reader: Reader, declaration: ts.Node, type: Model): Model => {
  const { project } = reader;
  if (project.ts.isTypeAliasDeclaration(declaration) && declaration.typeParameters && isInstalled(declaration))
    return type;
  const { description } = docOf(project, declaration);
  const described = description && description !== type.description ? annotate(type, { description }) : type;
  const keywords = documentingKeywords(reader, declaration, type);
  return keywords.length > 0
    ? annotate(described, { keywords: { ...type.keywords, ...Object.fromEntries(keywords) } })
    : described;
};

/** How a comment comes to speak of a type that is not just the one that it was written on. */
export interface Use {
  /** The members of that type's union. */
  readonly types?: readonly ts.Type[];
  /** The type is only part of what the comment was written for, so that a tag may not fit it. */
  readonly isExcused?: boolean;
}

/** Whether a comment's tags keep its value out of messages. */
export const isWriteOnly = (tags: readonly Tag[]): boolean =>
  tags.some(({ name, text }) => name === "writeOnly" && text !== "false");

/** A type with all that the doc comment of a declaration says of it. */
export const applyNote = (reader: Reader, declaration: ts.Node, bare: Model, { types, isExcused }: Use = {}): Model => {
  const complain = complainerAt(reader, declaration, isExcused);
  const tags = usableTags(reader, declaration, complain);
  if (tags.length === 0) return describe(reader, declaration, bare);

  const constrained = constrain(reader, applyTransform(reader, declaration, bare, types), tags, complain);
  const type = applyRefinements(reader, declaration, constrained, types && { types });
  const given = tags.find(({ name }) => name === "default");
  const wording = wordingOf(tags);
  const fallback =
    given && !isForeign(reader.project, declaration) ? defaultOf(reader, declaration, given, type) : undefined;
  const annotated = annotate(type, {
    ...(wording && { wording: wordingOver(type.wording, wording) }),
    ...(fallback !== undefined && { flags: { ...type.flags, default: fallback } }),
    ...(isWriteOnly(tags) && { keywords: { ...type.keywords, writeOnly: true } }),
  });
  return describe(reader, declaration, annotated);
};

/** A type without its default. */
export const withoutDefault = (type: Model): Model => {
  const { default: fallback, ...flags } = type.flags;
  // Its definition would still publish the default.
  return fallback === undefined
    ? type
    : annotate(type, { flags, ...(type.kind !== "lazy" && { definition: undefined }) });
};
