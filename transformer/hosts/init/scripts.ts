import MagicString from "magic-string";
import { nativeIn } from "../native/compiler.js";
import { ts } from "../workspace/compiler.js";
import { BUNDLER_COMMANDS } from "./bundlers.js";
import { type Command, commandsIn, hasWord, valueOfFlag, type Word } from "./commands.js";
import { contentsOf, setIn } from "./json-file.js";
import { installedVersion, type Manifest, type Package, scriptsOf } from "./package.js";
import { emitsJavaScript } from "./tsconfig.js";

const REGISTER = "--import typeseal/register";

const SOURCE_FILE = /\.[cm]?tsx?$|\.\{.*\b[cm]?ts\b.*\}$/;
/** The flags of Node's whose value is the next word. */
const TAKES_VALUE =
  /^(-r|-C|-e|-p|--(require|import|(experimental-)?loader|conditions|env-file\S*|eval|print|run|watch-path|title|test-(reporter\S*|\w+-pattern|concurrency|timeout|shard|coverage-\w+)))$/;

/** Programs that are set up, that only start others, or that compile and run no TypeScript. */
const KNOWN = new Set([
  ...BUNDLER_COMMANDS,
  ..."typeseal tspc tsc tsx node nest jest nuxi react-router svelte-kit vite-node".split(" "),
  ..."npm pnpm yarn turbo nx lerna concurrently npm-run-all run-p run-s".split(" "),
  ..."vue-tsc svelte-check biome eslint oxlint prettier publint attw prisma tsc-alias tailwindcss".split(" "),
  ..."cd chmod cp echo exit mkdir mv rimraf rm shx true".split(" "),
]);
const RUNS_THE_PROGRAM = /^(build|dev|start|test|serve|watch)\b/;
const COMPILES = /^(ts-node\S*|tsc-watch|bun|deno|jiti|swc|babel)$/;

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

/** A change to a script: the text that takes the place of a stretch of it. */
type Edit = readonly [start: number, end: number, text: string];

const editOfNode = (own: Package, command: Command): Edit | undefined => {
  const { words } = command;
  const entry = words.find(
    ({ text }, index) => index > 0 && !text.startsWith("-") && !TAKES_VALUE.test(words[index - 1]?.text ?? ""),
  );
  const file = entry?.text === "." ? `${contentsOf<Manifest>(own.manifest).main}` : (entry?.text ?? "");
  const runsTests = hasWord(command, /^--test$/) && !/\.[cm]?js$|^(dist|build|lib)\b/.test(file);
  if (!SOURCE_FILE.test(file) && !runsTests) return undefined;
  // The last hook to be named is the first to be asked. A file that is preloaded needs ours before it, though.
  const preloaded = words.findIndex(
    (word) => word !== entry && word.start < (entry?.start ?? Number.POSITIVE_INFINITY) && SOURCE_FILE.test(word.text),
  );
  const next = preloaded > 0 ? words[preloaded - (words[preloaded]?.text.startsWith("-") ? 0 : 1)] : entry;
  const { end } = words.at(-1) as Word;
  return next ? [next.start, next.start, `${REGISTER} `] : [end, end, ` ${REGISTER}`];
};

const editOfTsc = (own: Package, name: string, isBundled: boolean, command: Command): Edit | undefined => {
  const { words, directory } = command;
  const project = `${directory}/${valueOfFlag(command, "-p", "--project", "-b", "--build") ?? ""}`;
  const onlyChecks = hasWord(command, /^--noEmit$/) || !emitsJavaScript(own, project);
  if (hasWord(command, /^--emitDeclarationOnly$/) || (onlyChecks && isBundled)) return undefined;
  const text = compilerCommand(
    own,
    words
      .slice(1)
      .map(({ text }) => ` ${text.includes(" ") ? JSON.stringify(text) : text}`)
      .join(""),
  );
  if (!text && !onlyChecks)
    own.toDo.push(`The script "${name}" runs tsc, which leaves calls untransformed. Use typeseal build.`);
  return text ? [words[0].start, (words.at(-1) as Word).end, text] : undefined;
};

const isDoubtful = (name: string, script: string, command: Command): boolean => {
  const { program } = command;
  // These run what they are given, which is judged by itself.
  if (program === "nodemon") return hasWord(command, SOURCE_FILE) && !/--exec|-x /.test(script);
  if (program === "bun" && !hasWord(command, SOURCE_FILE))
    return hasWord(command, /^(build|test)$/) && !hasWord(command, /^run$/);
  return /^[a-z]/i.test(program) && (RUNS_THE_PROGRAM.test(name) ? !KNOWN.has(program) : COMPILES.test(program));
};

const editOf = (own: Package, name: string, script: string, isBundled: boolean, command: Command): Edit | undefined => {
  const { program, words } = command;
  if (hasWord(command, /typeseal\/register/)) return undefined;
  if (program === "node") return editOfNode(own, command);
  if (program === "tsc") return editOfTsc(own, name, isBundled, command);
  if (program === "tsx") {
    const { end } = words[1]?.text === "watch" ? words[1] : words[0];
    return [end, end, ` ${REGISTER}`];
  }
  if (isDoubtful(name, script, command)) {
    own.toDo.push(
      `The script "${name}" runs ${program}, which init cannot set up. If that compiles or runs your TypeScript, calls will throw: give it one of typeseal's plugins, or ${REGISTER}.`,
    );
  }
  return undefined;
};

/** Points a package's scripts at what transforms calls, and lists those that it cannot. */
export const setUpScripts = (own: Package, isBundled: boolean): void => {
  const set = (name: string, command: string) => {
    setIn(own.manifest, ["scripts", name], command);
    own.done.push(`package.json: "${name}" runs ${command}`);
  };
  for (const [name, script] of Object.entries(scriptsOf(own))) {
    const changed = new MagicString(script);
    for (const command of commandsIn(script)) {
      const [start, end, text] = editOf(own, name, script, isBundled, command) ?? [];
      if (start !== undefined) changed.remove(start, end as number).appendLeft(start, text as string);
    }
    if (changed.hasChanged()) set(name, changed.toString());
  }
  const scripts = scriptsOf(own);
  if (isBundled || /typeseal(\/register| run| build)|tspc/.test(Object.values(scripts).join(" ")) || scripts.build)
    return;
  if (emitsJavaScript(own)) set("build", compilerCommand(own, "") as string);
  own.notes.push("Run a TypeScript file with `npx typeseal run FILE`. Under plain node or tsx, its calls throw.");
};
