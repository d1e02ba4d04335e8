import * as v from "valibot";
import { isUnique, mapMembers, translate } from "../spec.js";
import { type Adapter, standardOf } from "./adapter.js";

const FORMATS = { uuid: v.uuid, email: v.email, ipv4: v.ipv4, "date-time": v.isoTimestamp };

const piped = (schema: any, ...actions: unknown[]) =>
  actions.some(Boolean) ? v.pipe(schema, ...(actions.filter(Boolean) as [])) : schema;
const lengths = ({ min, max }: any) => [min !== undefined && v.minLength(min), max !== undefined && v.maxLength(max)];

export const valibot: Adapter = (root) => {
  const schema: any = translate<any>(root, {
    string: (spec) =>
      piped(
        v.string(),
        ...lengths(spec),
        spec.pattern && v.regex(new RegExp(spec.pattern)),
        spec.format && FORMATS[spec.format](),
      ),
    number: ({ integer, min, max }) =>
      piped(
        v.number(),
        integer && v.integer(),
        min !== undefined && v.minValue(min),
        max !== undefined && v.maxValue(max),
      ),
    boolean: () => v.boolean(),
    date: () => v.pipe(v.string(), v.isoTimestamp(), v.toDate()),
    self: () => v.lazy(() => schema),
    enum: ({ values }) => (values.length > 1 ? v.picklist(values) : v.literal(values[0])),
    list: (spec, inner) => piped(v.array(inner(spec.item)), ...lengths(spec), spec.unique && v.check(isUnique)),
    tuple: ({ items }, inner) => v.strictTuple(items.map(inner)),
    object: ({ members }, inner) =>
      v.object(mapMembers(members, (member) => (member.optional ? v.optional(inner(member)) : inner(member)))),
    record: ({ item }, inner) => v.record(v.string(), inner(item)),
    union: ({ members, tag }, inner) => (tag ? v.variant(tag, members.map(inner)) : v.union(members.map(inner))),
  });
  const read = ({ success, output }: any) => (success ? output : undefined);
  return {
    is: () => ({ run: (input) => v.is(schema, input) }),
    validate: () => ({ run: (input) => v.safeParse(schema, input), read }),
    parse: () => ({ run: (input) => v.parse(schema, input) }),
    errors: () => ({ run: (input) => v.safeParse(schema, input), read: ({ issues }) => issues.length }),
    validateJson: () => ({ run: (text) => v.safeParse(schema, JSON.parse(text)), read }),
    standard: () => standardOf(schema),
  };
};
