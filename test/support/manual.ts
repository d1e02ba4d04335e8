import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

export const ROOT = path.resolve(import.meta.dirname, "../..");

export const PAGES = [
  "README.md",
  ...readdirSync(path.join(ROOT, "docs"))
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
];

export const textOf = (page) => readFileSync(path.join(ROOT, page), "utf8");

/** The fenced blocks of a page, each with the heading that it stands under. */
export const blocksOf = (page) =>
  [...textOf(page).matchAll(/^```(\w+)\n(.*?)^```/gms)].map(({ 1: language, 2: text, index, input }) => ({
    language,
    text,
    heading: input
      .slice(0, index)
      .match(/^#+ .*/gm)
      .at(-1)
      .replace(/^#+ /, ""),
  }));
