import type ts from "typescript";
import type { Model } from "../../../runtime-min/model/node.js";
import { isNull } from "../../../runtime-min/model/traits.js";
import { sumRule } from "../../../runtime-min/rules/probabilities.js";
import { literalsOf } from "../../../runtime-min/unions/members.js";
import { CODES } from "../../plan.js";
import type { Project } from "../project.js";
import { Refusal } from "../refusal.js";
import { constituentsOf } from "../type-parts.js";
import { annotate, between, nodeOf, objectNode, withSteps } from "./nodes.js";
import { markedType, markNamed } from "./own-marks.js";
import type { Place } from "./place.js";
import type { Reader } from "./reader.js";

const malformed = (reason: string, example: string): Refusal =>
  new Refusal(reason, `Write it as ${example}`, { fatal: true, code: CODES.badCriteria });

const range = (most: number): Model => nodeOf({ kind: "num" }, { steps: between("minimum", "maximum", 0, most) });

const SUM = { rule: sumRule.name };

const textOf = (type: Model): string | undefined =>
  type.kind === "enum" && type.values?.length === 1 && !type.flags.optional ? (type.values[0] as string) : undefined;

const withDecision = (type: Model, decision: object): Model =>
  annotate(type, { keywords: { "x-nola-decision": decision } });

/** A question's members, and what its schema says of it. */
type Question = [members: Record<string, Model>, decision: object];

const choiceQuestion = (criteria: Model | undefined): Question => {
  const example = 'Choice<{ billing: "Payments"; sales: null }> or Choice<"a" | "b">';
  const listed = criteria && literalsOf(criteria);
  const entries = listed?.every((label) => typeof label === "string" || typeof label === "number")
    ? listed.map((label) => [label, null] as const)
    : Object.entries((criteria?.kind === "obj" && criteria.shape) || {}).map(
        ([label, text]) => [label, isNull(text) && !text.flags.optional ? null : textOf(text)] as const,
      );
  if (new Set(entries.map(([label]) => `${label}`)).size < Math.max(2, entries.length) || entries.length > 255)
    throw malformed("a Choice needs 2 to 255 literal labels", example);
  const vague = entries.find(([, text]) => text === undefined);
  if (vague) throw malformed(`the criterion "${vague[0]}" is neither a string literal nor null`, example);
  const labels = entries.map(([label]) => label);
  const probabilities = annotate(objectNode(Object.fromEntries(labels.map((label) => [label, range(1)]))), {
    steps: [SUM],
  });
  return [
    {
      choice: listed
        ? annotate(criteria, { definition: undefined, description: undefined })
        : nodeOf({ kind: "enum", values: labels }),
      probabilities,
      confidence: range(1),
    },
    { kind: "choice", criteria: Object.fromEntries(entries) },
  ];
};

const scaleQuestion = (criteria: Model | undefined): Question => {
  const levels = criteria?.kind === "tuple" && !criteria.item ? (criteria.head ?? []).map(textOf) : [];
  const { length } = levels;
  if (!criteria || length < 2 || length > 10 || levels.includes(undefined) || new Set(levels).size < length) {
    throw malformed("a Scale needs 2 to 10 different string literals", 'Scale<["Calm", "Angry"]>');
  }
  return [
    {
      score: range(length - 1),
      probabilities: nodeOf(
        { kind: "list", item: range(1) },
        { steps: [...between("minItems", "maxItems", length), SUM] },
      ),
      levels: annotate(criteria, { flags: { default: levels }, definition: undefined, description: undefined }),
      confidence: range(1),
    },
    { kind: "scale", levels },
  ];
};

const readProb = (criteria: Model | undefined): Model => {
  if (criteria && isNull(criteria)) return withDecision(range(1), { kind: "prob" });
  const entries = Object.entries((criteria?.kind === "obj" && criteria.shape) || {}).map(([key, text]) => [
    key,
    textOf(text),
  ]);
  if (
    entries
      .map(([key]) => key)
      .sort()
      .join() !== "false,true" ||
    entries.some(([, text]) => text === undefined)
  ) {
    throw malformed(
      "a Prob's criteria are a string literal each for true and false",
      'Prob<{ true: "Urgent"; false: "Can wait" }>',
    );
  }
  return withDecision(range(1), { kind: "prob", criteria: Object.fromEntries(entries) });
};

/** The member that marks a decision type. It outlives `Partial`, `Omit` and generics. */
export const decisionMark = (project: Project, type: ts.Type): ts.Symbol | undefined =>
  markNamed(project, type, "Decision");

/** `plain` reads the type as it would be without its mark. */
export const readDecision = (reader: Reader, type: ts.Type, { context }: Place, plain: () => Model): Model => {
  const { project } = reader;
  const typeOf = (name: string) => markedType(project, decisionMark(project, type) as ts.Symbol, name);
  let criteria: Model | undefined;
  try {
    criteria = reader.read(
      { types: constituentsOf(project, typeOf("criteria")), witnesses: () => [], context, isUntagged: true },
      "",
    );
  } catch (error) {
    if (!(error instanceof Refusal) || error.fatal) throw error;
  }
  const kind = (typeOf("kind") as ts.StringLiteralType).value;
  if (kind === "prob") return readProb(criteria);

  const [members, decision] = kind === "choice" ? choiceQuestion(criteria) : scaleQuestion(criteria);
  const { shape: declared = {}, steps } = plain();
  const shape = Object.entries(declared).map(([key, written]) => {
    const member = Object.hasOwn(members, key) ? members[key] : undefined;
    return [
      key,
      member ? annotate(member, { flags: { ...member.flags, ...written.flags }, exact: written.exact }) : written,
    ];
  });
  return withDecision(withSteps(objectNode(Object.fromEntries(shape)), steps), decision);
};
