import type ts from "typescript";
import { OPERATIONS } from "../../operations.js";
import type { Request } from "../../request.js";
import { ownSources, type Project, perProject } from "../project.js";
import { findSites, type Site } from "./sites.js";

// What the rest of a program does with a call's type, and with its result.

const typesAt = ({ checker }: Project, site: Site): readonly ts.Type[] => {
  if (site.form === "wrapper") return site.omitted.map(({ type }) => type);
  const node = site.form === "static" && !OPERATIONS[site.operation].isConstant && site.node.typeArguments?.[0];
  return node ? [checker.getTypeFromTypeNode(node)] : [];
};

/** The types that the calls of more than one file use. */
const commonTypes = perProject((project, _: undefined): ReadonlySet<ts.Type> => {
  const seen = new Set<ts.Type>();
  const common = new Set<ts.Type>();
  for (const file of ownSources(project, undefined)) {
    for (const type of new Set(findSites(project, file).flatMap((site) => typesAt(project, site))))
      (seen.has(type) ? common : seen).add(type);
  }
  return common;
});

/** Whether another file has a call on a type of this site's too. */
export const isCommonSite = (project: Project, site: Site): boolean =>
  typesAt(project, site).some((type) => commonTypes(project, undefined).has(type));

const METHODS: readonly string[] = ["validate", "parse", "is", "validateAsync", "parseAsync"];

const identifiersIn = perProject(({ ts }, file: ts.SourceFile) => {
  const byName = new Map<string, ts.Node[]>();
  const visit = (node: ts.Node): void => {
    if (ts.isIdentifier(node)) byName.get(node.text)?.push(node) ?? byName.set(node.text, [node]);
    else ts.forEachChild(node, visit);
  };
  visit(file);
  return byName;
});

/** The methods of a `derive<T>()` that are used, if it is sure that nothing else of it is. */
export const methodsUsed = (project: Project, node: ts.Node): Request["operation"][] | undefined => {
  const { ts } = project;
  const { parent } = node;
  const usesOf = (value: ts.Node): string[] => {
    const holder = value.parent;
    if (ts.isPropertyAccessExpression(holder) && holder.expression === value) return [holder.name.text];
    const isTakenApart = ts.isVariableDeclaration(holder) && ts.isObjectBindingPattern(holder.name);
    return isTakenApart
      ? (holder.name as ts.ObjectBindingPattern).elements.map((own) =>
          own.dotDotDotToken ? "" : (own.propertyName ?? own.name).getText(),
        )
      : [""];
  };
  const name = ts.isVariableDeclaration(parent) && ts.isIdentifier(parent.name) ? parent.name : undefined;
  const isExported = name && ts.getCombinedModifierFlags(parent as ts.Declaration) & ts.ModifierFlags.Export;
  // Each mention of its name counts, whatever it stands for, so none that does stand for it is missed.
  const mentions = name && !isExported && identifiersIn(project, node.getSourceFile()).get(name.text);
  const uses = [...new Set((mentions || [node]).filter((own) => own !== name).flatMap(usesOf))].sort();
  return uses.every((use) => METHODS.includes(use)) ? (uses as Request["operation"][]) : undefined;
};
