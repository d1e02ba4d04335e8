import { expect, test } from "vitest";
import { run } from "../support/compile.js";

// The sources are type-checked as they are compiled, so `satisfies` tests the inference.
const settings = { compilerOptions: { lib: ["lib.esnext.d.ts", "lib.dom.d.ts"] } };

const TYPES = [
  ["a derived type", "derive<{ /** @minimum 1 */ qty: number; at: Date }>()"],
  ["a builder", "obj({ qty: int().min(1), at: date() })"],
];
const HEADER = 'import { date, derive, int, obj } from "typeseal";';
const at = "2020-01-01T00:00:00Z";

test.each(TYPES)("a Hono route takes %s", async (_, type) => {
  const { app } = run(
    `${HEADER} import { Hono } from "hono"; import { sValidator } from "@hono/standard-validator";
     export const app = new Hono().post("/", sValidator("json", ${type}), (c) => {
       const body = c.req.valid("json");
       // @ts-expect-error
       body.other;
       return c.json({ ...body, year: body.at.getUTCFullYear() });
     });`,
    settings,
  );
  const post = (body) =>
    app.request("/", { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
  expect(await (await post({ qty: 1, at, extra: 1 })).json()).toEqual({
    qty: 1,
    at: "2020-01-01T00:00:00.000Z",
    year: 2020,
  });
  const refused = await post({ qty: 0, at });
  expect([refused.status, (await refused.json()).error[0].path]).toEqual([400, ["qty"]]);
});

test.each(TYPES)("a tRPC procedure takes %s", async (_, type) => {
  const { caller } = run(
    `${HEADER} import { initTRPC } from "@trpc/server";
     const t = initTRPC.create();
     export const caller = t.router({ year: t.procedure.input(${type}).query(({ input }) => {
       // @ts-expect-error
       input.other;
       return input.at.getUTCFullYear() + input.qty;
     }) }).createCaller({});`,
    settings,
  );
  expect(await caller.year({ qty: 1, at })).toBe(2021);
  await expect(caller.year({ qty: 0, at })).rejects.toMatchObject({ code: "BAD_REQUEST" });
});

test("Standard Schema paths hold the exact keys, and only the standard targets are given", () => {
  const { type } = run(
    `${HEADER} export const type = derive<{ "a.b": { "0": 1[] }; /** @default 1 */ n?: number }>();`,
  );
  const standard = type["~standard"];
  expect(standard.validate({ "a.b": { 0: [2] } })).toEqual({
    issues: [{ message: "expected one of: 1", code: "enum", expected: [1], path: ["a.b", "0", 0] }],
  });
  expect(standard.jsonSchema.input({ target: "draft-07" }).required).toEqual(["a.b"]);
  expect(standard.jsonSchema.output({ target: "openapi-3.0" }).required).toEqual(["a.b", "n"]);
  expect(() => standard.jsonSchema.input({ target: "openai" })).toThrow("unknown target openai");
});
