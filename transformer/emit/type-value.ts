import { childrenOf } from "../../runtime-min/graph.js";
import type { Annotations, Check, Definition, Model } from "../../runtime-min/model.js";
import { arrayOf, type Code, code, identifier, literal, objectOf } from "./code.js";
import { formatTest } from "./constraints.js";
import type { Scope } from "./scope.js";

// `derive<T>()` carries its type model, as the calls that build it again.

const PLAIN_ANNOTATIONS = [
  "flags",
  "description",
  "exact",
  "omissible",
  "bulky",
  "errorMessage",
  "keywords",
  "pruned",
] as const;

const checkCode = ({ keyword = "", argument }: Check): Code => {
  if (keyword === "format") return code`format(${literal(argument)}, ${formatTest(argument)})`;
  return argument === undefined ? code`${identifier(keyword)}()` : code`${identifier(keyword)}(${literal(argument)})`;
};

const isSame = (first: Annotations, second: Annotations, key: (typeof PLAIN_ANNOTATIONS)[number]): boolean =>
  key === "flags" ? JSON.stringify(first.flags) === JSON.stringify(second.flags ?? {}) : first[key] === second[key];

/** Gives the expression that builds a derived type. */
export const createModelWriter = (scope: Scope): ((type: Model) => Code) => {
  const ids = new Map<unknown, number>();
  const deferred = (key: unknown, name: string, make: () => Code, shared = false): Code => {
    if (!ids.has(key)) ids.set(key, ids.size);
    const maker = scope.declare(
      `model ${ids.get(key)}`,
      `make ${name.replace(/.*#/s, "")}`,
      (own) => code`function ${own}() {\nreturn ${make()};\n}`,
    );
    return scope.constant("definition", code`deferred(${name}, ${maker}, ${shared})`);
  };
  const definitionCode = (definition: Definition): Code =>
    deferred(definition, definition.name, () => typeCode(definition.type), definition.shared);

  const kindCode = (type: Model): Code => {
    const { kind, values = [], shape = {}, item, head = [], tail = [], indexes = [], members = [] } = type;
    const list = (types: readonly Model[]) => arrayOf(types.map(typeCode));
    const fields = () => objectOf(Object.entries(shape).map(([key, member]) => [key, typeCode(member)]));
    const signatures = () =>
      arrayOf(indexes.map(({ key, value }) => code`{ key: ${typeCode(key)}, value: ${typeCode(value)} }`));
    const byKind: Record<Model["kind"], () => Code> = {
      str: () => code`stringType()`,
      int: () => code`intType()`,
      num: () => code`numberType()`,
      money: () => code`moneyType()`,
      bool: () => code`booleanType()`,
      date: () => code`dateType()`,
      absent: () => code`absentType()`,
      json: () => code`jsonType(${type.expected})`,
      enum: () => code`enumType(${literal(values)}, true)`,
      literal: () => code`literalType(${literal(values[0])})`,
      list: () => code`listType(${typeCode(item as Model)})`,
      tuple: () => code`tupleType(${list(head)}, ${item ? typeCode(item) : literal(undefined)}, ${list(tail)})`,
      obj: () => code`objectType(${fields()})`,
      record: () => code`recordType(${signatures()}, ${fields()}, ${type.open === true})`,
      union: () => code`unionType(${list(members)})`,
      lazy: () => code`lazyType(${definitionCode(type.definition as Definition)})`,
    };
    return byKind[kind]();
  };

  const typeCode = (type: Model): Code => {
    const named = type.kind === "lazy" ? undefined : type.definition;
    const base: Annotations = named?.type ?? {};
    const changes = PLAIN_ANNOTATIONS.filter((key) => !isSame(type, base, key)).map((key): [string, Code] => [
      key,
      literal(type[key]),
    ]);
    if (type.checks.length !== (base.checks?.length ?? 0))
      changes.push(["checks", arrayOf(type.checks.map(checkCode))]);
    if (named) changes.push(["definition", definitionCode(named)]);
    // Copies of a type share its `build`. One with containers inside is written once, however often it is used.
    const isDeep =
      type.kind !== "lazy" && childrenOf(type).some((child) => !child.definition && childrenOf(child).length > 0);
    const shared = named ? definitionCode(named) : isDeep && deferred(type.build, "Part", () => kindCode(type));
    return code`annotate(${shared ? code`${shared}.type` : kindCode(type)}, ${objectOf(changes)})`;
  };
  return typeCode;
};
