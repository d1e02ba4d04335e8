import { describe, expect, test } from "vitest";
import { bool, coerceForm, date, enums, formatErrors, int, list, num, obj, str } from "../../runtime-min/index.js";
import { IMPORT, run, subject } from "../support/compile.js";
import { deepFreeze } from "../support/judge.js";

const built = obj({
  name: str(),
  age: int(),
  price: num().optional(),
  agree: bool(),
  news: bool().optional(),
  size: enums(["1", "2"]),
  tags: list(int()),
  items: list({ qty: int(), gift: bool() }),
});

const derived = run(`${IMPORT}
  interface Form { name: string; age: number; price?: number; agree: boolean; news?: boolean; size: "1" | "2"; tags: number[]; items: { qty: number; gift: boolean }[] }
  export const coerce = (form: unknown) => seal.coerceForm<Form>(form);
  export const start = () => seal.buildDefault<{ /** @default 3 */ n: number; s: string | null; at: Date; tags: string[]; size: "1" | "2" }>();
  export const tagged = (form: unknown) => seal.coerceForm<{ by: "card"; digits: number } | { by: "note"; digits: string }>(form);`);

describe.each([
  ["a builder", (form) => coerceForm(form, built)],
  ["a derived type", derived.coerce],
])("coerceForm with %s", (_, coerce) => {
  test("turns the strings of an object, and leaves the rest", () => {
    const form = deepFreeze({
      name: "7",
      age: "7",
      price: " ",
      news: "off",
      size: "1",
      tags: ["1", 2, "x"],
      items: [{ qty: "2", gift: "on" }],
      other: "1",
    });
    expect(coerce(form)).toEqual({
      name: "7",
      age: 7,
      price: " ",
      agree: false,
      news: false,
      size: "1",
      tags: [1, 2, "x"],
      items: [{ qty: 2, gift: true }],
      other: "1",
    });
  });

  test("nests the names of URLSearchParams and FormData", () => {
    const params = new URLSearchParams(
      "name=&age=&price=&agree=true&tags=1&tags=2&items[4000000000].qty=5&items[0].qty=4&items[0].gift=on",
    );
    const data = new FormData();
    for (const [name, value] of params) data.append(name, value);
    const expected = {
      name: "",
      age: "",
      agree: true,
      tags: [1, 2],
      items: [
        { qty: 4, gift: true },
        { qty: 5, gift: false },
      ],
    };
    expect([coerce(params), coerce(data)]).toStrictEqual([expected, expected]);
  });

  test("takes a lone string for a list", () => {
    expect(coerce({ tags: "1" }).tags).toEqual([1]);
  });

  test("changes no prototype", () => {
    const form = coerce(new URLSearchParams("__proto__.x=1&constructor[prototype][y]=1&items[0][__proto__][z]=1"));
    expect([form.x, form.items[0].z, {}.x, {}.y]).toEqual([undefined, undefined, undefined, undefined]);
  });
});

test("a union's tag decides how its other fields are read", () => {
  expect(["card", "note"].map((by) => derived.tagged(new URLSearchParams({ by, digits: "12" })).digits)).toEqual([
    12,
    "12",
  ]);
});

test("buildDefault<T> is fresh each time", () => {
  derived.start().tags.push("x");
  expect(derived.start()).toEqual({ n: 3, s: null, at: new Date(0), tags: [], size: "1" });
});

test("a date input means midnight UTC, and a time with no zone is left to be refused", () => {
  expect(coerceForm({ a: "2027-01-04", b: "2027-01-04T10:00" }, obj({ a: date(), b: date() }))).toEqual({
    a: "2027-01-04T00:00:00Z",
    b: "2027-01-04T10:00",
  });
});

/** A form as a parser that knows no types gives it: a name that was sent twice has an array. */
const gathered = (params) =>
  Object.fromEntries(
    [...params.keys()].map((name) => [name, params.getAll(name).length > 1 ? params.getAll(name) : params.get(name)]),
  );

