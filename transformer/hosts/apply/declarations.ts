import type ts from "typescript";
import type { TypeScript } from "../../plan.js";
import { functionNamesIn } from "../../read/functions/named-function.js";
import { closesLine } from "../../read/tags/comments.js";
import { hasTags } from "../../read/tags/stripped-comments.js";

/** TypeScript drops an import from a declaration file if only a comment uses it. Other projects need those that tags name. */
export const tagImportsFor = (ts: TypeScript, source: ts.SourceFile, file: ts.SourceFile): ts.ImportDeclaration[] => {
  const { factory } = ts;
  const wanted = functionNamesIn(source.text);
  const bindingsOf = (statement: ts.Statement) => {
    const clause = ts.isImportDeclaration(statement) ? statement.importClause : undefined;
    const named = clause?.namedBindings;
    return [clause ?? [], named && ts.isNamedImports(named) ? named.elements : (named ?? [])].flat();
  };
  for (const { name } of file.statements.flatMap(bindingsOf)) wanted.delete(name?.text ?? "");
  return source.statements.flatMap((statement) =>
    bindingsOf(statement).flatMap((binding) => {
      if (!binding.name || !wanted.has(binding.name.text)) return [];
      const name = factory.createIdentifier(binding.name.text);
      const original = ts.isImportSpecifier(binding) && binding.propertyName;
      const named = ts.isImportSpecifier(binding)
        ? factory.createNamedImports([
            factory.createImportSpecifier(false, original ? factory.createIdentifier(original.text) : undefined, name),
          ])
        : factory.createNamespaceImport(name);
      const clause = ts.isImportClause(binding)
        ? factory.createImportClause(undefined, name, undefined)
        : factory.createImportClause(undefined, undefined, named);
      const from = (statement as ts.ImportDeclaration).moduleSpecifier as ts.StringLiteral;
      return factory.createImportDeclaration(undefined, clause, factory.createStringLiteral(from.text));
    }),
  );
};

/** Adds the imports that tags name to a declaration file. */
export const keepTagImports =
  (ts: TypeScript): ts.TransformerFactory<ts.SourceFile | ts.Bundle> =>
  ({ factory }) =>
  (file) => {
    if (!ts.isSourceFile(file)) return file;
    const imports = tagImportsFor(ts, ts.getOriginalNode(file, ts.isSourceFile), file);
    return imports.length > 0 ? factory.updateSourceFile(file, [...imports, ...file.statements], true) : file;
  };

/** TypeScript drops a member's comment from a declaration file if it shares a line with the code before it. */
export const inlineTagsBefore = (ts: TypeScript, text: string, node: ts.Node): ts.CommentRange[] => {
  const { pos } = ts.getOriginalNode(node);
  const isMember = ts.isTypeElement(node) || ts.isClassElement(node);
  return ((isMember && pos > 0 && ts.getTrailingCommentRanges(text, pos)) || []).filter((range) => {
    const comment = text.slice(range.pos, range.end);
    return comment.startsWith("/**") && hasTags(comment) && (text[pos - 1] === "{" || !closesLine(text, range));
  });
};

/** Puts those comments back into a declaration file. */
export const keepInlineTags =
  (ts: TypeScript): ts.TransformerFactory<ts.SourceFile | ts.Bundle> =>
  () =>
  (file) => {
    const text = ts.isSourceFile(file) ? ts.getOriginalNode(file, ts.isSourceFile).text : "";
    const visit = (node: ts.Node): void => {
      for (const { kind, pos, end } of inlineTagsBefore(ts, text, node))
        ts.addSyntheticLeadingComment(node, kind, text.slice(pos + 2, end - 2), true);
      ts.forEachChild(node, visit);
    };
    if (hasTags(text)) visit(file);
    return file;
  };
