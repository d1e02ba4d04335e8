import { annotate } from "../../runtime-min/derived.js";
import { childrenOf } from "../../runtime-min/graph.js";
import { runType } from "../../runtime-min/interpret.js";
import { lazyType } from "../../runtime-min/kinds/lazy.js";
import { unionType } from "../../runtime-min/kinds/union.js";
import type { Check, Model } from "../../runtime-min/model.js";
import { isNull } from "../../runtime-min/unions/plan.js";
import { CODES } from "../plan.js";
import { docOf } from "./comments.js";
import type { Tag } from "./doc-parser.js";
import { isInstalled } from "./project.js";
import type { OpenDefinition, Reader } from "./reader.js";
import { CONSTRAINT_TAGS, likelyTag, meantTag, OWN_TAGS, type Subject } from "./tag-table.js";
import type { Note } from "./trace/origin.js";

/** Users cannot edit an installed package, so a fault in one is a warning. */
const complain = (reader: Reader, { declaration }: Note, { start, length }: Tag, message: string): void => {
  const list = isInstalled(declaration) ? reader.warnings : reader.problems;
  list.push({ code: CODES.badTag, message, file: declaration.getSourceFile(), start, length });
};

const hint = (reader: Reader, { declaration }: Note, { start, length }: Tag, message: string): void => {
  if (!isInstalled(declaration))
    reader.warnings.push({ code: CODES.badTag, message, file: declaration.getSourceFile(), start, length });
};

const presentMembers = (type: Model): Model[] =>
  type.members ? type.members.flatMap(presentMembers) : isNull(type) || type.kind === "absent" ? [] : [type];

/** What a type is, in the words of a message. */
const subjectOf = (type: Model): Subject | string => {
  if (type.keywords?.["x-nola-decision"]) return "a decision type";
  if (type.kind === "lazy" && type.definition) return subjectsOf(type.definition.type).join(" | ");
  if (type.kind === "list" || type.kind === "tuple") return "arrays";
  if (type.kind === "str" || type.kind === "num") return type.kind === "str" ? "strings" : "numbers";
  if (type.values) return `${typeof type.values[0]}s`;
  return { bool: "booleans", date: "a Date", json: "an unchecked value" }[type.kind as string] ?? "objects";
};

const subjectsOf = (type: Model): string[] => [...new Set(presentMembers(type).map(subjectOf))];

/** Whether a type is a reference to one that is still being read, or a union with such a member. */
const isIncomplete = (type: Model): boolean =>
  presentMembers(type).some(
    ({ kind, definition }) => kind === "lazy" && (!definition?.type || isIncomplete(definition.type)),
  );

const withChecks = (type: Model, checks: readonly Check[]): Model => {
  if (isNull(type) || type.kind === "absent") return type;
  const { flags, description, errorMessage, keywords } = type;
  if (type.kind === "lazy" && type.definition) {
    return annotate(withChecks(type.definition.type, checks), {
      flags,
      description,
      errorMessage,
      keywords,
      definition: undefined,
    });
  }
  if (type.members) {
    const members = type.members.map((member) => withChecks(member, checks));
    return annotate(unionType(members), { flags, description, errorMessage, keywords });
  }
  const isNew = (check: Check) =>
    !type.checks.some(({ keyword, argument }) => keyword === check.keyword && argument === check.argument);
  return annotate(type, { checks: [...type.checks, ...checks.filter(isNew)] });
};

const constrain = (reader: Reader, note: Note, tags: readonly Tag[], type: Model): Model => {
  if (isIncomplete(type)) {
    const name = presentMembers(type).find(({ definition }) => definition)?.definition?.name;
    const definition = { name, shared: true } as OpenDefinition;
    reader.postponed.push(() => {
      definition.type = constrain(reader, note, tags, type);
    });
    return annotate(lazyType(definition), { flags: type.flags });
  }
  const subjects = subjectsOf(type);
  const checks = tags.flatMap((tag) => {
    const { on, read } = CONSTRAINT_TAGS.get(tag.name) ?? {};
    const check = read?.(tag.text) ?? "";
    if (typeof check === "string") {
      complain(reader, note, tag, `@${tag.name} ${check}${tag.text && `, but has "${tag.text}"`}.`);
      return [];
    }
    if (subjects.length === 1 && subjects[0] === on) return [check];
    // A value that a policy passes through is unchecked by request, and part of a union may lack the kind.
    const isExcused = note.partial || (reader.policy === "pass" && subjects[0] === "an unchecked value");
    if (!isExcused) {
      const found = subjects.join(" and ") || "null";
      complain(
        reader,
        note,
        tag,
        `@${tag.name} applies to ${on}, not to ${found}. Remove it, or move it to an alias of the part that it is meant for.`,
      );
    }
    return [];
  });
  return checks.length > 0 ? withChecks(type, checks) : type;
};

