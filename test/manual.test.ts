import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { CODES } from "../transformer/plan.js";
import { compile } from "./support/compile.js";
import { blocksOf, PAGES, ROOT, textOf } from "./support/manual.js";

// The text block after each sample is what it prints, or its compile error. The host tests run the recipes.
const samples = PAGES.filter((page) => page !== "docs/recipes.md").flatMap((page) =>
  blocksOf(page).flatMap((block, index, blocks) =>
    block.language === "ts" ? [[page, block.heading, block.text, blocks[index + 1]?.text]] : [],
  ),
);

test.each(samples)("%s: the sample under %s", (_, __, source, expected) => {
  const compilerOptions = { module: ts.ModuleKind.ESNext, lib: ["lib.esnext.d.ts", "lib.dom.d.ts"] };
  const { errors, outputs } = compile(source, { compilerOptions });
  const printed = () =>
    execFileSync(process.execPath, ["--input-type=module"], {
      input: outputs["main.js"],
      cwd: ROOT,
      encoding: "utf8",
      env: {},
    });
  expect(errors.map(({ message }) => `${message}\n`).join("") || printed()).toBe(expected);
});

test("each compile error has an entry", () => {
  for (const code of Object.values(CODES)) expect(textOf("docs/errors.md")).toContain(`### NOLA${code}\n`);
});

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const anchorsOf = (target) =>
    textOf(target)
      .match(/^#+ .*/gm)
      .map((heading) =>
        heading
          .toLowerCase()
          .replace(/^#+ |[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
  const broken = [...textOf(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].filter(([, file, anchor]) => {
    const target = file ? path.join(path.dirname(page), file) : page;
    return !existsSync(path.join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
