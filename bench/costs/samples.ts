import Ajv from "ajv";
import addFormats from "ajv-formats";
import { PLUGINS, tspc, writeProject } from "../prepare.js";
import { duration, table } from "../report.js";
import { typesealType } from "../sources.js";
import { isAffordable, jsonSchemaOf } from "../spec.js";
import { WORKLOADS } from "../workloads.js";

const COUNT = 10_000;

/** Samples of each workload's type, judged by Ajv on the benchmark's own schema for it. */
export const samples = async (): Promise<string> => {
  const specs = [...new Map(Object.values(WORKLOADS).map(({ spec }) => [JSON.stringify(spec), spec])).values()];
  const sources = specs.map((spec, index) => [
    `type${index}`,
    `import { sample } from "typeseal/testing"; const isAffordable: (line: any) => boolean = ${isAffordable.toString().replace(")", ": any)")};
    ${typesealType(spec, "Root")} export default (seed: number) => sample<Root>(seed);`,
  ]);
  const root = writeProject("samples", PLUGINS.typeseal, Object.fromEntries(sources));
  tspc(root);
  let valid = 0;
  const times: number[] = [];
  for (const [index, spec] of specs.entries()) {
    const { default: sample } = await import(`${root}/dist/type${index}.js`);
    const accepts = addFormats(new Ajv({ strict: false, discriminator: true })).compile(jsonSchemaOf(spec));
    const start = performance.now();
    const values = Array.from({ length: COUNT }, (_, seed) => sample(seed));
    times.push(((performance.now() - start) * 1e6) / COUNT);
    valid += values.filter((value) => accepts(JSON.parse(JSON.stringify(value)))).length;
  }
  const row = [specs.length, specs.length * COUNT, valid, duration(Math.max(...times))];
  return table(["Types", "Samples", "Valid for Ajv", "One of the slowest type"], [row.map(String)]);
};
