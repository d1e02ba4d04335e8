import path from "node:path";
import { moduleOf } from "../../compile.js";
import type { Plan, Sharing, Unit } from "../../plan.js";
import { relativeFrom } from "../../read/functions/specifiers.js";
import { fileNameOf } from "../../read/paths.js";

// Under a bundler each unit is a module of its own. It seems to stand beside the tsconfig, so that its import of the
// helpers resolves as the project's own imports do.

/** Matches the specifier and the id of such a module. */
export const VIRTUAL_MODULE = /(?:^|[\\/])typeseal-(shared_[\da-f]{16})\.js$/;

const fileNameFor = (unit: string): string => `typeseal-${unit}.js`;

/** A unit's name is made from its text, so what is kept here is never stale. */
const units = new Map<string, { readonly unit: Unit; readonly directory: string }>();

/** The sharing for the files of a project. */
export const virtualSharing = (directory: string, isForAll: boolean): Sharing => ({
  specifierOf: (file, unit) => relativeFrom(file, `${directory}/${fileNameFor(unit)}`),
  isForAll,
});

/** Keeps the units of a plan, for the bundler to ask for. */
export const keepUnits = (directory: string, plan: Plan | undefined): void => {
  for (const unit of plan?.units ?? []) if (!units.has(unit.name)) units.set(unit.name, { unit, directory });
};

const keptFor = (id: string) => units.get(VIRTUAL_MODULE.exec(id)?.[1] ?? "");

/** The id for a specifier. A dev server asks with a URL, and no importer. */
export const resolveVirtual = (specifier: string, importer = "./index"): string => {
  const kept = keptFor(specifier);
  const beside = path.posix.dirname(fileNameOf(importer));
  return path.posix.join(...(kept ? [kept.directory, fileNameFor(kept.unit.name)] : [beside, specifier]));
};

/** The text of a module, if its unit has been kept. */
export const virtualText = (id: string): string | undefined => {
  const kept = keptFor(id);
  return kept && moduleOf([kept.unit], { importsHelpers: true, specifierOf: (unit) => `./${fileNameFor(unit)}` });
};
