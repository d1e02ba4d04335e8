import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema, type Tool } from "@modelcontextprotocol/sdk/types.js";
import { derive, formatErrors } from "typeseal";

/** Counts the days between two moments. */
interface DaysBetween {
  from: Date;
  to: Date;
}

const input = derive<DaysBetween>({ target: "mcp" });
const server = new Server({ name: "calendar", version: "1.0.0" }, { capabilities: { tools: {} } });

server.setRequestHandler(ListToolsRequestSchema, () => ({
  tools: [{ name: "days_between", inputSchema: input.toJsonSchema() as Tool["inputSchema"] }],
}));

server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
  const { ok, value, errors } = input.validate(params.arguments);
  const text = ok ? `${(value.to.getTime() - value.from.getTime()) / 86_400_000}` : formatErrors(errors);
  return { isError: !ok, content: [{ type: "text", text }] };
});

await server.connect(new StdioServerTransport());
