import type ts from "typescript";
import type { Project } from "../project.js";
import { branchesOf } from "./branches.js";
import { keyType, literalText } from "./members.js";
import { leaf, type Origin, unionOrigin } from "./origin.js";

// String literal types that are made from others, as the keys of a renaming mapped type are.

const MAX_TEMPLATE_VALUES = 10_000;

const CASINGS: Readonly<Record<string, (text: string) => string>> = {
  Uppercase: (text) => text.toUpperCase(),
  Lowercase: (text) => text.toLowerCase(),
  Capitalize: (text) => text.charAt(0).toUpperCase() + text.slice(1),
  Uncapitalize: (text) => text.charAt(0).toLowerCase() + text.slice(1),
};

const textsOf = (project: Project, origin: Origin): string[] | undefined => {
  const texts = branchesOf(project, origin).map((branch) => literalText(project, keyType(project, branch)));
  return texts.includes(undefined) ? undefined : (texts as string[]);
};

const originOf = (project: Project, texts: readonly string[]): Origin =>
  unionOrigin(
    project,
    texts.map((text) => leaf(project, project.checker.getStringLiteralType(text))),
  );

/** A template over literals is their product, in written order. */
export const evaluateTemplate = (
  project: Project,
  node: ts.TemplateLiteralTypeNode,
  inner: (node: ts.TypeNode) => Origin,
): Origin | undefined => {
  let texts = [node.head.text];
  for (const { type, literal } of node.templateSpans) {
    const parts = textsOf(project, inner(type));
    if (!parts || texts.length * parts.length > MAX_TEMPLATE_VALUES) return undefined;
    texts = texts.flatMap((text) => parts.map((part) => text + part + literal.text));
  }
  return originOf(project, texts);
};

/** One of the aliases that the compiler itself carries out. */
export const evaluateIntrinsic = (project: Project, name: string, argument: Origin): Origin | undefined => {
  if (name === "NoInfer") return argument;
  const change = CASINGS[name];
  const texts = change && textsOf(project, argument);
  return texts && originOf(project, texts.map(change));
};
