import { expect, test } from "vitest";
import { compile, run } from "../support/compile.js";

const { made, loose, strict } = run(`import { tools } from "typeseal";
  /** @format email */ type Email = string;
  const split = (text: string) => text.split(",");
  class Base<Id> { /** Finds one. */ find(id: Id) { return id; } }
  class Shop extends Base<Email> {
    stock = 5;
    #own() { return 0; }
    private hidden() { return this.#own(); }
    static make() { return new Shop().hidden(); }
    /**
     * Takes some from the "stock" \\ </script>.
     * @param sku - The article.
     * @param qty How many, as an email to a@b.c says.
     */
    async take(sku: string, /** @minimum 1 */ qty = 1, note?: string) { return [sku, this.stock - qty, note]; }
    /** @param input.to Who gets it. */
    order(input: { to: Email; at: Date; /** @transform split */ tags: string[] }) { return input; }
    list(filter?: { q?: string }) { return filter; }
    page(range: { size?: number } = { size: 5 }) { return range.size; }
    count = () => this.stock;
    sum(...terms: number[]) { return terms.length; }
    fail() { throw new Error("out of order"); }
  }
  export const made = Object.fromEntries(tools<Shop>(new Shop()).map((tool) => [tool.name, tool]));
  /** Doubles. */
  const double = (n: number) => n * 2;
  export const loose = tools({ double, /** Negates. */ not(flag: boolean) { return !flag; } });
  export const strict = tools<Pick<Shop, "take">>(new Shop(), { target: "openai" });`);

test("each public function becomes a tool, with its comment", () => {
  expect(Object.keys(made).sort()).toEqual(["count", "fail", "find", "list", "order", "page", "sum", "take"]);
  expect(loose.map(({ name, description }) => [name, description])).toEqual([
    ["double", "Doubles."],
    ["not", "Negates."],
  ]);
  expect(made.take.description).toBe('Takes some from the "stock" \\ </script>.');
  expect(made.take.input.toJsonSchema()).toEqual({
    type: "object",
    properties: {
      sku: { type: "string", description: "The article." },
      qty: { type: "number", minimum: 1, description: "How many, as an email to a@b.c says." },
      note: { type: "string" },
    },
    required: ["sku"],
    additionalProperties: false,
  });
  expect(made.order.input.toJsonSchema().properties.to.description).toBe("Who gets it.");
  expect(made.count.input.toJsonSchema({ target: "mcp" })).toMatchObject({ type: "object", properties: {} });
});

test.each([
  ["take", { sku: "a" }, ["a", 4, undefined]],
  [
    "order",
    { to: "a@b.c", at: "2027-01-04T10:00:00Z", tags: "x,y", other: 1 },
    { to: "a@b.c", at: new Date("2027-01-04T10:00:00Z"), tags: ["x", "y"] },
  ],
  ["list", undefined, {}],
  ["count", undefined, 5],
  ["page", {}, 5],
  ["sum", { terms: [1, 2] }, 2],
  ["sum", {}, 0],
])("%s runs on its validated arguments (%#)", async (name, args, value) => {
  expect(await made[name].call(args)).toEqual({ ok: true, value, errors: [] });
});

test("bad arguments give their errors, through a generic base class too, and a throw is passed on", async () => {
  expect((await made.take.call({ qty: 0 })).errors.map(({ path, code }) => `${path} ${code}`)).toEqual([
    "sku required",
    "qty minimum",
  ]);
  expect((await made.find.call({ id: "x" })).errors).toMatchObject([{ path: "id", code: "format" }]);
  await expect(made.fail.call({})).rejects.toThrow("out of order");
});

test("a provider's target holds for the schema and for the arguments", async () => {
  expect(strict[0].input.toJsonSchema().required).toEqual(["sku", "qty", "note"]);
  expect((await strict[0].call({ sku: "a", qty: null, note: null })).value).toEqual(["a", 4, undefined]);
});

test.each([
  ["tools({ f(done: () => void) {} })", /Cannot derive f\(done\).*function/],
  ["tools({ f({ a }: { a: 1 }, b: 2) {} })", /tool of f: a parameter that is taken apart/],
  ["tools<{ f(a: 1): void; f(a: 2): void }>(null!)", /tool of f: it has several signatures/],
  ["tools({ a: 1 })", /has no public function/],
  ["<T extends { f(): void }>(own: T) => tools(own)", /has no public function/],
])("%s is a compile error", (call, message) => {
  expect(compile(`import { tools } from "typeseal"; export default ${call};`).errors).toMatchObject([
    { message: expect.stringMatching(message) },
  ]);
});
