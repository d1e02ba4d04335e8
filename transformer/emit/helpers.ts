import { HELPER_SOURCES } from "./helper-sources.generated.js";

/** A top-level declaration of the runtime, as JavaScript. */
export interface HelperSource {
  readonly text: string;
  /** The other declarations that it names. */
  readonly uses: readonly string[];
  /** Declaring it runs nothing, so it can stand before what it uses. */
  readonly isFunction: boolean;
}

/** The names that code refers to, without those in strings, after a dot, or before the colon of a key. */
export const namesIn = (text: string): Set<string> =>
  new Set(
    [...text.matchAll(/"(?:\\.|[^"\\])*"|\.[\w$]+|([A-Za-z_$][\w$]*)(?![\w$:])|[\w$]+/g)].flatMap(
      ([, name]) => name ?? [],
    ),
  );

export const helpersIn = (text: string): string[] => [...namesIn(text)].filter((name) => HELPER_SOURCES.has(name));

/** The declarations of some helpers and of all that they need, in an order that can run. */
export const copyHelpers = (names: readonly string[]): string => {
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
  return ordered
    .sort((a, b) => Number(b.isFunction) - Number(a.isFunction))
    .map(({ text }) => text)
    .join("\n");
};
