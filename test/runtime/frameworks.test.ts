import { expect, test } from "vitest";
import { run } from "../support/compile.js";
import { outcome } from "../support/judge.js";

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

test("tRPC's caller may leave a default out and send a Date as text", async () => {
  const { booked } = run(
    `import { initTRPC } from "@trpc/server"; import { type Default, derive } from "typeseal";
     const t = initTRPC.create();
     const book = t.procedure.input(derive<{ seats: Default<number, 2>; at: Date }>()).query(({ input }) => input.seats + input.at.getUTCFullYear());
     const caller = t.router({ book }).createCaller({});
     // @ts-expect-error
     void (() => caller.book({ seats: 1 }));
     export const booked = Promise.all([caller.book({ at: "${at}" }), caller.book({ seats: 5, at: new Date("${at}") })]);`,
    settings,
  );
  expect(await booked).toEqual([2022, 2025]);
});

test("t3-env reads a number, a boolean and a URL", async () => {
  const { read } = run(
    `import type { createEnv as CreateEnv } from "@t3-oss/env-core"; import { type Default, derive } from "typeseal";
     /** @integer @maximum 65535 */ type Port = number;
     export const read = (createEnv: typeof CreateEnv, runtimeEnv: Record<string, string>) => {
       const server = {
         PORT: derive<Default<Port, 80>>({ coerce: "text" }),
         DEBUG: derive<boolean>({ coerce: "text" }),
         SITE: derive<URL>({ revive: "all" }),
       };
       const env = createEnv({ server, runtimeEnv, onValidationError: (issues) => { throw issues; } });
       // @ts-expect-error
       env.PORT satisfies string;
       return [env.PORT satisfies number, env.DEBUG satisfies boolean, env.SITE.hostname];
     };`,
    settings,
  );
  const { createEnv } = await import("@t3-oss/env-core");
  expect(read(createEnv, { DEBUG: "false", SITE: "https://a.example" })).toEqual([80, false, "a.example"]);
  expect(
    outcome(() => read(createEnv, { PORT: "70000", SITE: "a" })).map(({ path, code }) => `${path} ${code}`),
  ).toEqual(["PORT maximum", "DEBUG required", "SITE format"]);
});

test("a Hono route takes a query and a file", async () => {
  const { app, send } = run(
    `import { Hono } from "hono"; import { hc } from "hono/client"; import { sValidator } from "@hono/standard-validator";
     import { type Default, derive } from "typeseal";
     interface Upload { /** @trim */ title: string; /** @maxSize 3 @accept image/* */ image: File }
     export const app = new Hono().post(
       "/upload",
       sValidator("query", derive<{ page: Default<number, 1>; tags?: string[] }>({ coerce: "text" })),
       sValidator("form", derive<Upload>({ coerce: "form", revive: "all" })),
       async (c) => {
         const [{ page, tags }, { title, image }] = [c.req.valid("query"), c.req.valid("form")];
         return c.json({ next: page + 1, tags, title, text: await image.text() });
       },
     );
     const client = hc<typeof app>("http://app.test", { fetch: app.request });
     export const send = (image: File) => client.upload.$post({ query: { tags: ["a"] }, form: { title: " Cat ", image } });`,
    settings,
  );
  const image = (text) => new File([text], "cat.png", { type: "image/png" });
  expect(await (await send(image("abc"))).json()).toEqual({ next: 2, tags: ["a"], title: "Cat", text: "abc" });
  expect((await (await send(image("abcd"))).json()).error).toMatchObject([{ path: ["image"], code: "maxSize" }]);
  expect((await app.request("/upload?page=x", { method: "POST" })).status).toBe(400);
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
