import { uncompiled } from "../../runtime-min/errors/thrown.js";
import { contains } from "../../runtime-min/model/graph.js";
import type { Analyzer } from "../analysis.js";
import { OPERATIONS } from "../operations.js";
import type { Link, Plan } from "../plan.js";
import type { Request } from "../request.js";
import { type Code, code, helperNamed, helpersIn, identifier, indented, join, property } from "./core/code.js";
import { copyHelpers, globalsIn } from "./core/helpers.js";
import { createScope } from "./core/scope.js";
import { writeEntry } from "./entries.js";
import { createUnitWriter, isSameLink } from "./shared.js";

/** What the emitter must know of the file that it writes for. */
export interface EmitSettings {
  /** What the prelude's names begin with. The file has no such name. */
  readonly prefix: string;
  readonly importsHelpers: boolean;
  /** Whether the file has a top-level name of its own that hides a global one. */
  readonly isShadowed: (name: string) => boolean;
  /** Set where the host has shared modules: the specifier for a unit. */
  readonly specifierOf?: (unit: string) => string;
  /** Even the smallest types go into shared modules. */
  readonly sharesAll?: boolean;
}

/** Writes the code of one file. Each method but the last gives the text that stands at a call site. */
export interface Emitter {
  /** The constant, for `toJsonSchema` and `buildDefault`; otherwise a function to call. */
  readonly request: (request: Request) => string;
  /** A function that throws `reason`. */
  readonly refusal: (reason: string) => string;
  readonly helper: (name: string) => string;
  readonly finish: () => Pick<Plan, "prelude" | "modules" | "units" | "links">;
}

/** Sharing a smaller type saves less than its import takes. */
const LEAST_SHARED_PARTS = 4;

const isWorthSharing = ({ type, isCommon, operation }: Request, leastParts: number): boolean => {
  let parts = 0;
  return !!isCommon && !OPERATIONS[operation].isConstant && contains(type, () => ++parts >= leastParts);
};

/** The emitter for the requests of one file. */
export const createEmitter = (analyze: Analyzer, requests: readonly Request[], settings: EmitSettings): Emitter => {
  const { prefix, importsHelpers, isShadowed, specifierOf, sharesAll } = settings;
  const isShared = (request: Request) => !!specifierOf && isWorthSharing(request, sharesAll ? 1 : LEAST_SHARED_PARTS);
  const ownTypes = requests.flatMap((request) =>
    OPERATIONS[request.operation].checks && !isShared(request) ? request.type : [],
  );
  const links: Link[] = [];
  const scope = createScope(analyze(ownTypes, false), {
    link: (wanted) => {
      const known = links.find((link) => isSameLink(link, wanted));
      const name = known?.name ?? `${prefix}_link${links.length + 1}`;
      if (!known) links.push({ name, ...wanted });
      return wanted.local === undefined ? identifier(name) : code`${identifier(name)}()`;
    },
  });
  const modules = new Map<string, string>();
  const moduleName = (from: string): string => {
    if (!modules.has(from)) modules.set(from, `${prefix}_module${modules.size + 1}`);
    return modules.get(from) as string;
  };
  const { units, scopeOver } = createUnitWriter(analyze);
  const sharedScope = scopeOver(scope, ({ name }) => property(identifier(moduleName(specifierOf?.(name) ?? "")), name));
  const exposed = new Map<string, Code>();
  const expose = (name: Code): string => {
    exposed.set(`${name}`, name);
    return `${prefix}().${name}`;
  };

  // Hoisted functions make the code on first use, so that it is there even for a call from an import cycle.
  const writePrelude = (): string => {
    if (exposed.size === 0) return "";
    const statements = code`${scope.finish()}\nreturn { ${join([...exposed.values()], ", ")} };`;
    const own = indented(statements, 1);
    const names = helpersIn(statements);
    const helpersName = importsHelpers && names.length > 0 ? moduleName("typeseal/helpers") : undefined;
    const helpers = helpersName
      ? names.map((name) => `const ${name} = ${helpersName}.${name};`).join("\n")
      : copyHelpers(names);
    const hidden = globalsIn(own, helpersName ? [] : names).filter(
      (name) => name !== "globalThis" && !scope.has(name) && isShadowed(name),
    );
    const borrowed = [...hidden.map((name) => `const ${name} = globalThis.${name};`), helpers]
      .join("\n")
      .replace(/^(?=.)/gm, "  ");
    const prelude = [
      `function ${prefix}() { return ${prefix}.made || (${prefix}.made = ${prefix}_make()); }`,
      `function ${prefix}_make() {\n${borrowed}\n${own}\n}`,
    ];
    return prelude.join("\n");
  };

  return {
    request: (request) => {
      const entry = writeEntry(isShared(request) ? sharedScope : scope, request);
      if (OPERATIONS[request.operation].isConstant) return `(${entry})`;
      // A unit is called straight from its module, unless it must first be given the user's functions.
      return `${entry}`.includes(".") ? `${entry}` : expose(entry);
    },
    refusal: (reason) =>
      expose(
        scope.declare(
          `refusal ${reason}`,
          "notDerived",
          (name) => code`function ${name}() {\n${uncompiled}(${reason});\n}`,
        ),
      ),
    helper: (name) => expose(helperNamed(name)),
    finish: () => ({
      prelude: writePrelude(),
      links,
      modules: [...modules].map(([from, name]) => ({ name, from })),
      units: [...units.values()],
    }),
  };
};
