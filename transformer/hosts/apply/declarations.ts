import type ts from "typescript";
import type { TypeScript } from "../../plan.js";
import { functionNamesIn } from "../../read/functions/named-function.js";
import { closesLine } from "../../read/tags/comments.js";
import { hasTags } from "../../read/tags/stripped-comments.js";

/** TypeScript drops an import from a declaration file if only a comment uses it. Other projects need those that tags name. */
export const keepTagImports =
  (ts: TypeScript): ts.TransformerFactory<ts.SourceFile | ts.Bundle> =>
  ({ factory }) =>
  (file) => {
    if (!ts.isSourceFile(file)) return file;
    const source = ts.getOriginalNode(file, ts.isSourceFile);
    const wanted = functionNamesIn(source.text);
    const bindingsOf = (statement: ts.Statement) => {
      const clause = ts.isImportDeclaration(statement) ? statement.importClause : undefined;
      const named = clause?.namedBindings;
      return [clause ?? [], named && ts.isNamedImports(named) ? named.elements : (named ?? [])].flat();
    };
    for (const { name } of file.statements.flatMap(bindingsOf)) wanted.delete(name?.text ?? "");
    const imports = source.statements.flatMap((statement) =>
      bindingsOf(statement).flatMap((binding) => {
        if (!binding.name || !wanted.has(binding.name.text)) return [];
        const name = factory.createIdentifier(binding.name.text);
        const original = ts.isImportSpecifier(binding) && binding.propertyName;
        const named = ts.isImportSpecifier(binding)
          ? factory.createNamedImports([
              factory.createImportSpecifier(
                false,
                original ? factory.createIdentifier(original.text) : undefined,
                name,
              ),
            ])
          : factory.createNamespaceImport(name);
        const clause = ts.isImportClause(binding)
          ? factory.createImportClause(undefined, name, undefined)
          : factory.createImportClause(undefined, undefined, named);
        const from = (statement as ts.ImportDeclaration).moduleSpecifier as ts.StringLiteral;
        return factory.createImportDeclaration(undefined, clause, factory.createStringLiteral(from.text));
      }),
    );
    return imports.length > 0 ? factory.updateSourceFile(file, [...imports, ...file.statements], true) : file;
  };

/** TypeScript drops a member's comment from a declaration file if it shares a line with the code before it. */
export const keepInlineTags =
  (ts: TypeScript): ts.TransformerFactory<ts.SourceFile | ts.Bundle> =>
  () =>
  (file) => {
    const text = ts.isSourceFile(file) ? ts.getOriginalNode(file, ts.isSourceFile).text : "";
    const visit = (node: ts.Node): void => {
      const { pos } = ts.getOriginalNode(node);
      const isMember = ts.isTypeElement(node) || ts.isClassElement(node);
      for (const range of (isMember && pos > 0 && ts.getTrailingCommentRanges(text, pos)) || []) {
        const comment = text.slice(range.pos, range.end);
        const standsBefore = text[pos - 1] === "{" || !closesLine(text, range);
        if (comment.startsWith("/**") && hasTags(comment) && standsBefore)
          ts.addSyntheticLeadingComment(node, range.kind, comment.slice(2, -2), true);
      }
      ts.forEachChild(node, visit);
    };
    if (hasTags(text)) visit(file);
    return file;
  };
