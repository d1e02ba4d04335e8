import ts from "typescript";
import { expect } from "vitest";
import { createPlanner } from "../../transformer/hosts/apply/planner.js";
import { nativeIn } from "../../transformer/hosts/native/compiler.js";
import { programView } from "../../transformer/hosts/native/program.js";

/** The TypeScript 7 of the folder that the host tests name. Without one, nothing is compared. */
export const native = process.env.TYPESCRIPT_7_IN && nativeIn(process.env.TYPESCRIPT_7_IN);
if (process.env.TYPESCRIPT_7_IN && !native) throw new Error("There is no TypeScript 7 in that folder.");

const located = ({ file, start, length, code, message }) => ({ file: file.fileName, start, length, code, message });

const plansOf = (compiler, program, plugin) => {
  const planFor = createPlanner(compiler, program, plugin);
  return program.getRootFileNames().flatMap((name) => {
    const plan = planFor(program.getSourceFile(name));
    if (!plan) return [];
    return {
      diagnostics: plan.diagnostics.map(located),
      warnings: plan.warnings.map(located),
      replacements: plan.replacements.map(({ node, form, text }) => [node.getStart(), node.end, form, text]),
      imports: [...plan.imports].map(([node, needed]) => [node.getStart(), needed.size]),
      links: plan.links,
      prelude: plan.prelude,
    };
  });
};

/** Fails unless TypeScript 7 leads to the same code and the same diagnostics as `program`, which has these files. */
export const expectSameNatively = (program, files, plugin) => {
  const options = program.getCompilerOptions();
  const recipe = { rootFiles: program.getRootFileNames(), compilerOptions: options };
  const snapshot = native.api.createSnapshot({ fileSystem: { kind: "layer", files }, createPrograms: [recipe] });
  const view = programView(native.ts, { options, sources: [options.configFilePath] }, recipe, snapshot);
  try {
    expect(plansOf(native.ts, view, plugin)).toEqual(plansOf(ts, program, plugin));
  } finally {
    view.dispose();
  }
};
