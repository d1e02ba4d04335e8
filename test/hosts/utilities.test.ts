import { expect, test } from "vitest";
import { tsconfig } from "../support/tsconfig.js";
import { createProject } from "./support/project.js";

const MODEL = `
  /** @format email */
  type Email = string;
  /** @minimum 1 */
  type Count = number;
  interface Address {
    /** @pattern ^\\d{5}$ */
    zip_code: string;
    /** @maxItems 1 */
    phones: string[];
  }
  interface User {
    mail: Email;
    /** @maximum 150 */
    readonly age: Count;
    /** @minLength 2 */
    nick_name?: string | null;
    /** @minimum 2 */
    level: 1 | 2 | 3;
    home: Address;
    /** @maxItems 1 */
    others: Address[];
    /** @maxItems 1 */
    visits: Date[];
    active: boolean;
  }
  interface Extra {
    /** @maxLength 3 */
    code: string;
  }`;

/** For each tagged member, however its name is cased: a good value, then one that breaks each of its tags. */
const VALUES = {
  mail: ["a@b.c", "x"],
  age: [1, 0, 151],
  nickname: ["ab", "a"],
  level: [2, 1],
  zipcode: ["12345", "1"],
  code: ["abc", "abcd"],
};
const SHORT_LISTS = ["phones", "others", "visits"];

// Each use comes with the number of tags that its result has. A whole User has 11.
const TYPE_FEST = {
  'Except<User, "mail">': 10,
  "Writable<User>": 11,
  "WritableDeep<User>": 11,
  "Merge<User, Extra>": 12,
  "MergeAll<[User, Extra]>": 12,
  "ObjectMerge<User, Extra>": 12,
  "MergeDeep<User, { home: Extra }>": 12,
  "MergeExclusive<User, Extra>": 12,
  "Modify<User, Extra>": 12,
  "ModifyDeep<User, { home: Extra }>": 12,
  "OverrideProperties<User, { active: 1 }>": 11,
  "OverridePropertiesDeep<User, { active: 1 }>": 11,
  'RenameKeys<User, { mail: "MAIL" }>': 11,
  'RequireAtLeastOne<User, "mail" | "age">': 22,
  'RequireExactlyOne<User, "mail" | "age">': 19,
  'RequireAllOrNone<User, "mail" | "age">': 19,
  'RequireOneOrNone<User, "mail" | "age">': 27,
  'RequireNone<"code"> & User': 11,
  "SingleKeyObject<Extra>": 1,
  "NonEmptyObject<User>": 11,
  "RequiredDeep<User>": 11,
  "RequiredKeepUndefined<User>": 11,
  "RequiredNonNullable<User>": 11,
  'PickDeep<User, "age" | "home.zip_code" | "others">': 6,
  'OmitDeep<User, "home.phones">': 10,
  "OmitIndexSignature<User & Record<string, unknown>>": 11,
  "PickIndexSignature<Extra & Record<`x${string}`, User>>[`x`]": 11,
  "PickWritable<User>": 9,
  "PickReadonly<User>": 2,
  "PickNonNever<User & { gone: never }>": 11,
  "PartialDeep<User>": 11,
  "PartialDeep<User, { recurseIntoArrays: true }>": 11,
  "UndefinedToOptional<User>": 11,
  "PartialOnUndefined<User>": 11,
  "PartialOnUndefinedDeep<User>": 11,
  "UndefinedOnPartial<User>": 11,
  "UndefinedOnPartialDeep<User>": 11,
  "UndefinableDeep<User>": 11,
  "UnwrapPartial<Partial<User>>": 11,
  "UnwrapRequired<Required<User>>": 11,
  "ReadonlyDeep<User>": 11,
  'Tagged<User, "User">': 11,
  'UnwrapTagged<Tagged<User, "User">>': 11,
  'SetOptional<User, "age">': 11,
  'SetOptionalDeep<User, "home.zip_code">': 11,
  'SetOptionalExcept<User, "age">': 11,
  'SetReadonly<User, "mail">': 11,
  'SetRequired<User, "nick_name">': 11,
  'SetRequiredDeep<User, "home.zip_code">': 11,
  'SetRequiredExcept<User, "age">': 11,
  'SetRequiredNonNullable<User, "nick_name">': 11,
  'SetNullable<User, "age">': 11,
  'SetNonNullable<User, "nick_name">': 11,
  'SetNonNullableDeep<User, "nick_name">': 11,
  "NonNullableDeep<User>": 11,
  'ValueOf<User, "home">': 2,
  "ObjectToUnion<Address>": 2,
  "ConditionalPick<User, string | number>": 4,
  "ConditionalPickDeep<User, string>": 2,
  "ConditionalExcept<User, string>": 10,
  "ExcludeValues<User, null>": 11,
  "ExtractValues<Extra, string>": 1,
  "UnionToIntersection<User | Extra>": 12,
  "SubstituteDeep<User, Date, string>": 11,
  'IterableElement<User["others"]>': 2,
  'FromEntries<[["mail", Email]]>': 1,
  "Simplify<User & Extra>": 12,
  "SimplifyDeep<User, Date>": 11,
  "SimplifyUnion<User | Extra>": 12,
  "AsExtendable<User>": 11,
  'Get<{ user: User }, "user.home">': 2,
  'SetProperty<User, "home.code", Extra["code"]>': 12,
  'PropertyValue<User, "home">': 2,
  "Exact<Address, Address>": 2,
  "DefaultsFor<User>": 1,
  "Spread<User, Extra>": 12,
  "SubsetOf<Extra, Extra & User>": 12,
  'TaggedUnion<"kind", { user: Simplify<User>; extra: Simplify<Extra> }>': 12,
  'SetFieldType<User, "active", string>': 11,
  "SharedUnionFields<User | (User & Extra)>": 11,
  "SharedUnionFieldsDeep<Address | (Address & Extra)>": 2,
  "AllUnionFields<User | Extra>": 12,
  'DistributedOmit<User | Extra, "mail">': 11,
  'DistributedPick<User | Extra, "mail" | "code">': 2,
  "ConditionalSimplify<User & Extra>": 12,
  "ConditionalSimplifyDeep<User, Date, object>": 11,
  "ExclusifyUnion<User | Extra>": 12,
  "Optional<User | null>": 11,
  "Jsonify<User>": 11,
  "CamelCasedProperties<User>": 11,
  "CamelCasedPropertiesDeep<User>": 11,
  "KebabCasedProperties<User>": 11,
  "KebabCasedPropertiesDeep<User>": 11,
  "PascalCasedProperties<User>": 11,
  "PascalCasedPropertiesDeep<User>": 11,
  "SnakeCasedProperties<User>": 11,
  "SnakeCasedPropertiesDeep<User>": 11,
  "ScreamingSnakeCasedProperties<User>": 11,
  "ScreamingSnakeCasedPropertiesDeep<User>": 11,
  'DelimiterCasedProperties<User, "-">': 11,
  'DelimiterCasedPropertiesDeep<User, "-">': 11,
};

