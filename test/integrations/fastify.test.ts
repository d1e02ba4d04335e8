import swagger from "@fastify/swagger";
import { Validator } from "@seriousme/openapi-schema-validator";
import Fastify from "fastify";
import { expect, test, vi } from "vitest";
import typeseal from "../../integrations/fastify/index.js";
import { run } from "../support/compile.js";
import { padded } from "../support/judge.js";

const types = run(
  `import { derive } from "typeseal"; import type {} from "typeseal/fastify";
  export const calls: string[] = [];
  const isFree = async (name: string) => calls.push(name) && name !== "taken" || "is taken";
  interface Node { /** @minimum 1 */ qty: number; /** @default "none" */ note: string; at?: Date; parts?: Node[] | null }
  export const node = derive<Node>();
  export const params = derive<{ /** @integer */ id: number }>();
  export const query = derive<{ tags?: string[]; dry?: boolean }>();
  export const headers = derive<{ "X-Tries"?: number }>();
  export const roles = derive<Record<string, { admin: boolean }>>();
  export const status = derive<{ statusCode: number }>();
  export const problem = derive<{ reason: string }>();
  export const signUp = derive<{ /** @refine isFree */ name: string }>();`,
  { compilerOptions: { types: ["node"] } },
);

const PLAIN = { type: "object", properties: { n: { type: "integer" } }, required: ["n"] };

const createApp = async (options, openapi = {}) => {
  const app = Fastify(options);
  await app.register(swagger, { openapi });
  await app.register(typeseal);
  const { node, params, query: querystring, headers, problem, signUp } = types;
  app.post("/nodes/:id", { schema: { body: node, params, querystring, headers } }, async (request) => ({
    ...{ body: request.body, params: request.params, query: request.query },
    seen: [request.body.at instanceof Date, request.headers["X-Tries"], request.headers.host],
  }));
  const response = { 200: node, 404: PLAIN, "4xx": { content: { "application/json": { schema: problem } } } };
  app.post("/echo/:status", { schema: { querystring: PLAIN, response } }, async ({ params, body }, reply) =>
    reply.code(Number(params.status)).send(body),
  );
  app.post("/plain", { schema: { body: PLAIN, response: { 200: PLAIN } } }, async ({ body }) => body);
  app.post(
    "/sign-up",
    { schema: { body: signUp }, attachValidation: true },
    async ({ validationError }) => validationError?.validation ?? [],
  );
  app.get("/node", { schema: { response: { 200: node } } }, async () => ({ qty: 1, note: "", secret: 1 }));
  return app;
};

const app = await createApp({ bodyLimit: 5000 });
const post = async (url, payload, headers = {}, to = app) => {
  const response = await to.inject({
    method: "POST",
    url,
    payload,
    headers: { "content-type": "application/json", ...headers },
  });
  return [response.statusCode, response.json()];
};

test("a body is read from its bytes, and the other parts are coerced", async () => {
  const spy = vi.spyOn(JSON, "parse");
  const body = padded('{"qty":2,"at":"2027-01-04T10:00:00Z","other":1}');
  const answer = await post("/nodes/7?tags=a&dry=true&x=1", body, { "x-tries": "3" });
  expect(spy.mock.calls.flat()).not.toContain(body);
  spy.mockRestore();
  expect(answer).toEqual([
    200,
    {
      body: { qty: 2, note: "none", at: "2027-01-04T10:00:00.000Z" },
      params: { id: 7 },
      query: { tags: ["a"], dry: true },
      seen: [true, 3, "localhost:80"],
    },
  ]);
});

test("a bad request gets 400 with every error of every part", async () => {
  const [status, { code, message }] = await post("/nodes/1.5?dry=perhaps", { qty: 0, parts: [{}] });
  expect([status, code, message.split("\n")]).toEqual([
    400,
    "FST_ERR_VALIDATION",
    [
      "params.id: expected an integer, got 1.5",
      "query.dry: expected boolean, got string",
      "body.qty: expected a number ≥ 1, got 0",
      "body.parts[0].qty: required",
    ],
  ]);
});

test.each([
  ['{"qty":', 400, /^body: invalid JSON: unexpected end at line 1/],
  [Buffer.from('{"qty":1,"note":"\xff"}', "latin1"), 400, /not UTF-8/],
  [" ".repeat(5001), 413, /too large/],
])("a broken body is refused (%#)", async (payload, status, message) => {
  expect(await post("/nodes/1", payload)).toMatchObject([status, { message: expect.stringMatching(message) }]);
});

