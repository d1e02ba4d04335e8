/** A type, described so that each library's adapter can say it in that library's own way. */
export type Spec = { optional?: boolean } & (
  | {
      is: "string";
      trim?: boolean;
      min?: number;
      max?: number;
      pattern?: string;
      format?: "uuid" | "email" | "ipv4" | "date-time";
    }
  | { is: "number"; integer?: boolean; min?: number; max?: number }
  | { is: "boolean" | "date" | "self" }
  | { is: "enum"; values: string[] }
  | { is: "list"; item: Spec; min?: number; max?: number; unique?: boolean }
  | { is: "tuple"; items: Spec[] }
  | { is: "object"; members: Record<string, Spec>; refine?: boolean }
  | { is: "record"; item: Spec }
  | { is: "union"; members: Spec[]; tag?: string }
);

type Of<Kind> = Spec & { is: Kind };
export type Cases<Out> = { [Kind in Spec["is"]]: (spec: Of<Kind>, inner: (spec: Spec) => Out) => Out };

export const translate = <Out>(spec: Spec, cases: Cases<Out>): Out =>
  cases[spec.is](spec as never, (inner) => translate(inner, cases));

export const mapMembers = <Out>(members: Record<string, Spec>, change: (member: Spec) => Out): Record<string, Out> =>
  Object.fromEntries(Object.entries(members).map(([key, member]) => [key, change(member)]));

export const mentions = (spec: Spec, text: string): boolean => JSON.stringify(spec).includes(text);

/** The same type with its Dates as RFC 3339 strings, for the jobs that revive nothing. */
export const withoutDates = (spec: Spec): Spec =>
  JSON.parse(JSON.stringify(spec).replaceAll('"is":"date"', '"is":"string","format":"date-time"'));

/** The rule across members that `refine` stands for. */
export const isAffordable = ({ qty, price }: { qty: number; price: number }): boolean => qty * price < 1e6;

/** What users of a library without uniqueness write in a refinement. */
export const isUnique = (items: unknown[]): boolean =>
  new Set(typeof items[0] === "object" ? items.map((item) => JSON.stringify(item)) : items).size === items.length;

export const jsonSchemaOf = (root: Spec): object =>
  translate<object>(root, {
    string: ({ min, max, pattern, format }) => ({ type: "string", minLength: min, maxLength: max, pattern, format }),
    number: ({ integer, min, max }) => ({ type: integer ? "integer" : "number", minimum: min, maximum: max }),
    boolean: () => ({ type: "boolean" }),
    date: () => ({ type: "string", format: "date-time" }),
    self: () => ({ $ref: "#" }),
    enum: ({ values }) => (values.length > 1 ? { type: "string", enum: values } : { type: "string", const: values[0] }),
    list: ({ item, min, max, unique }, inner) => ({
      type: "array",
      items: inner(item),
      minItems: min,
      maxItems: max,
      uniqueItems: unique,
    }),
    tuple: ({ items }, inner) => ({
      type: "array",
      items: items.map(inner),
      minItems: items.length,
      maxItems: items.length,
    }),
    object: ({ members }, inner) => ({
      type: "object",
      properties: mapMembers(members, inner),
      required: Object.keys(members).filter((key) => !members[key].optional),
    }),
    record: ({ item }, inner) => ({ type: "object", additionalProperties: inner(item) }),
    union: ({ members, tag }, inner) =>
      tag
        ? { type: "object", discriminator: { propertyName: tag }, oneOf: members.map(inner) }
        : { anyOf: members.map(inner) },
  });

/** The right result for a valid value: stripped and revived. Of an untagged union, the member with the value's keys. */
export const expectedOf = (root: Spec, input: unknown): unknown =>
  translate<(value: any) => unknown>(root, {
    string:
      ({ trim }) =>
      (value) =>
        trim ? value.trim() : value,
    number: () => (value) => value,
    boolean: () => (value) => value,
    enum: () => (value) => value,
    date: () => (value) => new Date(value),
    self: () => (value) => expectedOf(root, value),
    list:
      ({ item }, inner) =>
      (value) =>
        value.map(inner(item)),
    tuple:
      ({ items }, inner) =>
      (value) =>
        items.map((item, index) => inner(item)(value[index])),
    record:
      ({ item }, inner) =>
      (value) =>
        Object.fromEntries(Object.keys(value).map((key) => [key, inner(item)(value[key])])),
    object:
      ({ members }, inner) =>
      (value) =>
        Object.fromEntries(
          Object.keys(members)
            .filter((key) => key in value)
            .map((key) => [key, inner(members[key])(value[key])]),
        ),
    union:
      ({ members, tag }, inner) =>
      (value) => {
        const fits = ({ members: own }: any) =>
          tag ? own[tag].values[0] === value[tag] : own && Object.keys(own).every((key) => key in value);
        return typeof value === "object" ? inner(members.find(fits) as Spec)(value) : value;
      },
  })(input);
