import type ts from "typescript";
import type { Model } from "../../../runtime-min/model/node.js";
import type { Options } from "../../../runtime-min/public/types.js";
import type { Project } from "../project.js";
import { atStep, Refusal } from "../refusal.js";
import { withoutUndefined } from "../type-parts.js";
import { aliasOf, argumentShownAs, readComputed } from "./computed.js";
import { finishDefinitions, tooBig } from "./definitions.js";
import { readMember } from "./members.js";
import { nodeOf, optional } from "./nodes.js";
import { isShownAs, type Place } from "./place.js";
import type { Reader } from "./reader.js";
import { readWritten } from "./written.js";

/** The syntax that a place can be read from, which keeps its names, its descriptions and its order. */
const sourceOf = (project: Project, place: Place, present: readonly ts.Type[]): ts.Node | undefined => {
  if (place.written || place.isUntagged) return place.written;
  const aliases = present.length === 1 ? aliasOf(project, present[0] as ts.Type, place) : [];
  return (
    [...(place.candidates ?? []), ...aliases].find((node) => isShownAs(project, node, place)) ??
    argumentShownAs(project, place)
  );
};

const readPlace = (reader: Reader, place: Place, step: string): Model => {
  const present = withoutUndefined(reader.project, place.types);
  const read = (): Model => {
    const source = sourceOf(reader.project, place, present);
    return source ? readWritten(reader, source) : readComputed(reader, place);
  };
  const model = present.length === 0 ? nodeOf({ kind: "absent" }) : atStep(step, read);
  return present.length < place.types.length && step !== "" ? optional(model) : model;
};

/** A reader for the types of one file. */
export const createReader = (
  project: Project,
  file: ts.SourceFile,
  { underivable: policy = "error", revive }: Options,
  sources = new Set<ts.Node>(),
): Reader => {
  const state = {
    finished: new Map(),
    frames: [],
    unmarked: [],
    postponed: [],
    openTransforms: [],
    problems: [],
    warnings: [],
  };
  const readerOf = (readsResults: boolean): Reader => {
    const reader: Reader = {
      ...state,
      project,
      file,
      policy,
      sources,
      readsResults,
      revivesAll: readsResults || revive === "all",
      typesRead: 0,
      ofResults: () => ofResults,
      ofInputs: () => ofInputs,
      read: (place, step) => readPlace(reader, place, step),
      readMember: (holder, member) => readMember(reader, holder, member),
    };
    return reader;
  };
  const [ofInputs, ofResults] = [readerOf(false), readerOf(true)];
  return ofInputs;
};

/** The type argument of a call. Throws a `Refusal` if it cannot be derived. */
export const readRoot = (reader: Reader, place: Place): Model => {
  const { project } = reader;
  if (place.types.some(({ flags }) => flags & project.ts.TypeFlags.Unknown)) {
    throw new Refusal("a bare unknown says nothing to check", "Name the type that you expect", { fatal: true });
  }
  try {
    const model = reader.read(place, "");
    // No policy applies to the whole type.
    if (model.refusal) throw model.refusal;
    const mayBeUndefined = withoutUndefined(project, place.types).length < place.types.length;
    return finishDefinitions(reader, mayBeUndefined ? optional(model) : model);
  } catch (error) {
    throw error instanceof RangeError ? tooBig("nested deeper than the compiler's stack") : error;
  }
};
