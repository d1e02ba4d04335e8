import { expect, test } from "vitest";
import * as seal from "../../runtime-min/index.js";
import * as locales from "../../runtime-min/locales/index.js";
import { RULES } from "../../runtime-min/rules/table.js";
import { compile, IMPORT, run, subject } from "../support/compile.js";
import { errorsOf, judge, outcome, testCases } from "../support/judge.js";

const tagged = (tag, type) => `/** ${tag} */ type T = ${type}`;

const CODES = [
  ["string", undefined, "required"],
  ["string", null, "notNullable"],
  ["string", 1, "type", "string"],
  ["number[]", {}, "type", "array"],
  ["Date", 1, "type", "Date"],
  ["Date", "soon", "format", "date-time"],
  ["Date", "2027-01-01T10:00", "format", "date-time"],
  ['"a" | "b"', "c", "enum", ["a", "b"]],
  ["1 | 2", 3, "enum", [1, 2]],
  ['{ is: "a" } | { is: "b" }', { is: "c" }, "enum", ["a", "b"]],
  ["string | number", true, "union", ["string", "number"]],
  ["[1, 2]", [], "minItems", 2],
  ["[1]", [1, 1], "maxItems", 1],
  [tagged("@minLength 3", "string"), "a", "minLength", 3],
  [tagged("@maxLength 0", "string"), "a", "maxLength", 0],
  [tagged("@pattern ^b", "string"), "a", "pattern", "^b"],
  [tagged("@format email", "string"), "a", "format", "email"],
  [tagged("@minimum 1", "number"), 0, "minimum", 1],
  [tagged("@maximum -1", "number"), 0, "maximum", -1],
  [tagged("@exclusiveMinimum 0", "number"), 0, "exclusiveMinimum", 0],
  [tagged("@exclusiveMaximum 0", "number"), 0, "exclusiveMaximum", 0],
  [tagged("@multipleOf 0.5", "number"), 0.2, "multipleOf", 0.5],
  [tagged("@integer", "number"), 0.5, "integer"],
  [tagged("@minItems 1", "1[]"), [], "minItems", 1],
  [tagged("@maxItems 0", "1[]"), [1], "maxItems", 0],
  [tagged("@uniqueItems", "1[]"), [1, 1], "uniqueItems"],
  [tagged("@minProperties 1", "{ a?: 1 }"), { b: 1 }, "minProperties", 1],
  [tagged("@maxProperties 1", "Record<string, 1>"), { a: 1, b: 1 }, "maxProperties", 1],
];

test.each(CODES)("%s refuses %j with the code %s, which each locale words", (type, value, code, expected) => {
  const operations = subject(type);
  const { errors } = judge(operations, value);
  const { path, message } = errors[0];
  expect(errors).toStrictEqual([{ path, message, code, ...(expected !== undefined && { expected }) }]);

  const texts = Object.values(locales).map((locale) => {
    const worded = seal.localize(JSON.parse(JSON.stringify(errors)), locale);
    expect(operations.type.messages(locale).validate(value).errors).toStrictEqual(worded);
    expect(operations.type.messages(locale)["~standard"].validate(value).issues[0].message).toBe(worded[0].message);
    expect(worded).toStrictEqual([{ ...errors[0], message: expect.not.stringMatching(/\{\}|undefined/) }]);
    return worded[0].message;
  });
  expect(new Set([message, ...texts]).size).toBe(8);
});

test("each locale has a message for each rule that can fail", () => {
  const codes = RULES.filter(({ expects }) => expects).map(({ name, code }) => code ?? name);
  for (const locale of Object.values(locales)) expect(codes.filter((code) => !locale[code])).toEqual([]);
});

test("the other codes", () => {
  const codesOf = ({ errors }) => errors.map(({ code }) => code);
  const operations = subject("{ a: number[] }", { options: "maxErrors: 1" });
  expect(codesOf(operations.reject({ a: [], b: 1 }))).toEqual(["unknownKey"]);
  expect(codesOf(judge(operations, { a: ["", ""] }))).toEqual(["type", "limit"]);
  expect(codesOf(operations.validateJson("{"))).toEqual(["json"]);
  expect(codesOf({ errors: outcome(() => subject("{ a: unknown }").stringify({ a: () => {} })) })).toEqual(["json"]);
});

