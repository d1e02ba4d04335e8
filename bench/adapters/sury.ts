import * as S from "sury";
import { isUnique, mapMembers, type Spec, translate } from "../spec.js";
import { type Adapter, chain, standardOf } from "./adapter.js";

const FORMATS = { uuid: S.uuid, email: S.email, ipv4: S.ipv4, "date-time": S.isoDateTime };

const build = (root: Spec): any => {
  const sized = (schema: any, { min, max }: any) =>
    chain(schema, [min, (own) => S.minLength(own, min)], [max, (own) => S.maxLength(own, max)]);
  const around = (self?: unknown) =>
    translate<any>(root, {
      string: (spec) =>
        chain(sized(spec.format ? FORMATS[spec.format] : S.string, spec), [
          spec.pattern,
          (own) => S.pattern(own, new RegExp(spec.pattern as string)),
        ]),
      number: ({ integer, min, max }) =>
        chain<any>(integer ? S.integer : S.number, [min, (own) => S.gte(own, min)], [max, (own) => S.lte(own, max)]),
      boolean: () => S.boolean,
      date: () => S.to(S.isoDateTime, S.date),
      self: () => self,
      enum: ({ values }) => (values.length > 1 ? S.union(values) : S.literal(values[0])),
      list: (spec, inner) =>
        chain(sized(S.array(inner(spec.item)), spec), [spec.unique, (own) => S.refine(own, isUnique)]),
      tuple: ({ items }, inner) => S.schema(items.map(inner)),
      object: ({ members }, inner) =>
        S.schema(mapMembers(members, (member) => (member.optional ? S.optional(inner(member)) : inner(member)))),
      record: ({ item }, inner) => S.record(inner(item)),
      union: ({ members }, inner) => S.union(members.map(inner)),
    });
  return JSON.stringify(root).includes('"self"') ? S.recursive("Self", around) : around();
};

export const sury: Adapter = (spec) => {
  const schema = build(spec);
  const read = ({ value }: any) => value;
  return {
    is: () => ({ run: S.isInput(schema) }),
    validate: () => ({ run: S.parseAsResult(schema), read }),
    parse: () => ({ run: S.parseOrThrow(schema) }),
    errors: () => ({ run: S.parseAsResult(schema), read: ({ error }) => Number(!!error) }),
    validateJson: () => ({ run: S.decodeAsResult(S.jsonString, schema), read }),
    stringify: () => ({ run: S.parseOrThrow(S.reverse(schema), S.jsonString) }),
    standard: () => standardOf(schema),
    toJsonSchema: () => ({ run: () => S.toInputJSONSchemaOrThrow(schema) }),
  };
};
