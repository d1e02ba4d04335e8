import { perType } from "../../runtime-min/graph.js";
import { isSecret, type Model } from "../../runtime-min/model.js";
import type { Analysis } from "../analysis.js";

export const createFingerprints = (): Pick<Analysis, "fingerprintOf" | "coreOf"> => {
  const ids = new Map<unknown, number>();
  const idOf = (key: unknown): number => ids.get(key) ?? ids.set(key, ids.size).size - 1;

  const coreOf: (type: Model) => number = perType((type) => {
    if (type.kind === "lazy") return idOf(type.definition);
    const { kind, expected, values, flags, checks, shape, item, head, tail, indexes, open, members } = type;
    return idOf(
      JSON.stringify([
        [kind, expected, values, flags.min, flags.max, open],
        checks.map(({ keyword, argument }) => [keyword, argument]),
        Object.entries(shape ?? {}).map(([key, member]) => [key, fingerprintOf(member)]),
        [head, item && [item], tail, members].map((types) => types?.map(fingerprintOf)),
        indexes?.map(({ key, value }) => [fingerprintOf(key), fingerprintOf(value)]),
      ]),
    );
  });

  // A union's message names its members, so the name counts too.
  const fingerprintOf: (type: Model) => number = perType((type) => {
    const { flags, exact, omissible, derived, errorMessage, definition, pruned } = type;
    const defaults = [flags.default === undefined ? [] : [flags.default], Object.is(flags.default, -0)];
    const missing = [flags.optional, flags.nullable, defaults, exact, omissible, derived, pruned];
    return idOf(JSON.stringify([coreOf(type), missing, errorMessage, isSecret(type), definition?.name]));
  });

  return { fingerprintOf, coreOf };
};
