import { mapChildren, perType, placeIn } from "../../runtime-min/model/graph.js";
import type { Model } from "../../runtime-min/model/node.js";
import { isList, isSecret } from "../../runtime-min/model/traits.js";
import type { Analysis } from "../analysis.js";

/** Numbers that are equal for types that validate alike. */
export const createFingerprints = (): Pick<Analysis, "fingerprintOf" | "coreOf"> => {
  const ids = new Map<unknown, number>();
  const idOf = (key: unknown): number => placeIn(ids, key);

  const coreOf: (type: Model) => number = perType((type) => {
    if (type.kind === "lazy") return idOf(type.definition);
    const { kind, scope, values, steps, open, decode, encode, flags } = type;
    return idOf(
      JSON.stringify([
        kind,
        scope,
        values,
        steps,
        open,
        // A transform may give no value, which its flags then deal with.
        kind === "transform" && [decode, encode, flags],
        isList(type) && type.derived,
        mapChildren(type, fingerprintOf),
      ]),
    );
  });

  // A union's message names its members, so the name counts too.
  const fingerprintOf: (type: Model) => number = perType((type) => {
    const { flags, exact, omissible, derived, wording, definition, pruned, coerce } = type;
    const defaults = [flags.default === undefined ? [] : [flags.default], Object.is(flags.default, -0)];
    const missing = [flags.optional, flags.nullable, defaults, exact, omissible, derived, pruned, coerce];
    return idOf(JSON.stringify([coreOf(type), missing, wording, isSecret(type), definition?.name]));
  });

  return { fingerprintOf, coreOf };
};
