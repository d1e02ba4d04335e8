import { spawn } from "node:child_process";
import { once } from "node:events";
import { isDeepStrictEqual } from "node:util";
import autocannon from "autocannon";
import { createRandom } from "../../test/support/random.js";
import { median } from "../measure.js";
import { PLUGINS, tspc, writeProject } from "../prepare.js";
import { table } from "../report.js";
import { typesealType } from "../sources.js";
import { expectedOf, jsonSchemaOf } from "../spec.js";
import { WORKLOADS } from "../workloads.js";

const { spec } = WORKLOADS.order;
const ROWS = [
  ["order", "order", 1.3],
  ["200 lines", "order10x", 2],
] as const;
const ROUNDS = 5;

/** A server that answers with the order that it is sent, and prints its address. */
const server = (setUp: string, schema: string): string => `import Fastify from "fastify";
  const app = Fastify();
  ${setUp}
  const order = ${schema};
  app.post("/", { schema: { body: order, response: { 200: order } } }, (request, reply) => { reply.send(request.body); });
  console.log(await app.listen({ host: "127.0.0.1", port: 0 }));`;

const SERVERS = {
  typeseal: server(
    `import { derive } from "typeseal"; import { typeseal } from "typeseal/fastify";
    ${typesealType(spec, "Order")} await app.register(typeseal);`,
    "derive<Order>()",
  ),
  own: server("", JSON.stringify(jsonSchemaOf(spec))),
};

const HEADERS = { "content-type": "application/json" };

const requestsASecond = async (url: string, bodies: readonly string[], duration: number): Promise<number> => {
  const requests = bodies.map((body) => ({ method: "POST", headers: HEADERS, body }));
  const result = await autocannon({ url, requests, duration, connections: 16 });
  if (result.non2xx + result.errors > 0) throw new Error("Some requests failed");
  return result.requests.total / result.duration;
};

/** Each server is checked, warmed up, and then loaded in turns with the other. */
export const fastify = async (): Promise<string> => {
  const root = writeProject("fastify", PLUGINS.typeseal, SERVERS);
  tspc(root);
  const children = Object.keys(SERVERS).map((name) =>
    spawn(process.execPath, [`${root}/dist/${name}.js`], { stdio: ["ignore", "pipe", "inherit"] }),
  );
  try {
    const urls = await Promise.all(children.map(async ({ stdout }) => `${await once(stdout, "data")}`.trim()));
    const rows = [];
    for (const [name, workload, target] of ROWS) {
      const random = createRandom(1);
      const values = Array.from({ length: 64 }, () => WORKLOADS[workload].make(random));
      const bodies = values.map((value) => JSON.stringify(value));
      for (const url of urls) {
        const answer = await (await fetch(url, { method: "POST", headers: HEADERS, body: bodies[0] })).json();
        if (!isDeepStrictEqual(answer, JSON.parse(JSON.stringify(expectedOf(spec, values[0])))))
          throw new Error(`${name}: a wrong answer`);
        await requestsASecond(url, bodies, 3);
      }
      const rates: number[][] = urls.map(() => []);
      for (let round = 0; round < ROUNDS; round++)
        for (const [index, url] of urls.entries()) rates[index].push(await requestsASecond(url, bodies, 2));
      const [ours, theirs] = rates.map(median);
      rows.push([name, `${Math.round(ours)}`, `${Math.round(theirs)}`, (ours / theirs).toFixed(2), `${target}`]);
    }
    return table(
      ["Requests a second, in and out", "typeseal", "Fastify's Ajv and serializer", "Ratio", "Target"],
      rows,
    );
  } finally {
    for (const child of children) child.kill();
  }
};
