import type ts from "typescript";
import { isBuiltIn, isTypesealFile, moduleNameOf, type Project } from "../project.js";
import { markingOf } from "../twins/marks.js";
import { NAMESPACE } from "../twins/styles.js";
import { constituentsOf, type Side } from "../type-parts.js";
import type { Place } from "./place.js";
import type { Reader } from "./reader.js";

// The keys of definitions under `$defs`.

const LONGEST_ARGUMENTS = 60;

const nameOf = (declaration: ts.Node | undefined): string =>
  (declaration as ts.NamedDeclaration | undefined)?.name?.getText().replace(/^["']|["']$/g, "") ?? "default";

/** Whether users know a declaration by its name. */
export const isNameable = (project: Project, declaration: ts.Node | undefined): declaration is ts.Declaration =>
  !!declaration && !isBuiltIn(project, declaration) && !isTypesealFile(project, declaration.getSourceFile());

const digestOf = (text: string): string =>
  ([...text].reduce((hash, char) => Math.imul(hash ^ char.charCodeAt(0), 16777619), 2166136261) >>> 0).toString(36);

/** The type arguments at `places`, as part of a name. A tagged `number` goes by its tags' declaration, as `Qty`. */
const argumentNames = (project: Project, places: readonly Place[]): string => {
  const { NoTruncation } = project.ts.TypeFormatFlags;
  const texts = places.map((place) => {
    const witness = place.witnesses().find(({ twin }) => twin.style === "brand");
    const [side, types]: [Side, readonly ts.Type[]] = witness?.types.length
      ? [witness.twin, witness.types]
      : [project, place.types];
    const own = types
      .flatMap((type) => constituentsOf(side, type))
      .map((type) => side.checker.typeToString(type, undefined, NoTruncation));
    return own.sort().join(" or ").replace("false or true", "boolean");
  });
  const text = texts
    .join(" ")
    .replace(new RegExp(`(?:(?:string|number) & )?(?:${NAMESPACE}\\.\\w+\\.)?(?:Own|Item)(\\d+)`, "g"), (whole, id) => {
      const mark = markingOf(project, undefined).marks.get(Number(id));
      return mark ? nameOf(mark.declaration) : whole;
    });
  const name =
    text
      .replaceAll("[]", " List")
      .match(/[\p{L}\d]+/gu)
      ?.join("_") ?? "";
  // Punctuation is left out of the name, and may be all that tells two arguments apart.
  return name.length > LONGEST_ARGUMENTS || /[{"]|\[[^\]]/.test(text)
    ? `${name.slice(0, LONGEST_ARGUMENTS / 2)}_${digestOf(text)}`
    : name;
};

/** The name of a declaration, or of an instance of a generic one: `models/page#Page_User`. */
export const definitionName = (
  { project, file }: Reader,
  declaration: ts.Node,
  given: readonly Place[] = [],
): string => {
  const name = given.length > 0 ? `${nameOf(declaration)}_${argumentNames(project, given)}` : nameOf(declaration);
  const home = declaration.getSourceFile();
  return home === file ? name : `${moduleNameOf(project, home)}#${name}`;
};

/** A name for a recursive type that has none: that of the syntax around it, and of the type that it maps. */
export const nameOfLoop = (reader: Reader, type: ts.Type): string => {
  const { ts, checker } = reader.project;
  const namedAround = (symbol: ts.Symbol | undefined) =>
    ts.findAncestor(symbol?.declarations?.[0]?.parent, (node) => !!(node as ts.NamedDeclaration).name);
  const [own, source] = [namedAround(type.getSymbol()), namedAround(checker.getPropertiesOfType(type)[0])];
  if (!own || checker.isArrayType(type)) return "Anonymous";
  return source && source !== own ? `${definitionName(reader, source)}_${nameOf(own)}` : definitionName(reader, own);
};
