import { uncompiled } from "../../runtime-min/errors/thrown.js";
import type { Analysis } from "../analysis.js";
import { OPERATIONS } from "../operations.js";
import type { Link, Plan } from "../plan.js";
import type { Request } from "../request.js";
import { type Code, code, helperNamed, helpersIn, identifier, indented, join } from "./core/code.js";
import { copyHelpers, globalsIn } from "./core/helpers.js";
import { createScope } from "./core/scope.js";
import { writeEntry } from "./entries.js";

/** What the emitter must know of the file that it writes for. */
export interface EmitSettings {
  /** What the prelude's names begin with. The file has no such name. */
  readonly prefix: string;
  readonly importsHelpers: boolean;
  /** Whether the file has a top-level name of its own that hides a global one. */
  readonly isShadowed: (name: string) => boolean;
}

/** Writes the code of one file. Each method but the last gives the text that stands at a call site. */
export interface Emitter {
  /** The constant, for `toJsonSchema` and `buildDefault`; otherwise a function to call. */
  readonly request: (request: Request) => string;
  /** A function that throws `reason`. */
  readonly refusal: (reason: string) => string;
  readonly helper: (name: string) => string;
  readonly finish: () => Pick<Plan, "prelude" | "helpersName" | "links">;
}

/** The emitter for one file. */
export const createEmitter = (analysis: Analysis, { prefix, importsHelpers, isShadowed }: EmitSettings): Emitter => {
  const links: Link[] = [];
  const scope = createScope(analysis, ({ from, local }) => {
    const known = links.find((link) => link.from === from && link.local === local);
    const name = known?.name ?? `${prefix}_link${links.length + 1}`;
    if (!known) links.push({ name, from, local });
    return local === undefined ? identifier(name) : code`${identifier(name)}()`;
  });
  const exposed = new Map<string, Code>();
  const expose = (name: Code): string => {
    exposed.set(`${name}`, name);
    return `${prefix}().${name}`;
  };

  // Hoisted functions make the code on first use, so that it is there even for a call from an import cycle.
  const finish = (): ReturnType<Emitter["finish"]> => {
    if (exposed.size === 0) return { prelude: "", links };
    const statements = code`${scope.finish()}\nreturn { ${join([...exposed.values()], ", ")} };`;
    const own = indented(statements, 1);
    const names = helpersIn(statements);
    const helpersName = importsHelpers && names.length > 0 ? `${prefix}_helpers` : undefined;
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
    return { prelude: prelude.join("\n"), helpersName, links };
  };

  return {
    request: (request) => {
      const entry = writeEntry(scope, request);
      return OPERATIONS[request.operation].isConstant ? `(${entry})` : expose(entry);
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
    finish,
  };
};
