import { isAffordable, mentions, type Spec, translate, withoutDates } from "./spec.js";

// TypeScript for the libraries that compile it.

const quoted = JSON.stringify;

const rulesOf = (spec: any): [tag: string, value: unknown][] => {
  const measure = { string: "Length", number: "imum", list: "Items" }[spec.is as string];
  const rules = {
    [`min${measure}`]: spec.min,
    [`max${measure}`]: spec.max,
    pattern: spec.pattern,
    format: spec.format,
    integer: spec.integer,
    uniqueItems: spec.unique,
    trim: spec.trim,
    refine: spec.refine && "isAffordable",
  };
  return Object.entries(rules).filter(([, value]) => value !== undefined);
};

/** `constrain` gives a type its rules. */
const typeText = (root: Spec, name: string, constrain: (type: string, spec: Spec) => string): string =>
  translate<string>(root, {
    string: (spec) => constrain("string", spec),
    number: (spec) => constrain("number", spec),
    boolean: () => "boolean",
    date: () => "Date",
    self: () => name,
    enum: ({ values }) => values.map((value) => quoted(value)).join(" | "),
    list: (spec, inner) => constrain(`Array<${inner(spec.item)}>`, spec),
    tuple: ({ items }, inner) => `[${items.map(inner).join(", ")}]`,
    object: (spec, inner) =>
      constrain(
        `{ ${Object.entries(spec.members)
          .map(([key, member]) => `${key}${member.optional ? "?" : ""}: ${inner(member)};`)
          .join(" ")} }`,
        spec,
      ),
    record: ({ item }, inner) => `Record<string, ${inner(item)}>`,
    union: ({ members }, inner) => members.map(inner).join(" | "),
  });

export const typesealType = (spec: Spec, name: string): string => {
  const aliases: string[] = [];
  const body = typeText(spec, name, (type, own) => {
    const tags = rulesOf(own).map(([tag, value]) => `@${tag} ${value === true ? "" : value}`);
    return tags.length > 0
      ? `${name}Part${aliases.push(`/** ${tags.join(" ")} */ type ${name}Part${aliases.length + 1} = ${type};`)}`
      : type;
  });
  return `${aliases.join("\n")}\ntype ${name} = ${body};\n`;
};

export const typiaType = (spec: Spec, name: string): string => {
  const tagOf = ([tag, value]: [string, unknown]) =>
    tag === "integer"
      ? 'tags.Type<"int32">'
      : `tags.${tag[0].toUpperCase()}${tag.slice(1)}${value === true ? "" : `<${quoted(value)}>`}`;
  return `type ${name} = ${typeText(spec, name, (type, own) => [type, ...rulesOf(own).map(tagOf)].join(" & "))};\n`;
};

const FORMAT_BUILDERS = { uuid: "uuid", email: "email", ipv4: "ipv4", "date-time": "dateTime" };

const chainText = (root: Spec, name: string, builders: string): string => {
  const bounds = ({ min, max }: any) =>
    (min === undefined ? "" : `.min(${min})`) + (max === undefined ? "" : `.max(${max})`);
  return translate<string>(root, {
    string: (spec) =>
      `${builders}.${spec.format ? FORMAT_BUILDERS[spec.format] : "str"}()${bounds(spec)}${spec.pattern ? `.pattern(${quoted(spec.pattern)})` : ""}`,
    number: (spec) => `${builders}.${spec.integer ? "int" : "num"}()${bounds(spec)}`,
    boolean: () => `${builders}.bool()`,
    date: () => `${builders}.date()`,
    self: () => `${builders}.lazy(() => ${name})`,
    enum: ({ values }) => `${builders}.enums(${quoted(values)})`,
    list: (spec, inner) =>
      `${spec.unique ? `${builders}.uniqueItems` : ""}(${builders}.list(${inner(spec.item)})${bounds(spec)})`,
    tuple: ({ items }, inner) => `${builders}.tuple([${items.map(inner)}])`,
    object: ({ members }, inner) =>
      `${builders}.obj({ ${Object.entries(members).map(([key, member]) => `${key}: ${inner(member)}${member.optional ? ".optional()" : ""}`)} })`,
    record: ({ item }, inner) => `${builders}.record(${inner(item)})`,
    union: ({ members }, inner) => `${builders}.union([${members.map(inner)}])`,
  });
};

const typesealCalls = (call: (name: string, type: string, input: string) => string): string => `
  export const is = (input: any) => ${call("is", "Plain", "input")};
  export const validate = (input: any) => ${call("validate", "Value", "input")};
  export const errors = validate;
  export const parse = (input: any) => ${call("parse", "Value", "input")};
  export const validateJson = (input: any) => ${call("validateJson", "Value", "input")};
  export const stringify = (input: any) => ${call("stringify", "Value", "input")};`;

const SEAL = 'import * as seal from "typeseal";\n';

export const derivedSource = (
  spec: Spec,
): string => `${SEAL}${typesealType(spec, "Value")}${typesealType(withoutDates(spec), "Plain")}
  ${typesealCalls((name, type, input) => `seal.${name}<${type}>(${input})`)}
  export const coerceForm = (input: any) => seal.validate<Value>(seal.coerceForm<Value>(input));
  export const coerce = (input: any) => seal.validate<Value>(input, { coerce: "form" });
  const isAffordable: (line: { qty: number; price: number }) => boolean = ${isAffordable};
  export const toJsonSchema = () => seal.toJsonSchema<Value>();
  export const type = seal.derive<Value>();`;

/** The transformer cannot see through `unseen`, so chains on it stay interpreted. */
export const builderSource = (spec: Spec, builders: "seal" | "unseen"): string => `${SEAL}const unseen: any = seal;
  const Value: seal.JxType<any> = ${chainText(spec, "Value", builders)};
  const Plain: seal.JxType<any> = ${chainText(withoutDates(spec), "Plain", builders)};
  ${typesealCalls((name, type, input) => `seal.${name}(${type}, ${input})`)}
  export const type = Value;`;

/** typia revives nothing, so the Dates of its copy are made by hand. */
export const typiaSource = (spec: Spec): string => {
  if (mentions(spec, '"refine"')) return "export {};";
  const dates = Object.entries(spec.is === "object" ? spec.members : {}).filter(([, member]) => member.is === "date");
  const revive = (value: string) => dates.map(([key]) => `${value}.${key} = new Date(${value}.${key});`).join(" ");
  return `import typia, { type tags } from "typia";\n${typiaType(withoutDates(spec), "Plain")}${mentions(spec, '"date"') ? typiaType(spec, "Value") : "type Value = Plain;"}
    export const is = typia.createIs<Plain>();
    const clone = typia.misc.createClone<Plain>();
    export const errors = typia.createValidate<Plain>();
    export const parse = (input: any) => { if (!is(input)) throw errors(input); const data: any = clone(input); ${revive("data")} return data; };
    export const validate = (input: any) => { if (!is(input)) return errors(input); const data: any = clone(input); ${revive("data")} return { success: true, data }; };
    export const validateJson = (text: string) => validate(JSON.parse(text));
    export const stringify = typia.json.createIsStringify<Value>();`;
};
