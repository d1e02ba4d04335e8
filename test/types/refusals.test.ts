import { describe, expect, test } from "vitest";
import { compile, IMPORT, subject } from "../support/compile.js";
import { errorsOf, testCases } from "../support/judge.js";

describe("a type that cannot be derived is NOLA2002", () => {
  test.each([
    ["Map<string, 1>", "Use a Record"],
    ["Set<1>", "@uniqueItems"],
    ["Promise<1>", "awaited"],
    ["RegExp", "Use a string"],
    ["() => void", "a function"],
    ["symbol", "a symbol"],
    ["bigint", "bigint"],
    ["any", "Use unknown"],
    ["never", "never"],
    ["Uint8Array", "only data"],
  ])("%s", (type, words) => {
    const [error] = errorsOf(`interface T { items: { lookup: ${type} }[] }`);
    expect(error.message).toMatch(/^NOLA2002: Cannot derive T\.items\[\]\.lookup: /);
    expect(error.message).toContain(words);
    expect(error.at).toMatch(/^seal\.validate<T>/);
  });

  test.each([
    ["interface T { go(): void }", "a method"],
    ["unknown", "bare unknown"],
    ['enum T { A = "abc".length }', "no constant value"],
    ["declare enum T { A, B }", "no constant value"],
    ["interface Grow<V> { v: V; next?: Grow<V[]> } type T = Grow<1>", "grows without end"],
    ["type Grow<V> = { v: V; a?: Grow<[V]>; b?: Grow<{ v: V }> }; type T = Grow<1>", "grows without end"],
  ])("%s", (type, words) => {
    expect(errorsOf(type).map(({ message }) => message)).toEqual([
      expect.stringMatching(new RegExp(`^NOLA2002: .*${words}`)),
    ]);
  });

  test.each(["error", "prune", "pass"])("an import that did not resolve, under %s", (policy) => {
    const [error] = errorsOf('import type { Lost } from "./lost"; interface T { a: Lost }', {
      options: `underivable: "${policy}"`,
    });
    expect(error.message).toContain("did not resolve");
  });

  test.each([
    ["seal.validate(1)", "NOLA2002: validate() has no type argument"],
    ["function f<V>(x: unknown) { return seal.parse<V[]>(x) }", "Derived<T>"],
    ['seal.is<{ a: 1 }>(1, { underivable: "prune" })', "NOLA2002: is<T>() cannot prune"],
    ["const maxErrors = 1; seal.validate<1>(1, { maxErrors })", "NOLA2020: Options are read at compile time"],
    ["seal.validate<1>(1, { maxErrors: 0 })", "NOLA2020: maxErrors must be a whole number above 0"],
  ])("%s", (call, words) => {
    expect(compile(IMPORT + call).errors[0].message).toContain(words);
  });

  test("a project without strictNullChecks", () => {
    expect(errorsOf("string", { compilerOptions: { strict: false } })[0].message).toContain("strictNullChecks");
  });

  test("the call throws the reason if its file is emitted anyway", () => {
    const { load } = compile(`${IMPORT}export const check = (x: unknown) => seal.is<{ m: Map<1, 1> }>(x);`);
    expect(() => load().check({})).toThrow(/NOLA2002: Cannot derive .*\.m: JSON cannot carry Map/);
  });
});

describe("the underivable policies", () => {
  const type = "{ a: number; m: Map<1, 1>; go(): void }";
  const input = { a: 1, m: new Map(), go: () => {} };

  test("prune drops the member", () => {
    expect(subject(type, { options: 'underivable: "prune"' }).validate(input).value).toEqual({ a: 1 });
  });

  test("pass keeps its value, as the plugin entry's default too", () => {
    expect(subject(type, { plugin: { underivable: "pass" } }).validate(input).value.m).toBe(input.m);
  });
});

describe("decision types", () => {
  const unit = { type: "number", minimum: 0, maximum: 1 };
  const probabilities = { billing: 0.25, sales: 0.75 };
  testCases([
    {
      type: 'Choice<{ billing: "Payments"; sales: null }>',
      beyondSchema: true,
      schema: {
        type: "object",
        properties: {
          choice: { type: "string", enum: ["billing", "sales"] },
          probabilities: {
            type: "object",
            properties: { billing: unit, sales: unit },
            required: ["billing", "sales"],
            additionalProperties: false,
          },
          confidence: unit,
        },
        required: ["choice", "probabilities"],
        additionalProperties: false,
        "x-nola-decision": { kind: "choice", criteria: { billing: "Payments", sales: null } },
      },
      accepts: [{ choice: "sales", probabilities }],
      refuses: [
        [
          { choice: "sales", probabilities: { billing: 0.5, sales: 0.75 } },
          "probabilities: expected a sum of 1, got 1.25",
        ],
        [{ choice: "x", probabilities }],
      ],
    },
    {
      type: 'Scale<["Calm", "Angry"]>',
      beyondSchema: true,
      gives: [
        [
          { score: 1, probabilities: [0, 1] },
          { score: 1, probabilities: [0, 1], levels: ["Calm", "Angry"] },
        ],
      ],
      refuses: [
        [{ score: 2, probabilities: [0, 1] }],
        [{ score: 1, probabilities: [1] }],
        [{ score: 1, probabilities: [0, 1], levels: ["Angry", "Calm"] }],
      ],
    },
    { type: "Prob", schema: { ...unit, "x-nola-decision": { kind: "prob" } }, accepts: [0, 1], refuses: [[1.1]] },
    {
      type: 'Prob<{ true: "Yes"; false: "No" }>',
      schema: { ...unit, "x-nola-decision": { kind: "prob", criteria: { true: "Yes", false: "No" } } },
    },
  ]);

  test("they keep their criteria through mapped types and generics", () => {
    const { schema } = subject(
      'interface Ask<Q> { q: Q; other: 1 } type T = Partial<Omit<Ask<Choice<"b" | "a">>, "other">>',
    );
    expect(JSON.stringify(schema.properties.q["x-nola-decision"])).toBe(
      '{"kind":"choice","criteria":{"b":null,"a":null}}',
    );
  });

  test.each([
    'Choice<"only">',
    "Choice<string>",
    "Choice<{ a: 1; b: 2 }>",
    'Scale<["One"]>',
    "Scale<string[]>",
    "Prob<{ true: string; false: string }>",
  ])("%s is NOLA2015", (type) => {
    expect(errorsOf(`{ q: ${type} }`, { options: 'underivable: "pass"' })[0].message).toMatch(
      /^NOLA2015: Cannot derive T\.q: /,
    );
  });
});
