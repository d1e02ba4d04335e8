import { nativeIn } from "../native/compiler.js";
import { ts } from "../workspace/compiler.js";
import { BUNDLER_COMMANDS } from "./bundlers.js";
import { setIn } from "./json-file.js";
import { installedVersion, type Package, scriptsOf } from "./package.js";
import { emitsJavaScript } from "./tsconfig.js";

const REGISTER = "--import typeseal/register";

/** A run of one of these programs, with its arguments. After `run` or a flag, the word is a script's or a module's name. */
const RUN =
  /(?<=^|[\s&|;"'])(?<!(?:run|-r|--(?:import|require|loader|ext)) )(tsc|tsx|node)((?: +(?:[^\s&|;"']+|"[^\s"]*"|'[^\s']*'))*)(?=$|[\s&|;"'])/g;
const SOURCE_FILE = /(?<= )["']?[^\s-]\S*\.[cm]?tsx?["']?(?= |$)/;

/** Programs that are set up, that only start others, or that compile and run no TypeScript. */
const KNOWN = new Set([
  ...BUNDLER_COMMANDS,
  ..."typeseal tspc tsc tsx node nest jest nuxi react-router svelte-kit vite-node".split(" "),
  ..."npm pnpm yarn turbo nx lerna concurrently npm-run-all run-p run-s".split(" "),
  ..."vue-tsc svelte-check biome eslint oxlint prettier publint attw prisma tsc-alias tailwindcss".split(" "),
  ..."cd chmod cp echo exit mkdir mv rimraf rm shx true".split(" "),
]);
const PREFIXES = /^\s*(?:\w+=\S*\s+|(?:npx|cross-env|c8|nyc|pnpm exec|dotenv .*?--)\s+)*/;
const RUNS_THE_PROGRAM = /^(build|dev|start|test|serve|watch)\b/;
const COMPILES = /^(ts-node\S*|nodemon|bun|deno|jiti|swc|babel)$/;

/** Plain `tsc` ignores plugins, and ts-patch cannot patch TypeScript 7. */
const compilerCommand = (own: Package, flags: string): string | undefined => {
  const version = installedVersion(own, "typescript");
  const isPatchable = Number.parseFloat(version ?? "7") >= 5.9 && Number.parseFloat(version ?? "7") < 7;
  if (isPatchable && installedVersion(own, "ts-patch")) return `tspc${flags}`;
  const kept = flags.replace(/ (-b|--build)\b(?! [^-])| --noEmit\b/g, "");
  const onlyChecks = flags.includes("--noEmit");
  if (!/^( (-p|--project) \S+| -w| --watch)*$/.test(kept) || (onlyChecks && /-w/.test(kept))) return undefined;
  if (version && !version.startsWith(`${ts.versionMajorMinor}.`) && !nativeIn(own.directory))
    own.notes.push(
      `typeseal's commands check types with TypeScript ${ts.versionMajorMinor}, and not with your ${version}.`,
    );
  return `typeseal ${onlyChecks ? "check" : "build"}${kept}`;
};

const rewriteRun = (own: Package, name: string, isBundled: boolean, program: string, words: string): string => {
  const whole = program + words;
  if (words.includes("typeseal/register")) return whole;
  if (program === "tsx") return `tsx${words.replace(/^( +watch\b)?/, `$1 ${REGISTER}`)}`;
  if (program === "node") {
    // The last hook to be named is the first to be asked.
    if (SOURCE_FILE.test(words)) return `node${words.replace(SOURCE_FILE, `${REGISTER} $&`)}`;
    return / --test\b/.test(words) && !/ [^-]/.test(words) ? `${whole} ${REGISTER}` : whole;
  }
  const project = / (?:-p|--project|-b|--build) ([^\s-]\S*)/.exec(words)?.[1];
  const onlyChecks = words.includes("--noEmit") || !emitsJavaScript(own, project);
  if (words.includes("--emitDeclarationOnly") || (onlyChecks && isBundled)) return whole;
  const command = compilerCommand(own, words);
  if (!command && !onlyChecks)
    own.toDo.push(`The script "${name}" runs tsc, which leaves calls untransformed. Use typeseal build.`);
  return command ?? whole;
};

const reportOthers = (own: Package, name: string, script: string): void => {
  for (const command of script.replace(/"[^"]*"|'[^']*'/g, "").split(/[&|;]+/)) {
    const [program = ""] = command.replace(PREFIXES, "").split(" ");
    const isDoubtful = RUNS_THE_PROGRAM.test(name) ? !KNOWN.has(program) : COMPILES.test(program);
    if (
      isDoubtful &&
      /^[a-z]/i.test(program) &&
      !/typeseal|\b(bun run \w+$|dist\/)/.test(program === "nodemon" ? script : command)
    ) {
      own.toDo.push(
        `The script "${name}" runs ${program}, which init cannot set up. If that compiles or runs your TypeScript, calls will throw: give it one of typeseal's plugins, or ${REGISTER}.`,
      );
    }
  }
};

/** Points a package's scripts at what transforms calls, and lists those that it cannot. */
export const setUpScripts = (own: Package, isBundled: boolean): void => {
  const set = (name: string, command: string) => {
    setIn(own.manifest, ["scripts", name], command);
    own.done.push(`package.json: "${name}" runs ${command}`);
  };
  for (const [name, script] of Object.entries(scriptsOf(own))) {
    const changed = script.replace(RUN, (_, program, words) => rewriteRun(own, name, isBundled, program, words));
    if (changed !== script) set(name, changed);
    reportOthers(own, name, changed);
  }
  const scripts = scriptsOf(own);
  if (isBundled || /typeseal(\/register| run| build)|tspc/.test(Object.values(scripts).join(" ")) || scripts.build)
    return;
  if (emitsJavaScript(own)) set("build", compilerCommand(own, "") as string);
  own.notes.push("Run a TypeScript file with `npx typeseal run FILE`. Under plain node or tsx, its calls throw.");
};
