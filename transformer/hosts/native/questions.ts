import type typescript from "typescript";
import type { TypeScript } from "../../plan.js";
import type { RemoteProgram, RemoteSymbol, RemoteType } from "./api.js";

// Each question to the checker is a round trip to the compiler's process. So none is asked twice, and those that
// are sure to follow are asked together.

/** The width of the largest file or declaration whose nodes are asked about together. */
const WIDEST_HOLDER = 20_000;

type Answers = Map<unknown, Answers> & { known?: { readonly answer: unknown } };

/** Asks a method of the remote checker, with arguments in TypeScript 6's order. */
export type Ask = (method: string, given: readonly unknown[]) => unknown;

/** The nodes like this one in its interface or alias. For a name, those in its whole file. */
const neighboursOf = (
  ts: TypeScript,
  node: typescript.Node,
  isWanted: (node: typescript.Node) => boolean,
): typescript.Node[] => {
  const isNarrow = ({ pos, end }: typescript.Node) => end - pos < WIDEST_HOLDER;
  const file = node.getSourceFile();
  const holder =
    ts.isIdentifier(node) && isNarrow(file) && !file.isDeclarationFile
      ? file
      : ts.findAncestor(node, (own) => ts.isInterfaceDeclaration(own) || ts.isTypeAliasDeclaration(own));
  const found: typescript.Node[] = [];
  const visit = (own: typescript.Node): void => {
    if (isWanted(own)) found.push(own);
    ts.forEachChild(own, visit);
  };
  if (holder && isNarrow(holder) && isWanted(node)) visit(holder);
  return found;
};

/** The way to a program's checker. */
export const questioning = (ts: TypeScript, program: RemoteProgram): Ask => {
  const { checker } = program.getProject();
  const all: Answers = new Map();
  const entryOf = (method: string, given: readonly unknown[]): Answers =>
    [method, ...given].reduce<Answers>((answers, part) => {
      if (!answers.has(part)) answers.set(part, new Map());
      return answers.get(part) as Answers;
    }, all);
  const askTogether = (method: string, subjects: readonly unknown[]): void => {
    const answers = subjects.length > 1 ? (checker[method]?.(subjects) as unknown[]) : [];
    for (const [index, answer] of answers.entries()) entryOf(method, [subjects[index]]).known ??= { answer };
  };
  // The symbol after a dot would need the whole expression checked.
  const isName = (node: typescript.Node) => ts.isIdentifier(node) && !ts.isPropertyAccessExpression(node.parent);
  const siblings = new Map<unknown, readonly RemoteSymbol[]>();

  const find: Ask = (method, given) => {
    const [subject, second, third, fourth] = given;
    const node = subject as typescript.Node;
    switch (method) {
      case "getTypeAtLocation":
        askTogether(
          method,
          neighboursOf(ts, node, (own) => ts.isTypeNode(own) || ts.isInterfaceDeclaration(own)),
        );
        break;
      case "getSymbolAtLocation":
        askTogether(method, neighboursOf(ts, node, isName));
        break;
      case "getTypeOfSymbol":
        askTogether(method, siblings.get(subject) ?? []);
        break;
      case "getPropertiesOfType": {
        const members = checker[method]?.(subject) as RemoteSymbol[];
        for (const answer of members) {
          siblings.set(answer, members);
          entryOf("getPropertyOfType", [subject, answer.name]).known ??= { answer };
        }
        return members;
      }
      case "isArrayType":
        if (!((subject as RemoteType).objectFlags & ts.ObjectFlags.Reference)) return false;
        break;
      case "resolveName":
        return checker[method]?.(subject, third, second, fourth);
    }
    const { known } = entryOf(method, given);
    return known ? known.answer : checker[method]?.(...given);
  };
  return (method, given) => {
    const entry = entryOf(method, given);
    entry.known ??= { answer: find(method, given) };
    return entry.known.answer;
  };
};