testCases([
  {
    type: "{ /** @errorMessage Bad slug @minLength 3 @pattern ^[a-z]+$ */ slug: string }",
    refuses: [
      [{ slug: "A" }, "slug: Bad slug"],
      [{}, "slug: Bad slug"],
      [{ slug: 1 }, "slug: Bad slug"],
    ],
  },
  {
    type: "{ /** @errorMessage Bad list @minItems 2 */ list: { n: number }[] }",
    refuses: [[{ list: [{ n: "" }] }, "list: Bad list", "list[0].n: expected number, got string"]],
  },
  {
    type: `{ /**
      * @minLength 3 @pattern ^[a-z]+$ @maxLength 4
      * @errorMessage minLength: Too short
      * @errorMessage required: "Say: something"
      */ slug: string }`,
    refuses: [
      [{ slug: "A" }, "slug: Too short", 'slug: expected a string matching ^[a-z]+$, got "A"'],
      [{}, "slug: Say: something"],
    ],
  },
  {
    type: `/** @minLength 3 @pattern ^a @format email @errorMessage minLength: Short @errorMessage note: Wrong */ type A = string;
      interface T { a?: A; /** @errorMessage pattern: Begin with a */ b?: A; /** @errorMessage Mine */ c?: A; d?: A | null; e?: T }`,
    refuses: [
      [{ a: "b" }, "a: Short", "a: note: Wrong"],
      [{ b: "b" }, "b: Short", "b: Begin with a", "b: note: Wrong"],
      [{ e: { c: "b" } }, "e.c: Mine"],
      [{ d: "b" }, "d: Short", "d: note: Wrong"],
    ],
  },
  {
    type: "{ /** @minLength 9 @errorMessage expected a long one, got less */ password: string }",
    refuses: [[{ password: "a" }, "password: expected a long one, got less"]],
  },
]);

test("a message that is given twice for a code, or for a misspelt one, is a compile error", () => {
  const messagesOf = (tags) => errorsOf(tagged(tags, "string")).map(({ message }) => message);
  expect(messagesOf("@errorMessage type: a @errorMessage type: b")).toEqual([expect.stringContaining("is repeated")]);
  expect(messagesOf("@errorMessage minLenght: a")).toEqual([expect.stringContaining('Write "minLength:"')]);
});

test("a builder's rule takes its message last, precompiled or not, and no locale replaces it", () => {
  const { type, direct } = run(`${IMPORT}export const type = seal.obj({
      a: seal.str().min(3, "Short").pattern(/^b/, "Begin with b").max(0),
      b: seal.email("No address"),
      c: seal.uniqueItems(seal.list(seal.multipleOf(seal.int(), 2, "Odd")), "Twice"),
      d: seal.uniqueItems(seal.list(seal.int()), "Twice"),
    });
    export const direct = (x: unknown) => seal.validate(type, x);`);
  const value = { a: "a", b: "", c: [1], d: [1, 1] };
  const { errors } = direct(value);
  expect(type.messages(locales.de).compiled).toBeDefined();
  expect([seal.validate(type, value).errors, seal.validate(type, value, {}).errors]).toStrictEqual([errors, errors]);
  expect(errors[0]).toStrictEqual({ path: "a", message: "above max 0", code: "maxLength", expected: 0 });
  const worded = seal.localize(errors, locales.de);
  expect(seal.validate(type.messages(locales.de), value).errors).toStrictEqual(worded);
  expect(seal.fieldErrors(worded)).toEqual({
    a: ["Bitte höchstens 0 Zeichen eingeben", "Short", "Begin with b"],
    b: ["No address"],
    "c[0]": ["Odd"],
    d: ["Twice"],
  });
});

test("localize changes no error in place, and keeps the codes that it has no message for", () => {
  const { errors } = seal.validate(seal.obj({ a: seal.str(), b: seal.int().min(1000.5) }), { b: 1 });
  const worded = seal.localize(errors.map(Object.freeze), { minimum: locales.de.minimum });
  expect(worded.map(({ message }) => message)).toEqual(["required", "Muss mindestens 1000,5 sein"]);
});

test("fieldErrors takes any path as a key, and needs no import", () => {
  expect(Object.entries(seal.fieldErrors([{ path: "__proto__", message: "a" }]))).toEqual([["__proto__", ["a"]]]);
  const { outputs, load } = compile(
    'import { fieldErrors, validate } from "typeseal"; export default fieldErrors(validate<{ a: 1 }>({}).errors);',
  );
  expect(outputs["main.js"]).not.toContain("require(");
  expect(load().default).toEqual({ a: ["required"] });
});

test("a Standard Schema path holds a key of any length, whole", () => {
  const key = "k".repeat(300);
  expect(subject("Record<string, 1[]>").type["~standard"].validate({ [key]: [2] }).issues[0].path).toEqual([key, 0]);
});

test("a refinement runs once for each value, in any union and at any depth", () => {
  const seen = [];
  const word = seal.str().refine((text) => seen.push(text) > 0 && text !== "bad", "Bad word");
  const either = seal.union([seal.obj({ w: word }), seal.obj({ w: word, n: seal.int() }), seal.obj({ n: seal.int() })]);
  expect(seal.validate(seal.list(either), [{ w: "a", n: 1 }, { w: "a" }, { w: "bad", n: 1 }]).errors).toEqual([
    { path: "[2].w", message: "Bad word", code: "refine" },
  ]);
  expect(seen.splice(0)).toEqual(["a", "a", "bad"]);

  const chain = seal.obj({ w: word, next: seal.lazy(() => chain).optional() });
  const deep = Array.from({ length: 300 }).reduce((next, _, index) => ({ w: `${index}`, next }), undefined);
  expect(seal.validate(chain, deep).ok).toBe(true);
  expect([seen.length, new Set(seen).size]).toEqual([300, 300]);
});
