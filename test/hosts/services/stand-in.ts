import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

// A local server that answers in the shapes of OpenAI's and Anthropic's APIs, and keeps what it was sent.

export const requests: any[] = [];

const REPLY = '{"sku":" A-1 ","qty":12,"note":null}';
const USAGE = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2, input_tokens: 1, output_tokens: 1 };
const COMPLETION = { id: "c", created: 1, model: "m", usage: USAGE };
const MESSAGE = { id: "m", type: "message", role: "assistant", model: "m", stop_sequence: null, usage: USAGE };

const openAi = ({ stream, tools, messages }: any): object => {
  if (stream) return [...REPLY].map((content) => ({ ...COMPLETION, choices: [{ index: 0, delta: { content } }] }));
  const call = { id: "t", type: "function", function: { name: "add", arguments: '{"sku":"A-1","qty":null}' } };
  const calls = tools && messages.length === 1;
  const message = { role: "assistant", ...(calls ? { content: null, tool_calls: [call] } : { content: REPLY }) };
  return { ...COMPLETION, choices: [{ index: 0, message, finish_reason: calls ? "tool_calls" : "stop" }] };
};

const anthropic = ({ stream, tools }: any): object => {
  const text = '{"sku":"A-1","qty":12}';
  const use = { type: "tool_use", id: "t", name: "add", input: { sku: "A-1", qty: 2 } };
  if (!stream) return { ...MESSAGE, stop_reason: "end_turn", content: [tools ? use : { type: "text", text }] };
  return [
    { type: "message_start", message: { ...MESSAGE, content: [], stop_reason: null } },
    { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
    ...[...text].map((part) => ({ type: "content_block_delta", index: 0, delta: { type: "text_delta", text: part } })),
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: USAGE },
    { type: "message_stop" },
  ];
};

const server = createServer(async (request, response) => {
  const body = JSON.parse(Buffer.concat(await request.toArray()).toString());
  requests.push(body);
  const answer = (request.url?.endsWith("/messages") ? anthropic : openAi)(body);
  const eventOf = (event: any) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
  response.setHeader("content-type", Array.isArray(answer) ? "text/event-stream" : "application/json");
  response.end(Array.isArray(answer) ? answer.map(eventOf).join("") : JSON.stringify(answer));
});
await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
server.unref();

export const local = { apiKey: "none", baseURL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1` };
