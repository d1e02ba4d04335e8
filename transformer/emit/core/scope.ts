import { placeIn } from "../../../runtime-min/model/graph.js";
import type { Model } from "../../../runtime-min/model/node.js";
import type { Type } from "../../../runtime-min/model/runnable.js";
import { createOutliner } from "../../../runtime-min/unions/outlines.js";
import type { Analysis } from "../../analysis.js";
import type { Link } from "../../plan.js";
import { toType } from "../../toolkit.js";
import { type Code, code, identifier, literal } from "./code.js";
import { HELPER_SOURCES } from "./helper-sources.generated.js";

/** The declarations that are generated for one file. */
export interface Scope {
  readonly analysis: Analysis;
  /** A function that is written once for each `key`. */
  readonly declare: (key: string, hint: string, write: (name: Code) => Code) => Code;
  /** A name for the value of an expression, which is evaluated once. */
  readonly constant: (hint: string, expression: Code) => Code;
  /** The run-time type for a model, for what only that can say. */
  readonly typeOf: (model: Model) => Type;
  /** A number that stands for an object in a key. */
  readonly idOf: (object: object) => number;
  /** An expression that gives a module of the user's, or a name of the file's own. */
  readonly link: (link: Omit<Link, "name">) => Code;
  /** The first two arguments of `claims`, for the members of a union. */
  readonly outlinesOf: (members: readonly Model[]) => Code;
  /** Set where code goes into shared modules: writes a function for a type in a scope of its own, and gives the way to it. */
  readonly share?: (key: string, type: Model, write: (scope: Scope) => Code) => Code;
  readonly has: (name: string) => boolean;
  /** Writes what is still to be written, and gives every declaration. */
  readonly finish: () => Code[];
}

/** Whatever of a user's text can stand in a name, in camel case. */
export const nameFrom = (hint: string): string =>
  hint
    .replace(/[^A-Za-z\d]+(.?)/g, (_, next: string) => next.toUpperCase())
    .replace(/^\d+/, "")
    .slice(0, 40) || "value";

/** The scope for one file, or for one shared function. */
export const createScope = (analysis: Analysis, { link, share }: Pick<Scope, "link" | "share">): Scope => {
  const names = new Map<string, Code>();
  const counts = new Map<string, number>();
  const made = new WeakMap<object, unknown>();
  const ids = new Map<object, number>();
  const constants: Code[] = [];
  // A queue, as a chain of types that refer to each other can be longer than the stack.
  const unwritten: (() => Code)[] = [];

  const claim = (key: string, hint: string, add: (name: Code) => void): Code => {
    const known = names.get(key);
    if (known) return known;
    const base = nameFrom(hint);
    const count = (counts.get(base) ?? Number(HELPER_SOURCES.has(base))) + 1;
    counts.set(base, count);
    const name = identifier(count === 1 ? base : `${base}$${count}`);
    names.set(key, name);
    add(name);
    return name;
  };

  const constant: Scope["constant"] = (hint, expression) =>
    claim(`const ${expression}`, hint, (name) => constants.push(code`const ${name} = ${expression};`));
  const outliner = createOutliner(analysis.fingerprintOf);
  const outlines = () => claim("outlines", "outlines", () => {});
  return {
    analysis,
    share,
    outlinesOf: (members) => code`${outlines()}, ${constant("memberOutlines", literal(outliner.add(members)))}`,
    declare: (key, hint, write) => claim(`function ${key}`, hint, (name) => unwritten.push(() => write(name))),
    constant,
    typeOf: (model) => toType(model, made),
    idOf: (object) => placeIn(ids, object),
    link,
    has: (name) => counts.has(name),
    finish: () => {
      const functions: Code[] = [];
      for (const write of unwritten) functions.push(write());
      if (outliner.outlines.length > 0) constants.push(code`const ${outlines()} = ${literal(outliner.outlines)};`);
      return [...constants, ...functions];
    },
  };
};
