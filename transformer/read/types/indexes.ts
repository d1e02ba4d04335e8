import type ts from "typescript";
import { pattern } from "../../../runtime-min/checks/constraints.js";
import { annotate } from "../../../runtime-min/derived.js";
import { acceptsAnyKey } from "../../../runtime-min/kinds/record.js";
import { absentType, stringType } from "../../../runtime-min/kinds/scalars.js";
import type { Index, Model } from "../../../runtime-min/model.js";
import { unmark } from "../twins/shapes.js";
import { isMapped, lineageOf, type Side } from "../type-parts.js";
import { type Place, placeWithin, writtenAs } from "./place.js";
import { isPruned } from "./policy.js";
import type { Reader } from "./reader.js";
import { Refusal } from "./refusal.js";
import { NUMBER_KEY } from "./templates.js";

/** An index signature as it was read, and as the checker has it. */
export interface Signature extends Index {
  readonly info: ts.IndexInfo;
}

const readKey = (reader: Reader, place: Place): Model => {
  const key = reader.read(place, "[key]");
  if (key.kind !== "num" && !key.members?.some(({ kind }) => kind === "num"))
    return annotate(key, { description: undefined });
  if (key.checks.length > 0 || key.members) {
    throw new Refusal("a key is text, so the tags of a number cannot hold for it", "Use a string key with a @pattern", {
      fatal: true,
    });
  }
  return annotate(stringType(), { checks: [pattern(NUMBER_KEY)] });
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
    ? annotate(absentType(), { flags: { optional: true } })
    : reader.read(
        { ...writtenAs(project, values, declaration), candidates: info.declaration && [info.declaration] },
        "[key]",
      );
  return isPruned(reader, key) || isPruned(reader, value) ? [] : [{ key, value, info }];
};

/** The index signatures of the one object type that `holder` has, with the one for any key last. */
export const readSignatures = (reader: Reader, holder: Place, infos: readonly ts.IndexInfo[]): Signature[] => {
  const signatures = infos.flatMap((info) => readSignature(reader, holder, info));
  const patternOf = ({ key }: Index) => `${key.checks[0]?.argument ?? ""}`;
  const isPatterned = ({ key }: Index) =>
    key.kind === "str" && key.checks.length <= 1 && key.checks.every(({ keyword }) => keyword === "pattern");
  if (signatures.length > 1 && !signatures.every(isPatterned)) {
    throw new Refusal("its index signatures cannot be told apart by one pattern each", "Keep one index signature", {
      fatal: true,
    });
  }
  return signatures.sort(
    (a, b) => Number(acceptsAnyKey(a)) - Number(acceptsAnyKey(b)) || (patternOf(a) < patternOf(b) ? -1 : 1),
  );
};
