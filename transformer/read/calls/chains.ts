import type ts from "typescript";
import { isType } from "../../../runtime-min/builders/create.js";
import * as builders from "../../../runtime-min/builders/index.js";
import { calleesOf, childrenOf, contains } from "../../../runtime-min/model/graph.js";
import type { Model } from "../../../runtime-min/model/node.js";
import { type Project, symbolAt, typesealName } from "../project.js";
import { bare, constInitializer, keyOf, literalValue } from "./constants.js";

// A constant chain is rebuilt with typeseal's own builders. None of the user's code is run.

const MODIFIERS = ["nullable", "optional", "default", "min", "max", "pattern"];
/** Modifiers that validation ignores, whatever their argument. */
const SCHEMA_ONLY = ["describe", "options"];

const NOT_CONSTANT = new Error("not a constant");

/** Whether one of typeseal's exports is a builder. */
export const isBuilder = (name: string | undefined): name is keyof typeof builders =>
  name !== undefined && name in builders;

/** Whether a method of a type is part of a builder chain. */
export const isModifier = (name: string): boolean =>
  MODIFIERS.includes(name) || SCHEMA_ONLY.includes(name) || name === "refine";

/** The state of reading the builder chains of one file. */
export interface ChainReader {
  readonly project: Project;
  /** The type of a `derive<T>()` call, unless it has options of its own or cannot be derived. */
  readonly derived: (call: ts.CallExpression) => Model | undefined;
  /** Each `const` that has been read. One that is still being read holds `undefined`. */
  readonly constants: Map<ts.Node, unknown>;
}

const readCall = (reader: ChainReader, call: ts.CallExpression): unknown => {
  const { project } = reader;
  const callee = bare(project, call.expression);
  const name = typesealName(project, symbolAt(project, callee));
  const readArguments = () => call.arguments.map((argument) => readValue(reader, argument));
  if (name === "derive") return reader.derived(call);
  if (name === "lazy") {
    const [getter, ...rest] = call.arguments;
    const body = getter && project.ts.isArrowFunction(getter) && !project.ts.isBlock(getter.body) && getter.body;
    return body
      ? builders.lazy(
          () => readValue(reader, body) as never,
          ...(rest.map((node) => readValue(reader, node)) as [string]),
        )
      : undefined;
  }
  if (isBuilder(name)) return Reflect.apply(Reflect.get(builders, name), undefined, readArguments());
  if (!project.ts.isPropertyAccessExpression(callee) || name === undefined) return undefined;
  const type = readValue(reader, callee.expression);
  if (!isType(type)) return undefined;
  if (SCHEMA_ONLY.includes(name)) return type;
  return MODIFIERS.includes(name) ? Reflect.apply(Reflect.get(type, name), type, readArguments()) : undefined;
};

const readName = (reader: ChainReader, name: ts.Expression): unknown => {
  const { project, constants } = reader;
  const { ts, checker } = project;
  const declaration = symbolAt(project, name)?.valueDeclaration;
  if (declaration && ts.isEnumMember(declaration) && !declaration.getSourceFile().isDeclarationFile) {
    return checker.getConstantValue(declaration);
  }
  const initializer = constInitializer(project, name);
  if (!initializer) return undefined;
  if (!constants.has(initializer)) {
    constants.set(initializer, undefined);
    constants.set(initializer, readValue(reader, initializer));
  }
  const value = constants.get(initializer);
  // An array or an object may have been changed since it was written, whatever its type says.
  return typeof value !== "object" || value === null || isType(value) || value instanceof RegExp ? value : undefined;
};

const readObjectLiteral = (reader: ChainReader, node: ts.ObjectLiteralExpression): unknown => {
  const { ts } = reader.project;
  const entries = node.properties.map((property) => {
    const key = keyOf(reader.project, property);
    const value = ts.isPropertyAssignment(property)
      ? property.initializer
      : ts.isShorthandPropertyAssignment(property) && property.name;
    if (key === undefined || key === "__proto__" || !value) throw NOT_CONSTANT;
    return [key, readValue(reader, value)];
  });
  return Object.fromEntries(entries);
};

const readValue = (reader: ChainReader, written: ts.Expression): unknown => {
  const { project } = reader;
  const { ts } = project;
  const node = bare(project, written);
  let value: unknown = literalValue(project, node);
  if (ts.isCallExpression(node)) value = readCall(reader, node);
  else if (ts.isIdentifier(node) || ts.isPropertyAccessExpression(node)) value = readName(reader, node);
  else if (ts.isObjectLiteralExpression(node)) value = readObjectLiteral(reader, node);
  else if (ts.isArrayLiteralExpression(node)) value = node.elements.map((element) => readValue(reader, element));
  else if (ts.isRegularExpressionLiteral(node)) {
    const end = node.text.lastIndexOf("/");
    value = new RegExp(node.text.slice(1, end), node.text.slice(end + 1));
  }
  if (value === undefined) throw NOT_CONSTANT;
  return value;
};

/** The type that an expression builds, if it is sure to be the same at run time. */
export const readChain = (reader: ChainReader, node: ts.Expression): Model | undefined => {
  try {
    const type = readValue(reader, node);
    // The walk also resolves each `lazy`, whose target must be constant too. Generated code coerces only a whole value.
    const isInterpreted = (inner: Model) =>
      calleesOf(inner).length > 0 || childrenOf(inner).some(({ coerce }) => coerce);
    return isType(type) && !contains(type, isInterpreted) ? type : undefined;
  } catch {
    // A misused builder is left to throw at run time, where it was written.
    return undefined;
  }
};
