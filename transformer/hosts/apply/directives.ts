import type ts from "typescript";
import type { TypeScript } from "../../plan.js";

/** Where an import can go: directives such as "use client" must stay first. */
export const indexAfterDirectives = (ts: TypeScript, statements: readonly ts.Statement[]): number =>
  statements.findIndex(
    (statement) => !ts.isExpressionStatement(statement) || !ts.isStringLiteral(statement.expression),
  );