const OTHERS = {
  "kysely.Selectable<Table>": 13,
  "kysely.Insertable<Table>": 13,
  "kysely.Updateable<Table>": 13,
  "essentials.DeepPartial<User>": 11,
  "essentials.DeepReadonly<User>": 11,
  "essentials.DeepRequired<User>": 11,
  'essentials.MarkOptional<User, "age">': 11,
};

const TABLE = `interface Table extends Omit<User, "age"> {
  /** @maximum 150 */
  age: kysely.Generated<Count>;
  /** @maxLength 3 */
  code: kysely.ColumnType<string, string | undefined, string>;
  /** @pattern ^\\d{5}$ */
  zipCode: kysely.Generated<string>;
}`;

/** A good value for each alternative of a schema, then the values in which one tag is broken. Only the shape is read. */
const samplesOf = (schema, name = "") => {
  if (VALUES[name]) return [VALUES[name]];
  if (schema.anyOf)
    return schema.anyOf.filter(({ type }) => type !== "null").flatMap((member) => samplesOf(member, name));
  if (schema.items) {
    const [[good, ...bad]] = samplesOf(schema.items);
    return [[[good], ...bad.map((item) => [item]), ...(SHORT_LISTS.includes(name) ? [[good, good]] : [])]];
  }
  if (!schema.properties)
    return [[schema.const ?? schema.enum?.[0] ?? (schema.type === "boolean" || "2027-01-04T10:00:00Z")]];
  const members = Object.entries(schema.properties).map(([key, member]) => [
    key,
    ...samplesOf(member, key.toLowerCase().replace(/[-_]/g, ""))[0],
  ]);
  const good = Object.fromEntries(members);
  return [[good, ...members.flatMap(([key, _, ...bad]) => bad.map((value) => ({ ...good, [key]: value })))]];
};

const build = (source) => {
  const project = createProject(
    { "package.json": { type: "module" }, "tsconfig.json": tsconfig({ module: "preserve" }), "src/main.ts": source },
    { bare: true, toolchain: "libraries" },
  );
  return { ...project.attempt("tspc"), load: () => import(`${project.root}/dist/main.js`) };
};

