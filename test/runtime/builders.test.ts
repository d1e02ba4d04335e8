import { describe, expect, test } from "vitest";
import * as runtime from "../../runtime-min/index.js";
import * as seal from "../../runtime-min/index.js";

const {
  bool,
  buildDefault,
  date,
  enums,
  formatErrors,
  int,
  is,
  json,
  lazy,
  list,
  literal,
  money,
  num,
  obj,
  parse,
  record,
  str,
  toJsonSchema,
  tuple,
  union,
  validate,
} = seal;

const errorsOf = (type, value, options) => formatErrors(validate(type, value, options).errors);

test.each([
  [str(), "str", { type: "string" }, "", "string"],
  [int(), "int", { type: "integer" }, 0, "int"],
  [num(), "num", { type: "number" }, 0, "number"],
  [money(), "money", { type: "integer", format: "money-minor-units" }, 0, "money"],
  [bool(), "bool", { type: "boolean" }, false, "boolean"],
  [list(str()), "list", { type: "array", items: { type: "string" } }, [], "list"],
  [
    obj({ a: int() }),
    "obj",
    { type: "object", properties: { a: { type: "integer" } }, required: ["a"], additionalProperties: false },
    { a: 0 },
    "object",
  ],
])("builder %#", (type, kind, schema, zero, expected) => {
  expect([type.kind, toJsonSchema(type), buildDefault(type)]).toEqual([kind, schema, zero]);
  expect(errorsOf(type, () => {})).toBe(`expected ${expected}, got function`);
});

test("enums and json", () => {
  expect([enums(["a", "b"]).values, toJsonSchema(enums(["a", "b"])), buildDefault(enums(["a", "b"]))]).toEqual([
    ["a", "b"],
    { enum: ["a", "b"] },
    "a",
  ]);
  expect([toJsonSchema(json()), buildDefault(json())]).toEqual([{}, null]);
  expect(list({ id: str() }).item.shape.id.kind).toBe("str");
});

test.each([
  ["dateTime", "2020-01-01T00:00:00Z", "date-time"],
  ["isoDate", "2020-01-01", "date"],
  ["time", "08:00:00Z", "time"],
  ["email", "a@b.c", "email"],
  ["uri", "a:b", "uri"],
  ["uuid", "00000000-0000-0000-0000-000000000000", "uuid"],
  ["ipv4", "1.2.3.4", "ipv4"],
  ["ipv6", "::1", "ipv6"],
  ["hostname", "a.b", "hostname"],
])("the format builder %s", (name, text, format) => {
  expect(parse(seal[name](), text)).toBe(text);
  expect(errorsOf(seal[name](), "?")).toBe(`expected a valid ${format}, got "?"`);
});

describe("modifiers", () => {
  test("each gives a new, frozen type", () => {
    const base = int();
    expect(base.min(1).max(9).optional().flags).toEqual({ min: 1, max: 9, optional: true });
    expect(base.flags).toEqual({});
    expect(() => Object.assign(base.flags, { min: 1 })).toThrow(TypeError);
  });

  test("bounds", () => {
    expect([errorsOf(int().min(1), 0), errorsOf(str().max(1), "ab"), errorsOf(list(int()).min(1), [])]).toEqual([
      "below min 1",
      "above max 1",
      "below min 1",
    ]);
    expect([str().min(1), list(json()).max(2)].map((type) => toJsonSchema(type))).toEqual([
      { type: "string", minLength: 1 },
      { type: "array", items: {}, maxItems: 2 },
    ]);
  });

  test("nullable in a schema", () => {
    expect([toJsonSchema(str().nullable()), toJsonSchema(enums(["a"]).nullable())]).toEqual([
      { type: ["string", "null"] },
      { enum: ["a", null] },
    ]);
  });

  test("a missing value takes the default, then nothing, then null", () => {
    const type = obj({
      a: int().nullable().optional().default(1),
      b: int().nullable().optional(),
      c: int().nullable(),
    });
    expect(parse(type, {})).toStrictEqual({ a: 1, c: null });
    expect(buildDefault(type)).toStrictEqual({ a: 1, b: null, c: null });
    expect([is(type, {}), is(type, { a: 1, c: null })]).toEqual([false, true]);
  });

  test("a default is validated, and never shared", () => {
    const given = { a: [1] };
    const type = json().default(given);
    given.a.push(2);
    parse(type, undefined).a.push(3);
    buildDefault(type).a.push(4);
    expect(parse(type, undefined)).toEqual({ a: [1] });
    expect(errorsOf(int().min(1).default(0), undefined)).toBe("below min 1");
  });

  test("refine runs on a result that passed", () => {
    const span = obj({ from: date(), to: date() }).refine(({ from, to }) => from < to, "ends before it starts");
    expect(errorsOf(list(span), [{ from: "2020-01-02T00:00:00Z", to: new Date(0) }, { to: new Date(0) }])).toBe(
      "[0]: ends before it starts\n[1].from: required",
    );
    expect(
      validate(
        str().refine(async () => false, "no"),
        "",
      ).ok,
    ).toBe(false);
  });

  test("options are published for an instance, and never validated", () => {
    const payee = str()
      .default("pay_acme")
      .options(({ payees }) => payees.map((payee) => payee));
    const schemaFor = (instance) => toJsonSchema(list({ payee }), { instance }).items.properties.payee;
    expect(schemaFor({ payees: ["pay_lumen"] })).toEqual({ type: "string", default: "pay_acme", enum: ["pay_lumen"] });
    for (const instance of [undefined, { payees: [] }, {}])
      expect(schemaFor(instance)).toEqual({ type: "string", default: "pay_acme" });
    expect(parse(payee, "other")).toBe("other");
  });
});

