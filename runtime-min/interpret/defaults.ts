import { demand } from "../errors/thrown.js";
import type { Type } from "../model/runnable.js";
import { isNull, tupleLengths } from "../model/traits.js";
import { runType, WITHOUT_CALLS } from "./runner.js";

const ENDLESS = {};

/** `open` holds the references being filled in: one met again has no finite zero value. */
const zeroOf = (type: Type, open: readonly unknown[]): unknown => {
  const { flags } = type;
  if (flags.default !== undefined) {
    const { ok, value } = runType(type, undefined, {}, WITHOUT_CALLS);
    return ok ? value : structuredClone(flags.default);
  }
  if (flags.nullable || type.members?.some(isNull)) return null;
  const inner = (child: Type) => zeroOf(child, open);

  switch (type.kind) {
    case "str":
      return "";
    case "int":
    case "num":
    case "money":
      return 0;
    case "bool":
      return false;
    case "enum":
    case "literal":
      return type.values[0];
    case "transform":
      return inner(type.output);
    case "json":
      return type.accepts(null) ? null : {};
    case "absent":
      return undefined;
    case "list":
      return [];
    case "tuple": {
      const items = [...type.head, ...type.tail].slice(0, tupleLengths(type)[0]).map(inner);
      return items.includes(ENDLESS) ? ENDLESS : items;
    }
    case "obj":
    case "record": {
      const entries: [string, unknown][] = [];
      for (const [key, member] of Object.entries(type.shape)) {
        // An optional member that would hold its own type again is left out.
        if (member.flags.optional && member.kind === "lazy" && member.flags.default === undefined) continue;
        const value = inner(member);
        if (value === ENDLESS && !member.flags.optional) return ENDLESS;
        if (value !== ENDLESS && value !== undefined) entries.push([key, value]);
      }
      return Object.fromEntries(entries);
    }
    case "union": {
      for (const member of type.members) {
        const value = inner(member);
        if (value !== ENDLESS) return value;
      }
      return ENDLESS;
    }
    case "lazy":
      return open.includes(type.definition) ? ENDLESS : zeroOf(type.definition.type, [...open, type.definition]);
    default:
      return runType(type, type.behavior.blank, {}, WITHOUT_CALLS).value;
  }
};

/** The explicit default, else null for a nullable, else the kind's zero value. */
export const defaultValue = (type: Type): unknown => {
  const value = zeroOf(type, [type.kind !== "lazy" && type.definition]);
  demand(value !== ENDLESS, "this type holds itself without end, so it has no default value");
  return value;
};
