import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { blocksOf } from "../support/manual.js";
import { tsconfig } from "../support/tsconfig.js";
import { createProject } from "./support/project.js";

// Each program imports a recipe of the manual, and prints what came of using it.

const POST = `const post = async (send: (init: RequestInit) => Response | Promise<Response>) => {
    const answers = await Promise.all([{ sku: " a ", qty: 1, other: 1 }, { sku: "", qty: 0 }].map((body) =>
      send({ method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) })));
    return [await answers[0].json(), answers[1].status, (await answers[1].text()).match(/at least 1|≥ 1/g)];
  };`;

const PROGRAMS = {
  hono: `import { app } from "./hono.js"; ${POST} print(await post((init) => app.request("/", init)));`,
  fastify: `import { app } from "./fastify.js"; ${POST} const url = await app.listen({ host: "127.0.0.1", port: 0 }); print(await post((init) => fetch(url, init)));`,
  express: `import { once } from "node:events"; import { app } from "./express.js"; ${POST}
    const server = app.listen(0, "127.0.0.1"); await once(server, "listening");
    print(await post((init) => fetch("http://127.0.0.1:" + (server.address() as any).port, init)));`,
  nest: `import { app } from "./nest.js"; ${POST} await app.listen(0, "127.0.0.1"); const url = await app.getUrl(); print(await post((init) => fetch(url, init)));`,
  trpc: `import { router } from "./trpc.js"; const { add } = router.createCaller({});
    const line: { qty: number } = await add({ sku: " a ", qty: 1 });
    print([line, await add({ sku: "a", qty: 0 }).catch((error) => error.code)]);`,
  form: `import { createElement } from "react"; import { renderToString } from "react-dom/server"; import { useLineForm } from "./form.js";
    let form!: ReturnType<typeof useLineForm>; const seen: unknown[] = [];
    renderToString(createElement(() => { form = useLineForm(); return null; }));
    for (const qty of ["2", "0"]) {
      form.reset({ sku: " a ", qty } as never);
      await form.handleSubmit((line) => seen.push(line.qty), (errors) => seen.push(errors.qty?.message))();
    }
    print(seen);`,
  env: 'import { env } from "./env.js"; print(env);',
  mcp: `import { Client } from "@modelcontextprotocol/client"; import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
    const client = new Client({ name: "test", version: "1" });
    await client.connect(new StdioClientTransport({ command: process.execPath, args: ["dist/mcp.js"] }));
    const answers = [await client.listTools(), await client.callTool({ name: "add", arguments: { sku: "a" } }), await client.callTool({ name: "add", arguments: { sku: "a", qty: 0 } })];
    await client.close(); print(answers);`,
  ai: `import { createAnthropic } from "@ai-sdk/anthropic"; import { createOpenAI } from "@ai-sdk/openai"; import { generateText, Output, streamText } from "ai";
    import { derive } from "typeseal"; import { ask } from "./ai.js"; import type { Line } from "./models.js"; import { local, requests } from "./stand-in.js";
    const model = createOpenAI(local).chat("gpt-5");
    const { output, steps } = await ask(model, "Add one.");
    const streamed = await streamText({ model, prompt: "One.", output: Output.object({ schema: derive<Line>({ target: "openai" }) }) }).output;
    const schema = derive<Line>({ target: "anthropic" });
    const other = await generateText({ model: createAnthropic(local)("claude-sonnet-4-5"), prompt: "One.", output: Output.object({ schema }) });
    print({ read: [output, steps[0].toolResults[0].output, streamed, other.output], openai: requests[0], anthropic: requests.at(-1) });`,
  sdks: `import Anthropic from "@anthropic-ai/sdk"; import OpenAI from "openai"; import { toStrictJsonSchema } from "openai/lib/transform";
    import { derive, toJsonSchema, tools } from "typeseal"; import { readPartial, readReply } from "typeseal/llm";
    import { type Line, Shop } from "./models.js"; import { local, requests } from "./stand-in.js";
    const messages = [{ role: "user" as const, content: "One." }];
    const type = derive<Line & { note?: string }>({ target: "openai" });
    const response_format = { type: "json_schema" as const, json_schema: { name: "line", strict: true, schema: type.toJsonSchema() } };
    let text = ""; const quantities = new Set();
    for await (const { choices } of await new OpenAI(local).chat.completions.create({ model: "m", messages, response_format, stream: true }))
      quantities.add(readPartial(type, (text += choices[0].delta.content))?.qty ?? null);
    const anthropic = new Anthropic({ ...local, baseURL: local.baseURL.replace("/v1", "") });
    const asked = { model: "m", max_tokens: 9, messages };
    const schema = toJsonSchema<Line>({ target: "anthropic" });
    const streamed = await anthropic.messages.stream({ ...asked, output_config: { format: { type: "json_schema", schema } } }).finalText();
    const [add] = tools(new Shop(), { target: "anthropic" });
    const { content: [use] } = await anthropic.messages.create({ ...asked, tools: [{ name: add.name, input_schema: add.input.toJsonSchema() }] });
    print({ read: [readReply(type, text).value, [...quantities], readReply<Line>(streamed).value, use.type === "tool_use" && (await add.call(use.input)).value],
      strict: toStrictJsonSchema(type.toJsonSchema() as never), requests });`,
  document: `import { writeFileSync } from "node:fs"; import { Validator } from "@seriousme/openapi-schema-validator"; import { app } from "./fastify.js";
    const document = await (await fetch(await app.listen({ host: "127.0.0.1", port: 0 }) + "/openapi.json")).json();
    writeFileSync("openapi.json", JSON.stringify(document)); print(await new Validator().validate(document as never));`,
};

