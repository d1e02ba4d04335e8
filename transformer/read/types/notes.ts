import type ts from "typescript";
import { takes } from "../../../runtime-min/interpret/runner.js";
import type { Model } from "../../../runtime-min/model/node.js";
import { CODES } from "../../plan.js";
import { toType } from "../../toolkit.js";
import { parseLiteral } from "../calls/constants.js";
import { isForeign, isGenerated, isInstalled } from "../project.js";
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

/** The value of `@default`, unless its text is only documentation. */
const defaultOf = (reader: Reader, declaration: ts.Node, tag: Tag, type: Model): unknown => {
  const { project } = reader;
  const file = declaration.getSourceFile();
  const { text, start, length } = tag;
  // openapi-typescript writes a string without its quotes.
  const spellings = [text, firstLine(text), ...(isGenerated(project, file) ? [JSON.stringify(firstLine(text))] : [])];
  for (const spelling of spellings) {
    try {
      const value = parseLiteral(project, spelling);
      // Only a recursive type's empty cases can be checked before the type is complete.
      if (takes(toType(type), value)) return value;
    } catch {
      // It is no literal.
    }
  }
  // A word of an enum, or a value that breaks a rule, was hardly meant as documentation.
  if (!isInstalled(file) && (type.values?.includes(text) || /^(".*"|'.*'|-?[\d.]+)$/.test(text))) {
    const message = `@default ${text} is not a literal of a valid ${type.decode ? "result" : "value"}.`;
    reader.warnings.push({ code: CODES.badTag, message, file, start, length });
  }
  return undefined;
};

/** A type with the text of a doc comment. That of a generic from a package explains the generic, and not the user's data. */
export const describe = ({ project }: Reader, declaration: ts.Node, type: Model): Model => {
  const isUtility =
    project.ts.isTypeAliasDeclaration(declaration) && declaration.typeParameters && isInstalled(declaration);
  const { description, tags } = docOf(project, declaration);
  const isDeprecated = !isUtility && tags.some(({ name }) => name === "deprecated") && !type.keywords?.deprecated;
  const described =
    description && !isUtility && description !== type.description ? annotate(type, { description }) : type;
  return isDeprecated ? annotate(described, { keywords: { ...type.keywords, deprecated: true } }) : described;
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