test.each([
  ["type-fest", TYPE_FEST],
  ["Kysely and ts-essentials", OTHERS],
])("the utilities of %s keep every tag", async (library, uses) => {
  const names = new Set(library === "type-fest" ? Object.keys(uses).flatMap((use) => use.match(/\w+(?=<)/g)) : []);
  for (const name of ["Record", "Partial", "Required"]) names.delete(name);
  const { status, output, load } = build(`import { toJsonSchema, validate } from "typeseal";
    import type { ${[...names]} } from "type-fest";
    import type * as kysely from "kysely";
    import type * as essentials from "ts-essentials";
    ${MODEL}
    ${TABLE}
    export default [${Object.keys(uses).map((use) => `\n[toJsonSchema<${use}>(), (value: unknown) => validate<${use}>(value).ok]`)}];`);
  expect(status, output).toBe(0);
  const enforced = (await load()).default.map(([schema, accepts]) => {
    const samples = samplesOf(schema);
    const isRight = samples.every(([good, ...bad]) => accepts(good) && !bad.some(accepts));
    return isRight ? samples.flat().length - samples.length : samples.flat().filter(accepts);
  });
  expect(Object.fromEntries(Object.keys(uses).map((use, index) => [use, enforced[index]]))).toEqual(uses);
  if (names.size > 0) console.log(`${names.size} utilities of type-fest`);
});

test("typia's type tags are enforced, and one that has no counterpart is an error", async () => {
  const source = (type) => `import { formatErrors, validate } from "typeseal"; import type { tags } from "typia";
    export default (value: unknown) => formatErrors(validate<${type}>(value).errors);`;
  const { status, output, load } = build(
    source(`Partial<{
      mail: string & tags.Format<"email"> & tags.MaxLength<5> & tags.Example<"a@b.c">;
      n: (number & tags.Type<"uint32"> & tags.Default<1>) | null;
      ids: (number & tags.ExclusiveMinimum<0>)[] & tags.MinItems<3> & tags.UniqueItems;
      /** @minLength 2 */
      code: string & tags.Pattern<"^\\\\d+$">;
    }>`),
  );
  expect(status, output).toBe(0);
  expect(
    (await load())
      .default({ mail: "nobody", n: -1, ids: [0], code: "x" })
      .split("\n")
      .sort(),
  ).toEqual([
    'code: expected a string matching ^\\d+$, got "x"',
    "code: expected at least 2 characters, got 1",
    "ids: expected at least 3 items, got 1",
    "ids[0]: expected a number > 0, got 0",
    'mail: expected a valid email, got "nobody"',
    "mail: expected at most 5 characters, got 6",
    "n: expected a number ≥ 0, got -1",
  ]);
  const custom = 'tags.TagBase<{ target: "string"; kind: "dollar"; value: undefined; validate: `$input[0] === "$"` }>';
  expect(build(source(`string & ${custom}`)).output).toMatch(/main\.ts\(2,\d+\).*NOLA2012: typia's tag "dollar"/);
  expect(build(source('string & tags.Format<"iri">')).output).toContain("NOLA2012: @format needs one of");
});

test("a tag in a zod shape or on a Drizzle column is enforced, or is an error", async () => {
  const source = (type) => `import { validate } from "typeseal"; import { z } from "zod";
    import { integer, pgTable } from "drizzle-orm/pg-core";
    const user = z.object({
      /** @minimum 1 */
      age: z.number(),
      score: z.number(),
    });
    const users = pgTable("users", {
      /** @minimum 1 */
      age: integer().notNull(),
      score: integer().notNull(),
    });
    export default (age: number) => validate<${type}>({ age, score: 0 }).ok;`;
  for (const type of ["z.infer<typeof user>", "typeof users.$inferSelect", '{ age: z.infer<typeof user>["age"] }']) {
    const { status, output, load } = build(source(type));
    if (status === 0) expect([0, 1].map((await load()).default), type).toEqual([false, true]);
    else expect(output, type).toMatch(/main\.ts\(\d+,\d+\).*NOLA2002: .*the @minimum of age may apply here/);
    console.log(`${type}: ${status === 0 ? "enforced" : "an error"}`);
  }
});

test("a Decimal of decimal.js is passed or pruned whole", async () => {
  const { status, output, load } =
    build(`import { stringify, validate } from "typeseal"; import { Decimal } from "decimal.js";
    interface Row { id: number; price: Decimal; old: Decimal | null }
    export const row = { id: 1, price: new Decimal(1.5), old: new Decimal(2) };
    export const passed = validate<Row>(row, { underivable: "pass" }).value;
    export const texts = [stringify<Row>(row, { underivable: "pass" }), stringify<Row>(row, { underivable: "prune" })];`);
  expect(status, output).toBe(0);
  const { row, passed, texts } = await load();
  expect(passed.price).toBe(row.price);
  expect(texts).toEqual(['{"id":1,"price":"1.5","old":"2"}', '{"id":1}']);
});
