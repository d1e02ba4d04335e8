import type ts from "typescript";
import { keyStep } from "../../../runtime-min/errors/paths.js";
import type { Model } from "../../../runtime-min/model/node.js";
import { type Project, symbolAt } from "../project.js";
import { atStep, Refusal } from "../refusal.js";
import { firstDeclarationOf } from "../tags/overrides.js";
import { isTagged } from "../tags/tagged.js";
import { markingOf } from "../twins/marks.js";
import { annotationOf, isMapped, isOptional, lineageOf, referencedName } from "../type-parts.js";
import { annotate, nodeOf, optional } from "./nodes.js";
import { applyNote, describe, withoutDefault } from "./notes.js";
import { membersNamed } from "./order.js";
import { isAnnotatedAs, type Place, placeOfMember } from "./place.js";
import { isPruned, underPolicy } from "./policy.js";
import type { Reader } from "./reader.js";
import { refuseUnresolvedNames } from "./unknown-types.js";

/** Whether a mapped type made a member optional. Such a member has no default, so that a patch overwrites nothing. */
const isPatch = (holder: Place, { name }: ts.Symbol): boolean => {
  const { twin, types: [type] = [] } = holder.witnesses().find((witness) => witness.twin.style === "sibling") ?? {};
  const member = type && twin?.checker.getPropertyOfType(type, name);
  return !twin || !member || isOptional(twin, member);
};

/** Whether a declaration has an annotation that names neither a type parameter nor `this`. */
const isClosedType = (project: Project, declaration: ts.Node): boolean => {
  const { ts } = project;
  const isOpen = (node: ts.Node): boolean => {
    const name = referencedName(project, node);
    const { flags = 0, declarations = [] } = (name && symbolAt(project, name)) ?? {};
    // A declaration inside a function can use the type parameters around it.
    const isLocal = declarations.some((named) => ts.findAncestor(named, ts.isBlock));
    const isParameter = flags & ts.SymbolFlags.TypeParameter || ts.isThisTypeNode(node) || ts.isTypeQueryNode(node);
    return !!(isParameter || isLocal || ts.forEachChild(node, isOpen));
  };
  const annotation = annotationOf(project, declaration);
  return !!annotation && !isOpen(annotation);
};

const readValue = (reader: Reader, holder: Place, member: ts.Symbol): Model => {
  const { project } = reader;
  const { ts, checker } = project;
  const step = keyStep(member.name);
  const place = placeOfMember(project, holder, member);
  const declaration = firstDeclarationOf(project, member);
  const mappings = lineageOf(project, holder.types[0] as ts.Type).filter(
    (part) => isMapped(project, part) && checker.getPropertyOfType(part, member.name),
  );
  const { declarations = [] } = member;
  const isDeclaredOnce = declarations.length === 1 || declarations.every((node) => node.parent === declaration?.parent);
  if (declaration && mappings.length === 0 && isDeclaredOnce && isAnnotatedAs(project, declaration, place))
    return reader.read({ ...place, written: declaration }, step);

  const annotation = declaration && annotationOf(project, declaration);
  if (annotation) atStep(step, () => refuseUnresolvedNames(project, annotation));
  // The member of a mapped type has no node, so its key stands for it.
  const templates = mappings
    .flatMap((part) => part.getSymbol()?.declarations?.find(ts.isMappedTypeNode)?.typeParameter ?? [])
    .filter((key) => isAnnotatedAs(project, key, place));
  const sources = declaration ? [declaration] : membersNamed(project, member.name, holder.context).slice(0, 3);
  // An intersection's member is made of its declarations alone, unless a type parameter brings something in.
  const isClosed = declaration && mappings.length === 0 && declarations.every((node) => isClosedType(project, node));
  const context = isClosed
    ? [...new Set([declaration, ...declarations])]
    : [...templates, ...sources, ...holder.context];
  const within = [...(holder.within ?? []), ...declarations];
  let model = reader.read({ ...place, context, within, candidates: [...templates, ...sources] }, step);

  // A mapped member leads to the declaration of its source, even where it has a type of its own.
  if (declaration && templates.length === 0) {
    const isUnmarked =
      isTagged(project, declaration) && (!annotation || markingOf(project, undefined).untraceable.has(declaration));
    model = isUnmarked ? applyNote(reader, declaration, model) : describe(reader, declaration, model);
  }
  const mayBePatch = mappings.length > 0 && isOptional(project, member) && model.flags.default !== undefined;
  return mayBePatch && isPatch(holder, member) ? withoutDefault(model) : model;
};

/** A member of the one object type that `holder` has. */
export const readMember = (reader: Reader, holder: Place, member: ts.Symbol): Model => {
  const { project } = reader;
  const { ts, checker, program } = project;
  const type = checker.getTypeOfSymbol(member);
  const isForbidden = isOptional(project, member) && type.flags & ts.TypeFlags.Never;
  const refuseMethod = (): Model =>
    atStep(keyStep(member.name), () => {
      throw new Refusal("JSON cannot carry a method", "Leave it out with Omit");
    });
  const model = isForbidden
    ? nodeOf({ kind: "absent" })
    : member.flags & ts.SymbolFlags.Method
      ? underPolicy(reader, checker.getNonNullableType(type), refuseMethod)
      : readValue(reader, holder, member);

  // A class computes the value of a getter that has no setter, and a pruned value leaves its key out.
  const isComputed = member.declarations?.every((node) => ts.isGetAccessor(node) && ts.isClassLike(node.parent));
  if (isPruned(reader, model) || !(isOptional(project, member) || isComputed || model.pruned)) return model;
  // The checker marks a key that may be missing with an `undefined` of its own.
  const takesUndefined = (type.isUnion() ? type.types : [type]).includes(checker.getUndefinedType());
  const isExact =
    program.getCompilerOptions().exactOptionalPropertyTypes && isOptional(project, member) && !takesUndefined;
  return isExact && !model.pruned ? annotate(optional(model), { exact: true }) : optional(model);
};