let project: ReturnType<typeof createProject>;
const printedBy = (name, env = "") => JSON.parse(project.run(`${env} node dist/try-${name}.js`).split("\n").at(-1));

beforeAll(() => {
  const print =
    "const print = (value: unknown) => process.stdout.write(JSON.stringify(value), () => process.exit());\n";
  project = createProject(
    {
      "package.json": { type: "module" },
      "tsconfig.json": tsconfig({ experimentalDecorators: true, emitDecoratorMetadata: true, lib: ["esnext", "dom"] }),
      "src/stand-in.ts": readFileSync(new URL("services/stand-in.ts", import.meta.url), "utf8"),
      ...Object.fromEntries(blocksOf("docs/recipes.md").map(({ text }) => [`src/${/^\/\/ (.*)/.exec(text)[1]}`, text])),
      ...Object.fromEntries(Object.entries(PROGRAMS).map(([name, text]) => [`src/try-${name}.ts`, print + text])),
    },
    { toolchain: "services", bare: true },
  );
  project.run("typeseal build");
}, 300_000);

test.each(["hono", "fastify", "express", "nest"])(
  "%s cleans a good body, and answers a bad one with every error",
  (name) => {
    expect(printedBy(name)).toEqual([{ sku: "a", qty: 1 }, 400, ["at least 1", "≥ 1"]]);
  },
);

test("tRPC, react-hook-form and the environment", () => {
  expect(printedBy("trpc")).toEqual([{ sku: "a", qty: 1 }, "BAD_REQUEST"]);
  expect(printedBy("form")).toEqual([2, expect.stringMatching(/^[A-Z].* 1/)]);
  expect(printedBy("env", "DATABASE_URL=db://here DEBUG=1")).toEqual({
    PORT: 3000,
    DATABASE_URL: "db://here",
    DEBUG: true,
  });
});

test("an MCP client lists and calls the tools of a class", () => {
  const [{ tools }, good, bad] = printedBy("mcp");
  expect(tools).toMatchObject([
    {
      name: "add",
      description: "Puts an article in the basket.",
      inputSchema: { type: "object", required: ["sku"], properties: { qty: { minimum: 1 } } },
    },
  ]);
  expect([good.content[0].text, bad.isError, bad.content[0].text]).toEqual([
    '"1 of a"',
    true,
    expect.stringContaining("≥ 1, got 0"),
  ]);
});

const LINE = { sku: "A-1", qty: 12 };
const FOR_OPENAI = {
  type: "object",
  properties: {
    sku: { type: "string", description: "Must have at least 1 character." },
    qty: { type: "integer", minimum: 1 },
    note: { anyOf: [{ type: "string" }, { type: "null" }] },
  },
  required: ["sku", "qty", "note"],
  additionalProperties: false,
};
const FOR_ANTHROPIC = {
  ...FOR_OPENAI,
  properties: { sku: FOR_OPENAI.properties.sku, qty: { type: "integer", description: "Must be at least 1." } },
  required: ["sku", "qty"],
};

test("the AI SDK sends each provider's schema, calls a tool, and reads the replies", () => {
  const { read, openai, anthropic } = printedBy("ai");
  expect(read).toEqual([LINE, "1 of A-1", LINE, LINE]);
  expect([openai.response_format.json_schema.schema, anthropic.output_config.format.schema]).toEqual([
    FOR_OPENAI,
    FOR_ANTHROPIC,
  ]);
  expect(openai.tools[0].function.parameters.required).toEqual(["sku", "qty"]);
});

test("the providers' own SDKs take the schemas, and a stream shows no half number", () => {
  const { read, strict, requests } = printedBy("sdks");
  expect(read).toEqual([LINE, [null, 12], LINE, "2 of A-1"]);
  expect([strict, requests[0].response_format.json_schema.schema, requests[1].output_config.format.schema]).toEqual([
    FOR_OPENAI,
    FOR_OPENAI,
    FOR_ANTHROPIC,
  ]);
});

test("the served OpenAPI document is valid, and a client made from it has the routes' types", () => {
  expect(printedBy("document")).toEqual({ valid: true });
  project.write({
    "src/client.ts": `import createClient from "openapi-fetch"; import type { paths } from "./api.js"; import type { Line } from "./models.js";
      type Same<A, B> = [A, B] extends [B, A] ? true : false;
      const client = createClient<paths>();
      export const send = async (body: Line) => {
        const { data } = await client.POST("/", { body, params: { query: { dry: true } } });
        // @ts-expect-error
        await client.POST("/", { body: { sku: "a", qty: "1" } });
        return true satisfies Same<NonNullable<typeof data>, Line>;
      };`,
  });
  project.run("openapi-typescript openapi.json -o src/api.ts && typeseal check");
});
