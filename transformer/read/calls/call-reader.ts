import type ts from "typescript";
import { calleesOf, typesWithin } from "../../../runtime-min/model/graph.js";
import type { FunctionReference, Model } from "../../../runtime-min/model/node.js";
import type { Options } from "../../../runtime-min/public/types.js";
import { OPERATIONS } from "../../operations.js";
import { CODES, ownFault, type Problem, problemAt } from "../../plan.js";
import type { Request } from "../../request.js";
import { toType } from "../../toolkit.js";
import type { Project } from "../project.js";
import { Refusal } from "../refusal.js";
import { refuseStrippedTags } from "../tags/stripped-comments.js";
import { createReader, readRoot } from "../types/index.js";
import { type Place, placeOfNode } from "../types/place.js";
import type { Reader } from "../types/reader.js";
import { type ChainReader, readChain } from "./chains.js";
import { isProblem, readOptions } from "./constants.js";
import { jsonByValue } from "./sites.js";
import type { Invocation, OmittedType } from "./wrappers.js";

/** The code that a call needs, or why it cannot have any. */
export type Reading = Request | { readonly problems: readonly Problem[] };

/** Reads the calls of one file. Types that several of them use are read once. */
export interface CallReader {
  readonly readStatic: (call: ts.CallExpression, operation: Request["operation"]) => Reading;
  /** The options of a call over the project's defaults, or what is wrong with its arguments. */
  readonly optionsOf: (call: ts.CallExpression, operation: keyof typeof OPERATIONS) => Options | Problem;
  /** A type value for the type at a place. `name` stands for it in messages, which are located at `call`. */
  readonly readDerived: (call: ts.Node, name: string, place: Place, options: Options) => Reading;
  readonly readOmitted: (call: Invocation, omitted: OmittedType) => Reading;
  /** A request for a call on a constant chain; nothing if it must stay interpreted. */
  readonly readConstant: (
    type: ts.Expression,
    operation: Request["operation"],
    options?: ts.Expression,
  ) => Request | undefined;
  readonly warnings: Problem[];
}

const asyncCalleeOf = (type: Model): FunctionReference | undefined =>
  ([...typesWithin(type)].flatMap(calleesOf) as FunctionReference[]).find(({ isAsync }) => isAsync);

const checksNull = ({ ts, program }: Project): boolean => {
  const { strictNullChecks, strict } = program.getCompilerOptions();
  return strictNullChecks ?? strict ?? Number.parseInt(ts.versionMajorMinor, 10) >= 6;
};

/** The reader for the calls of one file. It adds the functions that tags name to `sources`. */
export const createCallReader = (
  project: Project,
  file: ts.SourceFile,
  defaults: Options,
  sources = new Set<ts.Node>(),
): CallReader => {
  const { checker } = project;
  const readers = new Map<string, Reader>();
  const warnings: Problem[] = [];
  const refuse = (node: ts.Node, code: Problem["code"], message: string): Reading => ({
    problems: [problemAt(node, code, message)],
  });

  const readType = (call: ts.Node, name: string, place: Place, request: Omit<Request, "type" | "name">): Reading => {
    if (!checksNull(project)) {
      return refuse(
        call,
        CODES.setUp,
        'Without strictNullChecks, types do not say where null is allowed. Set "strict": true in tsconfig.json.',
      );
    }
    const { operation, options } = request;
    const policy = `${options.underivable ?? "error"} ${options.revive === "all"}`;
    const reader = readers.get(policy) ?? createReader(project, file, options, sources);
    let model: Model | undefined;
    try {
      refuseStrippedTags(project, place.context);
      model = readRoot(reader, place);
    } catch (error) {
      reader.problems.push(
        error instanceof Refusal ? problemAt(call, error.code, error.describe(name)) : ownFault(call, name, error),
      );
    }
    warnings.push(...reader.warnings.splice(0));
    // A reader that met a fault holds types that lack a constraint, so it is not used again.
    if (!model || reader.problems.length > 0) {
      readers.delete(policy);
      return { problems: reader.problems };
    }
    readers.set(policy, reader);
    const { checks, waits } = OPERATIONS[operation];
    const late = checks && !waits && sources.size > 0 && asyncCalleeOf(model);
    if (late) {
      const wayOut = "Use validateAsync or parseAsync";
      return refuse(
        call,
        CODES.underivable,
        `${operation}<${name}>() cannot wait for ${late.path.join(".")}, which is async. ${wayOut}.`,
      );
    }
    return { ...request, type: model, name, ...jsonByValue(project, undefined) };
  };

  const optionsOf: CallReader["optionsOf"] = (call, operation) => {
    const spread = call.arguments.find(project.ts.isSpreadElement);
    if (spread)
      return problemAt(
        spread,
        CODES.setUp,
        `The arguments of ${operation}<T>() are read at compile time, so they cannot be spread.`,
      );
    const own = readOptions(project, call.arguments[OPERATIONS[operation].takesValue ? 1 : 0]);
    return isProblem(own) ? own : { ...defaults, ...own };
  };

  const readDerived: CallReader["readDerived"] = (call, name, place, options) =>
    readType(call, name, place, { operation: "derive", options });

  const readStatic = (call: ts.CallExpression, operation: Request["operation"]): Reading => {
    const node = call.typeArguments?.[0];
    if (!node)
      return refuse(call, CODES.underivable, `${operation}() has no type argument. Write ${operation}<YourType>(…).`);
    const options = optionsOf(call, operation);
    if (isProblem(options)) return { problems: [options] };
    if (operation === "is" && options.underivable === "prune") {
      return refuse(
        call,
        CODES.underivable,
        'is<T>() cannot prune: the value would be narrowed to members that nothing checked. Use validate<T>(), or underivable: "pass".',
      );
    }
    const name = node
      .getText()
      .replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, "")
      .replace(/\s+/g, " ");
    const shown = name.length > 60 ? `${name.slice(0, 60)}…` : name;
    return readType(
      call,
      shown,
      { ...placeOfNode(project, node), written: node },
      {
        operation,
        options,
      },
    );
  };

  const made = new WeakMap<object, unknown>();
  const chains: ChainReader = {
    project,
    constants: new Map(),
    derived: (call) => {
      // Its options and the names in its messages belong to the file that it stands in.
      const reading =
        call.getSourceFile() === file
          ? readStatic(call, "derive")
          : createCallReader(project, call.getSourceFile(), defaults, sources).readStatic(call, "derive");
      if ("problems" in reading) return undefined;
      const { unknownKeys, target, maxErrors, maxDepth, coerce } = reading.options;
      return unknownKeys === "reject" || target === "openai" || maxErrors || maxDepth || coerce
        ? undefined
        : toType(reading.type, made);
    },
  };

  return {
    readStatic,
    optionsOf,
    readDerived,
    readOmitted: (call, { type, place }) => readDerived(call, checker.typeToString(type), place, defaults),
    readConstant: (node, operation, written) => {
      const options = readOptions(project, written);
      const type = readChain(chains, node);
      const name = project.ts.isVariableDeclaration(node.parent) ? node.parent.name : node;
      return type && !isProblem(options) && !options.coerce
        ? {
            operation,
            type,
            options,
            ...jsonByValue(project, undefined),
            name: project.ts.isIdentifier(name) ? name.text : type.kind,
          }
        : undefined;
    },
    warnings,
  };
};
