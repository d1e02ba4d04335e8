import { execFileSync, execSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import path from "node:path";
import { json } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import OpenAI from "openai";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";

const built = (name) => path.resolve(import.meta.dirname, `../examples/dist/${name}.js`);

const urlOf = async (server) => {
  onTestFinished(() => void server.close());
  if (!server.listening) await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
};

beforeAll(() => void execSync("npx tspc -p examples", { stdio: "inherit" }), 120_000);

test("the order", () => {
  const printed = execFileSync(process.execPath, [built("order")], { encoding: "utf8", env: {} });
  expect(printed).toContain("placedAt: 2027-01-04T10:00:00.000Z");
  expect(printed).toContain("placedAt: required\nlines[0].qty: expected a number ≥ 1, got 0");
  expect(printed).not.toContain("admin");
});

test("the HTTP API", async () => {
  vi.stubEnv("PORT", "0");
  const url = await urlOf((await import(built("http-api"))).server);
  const post = (body) =>
    fetch(url, { method: "POST", body }).then(async (response) => [response.status, await response.json()]);
  expect(await post('{"email":"a@b.c","password":"long enough by far"}')).toEqual([
    201,
    { email: "a@b.c", role: "reader", id: 1 },
  ]);
  expect(await post('{"email":"a@b.c","password":"short"}')).toEqual([
    400,
    [{ path: "password", message: "expected at least 12 characters", code: "minLength", expected: 12 }],
  ]);
  expect(await post('{"password":"secret')).toEqual([
    400,
    [{ path: "", message: "invalid JSON: unexpected end at line 1, column 20", code: "json" }],
  ]);
});

test("the form", async () => {
  const { blankBooking, submit } = await import(built("form"));
  expect(blankBooking()).toMatchObject({ name: "", guests: 2, breakfast: false, rooms: [] });
  expect(submit(new URLSearchParams("name=A&guests=&rooms[0].beds=2&note=")).value).toEqual({
    name: "A",
    guests: 2,
    breakfast: false,
    rooms: [{ beds: 2 }],
  });
  expect(submit(new URLSearchParams("name=")).errors).toEqual([
    { path: "name", message: "Tell us your name", code: "minLength", expected: 1 },
  ]);
});

test("a real MCP client lists and calls the tool", async () => {
  const client = new Client({ name: "test", version: "1.0.0" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [built("mcp-tool")] }));
  onTestFinished(() => client.close());
  expect((await client.listTools()).tools[0].inputSchema).toMatchObject({ type: "object", required: ["from", "to"] });
  const call = (given) => client.callTool({ name: "days_between", arguments: given });
  expect(await call({ from: "2027-01-01T00:00:00Z", to: "2027-01-04T00:00:00Z" })).toMatchObject({
    isError: false,
    content: [{ text: "3" }],
  });
  expect(await call({ from: "2027-01-01T00:00:00Z" })).toMatchObject({
    isError: true,
    content: [{ text: "to: required" }],
  });
});

test("the LLM extraction sends its errors back, and succeeds on the retry", async () => {
  const team = (billing) => ({ choice: "billing", probabilities: { billing, shipping: 0.25 }, confidence: null });
  const replies = [
    { summary: "Refund", orderId: null, team: team(1) },
    { summary: "Wants a refund", orderId: null, team: team(0.75) },
  ];
  const requests = [];
  const model = createServer(async (request, response) => {
    const content = JSON.stringify(replies[requests.push(await json(request)) - 1]);
    response
      .writeHead(200, { "content-type": "application/json" })
      .end(JSON.stringify({ choices: [{ message: { role: "assistant", content } }] }));
  });
  const client = new OpenAI({ apiKey: "unused", baseURL: await urlOf(model.listen(0, "127.0.0.1")) });

  const { extractTicket } = await import(built("llm-extraction"));
  expect(await extractTicket(client, "any", "I was charged twice.")).toStrictEqual({
    summary: "Wants a refund",
    team: { choice: "billing", probabilities: { billing: 0.75, shipping: 0.25 } },
  });
  expect(requests[0].response_format.json_schema.schema.required).toEqual(["summary", "orderId", "team"]);
  expect(requests[1].messages.at(-1).content).toBe(
    "Correct these errors:\nsummary: expected at least 10 characters, got 6\nteam.probabilities: expected a sum of 1, got 1.25",
  );
});
