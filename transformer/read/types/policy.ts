import type ts from "typescript";
import type { Model } from "../../../runtime-min/model/node.js";
import { isPlatform, type Project } from "../project.js";
import { Refusal } from "../refusal.js";
import { partsOf, signaturesOf } from "../type-parts.js";
import { annotate, nodeOf } from "./nodes.js";
import type { Reader } from "./reader.js";
import { presentMembers, unionOf } from "./unions.js";

// What the `underivable` option makes of the smallest part of a type that cannot be derived.

/** What `typeof` gives for a type's values, or the global class that they are instances of. */
export const scopeOf = (project: Project, type: ts.Type): string => {
  const { ts, checker } = project;
  const { Any, Never, BigIntLike, ESSymbolLike, StringLike, NumberLike } = ts.TypeFlags;
  const primitives = {
    any: Any,
    never: Never,
    bigint: BigIntLike,
    symbol: ESSymbolLike,
    string: StringLike,
    number: NumberLike,
  };
  const [primitive] =
    Object.entries(primitives).find(([, flags]) => partsOf(type).some((part) => part.flags & flags)) ?? [];
  if (primitive) return primitive;
  if (signaturesOf(project, type).length > 0) return "function";
  const globalClass = partsOf(type)
    .flatMap((part) =>
      part.getSymbol()?.declarations?.some((node) => isPlatform(project, node)) ? part.symbol.name : [],
    )
    .find((name) => {
      const value = checker.resolveName(name, undefined, ts.SymbolFlags.Value, false);
      return (
        value && checker.getSignaturesOfType(checker.getTypeOfSymbol(value), ts.SignatureKind.Construct).length > 0
      );
    });
  return globalClass === "Function" ? "function" : globalClass === "Object" ? "notNull" : (globalClass ?? "object");
};

/** Reads one member of a union. Under a policy, one that is refused becomes a value that only its kind is known of. */
export const underPolicy = (reader: Reader, type: ts.Type, read: () => Model): Model => {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Refusal) || error.fatal || reader.policy === "error") throw error;
    const scope = scopeOf(reader.project, type);
    return nodeOf({ kind: "json", scope, refusal: error }, scope === "any" ? { exact: true } : {});
  }
};

/** Whether the `"prune"` policy drops a type. */
export const isPruned = (reader: Reader, type: Model): boolean => reader.policy === "prune" && !!type.refusal;

/** A union without the members that the policy prunes. It is pruned whole if nothing but null would be left. */
export const unionUnderPolicy = (reader: Reader, members: readonly Model[]): Model => {
  const pruned = members.filter((member) => isPruned(reader, member));
  if (pruned.length === 0) return unionOf(members);
  const kept = members.filter((member) => !pruned.includes(member));
  const present = kept.flatMap(presentMembers);
  if (present.length === 0) return pruned[0] as Model;
  // A value is dropped for its kind only where no kept member could be of that kind.
  const scopes = pruned
    .flatMap(({ scope }) => scope ?? [])
    .filter(
      (scope) =>
        scope !== "string" &&
        scope !== "number" &&
        (scope !== "object" || present.every(({ kind, values }) => values || /^(str|num|bool)$/.test(kind))),
    );
  const union = unionOf(kept);
  return annotate(union, { pruned: [...(union.pruned ?? []), ...scopes] });
};
