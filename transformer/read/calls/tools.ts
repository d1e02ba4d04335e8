import type ts from "typescript";
import type { Model } from "../../../runtime-min/model/node.js";
import { mayBeAbsent } from "../../../runtime-min/model/traits.js";
import type { Options } from "../../../runtime-min/public/types.js";
import { CODES, type Problem, problemAt } from "../../plan.js";
import type { Need, Request, Task } from "../../request.js";
import { isPlatform, type Project } from "../project.js";
import { docOf, type NodeDoc } from "../tags/comments.js";
import { isBrand, type Side } from "../type-parts.js";
import { annotate, objectNode, optional } from "../types/nodes.js";
import { membersInOrder } from "../types/order.js";
import { rootPlace, writtenAs } from "../types/place.js";
import type { CallReader } from "./call-reader.js";
import { isProblem } from "./constants.js";

/** The state of reading one call of `tools`. */
interface Reading {
  readonly project: Project;
  readonly reader: CallReader;
  readonly call: ts.CallExpression;
  /** The type argument, or else the implementation. */
  readonly subject: ts.Node;
  readonly options: Options;
  readonly problems: Problem[];
}

const signaturesIn = ({ ts, checker }: Side, holder: ts.Type, name: string): readonly ts.Signature[] => {
  const member = checker.getPropertyOfType(holder, name);
  const type = member && checker.getNonNullableType(checker.getTypeOfSymbol(member));
  return type ? checker.getSignaturesOfType(type, ts.SignatureKind.Call) : [];
};

