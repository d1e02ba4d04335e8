import type ts from "typescript";
import { isTypesealFile, type Project } from "../project.js";
import { isSymbolKey } from "../type-parts.js";

// Typeseal's own types carry their meaning in a member whose key is a symbol.

/** The member that one of typeseal's interfaces has given a type. */
export const markNamed = (project: Project, type: ts.Type, name: "Decision" | "HasDefault"): ts.Symbol | undefined =>
  project.checker
    .getPropertiesOfType(type)
    .find(
      (property) =>
        isSymbolKey(property) &&
        property.declarations?.some(
          (node) =>
            (node.parent as ts.InterfaceDeclaration).name?.text === name &&
            isTypesealFile(project, node.getSourceFile()),
        ),
    );

/** The type that a mark holds under a name. */
export const markedType = ({ checker }: Project, mark: ts.Symbol, name: string): ts.Type => {
  const contents = checker.getNonNullableType(checker.getTypeOfSymbol(mark));
  return checker.getTypeOfSymbol(checker.getPropertyOfType(contents, name) as ts.Symbol);
};
