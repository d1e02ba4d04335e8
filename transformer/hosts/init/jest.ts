import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { valueOfFlag } from "./commands.js";
import { withAdditions } from "./config-file.js";
import { contentsOf, type JsonFile, readJsonFile, setIn } from "./json-file.js";
import { commandsRunning, type Package } from "./package.js";

const OWN = { "\\.[cm]?tsx?$": "typeseal/jest" };
/** A `transform` takes the place of Jest's default one, so that is written out where it was in use. */
const DEFAULT = { "\\.[cm]?jsx?$": "babel-jest" };

const membersOf = (transform: object): string =>
  JSON.stringify(transform)
    .slice(1, -1)
    .replace(/"([:,])"/g, '"$1 "');

/** Jest takes the first pattern that matches, so ours goes first. */
const editJson = (file: JsonFile, at: string[]): boolean => {
  const whole = contentsOf<Record<string, object>>(file);
  const { transform, preset }: { transform?: object; preset?: string } = (at[0] ? whole[at[0]] : whole) ?? {};
  setIn(file, [...at, "transform"], { ...OWN, ...(transform ?? (preset ? {} : DEFAULT)), ...OWN });
  return true;
};

const editScript = (file: JsonFile): boolean => {
  // Next.js puts its own transform before any other.
  if (file.text.includes("next/jest")) return false;
  const text = membersOf({ ...OWN, ...(!/^[^/]*\b(transform|preset)\b/m.test(file.text) && DEFAULT) });
  file.text = withAdditions(file.path, file.text, [{ at: ["transform"], text, isMember: true }]) ?? file.text;
  return file.text !== file.original;
};

const setUpConfig = (own: Package, name: string): void => {
  const place = path.join(own.directory, name);
  const isManifest = name === "package.json";
  const original = existsSync(place) ? readFileSync(place, "utf8") : "";
  if (/typeseal\/jest|ts-patch\/compiler/.test(original)) return;
  const isJson = name.endsWith(".json") && original !== "";
  const file = isManifest ? own.manifest : isJson ? readJsonFile(place) : { path: place, original, text: original };
  // Each of several projects has a transform of its own.
  const hasProjects = /^[^/]*\bprojects["']?\s*:/m.test(original);
  if (hasProjects || !(isJson ? editJson(file, isManifest ? ["jest"] : []) : editScript(file)))
    return void own.toDo.push(
      `In ${name}, put first in ${hasProjects ? "each project's " : ""}"transform":  ${membersOf(OWN)}`,
    );
  own.changed.push(file);
  own.done.push(`${name}: Jest compiles TypeScript with typeseal/jest`);
  if (own.dependencies.has("ts-jest"))
    own.notes.push("Unlike ts-jest, typeseal/jest reports no type errors. `typeseal check` does.");
};

/** Sets up each config of Jest's that a package has or that its scripts name. */
export const setUpJest = (own: Package): void => {
  const commands = commandsRunning(own, "jest");
  if (!own.dependencies.has("jest") && commands.length === 0) return;
  const main = own.entries.find((entry) => /^jest\.config\.([cm]?[jt]s|json)$/.test(entry)) ?? "package.json";
  const named = commands.flatMap((command) => {
    const config = valueOfFlag(command, "-c", "--config");
    return config ? path.posix.join(command.directory, config) : [];
  });
  for (const name of new Set([main, ...named])) setUpConfig(own, name);
};
