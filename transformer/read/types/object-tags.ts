import type ts from "typescript";
import type { Model } from "../../../runtime-min/model/node.js";
import { byPosition, isInstalled, type Project, perProject, symbolAt } from "../project.js";
import { docOf } from "../tags/comments.js";
import { subjectsOfTag } from "../tags/tag-table.js";
import { lineageOf, partsOf, referencedName } from "../type-parts.js";
import { complainerAt } from "./complain.js";
import { constrain } from "./constrain.js";
import { functionTagsOf } from "./function-tags.js";
import { isNameable } from "./names.js";
import { annotate } from "./nodes.js";
import { isWriteOnly } from "./notes.js";
import type { Place } from "./place.js";
import type { Reader } from "./reader.js";
import { applyRefinements } from "./refinements.js";

// The tags of a whole object stand on its interface or its alias. Types that extend or map it find them from here.

/** The alias that a type literal is the whole of, or a part of an intersection in. Any other holder of members itself. */
const ownerOf = ({ ts }: Project, holder: ts.Node): ts.Node => {
  let node = holder;
  while (ts.isParenthesizedTypeNode(node.parent) || ts.isIntersectionTypeNode(node.parent)) node = node.parent;
  return ts.isTypeAliasDeclaration(node.parent) && ts.isTypeNode(node) ? node.parent : holder;
};

/** The interfaces and aliases that some syntax is made from, without those of its members' types. */
const originsOf: (project: Project, root: ts.Node) => ReadonlySet<ts.Node> = perProject((project, root: ts.Node) => {
  const { ts } = project;
  const found = new Set([root]);
  const visit = (node: ts.Node): void => {
    const name = referencedName(project, node);
    for (const declaration of (name && symbolAt(project, name)?.declarations) || []) {
      const isUtility =
        isInstalled(declaration) && ts.isTypeAliasDeclaration(declaration) && declaration.typeParameters;
      if (isNameable(project, declaration) && !isUtility && !ts.isSourceFile(declaration)) found.add(declaration);
    }
    const isAside = ts.isHeritageClause(node)
      ? node.token === ts.SyntaxKind.ImplementsKeyword
      : ts.isTypeOperatorNode(node) || ts.isUnionTypeNode(node);
    if (!isAside && !ts.isBlock(node))
      ts.forEachChild(node, (child) => void (ts.isTypeElement(child) || ts.isClassElement(child) || visit(child)));
  };
  for (const node of found) visit(node);
  return found;
});

const hasObjectTags = (project: Project, node: ts.Node): boolean =>
  docOf(project, node).tags.some(
    (tag) => tag.name === "writeOnly" || subjectsOfTag(tag).some((on) => on === "objects" || on === "any value"),
  );

const anyObjectTags = perProject(({ program }, _: undefined) =>
  program
    .getSourceFiles()
    .some(
      (file) =>
        !program.isSourceFileDefaultLibrary(file) &&
        /@(refine|transform|serialize|m..Properties|writeOnly)\b/.test(file.text),
    ),
);

/** The declarations that an object type has its members from, in written order. */
const ancestorsOf = (project: Project, type: ts.Type, { context }: Place): ts.Node[] => {
  const { ts, checker } = project;
  const holders = [
    ...checker.getPropertiesOfType(type).flatMap(({ declarations = [] }) => declarations.map(({ parent }) => parent)),
    ...lineageOf(project, type).flatMap((part) => part.getSymbol()?.declarations ?? []),
  ];
  const owners = new Set(holders.flatMap((holder) => (holder?.parent ? ownerOf(project, holder) : [])));
  const isSource = (node: ts.Node) =>
    ts.isTypeAliasDeclaration(node) || ts.isInterfaceDeclaration(node) || ts.isClassLike(node);
  const leadsToOwner = (node: ts.Node) => [...originsOf(project, node)].some((origin) => owners.has(origin));
  // The nearest syntax that leads to the members may pass through further declarations, such as an alias of a `Pick`.
  const nearest = context.find(leadsToOwner);
  const between = nearest ? [...originsOf(project, nearest)].filter(leadsToOwner) : [];
  const merged = [...owners, ...between].filter(isSource).flatMap((node) => {
    const { name } = node as ts.NamedDeclaration;
    return (name && checker.getSymbolAtLocation(name)?.declarations?.filter(isSource)) || node;
  });
  return [...new Set(merged)].filter((node) => hasObjectTags(project, node)).sort(byPosition);
};

const inherit = (reader: Reader, type: ts.Type, model: Model, ancestor: ts.Node): Model => {
  const { project } = reader;
  const { ts, checker } = project;
  const declared = checker.getTypeAtLocation(ancestor);
  const isAlias = ts.isTypeAliasDeclaration(ancestor);
  // An alias applies its own comment, and its mark does that for a generic one.
  if (isAlias && (declared === type || type.aliasSymbol?.declarations?.includes(ancestor))) return model;
  const { tags } = docOf(project, ancestor);
  const complain = complainerAt(reader, ancestor);
  for (const tag of isAlias
    ? []
    : ["transform", "serialize"].flatMap((name) => functionTagsOf(project, ancestor, name)))
    complain(tag, `@${tag.name} applies to a member or a type alias. Put it on an alias of this type.`);
  const lineage = lineageOf(project, type).map((part) => (part as ts.TypeReference).target ?? part);
  const isPartial = !partsOf(declared).every((part) => lineage.includes((part as ts.TypeReference).target ?? part));
  const counts = tags.filter((tag) => !isPartial && subjectsOfTag(tag).includes("objects"));
  const heir = applyRefinements(reader, ancestor, constrain(reader, model, counts, complain), {
    types: [type],
    isPartial,
  });
  if (!isAlias || !isWriteOnly(tags) || !heir.shape) return heir;
  const shape = Object.entries(heir.shape).map(([key, member]) => [
    key,
    checker.getPropertyOfType(declared, key)
      ? annotate(member, { keywords: { ...member.keywords, writeOnly: true } })
      : member,
  ]);
  return { ...heir, shape: Object.fromEntries(shape) } as Model;
};

/** An object type with the tags of the declarations that it stems from. */
export const applyObjectTags = (reader: Reader, type: ts.Type, place: Place, model: Model): Model =>
  model.shape && anyObjectTags(reader.project, undefined)
    ? ancestorsOf(reader.project, type, place).reduce<Model>(
        (heir, ancestor) => inherit(reader, type, heir, ancestor),
        model,
      )
    : model;
