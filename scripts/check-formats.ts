import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { RULES } from "../runtime-min/rules/table.js";

// Runs the format files of the JSON Schema Test Suite, from the folder that is given.

interface Group {
  readonly schema: { readonly format: string };
  readonly tests: readonly { readonly description: string; readonly data: unknown; readonly valid: boolean }[];
}

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Usage: npm run test:formats -- FOLDER");

// A file's later groups are on internationalised names, which no format here covers.
const cases = readdirSync(folder)
  .filter((file) => file.endsWith(".json"))
  .map((file) => (JSON.parse(readFileSync(path.join(folder, file), "utf8")) as [Group])[0])
  .flatMap(({ schema, tests }) =>
    tests.filter(({ data }) => typeof data === "string").map((test) => ({ ...test, format: schema.format })),
  );

const failed = cases.filter(
  ({ format, data, valid }) => RULES.find(({ value }) => value === format)?.test?.(data, format) !== valid,
);
for (const { format, description, data } of failed) console.error(`${format}: ${description}: ${JSON.stringify(data)}`);
console.log(`${cases.length - failed.length} of ${cases.length} format cases pass`);
process.exitCode = failed.length > 0 || cases.length === 0 ? 1 : 0;