const isPublic = (project: Project, member: ts.Symbol): boolean => {
  const { ts } = project;
  const isHidden = (node: ts.Declaration) =>
    ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier || isPlatform(project, node);
  return !/^__[#@]/.test(member.escapedName as string) && !isBrand(member) && !member.declarations?.some(isHidden);
};

/** The comment of a member, or else of the function that it holds. */
const docOfTool = (project: Project, member: ts.Symbol, { declaration }: ts.Signature): NodeDoc | undefined => {
  const holder =
    declaration && project.ts.isVariableDeclaration(declaration.parent) && declaration.parent.parent.parent;
  return [...(member.declarations ?? []), declaration, holder]
    .flatMap((node) => (node ? docOf(project, node) : []))
    .find(({ description, tags }) => description || tags.length > 0);
};

const parameterText = (doc: NodeDoc | undefined, parameter: string): string | undefined =>
  doc?.tags
    .map(({ name, text }) => name === "param" && /^(?:\{.*?\}\s*)?\[?([^\s\]=]+)\S*\s+(?:-\s+)?(.+)/s.exec(text))
    .flatMap((match) => (match && match[1] === parameter ? (match[2] as string) : []))[0];

/** An object type whose members are described by the `@param` tags that name them after a prefix. */
const withMemberTexts = (type: Model, doc: NodeDoc | undefined, prefix: string): Model => {
  const members = Object.entries(type.shape ?? {}).map(([key, member]) => {
    const description = parameterText(doc, prefix + key);
    return [key, description ? annotate(member, { description }) : member] as const;
  });
  const isChanged = members.some(([key, member]) => member !== type.shape?.[key]);
  return isChanged ? ({ ...type, shape: Object.fromEntries(members), definition: undefined } as Model) : type;
};

const readParameter = (reading: Reading, tool: string, symbol: ts.Symbol, index: number): Request | undefined => {
  const { project, reader, call, subject } = reading;
  const node = symbol.valueDeclaration as ts.ParameterDeclaration | undefined;
  const place = rootPlace(project, [...(node ? [node] : []), subject], (side, nodeFor) => {
    const own = signaturesIn(side, side.checker.getTypeAtLocation(nodeFor(subject)), tool)[0]?.parameters[index];
    return own && side.checker.getTypeOfSymbol(own);
  });
  const written = writtenAs(project, { ...place, candidates: node && [node] }, node);
  const read = reader.readDerived(call, `${tool}(${symbol.name})`, written, reading.options);
  if ("problems" in read) return void reading.problems.push(...read.problems);
  return node?.initializer || node?.dotDotDotToken ? { ...read, type: optional(read.type) } : read;
};

const isObjectType = (type: Model): boolean => type.members?.every(isObjectType) ?? !!type.shape;

/** A lone object parameter is the input itself, unless it may be left out while its members may not. */
const asWholeInput = (type: Model): Model | undefined => {
  const { optional: isOptional, ...flags } = type.flags;
  const canBeEmpty = !!type.shape && Object.values(type.shape).every(mayBeAbsent);
  return isObjectType(type) && (!isOptional || canBeEmpty) ? annotate(type, { flags }) : undefined;
};

/** One tool: the request for its input, and the rest of its plan. */
type ReadTool = readonly [input: Request, plan: object];

const readTool = (reading: Reading, member: ts.Symbol, signatures: readonly ts.Signature[]): ReadTool[] => {
  const { project, call, options, problems } = reading;
  const { name } = member;
  const refuse = (reason: string): [] => {
    problems.push(
      problemAt(call, CODES.underivable, `Cannot make a tool of ${name}: ${reason}, or leave it out with Omit.`),
    );
    return [];
  };
  const [signature, ...others] = signatures as [ts.Signature];
  if (others.length > 0) return refuse("it has several signatures. Give it one");
  const doc = docOfTool(project, member, signature);
  const plan = { name, description: doc?.description ?? "" };
  const { parameters } = signature;
  const nodes = parameters.map(({ valueDeclaration }) => valueDeclaration as ts.ParameterDeclaration | undefined);
  const requests = parameters.flatMap((symbol, index) => readParameter(reading, name, symbol, index) ?? []);
  if (requests.length < parameters.length) return [];

  // A default with members of its own applies only if the parameter can be left out as a whole.
  const hasDefault = !/^(\{\s*\})?$/.test(nodes[0]?.initializer?.getText() ?? "");
  const whole = requests.length === 1 && !hasDefault && asWholeInput((requests[0] as Request).type);
  const request = { operation: "derive", options, name } as const;
  if (whole) return [[{ ...request, type: withMemberTexts(whole, doc, `${parameters[0]?.name}.`) }, plan]];
  if (nodes.some((node) => node && !project.ts.isIdentifier(node.name)))
    return refuse("a parameter that is taken apart has no name. Give it one");
  const members = objectNode(
    Object.fromEntries(parameters.map((symbol, index) => [symbol.name, (requests[index] as Request).type])),
  );
  const names = { parameters: parameters.map((symbol) => symbol.name), hasRest: !!nodes.at(-1)?.dotDotDotToken };
  return [
    [
      { ...request, type: withMemberTexts(members, doc, "") },
      { ...plan, ...names },
    ],
  ];
};

const readTools = (reading: Reading): ReadTool[] => {
  const { project, call, subject, problems } = reading;
  const holder = project.checker.getTypeAtLocation(subject);
  const isKnown = !(holder.flags & (project.ts.TypeFlags.TypeParameter | project.ts.TypeFlags.Union));
  const found = (isKnown ? membersInOrder(project, holder, [subject]) : []).flatMap((member) => {
    const signatures = isPublic(project, member) ? signaturesIn(project, holder, member.name) : [];
    return signatures.length > 0 ? readTool(reading, member, signatures) : [];
  });
  if (found.length + problems.length === 0) {
    const message = `${project.checker.typeToString(holder)} has no public function that is known here. Pass a class's instance, or an object of functions.`;
    problems.push(problemAt(call, CODES.underivable, message));
  }
  return found;
};

/** `tools<T>(implementation)` becomes `toolsFrom(plans)(implementation)`. */
export const toolsTask = (project: Project, reader: CallReader, call: ts.CallExpression): Task => {
  const [argument = call] = call.arguments;
  const options = reader.optionsOf(call, "tools");
  const problems = isProblem(options) ? [options] : [];
  const subject = call.typeArguments?.[0] ?? argument;
  const found = isProblem(options) ? [] : readTools({ project, reader, call, subject, options, problems });
  const needs: Need[] =
    problems.length > 0 ? [{ problems }] : [{ helper: "toolsFrom" }, ...found.map(([input]) => input)];
  return {
    node: call,
    needs,
    replace: ([toolsFrom, ...inputs]) => {
      const plans = found.map(([, plan], index) => `${JSON.stringify(plan).slice(0, -1)},"input":${inputs[index]}()}`);
      return { form: "call", node: call, text: `${toolsFrom}([${plans.join(", ")}])`, argument };
    },
  };
};
