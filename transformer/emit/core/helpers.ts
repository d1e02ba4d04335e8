import { HELPER_SOURCES, type HelperSource } from "./helper-sources.generated.js";

/** Strings, names after a dot and keys before a colon are matched too, so that they are passed over. */
const TOKEN = /"(?:\\.|[^"\\])*"|\.?[\w$]+:?/g;

/** Some helpers, each after all that it needs. */
const withNeeds = (names: readonly string[]): HelperSource[] => {
  const seen = new Set<string>();
  const ordered: HelperSource[] = [];
  const add = (name: string): void => {
    const helper = HELPER_SOURCES.get(name);
    if (!helper || seen.has(name)) return;
    seen.add(name);
    helper.uses.forEach(add);
    ordered.push(helper);
  };
  names.forEach(add);
  return ordered;
};

/** The globals that generated code and the copies of some helpers refer to. */
export const globalsIn = (text: string, helpers: readonly string[]): string[] => [
  ...new Set([
    ...[...new Set(text.match(TOKEN))].filter((name) => Object.hasOwn(globalThis, name) && !HELPER_SOURCES.has(name)),
    ...withNeeds(helpers).flatMap(({ globals }) => globals),
  ]),
];

/** A declaration that a bundler may drop, whatever its value is made by. */
const asPure = (text: string): string =>
  text.startsWith("class ")
    ? text.replace(/^class (\w+).*/s, "const $1 = /* @__PURE__ */ (() => $&)();")
    : text.replace(/^((?:const|let) \w+ = )(.*\(.*);$/s, "$1/* @__PURE__ */ (() => ($2))();");

/** The declarations of some helpers and of all that they need, in an order that can run. */
export const copyHelpers = (names: readonly string[], isTopLevel = false): string =>
  withNeeds(names)
    .sort((a, b) => Number(b.isFunction) - Number(a.isFunction))
    .map(({ text, isFunction }) => (isTopLevel && !isFunction ? asPure(text) : text))
    .join("\n");
