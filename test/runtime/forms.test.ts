import { describe, expect, test } from "vitest";
import { bool, coerceForm, date, enums, int, list, num, obj, str } from "../../runtime-min/index.js";
import { IMPORT, run } from "../support/compile.js";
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
