import type { Model } from "../../../runtime-min/model/node.js";
import { isNull } from "../../../runtime-min/model/traits.js";
import { ruleOf } from "../../toolkit.js";
import { firstLine, type Meaning, meaningsOf, spellingOf, type Tag } from "../tags/tag-table.js";
import type { Complain } from "./complain.js";
import { isIncomplete, postpone } from "./definitions.js";
import { annotate, nodeOf, unionNode, withSteps } from "./nodes.js";
import type { Reader } from "./reader.js";
import { inPlaceOf, presentMembers, withOutput } from "./unions.js";

const SUBJECTS: Partial<Record<Model["kind"], string>> = {
  str: "strings",
  num: "numbers",
  list: "arrays",
  tuple: "arrays",
  bool: "booleans",
  file: "files",
  blob: "files",
  json: "an unchecked value",
};

/** The members of a type that a tag on it speaks of. */
const targetsOf = (type: Model): Model[] =>
  presentMembers(type).flatMap((member) => {
    const inner = member.kind === "lazy" ? member.definition.type : (member.output ?? member.input);
    return inner ? targetsOf(inner) : member;
  });

/** What a type is, in the words of a message. */
const subjectOf = ({ kind, keywords, values, name }: Model): string =>
  keywords?.["x-nola-decision"]
    ? "a decision type"
    : values
      ? `${typeof values[0]}s`
      : (SUBJECTS[kind] ?? (name ? `a ${name}` : "objects"));

/** `type` with `change` made to each member that is neither null nor absent. */
export const mapPresent = (type: Model, change: (member: Model) => Model): Model => {
  if (isNull(type) || type.kind === "absent") return type;
  if (type.kind === "lazy" && type.definition) return inPlaceOf(type, mapPresent(type.definition.type, change));
  if (type.kind === "transform") return withOutput(type, mapPresent(type.output, change));
  // The tags of a `Set` or a `Map` speak of its list.
  if (type.input) return inPlaceOf(type, { ...type, input: change(type.input) });
  return type.members
    ? inPlaceOf(type, unionNode(type.members.map((member) => mapPresent(member, change))))
    : change(type);
};

const withMeaning = (type: Model, { steps, keywords }: Meaning): Model =>
  withSteps(keywords ? annotate(type, { keywords: { ...type.keywords, ...keywords } }) : type, steps);

/** How many lists deep a tag is followed, as a list may hold itself. */
const MOST_LIST_LEVELS = 8;

const constrainOnce = (
  reader: Reader,
  type: Model,
  tag: Tag,
  meanings: readonly Meaning[],
  complain: Complain,
  level = 0,
): Model => {
  if (isIncomplete(type))
    return postpone(reader, type, () => constrainOnce(reader, type, tag, meanings, complain, level));
  const targets = targetsOf(type);
  const subjects = [...new Set(targets.map(subjectOf))];
  const meaning =
    level >= spellingOf(tag.name).depth && subjects.length === 1 && meanings.find(({ on }) => on === subjects[0]);
  if (meaning) {
    // Keys are counted once the members of a union have been merged.
    const isOnUnion = meaning.on === "objects" && targets.length > 1;
    return isOnUnion ? withMeaning(type, meaning) : mapPresent(type, (member) => withMeaning(member, meaning));
  }

  // A tag for strings or numbers that stands on a list holds for its items.
  if (targets.length > 0 && targets.every(({ kind }) => kind === "list") && level < MOST_LIST_LEVELS) {
    return mapPresent(type, (list) => {
      const item = constrainOnce(reader, list.item as Model, tag, meanings, complain, level + 1);
      return item === list.item ? list : inPlaceOf(list, nodeOf({ kind: "list", item }));
    });
  }
  // A value that a policy passes through is unchecked by request.
  if (reader.policy !== "error" && targets.some(({ kind }) => kind === "json")) {
    return mapPresent(type, (member) =>
      meanings.filter(({ on }) => on === subjectOf(member)).reduce(withMeaning, member),
    );
  }
  // A change to a text that the result of a transform is not can only be meant for its input.
  if (type.decode && meanings[0]?.steps.some((step) => ruleOf(step).change))
    return inPlaceOf(type, { ...type, input: constrainOnce(reader, type.input, tag, meanings, complain, level) });
  const found = `${"lists of ".repeat(level)}${subjects.join(" and ") || "null"}`;
  const advice = type.decode
    ? "Tags here hold for the result. Put one for the input on the function's parameter."
    : "Remove it, or move it to an alias of the part that it is meant for.";
  complain(tag, `@${tag.name} applies to ${meanings[0]?.on}, not to ${found}. ${advice}`, true);
  return type;
};

/** OpenAPI 3.0 writes an exclusive bound as a flag beside the bound itself. */
const withoutBoundFlags = (tags: readonly Tag[]): Tag[] => {
  const nameOf = ({ name }: Tag) => `${"items.".repeat(spellingOf(name).depth)}${spellingOf(name).name}`;
  const boundOf = (flag: Tag) =>
    /exclusive/.test(flag.name) && /^(|true|false)$/.test(firstLine(flag.text))
      ? tags.find((tag) => nameOf(tag) === nameOf(flag).replace("exclusiveM", "m"))
      : undefined;
  return tags.flatMap((tag) => {
    if (boundOf(tag) || (/exclusive/.test(tag.name) && tag.text === "false")) return [];
    const flag = tags.find((other) => boundOf(other) === tag && firstLine(other.text) !== "false");
    return flag ? { ...tag, name: flag.name } : tag;
  });
};

/** A type with the steps of the constraint tags among `tags`. */
export const constrain = (reader: Reader, bare: Model, tags: readonly Tag[], complain: Complain): Model =>
  withoutBoundFlags(tags).reduce((type, tag) => {
    const meanings = meaningsOf(tag);
    if (typeof meanings === "object") return constrainOnce(reader, type, tag, meanings, complain);
    if (meanings)
      complain(
        tag,
        `@${tag.name} ${meanings}${tag.text && `, but has "${tag.text}"`}.${type.kind === "date" ? " Bound a Date with @refine." : ""}`,
      );
    return type;
  }, bare);