/** The value of `@default`, unless its text is only documentation. */
const defaultOf = (text: string, type: Model): unknown => {
  for (const candidate of [text, text.split("\n", 1)[0] as string]) {
    try {
      const value: unknown = JSON.parse(candidate);
      // Only a recursive type's empty cases can be checked before the type is complete.
      if (runType(type, value).ok) return value;
    } catch {
      // Not JSON.
    }
  }
  return undefined;
};

const usableTags = (reader: Reader, note: Note): Tag[] => {
  const { project } = reader;
  const { tags, stray } = docOf(project, note.declaration);
  for (const tag of stray) {
    complain(
      reader,
      note,
      tag,
      `@${tag.name} follows its member, where it applies to nothing. Move the comment before the member.`,
    );
  }
  const restated = new Set(note.overriddenBy?.flatMap((node) => docOf(project, node).tags.map(({ name }) => name)));
  const seen = new Set<string>();
  return tags.filter((tag) => {
    const meant = meantTag(tag.name);
    if (meant) complain(reader, note, tag, `@${tag.name} is not a tag. Write @${meant}.`);
    const likely = !meant && !OWN_TAGS.includes(tag.name) && likelyTag(tag.name);
    if (likely) hint(reader, note, tag, `@${tag.name} checks nothing. Did you mean @${likely}?`);
    if (!OWN_TAGS.includes(tag.name) || restated.has(tag.name)) return false;
    if (!seen.has(tag.name)) return seen.add(tag.name);
    if (tag.name !== "deprecated") complain(reader, note, tag, `@${tag.name} is repeated. Keep one.`);
    return false;
  });
};

/** The text of a generic from a package explains the generic, and not the user's data. */
const descriptionOf = (reader: Reader, note: Note, type: Model): string => {
  const { declaration, names, overriddenBy } = note;
  const isAlias = reader.project.ts.isTypeAliasDeclaration(declaration);
  if (isAlias && ((declaration.typeParameters && isInstalled(declaration)) || (!names && childrenOf(type).length > 0)))
    return "";
  return overriddenBy && type.description ? "" : docOf(reader.project, declaration).description;
};

/** A type with what the doc comment of a declaration says of it. */
export const applyNote = (reader: Reader, note: Note, bare: Model): Model => {
  const tags = usableTags(reader, note);
  const description = descriptionOf(reader, note, bare);
  if (tags.length === 0) return description ? annotate(bare, { description }) : bare;

  const constraints = tags.filter(({ name }) => CONSTRAINT_TAGS.has(name));
  const type = constraints.length > 0 ? constrain(reader, note, constraints, bare) : bare;
  const textOf = (name: string) => tags.find((tag) => tag.name === name)?.text;
  const [errorMessage, defaultText] = [textOf("errorMessage"), textOf("default")];
  const fallback =
    defaultText === undefined || isInstalled(note.declaration) ? undefined : defaultOf(defaultText, type);
  // A word of an enum, or a value that breaks a rule, was hardly meant as documentation.
  const word = defaultText?.replace(/^'(.*)'$/, "$1") ?? "";
  if (fallback === undefined && (type.values?.includes(word) || /^(".*"|'.*'|-?[\d.]+)$/.test(defaultText ?? ""))) {
    hint(
      reader,
      note,
      tags.find(({ name }) => name === "default") as Tag,
      `@default ${defaultText} is not JSON of a valid value.`,
    );
  }
  const marks = ["writeOnly", "deprecated"].filter((name) => textOf(name) !== undefined);
  return annotate(type, {
    ...(description && { description }),
    ...(errorMessage && { errorMessage: errorMessage.replaceAll("\n", " ").replace(/^"([^"]+)"$/, "$1") }),
    ...(fallback !== undefined && { flags: { ...type.flags, default: fallback } }),
    ...(marks.length > 0 && {
      keywords: { ...type.keywords, ...Object.fromEntries(marks.map((name) => [name, true])) },
    }),
  });
};

export const withoutDefault = (type: Model): Model => {
  const { default: fallback, ...flags } = type.flags;
  // Its definition would still publish the default.
  return fallback === undefined
    ? type
    : annotate(type, { flags, ...(type.kind !== "lazy" && { definition: undefined }) });
};
