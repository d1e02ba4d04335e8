import type ts from "typescript";
import type { TypeScript } from "../../plan.js";

/** Where an import can go: directives such as "use client" must stay first. */
export const indexAfterDirectives = (ts: TypeScript, statements: readonly ts.Statement[]): number =>
  statements.findIndex(
    (statement) => !ts.isExpressionStatement(statement) || !ts.isStringLiteral(statement.expression),
  );

/** Where the import of a user's module goes: after the file's own first imports, whose effects it may rely on. */
export const indexAfterImports = (ts: TypeScript, statements: readonly ts.Statement[]): number => {
  const first = indexAfterDirectives(ts, statements);
  return statements.findIndex((statement, index) => index >= first && !ts.isImportDeclaration(statement));
};