test("the rules that are functions", () => {
  const prices = seal.uniqueItems(
    list(seal.multipleOf(seal.exclusiveMaximum(seal.exclusiveMinimum(num(), 0), 9), 0.05)),
  );
  expect(errorsOf(prices, [0, 0.151, 9])).toBe(
    "[0]: expected a number > 0, got 0\n[1]: expected a multiple of 0.05, got 0.151\n[2]: expected a number < 9, got 9",
  );
  expect(errorsOf(prices, [4.35, 4.35])).toBe("expected unique items, found a duplicate at index 1");
  expect(toJsonSchema(prices)).toEqual({
    type: "array",
    uniqueItems: true,
    items: { type: "number", exclusiveMinimum: 0, exclusiveMaximum: 9, multipleOf: 0.05 },
  });
});

test("union, tuple, record and lazy", () => {
  const tree = obj({
    kids: list(lazy(() => tree, "Tree")),
    tag: union([literal(1), tuple([str()], int())]),
    by: record(enums(["a"]), int()).optional(),
  });
  expect(errorsOf(tree, { kids: [{ kids: [], tag: ["a", "b"], by: { b: 1 } }], tag: 1 })).toBe(
    "kids[0].tag[1]: expected int, got string\nkids[0].by.b: expected one of: a",
  );
  expect(Object.keys(toJsonSchema(tree).$defs)).toEqual(["Tree"]);
});

test.each([
  [() => bool().min(1), "min() does not apply to bool"],
  [() => str().max(-1), "max(-1) is no valid limit for str"],
  [() => int().pattern(/a/), "pattern() does not apply to int"],
  [() => str().pattern(/a/i), "takes no flags"],
  [() => seal.multipleOf(str(), 2), "multipleOf() does not apply to str"],
  [() => seal.uniqueItems(int()), "uniqueItems() does not apply to int"],
  [() => enums([]), "enums() needs at least one value"],
  [() => obj({ id: "string" }), 'member "id" is not a type'],
  [() => obj({ id: str }), 'member "id" is not a type'],
  [() => list(), "the item of list() is not a type"],
  [() => union([str(), 1]), "item 1 of union() is not a type"],
  [() => record(int(), int()), "must be a string type"],
  [() => toJsonSchema(str(), { target: "draft-04" }), "unknown target draft-04"],
])("misuse throws where it is written: %s", (misuse, cause) => {
  expect(misuse).toThrow(cause);
});

test.each([
  "validate",
  "parse",
  "is",
  "validateJson",
  "stringify",
  "toJsonSchema",
  "derive",
  "buildDefault",
  "coerceForm",
])("%s throws the set-up fix when it was not transformed", (name) => {
  expect(() => seal[name](JSON.parse(JSON.stringify(str())))).toThrow(
    /not transformed.*"transform": "typeseal\/transformer"/,
  );
});

test("parse throws a ValidationError with the errors", () => {
  expect(() => parse(obj({ a: int() }), {})).toThrow(seal.ValidationError);
  expect(() => parse(obj({ a: int() }), {})).toThrow(
    expect.objectContaining({ message: "a: required", errors: [{ path: "a", message: "required", code: "required" }] }),
  );
});

test("the live options of a nullable type hold null once", () => {
  const schemaOf = (type) =>
    seal.toJsonSchema(
      type.nullable().options((values) => values),
      { instance: [1] },
    );
  expect(schemaOf(int())).toEqual({ type: ["integer", "null"], enum: [1, null] });
  expect(schemaOf(seal.literal(1))).toEqual({ anyOf: [{ const: 1, enum: [1] }, { type: "null" }] });
});

test("builders say what the tags for rules and conversions say", async () => {
  const { accept, coerced, file, lowercase, mapOf, refineMembers, transform, trim, validateAsync } = runtime;
  const signUp = refineMembers(
    obj({
      name: lowercase(trim(str().min(2))).refine(async (name) => name !== "ann" || "is taken"),
      ids: transform(str(), (text) => text.split(",").map(Number), {
        output: list(int()),
        serialize: (ids) => ids.join(),
      }),
      from: int(),
      to: int(),
    }),
    ["from", "to"],
    ({ from, to }) => from <= to || { path: "to", message: "is too early" },
  );
  const check = async (sent) => validateAsync(coerced(signUp, "text"), sent);
  expect((await check({ name: " Bea ", ids: "1,2", from: "1", to: "2" })).value).toEqual({
    name: "bea",
    ids: [1, 2],
    from: 1,
    to: 2,
  });
  expect(
    runtime.formatErrors((await check({ name: "Ann", ids: "1.5", from: "2", to: "1" })).errors).split("\n"),
  ).toEqual(["name: is taken", "ids[0]: expected int, got number", "to: is too early"]);
  expect(
    runtime.stringify(obj({ ids: signUp.shape.ids, by: mapOf(str(), runtime.bigInt()) }), {
      ids: [1, 2],
      by: new Map([["a", 1n]]),
    }),
  ).toBe('{"ids":"1,2","by":[["a","1"]]}');
  expect(validate(accept(file(), ".pdf"), new File([], "a.txt")).errors[0].code).toBe("accept");
  expect(() => validate(int(), "1", { coerce: "text" })).toThrow("coerced(type, mode)");
});
