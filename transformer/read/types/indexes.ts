import type ts from "typescript";
import type { Index, Model } from "../../../runtime-min/model/node.js";
import { acceptsAnyKey } from "../../../runtime-min/model/traits.js";
import { Refusal } from "../refusal.js";
import { unmark } from "../twins/shapes.js";
import { isMapped, lineageOf, type Side } from "../type-parts.js";
import { annotate, nodeOf } from "./nodes.js";
import { type Place, placeWithin, writtenAs } from "./place.js";
import { isPruned } from "./policy.js";
import type { Reader } from "./reader.js";
import { NUMBER_KEY } from "./templates.js";

/** An index signature as it was read, and as the checker has it. */
export interface Signature extends Index {
  readonly info: ts.IndexInfo;
}

const readKey = (reader: Reader, place: Place): Model => {
  const key = reader.read(place, "[key]");
  if (key.kind !== "num" && !key.members?.some(({ kind }) => kind === "num"))
    return annotate(key, { description: undefined });
  if (key.steps.length > 0 || key.members) {
    throw new Refusal("a key is text, so the tags of a number cannot hold for it", "Use a string key with a @pattern", {
      fatal: true,
    });
  }
  return nodeOf({ kind: "str" }, { steps: [{ rule: "pattern", value: NUMBER_KEY }] });
};

const readSignature = (reader: Reader, holder: Place, info: ts.IndexInfo): Signature[] => {
  const { project } = reader;
  const { ts } = project;
  const isForbidden = (info.type.flags & ts.TypeFlags.Never) !== 0;
  if (info.keyType.flags & (ts.TypeFlags.ESSymbolLike | ts.TypeFlags.Never)) return [];
  if (isForbidden && info.keyType.flags & ts.TypeFlags.String) return [];

  // A twin has a signature for each key of `Record<Email | Uuid, T>`, where the real checker has one.
  const infosIn = (side: Side, type: ts.Type): ts.IndexInfo[] =>
    side.checker
      .getIndexInfosOfType(type)
      .filter(({ keyType }) =>
        side === project
          ? keyType === info.keyType
          : unmark(side, keyType).signature === unmark(project, info.keyType).signature,
      );
  const keys = placeWithin(project, holder, (side, type) => infosIn(side, type).map(({ keyType }) => keyType));
  const values = placeWithin(project, holder, (side, type) => {
    const [first, ...others] = new Set(infosIn(side, type).map((own) => own.type));
    return others.length === 0 ? [first] : [];
  });
  const isComputed = lineageOf(project, holder.types[0] as ts.Type).some((part) => isMapped(project, part));
  const declaration = isComputed ? undefined : info.declaration;
  const key = readKey(reader, writtenAs(project, keys, declaration?.parameters[0]));
  const value = isForbidden
    ? nodeOf({ kind: "absent" }, { flags: { optional: true } })
    : reader.read(
        { ...writtenAs(project, values, declaration), candidates: info.declaration && [info.declaration] },
        "[key]",
      );
  return isPruned(reader, key) || isPruned(reader, value) ? [] : [{ key, value, info }];
};

/** The index signatures of the one object type that `holder` has, with the one for any key last. */
export const readSignatures = (reader: Reader, holder: Place, infos: readonly ts.IndexInfo[]): Signature[] => {
  const signatures = infos.flatMap((info) => readSignature(reader, holder, info));
  const patternOf = ({ key }: Index) => `${key.steps[0]?.value ?? ""}`;
  const isPatterned = ({ key }: Index) =>
    key.kind === "str" && key.steps.length <= 1 && key.steps.every(({ rule }) => rule === "pattern");
  if (signatures.length > 1 && !signatures.every(isPatterned)) {
    throw new Refusal("its index signatures cannot be told apart by one pattern each", "Keep one index signature", {
      fatal: true,
    });
  }
  return signatures.sort(
    (a, b) => Number(acceptsAnyKey(a.key)) - Number(acceptsAnyKey(b.key)) || (patternOf(a) < patternOf(b) ? -1 : 1),
  );
};
