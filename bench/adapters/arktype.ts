import { scope, type } from "arktype";
import { isAffordable, isUnique, type Spec, translate } from "../spec.js";
import { type Adapter, chain, standardOf } from "./adapter.js";

const FORMATS = { uuid: "string.uuid", email: "string.email", ipv4: "string.ip.v4", "date-time": "string.date.iso" };

const build = (root: Spec, strips: boolean, coerces = false): any => {
  const sized = (definition: unknown, { min, max }: any) =>
    chain<any>(type.raw(definition), [min, (own) => own.atLeastLength(min)], [max, (own) => own.atMostLength(max)]);
  const definition = translate<unknown>(root, {
    string: (spec) => {
      const text = chain(sized(spec.format ? FORMATS[spec.format] : "string", spec), [
        spec.pattern,
        (own) => own.matching(new RegExp(spec.pattern as string)),
      ]);
      return spec.trim ? type("string.trim").to(text) : text;
    },
    number: ({ integer, min, max }) => {
      const number = chain<any>(
        type.raw(integer ? "number.integer" : "number"),
        [min, (own) => own.atLeast(min)],
        [max, (own) => own.atMost(max)],
      );
      return coerces ? type("string").pipe(Number).to(number) : number;
    },
    boolean: () => "boolean",
    date: () => "string.date.iso.parse",
    self: () => "self",
    enum: ({ values }) => type.enumerated(...values),
    list: (spec, inner) =>
      spec.item.is === "self"
        ? "self[]"
        : chain(sized([inner(spec.item), "[]"], spec), [spec.unique, (own) => own.narrow(isUnique)]),
    tuple: ({ items }, inner) => items.map(inner),
    object: ({ members, refine }, inner) => {
      const shape = {
        ...(strips && { "+": "delete" }),
        ...Object.fromEntries(
          Object.entries(members).map(([key, member]) => [member.optional ? `${key}?` : key, inner(member)]),
        ),
      };
      return refine ? type.raw(shape).narrow(isAffordable as any) : shape;
    },
    record: ({ item }, inner) => ({ "[string]": inner(item) }),
    union: ({ members }, inner) => type.or(...(members.map(inner) as [])),
  });
  return JSON.stringify(root).includes('"self"')
    ? (scope({ self: definition } as any).export() as any).self
    : type.raw(definition);
};

export const arktype: Adapter = (spec) => {
  const read = (result: unknown) => (result instanceof type.errors ? undefined : result);
  const stripping = () => build(spec, true);
  return {
    is: () => ({ run: build(spec, false).allows }),
    validate: () => ({ run: stripping(), read }),
    parse: () => ({ run: stripping().assert }),
    errors: () => ({ run: stripping(), read: ({ count }) => count }),
    validateJson: () => {
      const check = stripping();
      return { run: (text) => check(JSON.parse(text)), read };
    },
    coerce: () => ({ run: build(spec, true, true), read }),
    standard: () => standardOf(stripping()),
  };
};