test.each([
  ["{ /** @default true */ on: boolean }", "", { on: false }],
  ['{ /** @default ["a"] */ tags: string[] }', "", { tags: [] }],
  ["{ /** @default 3 */ n: number; s?: string; at: Date | null }", "n=&s=&at=", { n: 3, at: null }],
  ["{ items: { name: string }[] }", "items[][name]=a&items[][name]=b", { items: [{ name: "a" }, { name: "b" }] }],
  [
    "{ items: { a: string; n: number }[] }",
    "items[][a]=x&items[][n]=1&items[][a]=&items[][n]=",
    { items: [{ a: "x", n: 1 }] },
  ],
  ["{ id: number } | { id: number; qty: number }", "id=1&qty=2", { id: 1, qty: 2 }],
  ["{ id: number } | { id: number; qty: number }", "id=1&qty=", { id: 1 }],
  ["{ id: number } | { id: number; qty: number }", "id=1&qty=x", "qty: expected number, got string"],
  ["{ id: string } | { id: number; qty: number }", "id=1&qty=2", { id: 1, qty: 2 }],
  ["{ a: number } | { b: boolean; c: number }", "a=1&b=on&c=2", { a: 1, b: true, c: 2 }],
  ["{ /** @minItems 1 */ toppings: string[] }", "toppings=", "toppings: expected at least 1 item, got 0"],
  ["{ ids?: number[]; pair: [number, string?] }", "ids=&ids=&pair[0]=1&pair[1]=", { pair: [1] }],
  ["{ address?: { street: string; primary: boolean } }", "address.street=", {}],
  [
    "{ address?: { street: string; zip: number } }",
    "address.street=a&address.zip=",
    "address.zip: expected number, got string",
  ],
  ["{ b: boolean }", "b=true&b=false", { b: true }],
  ["{ b: boolean }", "b=false&b=true", { b: true }],
  ["{ b: boolean }", "b=0&b=maybe", "b: expected boolean, got array"],
  [
    "{ a: boolean; b: boolean; c: boolean; d?: boolean }",
    "a=1&b=YES&c=No&d=0",
    { a: true, b: true, c: false, d: false },
  ],
  ["{ n: number }", "n=9007199254740993", "n: expected number, got string"],
  ["{ n: number }", "n=1.00000000000000000001", "n: expected number, got string"],
  ["{ n: number }", "n=1e-999", "n: expected number, got string"],
  ["{ n: number[] }", "n=0&n=0.30000000000000004&n=1e21&n=007.500000000000000000", { n: [0, 0.1 + 0.2, 1e21, 7.5] }],
  ["{ n: number }", "n=1&n=2", "n: expected number, got array"],
  ["{ ids: number[] }", "ids[]=1", { ids: [1] }],
  ["{ ids: number[] }", "ids=1&ids[x]=2", "ids[0]: expected number, got string\nids[1]: expected number, got object"],
  ["{ o: { a: number } }", "o=1&o.a=2", "o: expected object, got array"],
  ["{ /** @maxLength 3 */ note: string }", "note=a%0D%0Ab", { note: "a\nb" }],
  ["{ /** @format email */ to: string | null; s: string | null }", "to=&s=", { to: null, s: "" }],
  ['{ size: 1 | 2 | "auto"; n: number | "" }', "size=2&n=", { size: 2, n: "" }],
  ["Record<string, number>", "a.b=1&c=2", { "a.b": 1, c: 2 }],
])("%s from %s", (type, query, expected) => {
  const { coerce, check } = run(`${IMPORT}type T = ${type};
    export const coerce = (form: unknown) => seal.coerceForm<T>(form), check = seal.derive<T>();`);
  const params = new URLSearchParams(query);
  for (const form of [params, deepFreeze(gathered(params))]) {
    for (const coerced of [coerce(form), coerceForm(form, check)]) {
      const { ok, value, errors } = check.validate(coerced);
      expect(ok ? value : formatErrors(errors)).toStrictEqual(expected);
    }
  }
});

test("a box in a row belongs to the row that it follows, and is refused where the order is lost", () => {
  const { type } = subject("{ items: { name: string; gift: boolean }[] }");
  const params = new URLSearchParams("items[][name]=a&items[][name]=b&items[][gift]=on");
  expect(coerceForm(params, type).items.map(({ gift }) => gift)).toEqual([false, true]);
  expect(type.validate(coerceForm(gathered(params), type)).ok).toBe(false);
});

test("a file input with no file is absent, and a file is kept", () => {
  const { type } = subject("{ avatar?: unknown; photos: unknown[] }");
  const [data, photo] = [new FormData(), new File(["a"], "a.png")];
  data.append("avatar", new File([], ""));
  data.append("photos", photo);
  expect(coerceForm(data, type)).toEqual({ photos: [photo] });
});

test("a form that holds itself is left for validate to refuse", () => {
  const { type } = subject("interface T { l?: T; r?: T; all: T[]; grid?: Grid } type Grid = Grid[]");
  const form = { grid: [] };
  Object.assign(form, { l: form, r: form, all: [form, form] }).grid.push(form.grid, form.grid);
  expect(type.validate(coerceForm(form, type)).errors[0].message).toBe("nested deeper than 1000 levels");
});