test("a reply holds only what its status declares, and a bad one gets 500 and shows nothing", async () => {
  const body = { qty: 1, note: "a", n: 1, reason: "r", secret: "hunter2" };
  expect(await post("/echo/200?n=1", body)).toEqual([200, { qty: 1, note: "a" }]);
  expect(await post("/echo/404?n=1", body)).toEqual([404, { n: 1 }]);
  expect(await post("/echo/409?n=1", body)).toEqual([409, { reason: "r" }]);
  const failure = { statusCode: 500, error: "Internal Server Error", message: "The reply does not match its schema" };
  for (const status of [200, 409])
    expect(await post(`/echo/${status}?n=1`, { qty: "hunter2" })).toEqual([500, failure]);
  expect((await app.inject({ method: "HEAD", url: "/node" })).headers["content-length"]).toBe("19");
});

test("plain JSON Schema keeps Fastify's own checks, beside a type value too", async () => {
  expect(await post("/plain", { n: "2", other: 1 })).toEqual([200, { n: 2 }]);
  expect(await post("/plain", '{"n":1,"__proto__":{}}')).toMatchObject([
    400,
    { code: "FST_ERR_CTP_INVALID_JSON_BODY" },
  ]);
  expect(await post("/echo/200", {})).toMatchObject([400, { message: "querystring must have required property 'n'" }]);
});

test("an async rule is waited for, runs once, and only after the hooks that may refuse a request", async () => {
  const guarded = Fastify();
  guarded.addHook("preValidation", async () => Promise.reject(Object.assign(new Error("no"), { statusCode: 401 })));
  await guarded.register(typeseal);
  guarded.post("/", { schema: { body: types.signUp } }, async () => ({}));
  expect((await post("/", { name: "early" }, {}, guarded))[0]).toBe(401);
  expect(await post("/sign-up", { name: "taken" })).toEqual([
    200,
    [{ path: "body.name", message: "is taken", code: "refine" }],
  ]);
  expect(types.calls).toEqual(["taken"]);
});

test.each(["3.0.3", "3.1.0"])(
  "@fastify/swagger gives a valid OpenAPI %s document, with inputs and results apart",
  async (openapi) => {
    const documented = await createApp({}, { openapi });
    await documented.ready();
    const document = JSON.parse(JSON.stringify(documented.swagger()));
    expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });
    const requiredBy = ({ content }) =>
      document.components.schemas[content["application/json"].schema.$ref.split("/").at(-1)].required;
    const { requestBody, parameters } = document.paths["/nodes/{id}"].post;
    expect([requiredBy(requestBody), requiredBy(document.paths["/node"].get.responses[200])]).toEqual([
      ["qty"],
      ["qty", "note"],
    ]);
    expect(parameters.map(({ name }) => name)).toEqual(["tags", "dry", "id", "X-Tries"]);
  },
);

test("errors, reply.serialize and a reply's own serializer are treated as under a plain schema", async () => {
  const own = Fastify();
  await own.register(typeseal);
  const schema = { response: { 200: types.problem, 500: types.status } };
  own.get("/thrown", { schema }, async () => Promise.reject(new Error("hunter2")));
  own.get("/text", { schema }, (_, reply) => reply.send(reply.serialize({ reason: "r", password: "hunter2" })));
  own.get("/yaml", { schema }, (_, reply) =>
    reply
      .type("text/yaml")
      .serializer(({ reason }) => `reason: ${reason}`)
      .send({ reason: "r" }),
  );
  const answers = await Promise.all(["/thrown", "/text", "/yaml"].map((url) => own.inject(url)));
  expect(answers.map(({ body }) => body)).toEqual(['{"statusCode":500}', '{"reason":"r"}', "reason: r"]);
});

test("a key that could reach a prototype is refused, and a blank header is absent", async () => {
  const own = Fastify();
  await own.register(typeseal);
  own.post("/", { schema: { body: types.roles, headers: types.headers } }, async ({ headers }) => [
    headers["x-tries"],
    headers["X-Tries"],
  ]);
  for (const key of ["__proto__", "\\u005f_proto__"])
    expect((await post("/", `{"${key}":{"admin":true}}`, {}, own))[0]).toBe(400);
  expect(await post("/", { constructor: { admin: true } }, { "x-tries": "" }, own)).toEqual([200, ["", null]]);
});

test("the plugin may be registered again in a child, and after the app's own JSON parser", async () => {
  const own = Fastify();
  own.addContentTypeParser("application/json", { parseAs: "string" }, async (_, reason) => ({ reason, other: 1 }));
  await own.register(typeseal);
  await own.register(async (child) => {
    await child.register(typeseal);
    child.post("/", { schema: { body: types.problem } }, async ({ body }) => body);
  });
  expect(await post("/", "raw", {}, own)).toEqual([200, { reason: "raw" }]);
});
