import type ts from "typescript";
import type { Model } from "../../../runtime-min/model/node.js";
import { Refusal } from "../refusal.js";
import { docOf } from "../tags/comments.js";
import { type Companion, companionsOf } from "../tags/overrides.js";
import { spellingOf } from "../tags/tag-table.js";
import type { Mark } from "../twins/marks.js";
import type { Variant } from "../twins/variants.js";
import { annotationOf } from "../type-parts.js";
import { complainerAt } from "./complain.js";
import { constrain } from "./constrain.js";
import { declaredTypesOf } from "./function-tags.js";
import { intersect } from "./intersect.js";
import { annotate, unionNode } from "./nodes.js";
import { applyNote, type Use } from "./notes.js";
import { placeOfNode } from "./place.js";
import type { Reader } from "./reader.js";
import { inPlaceOf } from "./unions.js";

// What a declaration adds to the type that it is annotated with.

const withoutRules = (type: Model, names: readonly string[]): Model => {
  if (type.members) return inPlaceOf(type, unionNode(type.members.map((member) => withoutRules(member, names))));
  const steps = type.steps.filter(({ rule }) => !names.includes(rule));
  // Its definition would still publish those rules.
  return steps.length < type.steps.length ? annotate(type, { steps, definition: undefined }) : type;
};

const withCompanion = (
  reader: Reader,
  member: ts.Node,
  own: Model,
  { property, declaration, base }: Companion,
): Model => {
  const { project } = reader;
  let other: Model;
  try {
    other = base
      ? reader.readMember(placeOfNode(project, base), property)
      : reader.read(
          { ...placeOfNode(project, annotationOf(project, declaration) ?? declaration), written: declaration },
          "",
        );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // Its type is a type parameter, or too wide to derive, so its comment alone has anything to say.
    return applyNote(reader, declaration, own, { types: declaredTypesOf(project, member), isExcused: true });
  }
  // A tag that an overriding member states again is its alone.
  const restated = base
    ? docOf(project, member).tags.flatMap(({ name }) => (name === "refine" ? [] : spellingOf(name).name))
    : [];
  return intersect(reader, own, withoutRules(other, restated), false);
};

/** A type with a declaration's doc comment, and with the tags of the members that it overrides. */
export const applyDeclaration = (reader: Reader, declaration: ts.Node, type: Model, use?: Use): Model =>
  companionsOf(reader.project, declaration).reduce(
    (model, companion) => withCompanion(reader, declaration, model, companion),
    applyNote(reader, declaration, type, use),
  );

/** A type with the tags that some marks stand for. */
export const applyMarks = (reader: Reader, marks: readonly Mark[], type: Model, types: readonly ts.Type[]): Model =>
  marks.reduce((model, { declaration, target }) => {
    const isWhole = target === annotationOf(reader.project, declaration);
    return applyDeclaration(reader, declaration, model, { types, isExcused: !isWhole });
  }, type);

/** An item that was taken out of its list keeps the tags that the list had for its items. */
export const applyListMarks = (reader: Reader, { listMarks = [] }: Variant, type: Model): Model =>
  listMarks.reduce(
    (model, { declaration }) =>
      constrain(
        reader,
        model,
        docOf(reader.project, declaration).tags.map((tag) => ({ ...tag, name: spellingOf(tag.name).name })),
        complainerAt(reader, declaration, true),
      ),
    type,
  );
