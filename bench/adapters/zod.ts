import * as z from "zod";
import { isAffordable, isUnique, mapMembers, type Spec, translate } from "../spec.js";
import { type Adapter, chain, type Operation, standardOf } from "./adapter.js";

const FORMATS = { uuid: z.guid, email: z.email, ipv4: z.ipv4, "date-time": () => z.iso.datetime({ offset: true }) };

const build = (root: Spec, number = z.number, boolean: () => any = z.boolean): any => {
  const bounded = (schema: any, { min, max }: any) =>
    chain(schema, [min, (own) => own.min(min)], [max, (own) => own.max(max)]);
  const built: any = translate<any>(root, {
    string: (spec) =>
      chain(bounded(spec.format ? FORMATS[spec.format]() : spec.trim ? z.string().trim() : z.string(), spec), [
        spec.pattern,
        (own) => own.regex(new RegExp(spec.pattern as string)),
      ]),
    number: (spec) => bounded(spec.integer ? (number === z.number ? z.int() : number().int()) : number(), spec),
    boolean: () => boolean(),
    date: () => FORMATS["date-time"]().transform((text) => new Date(text)),
    self: () => z.lazy(() => built),
    enum: ({ values }) => (values.length > 1 ? z.enum(values) : z.literal(values[0])),
    list: (spec, inner) =>
      chain(bounded(z.array(inner(spec.item)), spec), [spec.unique, (own) => own.refine(isUnique)]),
    tuple: ({ items }, inner) => z.tuple(items.map(inner) as any),
    object: ({ members, refine }, inner) =>
      chain<any>(
        z.object(mapMembers(members, (member) => (member.optional ? inner(member).optional() : inner(member)))),
        [refine, (own) => own.refine(isAffordable)],
      ),
    record: ({ item }, inner) => z.record(z.string(), inner(item)),
    union: ({ members, tag }, inner) =>
      tag ? z.discriminatedUnion(tag, members.map(inner) as any) : z.union(members.map(inner)),
  });
  return built;
};

const adapterWith =
  (prepare: (make: () => any) => any): Adapter =>
  (spec) => {
    const schema = prepare(() => build(spec));
    const coerce = (): Operation => {
      const form = prepare(() => build(spec, z.coerce.number as any, z.stringbool));
      return { run: (input) => form.safeParse(input), read: ({ data }) => data };
    };
    return {
      is: () => ({ run: (input) => z.validate(schema, input) }),
      validate: () => ({ run: (input) => schema.safeParse(input), read: ({ data }) => data }),
      parse: () => ({ run: (input) => schema.parse(input) }),
      errors: () => ({ run: (input) => schema.safeParse(input).error.issues, read: ({ length }) => length }),
      validateJson: () => ({ run: (text) => schema.safeParse(JSON.parse(text)), read: ({ data }) => data }),
      standard: () => standardOf(schema),
      toJsonSchema: () => ({ run: () => z.toJSONSchema(schema, { io: "input" }) }),
      coerceForm: coerce,
      coerce,
    };
  };

export const zod = adapterWith((make) => z.compile(make()));

export const zodWithoutJit = adapterWith((make) => {
  z.config({ jitless: true });
  return make();
});
