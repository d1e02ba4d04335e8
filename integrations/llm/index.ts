import { givenType } from "../../runtime-min/builders/create.js";
import { failed, toResult } from "../../runtime-min/errors/faults.js";
import { unwrap } from "../../runtime-min/errors/thrown.js";
import { alternativesOf } from "../../runtime-min/forms/form-plan.js";
import { takes } from "../../runtime-min/interpret/runner.js";
import { type Type, typeBrand } from "../../runtime-min/model/runnable.js";
import type { Derived, Infer, JxType, Options, Result } from "../../runtime-min/public/types.js";
import { kindOf } from "../../runtime-min/values.js";
import { typeAmong } from "../arguments.js";
import { answerStart, candidatesIn, hasKindOf, resembles } from "./candidates.js";
import { conform } from "./conform.js";
import { CUT_OFF, identityOf, type Parsed, parseLoosely, wholeValueIn } from "./loose-json.js";
import { certainPart } from "./partial.js";

/** Several times what any model writes in one reply. */
const LONGEST_REPLY = 2_000_000;

/** `T` with any member missing, at any depth. */
export type DeepPartial<T> = T extends Date | URL | Uint8Array | ReadonlySet<unknown> | ReadonlyMap<unknown, unknown>
  ? T
  : T extends readonly (infer Item)[]
    ? DeepPartial<Item>[]
    : T extends object
      ? { [Key in keyof T]?: DeepPartial<T[Key]> }
      : T;

/** The options that reading a reply takes. They are read at run time. */
export type ReplyOptions = Pick<Options, "unknownKeys" | "target" | "maxErrors" | "maxDepth">;

const refusal = (type: Type, code: "json" | "limit", message: string): Result<never> =>
  toResult(failed([{ path: [], complaint: { code, message } }]), type.locale) as Result<never>;

const refusalOfText = (type: Type, text: unknown): Result<never> | undefined => {
  if (typeof text !== "string")
    return refusal(type, "json", `expected a reply's text, got ${text === null ? text : kindOf(text)}`);
  return text.length > LONGEST_REPLY
    ? refusal(type, "limit", `the reply is longer than ${LONGEST_REPLY} characters`)
    : undefined;
};

const WAS_CUT_OFF = "the reply was cut off before its JSON ended";

const faultInWords = (text: string, { fault, end }: Parsed): string => {
  if (fault === CUT_OFF) return WAS_CUT_OFF;
  const lines = text.slice(0, end).split("\n");
  return `invalid JSON: ${fault} at line ${lines.length}, column ${(lines.at(-1) as string).length + 1}`;
};

/** The texts in a reply's code fences. */
const blocksIn = (answer: string): string[] =>
  answer.split("```").flatMap((part, index) => (index % 2 ? part.replace(/^[\w-]*[ \t]*\r?\n/, "").trim() : []));

/** The answers for a type that has no objects or lists. A model asked for one word writes it with no quotes. */
const scalarAnswersIn = (type: Type, answer: string): unknown[] | string => {
  const blocks = blocksIn(answer);
  if (answer.split("```").length % 2 === 0) return WAS_CUT_OFF;
  // Free text may itself hold code.
  const isText = alternativesOf(type).some(({ kind }) => kind === "str");
  const isFenced = isText ? blocks.length === 1 && /^```.*```$/s.test(answer) : blocks.length > 0;
  const texts = isFenced ? blocks : [answer];
  if (texts.some((text) => text.startsWith('"') && parseLoosely(text).fault === CUT_OFF)) return WAS_CUT_OFF;
  return texts.map((text) => {
    const value = wholeValueIn(text);
    return value === undefined || (isText && typeof value !== "string" && !takes(type, value)) ? text : value;
  });
};

/** The values in a reply that are meant as its answer, or why there are none. */
const answersIn = (type: Type, text: string): unknown[] | string => {
  const start = answerStart(text);
  if (start < 0) return WAS_CUT_OFF;
  const answer = text.slice(start).trim();
  if (!hasKindOf(type, {}) && !hasKindOf(type, [])) return scalarAnswersIn(type, answer);
  const whole = wholeValueIn(answer);
  if (whole !== undefined) return [whole];
  const candidates = candidatesIn(type, text, start);
  const last = candidates.at(-1);
  if (last?.fault) return faultInWords(text, last);
  const values = candidates.map(({ value }) => value);
  // Such as the `null` of `Film | null`. A block that was cut off may end within one.
  const scalars = blocksIn(answer.slice(0, Math.max(0, answer.lastIndexOf("```"))))
    .map(wholeValueIn)
    .filter((value) => (value === null || (value !== undefined && typeof value !== "object")) && takes(type, value));
  const likely = [resembles, hasKindOf].map((test) => [...scalars, ...values.filter((value) => test(type, value))]);
  return likely.find((some) => some.length > 0) ?? (last ? values.slice(0, 1) : "the reply holds no JSON");
};

/** Reads a model's reply as a run-time type. */
export function readReply<Given extends JxType>(
  type: Given,
  text: string,
  options?: ReplyOptions,
): Result<Infer<Given>>;
/**
 * Reads a model's reply as a `T`, through fences, prose, comments, trailing commas, single quotes, and numbers or JSON
 * sent as strings. A reply that was cut off, or that holds two different answers, is an error. typeseal passes `type`.
 */
export function readReply<T>(text: string, options?: ReplyOptions, type?: Derived<T>): Result<T>;
export function readReply(...given: unknown[]): Result<unknown> {
  const [type, text, options] = typeAmong(given) as [Type, string, ReplyOptions?];
  const refused = refusalOfText(givenType(type), text);
  if (refused) return refused;
  const answers = answersIn(type, text);
  if (typeof answers === "string") return refusal(type, "json", answers);
  const values = answers.map((answer) => conform([type], answer));
  const count = values.length > 1 ? new Set(values.map(identityOf)).size : 1;
  if (count > 1) return refusal(type, "json", `the reply holds ${count} different answers`);
  return type[typeBrand](values[0], options);
}

/** What a stream has delivered so far of a run-time type. */
export function readPartial<Given extends JxType>(type: Given, text: string): DeepPartial<Infer<Given>> | undefined;
/**
 * What a stream has delivered so far of a `T`, with no half number or half enum value in it. It is `undefined` until
 * the JSON begins. typeseal passes `type`.
 */
export function readPartial<T>(text: string, type?: Derived<T>): DeepPartial<T> | undefined;
export function readPartial(...given: unknown[]): unknown {
  const [type, text] = typeAmong(given) as [Type, string];
  const refused = refusalOfText(givenType(type), text);
  if (refused) return unwrap(refused);
  const start = answerStart(text);
  const candidates = start < 0 ? [] : candidatesIn(type, text, start).reverse();
  const latest =
    candidates.find(({ value }) => resembles(type, value)) ?? candidates.find(({ value }) => hasKindOf(type, value));
  return latest && certainPart([type], latest.value, latest.open);
}
