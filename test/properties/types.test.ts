import { deepStrictEqual } from "node:assert";
import { Validator } from "@seriousme/openapi-schema-validator";
import Ajv from "ajv";
import Ajv2020 from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { sample as sampleOf } from "../../integrations/testing/index.js";
import * as runtime from "../../runtime-min/index.js";
import { compile, IMPORT, operationsOn } from "../support/compile.js";
import { ajvFor, judge, outcome } from "../support/judge.js";
import { createRandom, ROUNDS } from "../support/random.js";
import { createGenerator, PREAMBLE, pathsOf, typeOfValue, valuesOf } from "./generator.js";

const BUILDERS = "bool, date, enums, int, ipv4, lazy, list, literal, num, obj, record, str, tuple, union, type JxType";
const TYPES_A_FILE = 12;
const VALUES_A_TYPE = 24;

/** The declarations that some text leads to, for a failure's message. */
const mentioned = (declarations, text) => {
  const found = new Set([text]);
  for (const line of found) {
    for (const name of line.match(/\b[NRI]\d+\b/g) ?? [])
      found.add(declarations.find((other) => new RegExp(`(type|interface|const) ${name}\\b`).test(other)) ?? "");
  }
  return [...found].slice(1).join("\n");
};

const sample = (seed) => {
  const random = createRandom(seed);
  const generator = createGenerator(random);
  const types = Array.from({ length: TYPES_A_FILE }, generator.type).map((type) => ({
    ...type,
    values: valuesOf(random, type, VALUES_A_TYPE),
  }));
  const source = `${IMPORT}import { ${BUILDERS} } from "typeseal"; ${PREAMBLE}
    ${generator.declarations.join("\n")}
    ${generator.constants.join("\n")}
    ${types.map(({ values }, index) => `type Values${index} = ${typeOfValue(values)};`).join("\n")}
    export const derived = [${types.map(({ ts }) => operationsOn(ts))}];
    export const built = [${types.map(({ builder }) => builder ?? "undefined")}];`;
  const { errors, load, program } = compile(source);
  expect(errors).toEqual([]);
  const checker = program.getTypeChecker();
  const { statements } = program.getSourceFile(program.getRootFileNames()[0]);
  const typeNamed = (name) => checker.getTypeAtLocation(statements.find((statement) => statement.name?.text === name));
  const { derived, built } = load();
  return types.map((type, index) => ({
    ...type,
    operations: derived[index],
    built: built[index],
    byChecker: checker
      .getTypeArguments(typeNamed(`Values${index}`))
      .map((value) => checker.isTypeAssignableTo(value, typeNamed(type.ts))),
    describe: (value) => `${JSON.stringify(value)} as ${type.ts} in\n${mentioned(generator.declarations, type.ts)}`,
  }));
};

const sorted = (paths) => [...new Set(paths)].sort();

const checkValue = (type, value, index) => {
  const { operations, built } = type;
  const result = judge(operations, value);
  const kept = type.keeps(value);
  expect(result.ok).toBe(kept !== undefined);
  if (type.isPlain) expect(type.byChecker[index]).toBe(type.isAssignable(value));
  deepStrictEqual(operations.validateJson(JSON.stringify(value)), result);
  if (result.ok) {
    expect(sorted(pathsOf(result.value))).toEqual(sorted(kept));
    expect(operations.is(result.value)).toBe(true);
    const text = operations.stringify(result.value);
    deepStrictEqual(JSON.parse(text), JSON.parse(JSON.stringify(result.value)));
    deepStrictEqual(operations.validateJson(text), result);
  }
  if (!built) return;
  const precompiled = runtime.validate(built, value);
  deepStrictEqual(precompiled, runtime.validate(built, value, {}));
  deepStrictEqual([precompiled.ok, precompiled.value], [result.ok, result.value]);
  expect(runtime.is(built, value)).toBe(operations.is(value));
};

const explained = (context, check) => {
  try {
    check();
  } catch (error) {
    error.message += `\n${context}`;
    throw error;
  }
};

const seeds = (count) => Array.from({ length: count * ROUNDS }, (_, seed) => seed);

test.each(seeds(8))("random types agree with the checker, Ajv, the generator and the builders (%i)", (seed) => {
  for (const type of sample(seed)) {
    if (type.built) expect(type.built.compiled).toBeDefined();
    const bySchema = ajvFor(type.operations.schema);
    type.values.forEach((value, index) => {
      explained(type.describe(value), () => {
        checkValue(type, value, index);
        expect(bySchema(value)).toBe(type.operations.reject(value).ok);
      });
    });
  }
});

/** OpenAPI 3.0 is an older draft, which Ajv reads once its exclusive limits are numbers. */
const asDraft7 = (schema) =>
  JSON.parse(JSON.stringify(schema), (_, node) => {
    if (node?.exclusiveMinimum !== true) return node;
    const { minimum, ...rest } = node;
    return { ...rest, exclusiveMinimum: minimum };
  });

/** OpenAPI 3.0 cannot say which item of a tuple is of which type, so any item may be of any of them. */
const withoutPositions = (schema) =>
  JSON.parse(JSON.stringify(schema), (_, node) => {
    if (!node?.prefixItems) return node;
    const { prefixItems, items, ...rest } = node;
    return { ...rest, items: { anyOf: [...prefixItems, items] } };
  });

test.each(seeds(2))("each dialect passes its meta-schema, and Ajv agrees with us on it (%i)", async (seed) => {
  for (const type of sample(1e6 + seed)) {
    for (const runTimeType of [type.operations.type, type.built ?? []].flat()) {
      for (const refs of ["inline", "named"]) {
        const [latest, draft7, openApi] = ["draft-2020-12", "draft-07", "openapi-3.0"].map((target) =>
          runtime.toJsonSchema(runTimeType, { target, refs }),
        );
        expect(new Ajv2020().validateSchema(latest)).toBe(true);
        expect(new Ajv().validateSchema(draft7)).toBe(true);
        const { components, ...root } = openApi;
        const document = {
          openapi: "3.0.3",
          info: { title: "", version: "" },
          paths: {},
          components: { schemas: { ...components?.schemas, root } },
        };
        expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });

        const [byLatest, byDraft7, byOpenApi] = [ajvFor(latest), ajvFor(draft7, Ajv), ajvFor(asDraft7(openApi), Ajv)];
        const byAnyPosition = JSON.stringify(latest).includes("prefixItems")
          ? ajvFor(withoutPositions(latest))
          : byLatest;
        for (const value of type.values) {
          const { ok } = runtime.validate(runTimeType, value, { unknownKeys: "reject" });
          explained(type.describe(value), () =>
            expect([byLatest(value), byDraft7(value), byOpenApi(value)]).toEqual([ok, ok, byAnyPosition(value)]),
          );
        }
      }
    }
  }
});

const MODIFIERS = [
  ".optional()",
  ".nullable()",
  ".nullable().optional()",
  '.default("a" as never)',
  ".default([] as never)",
  ".default({} as never).optional()",
  ".nullable().default(null)",
];
const OPTIONS = ["{}", '{ unknownKeys: "reject" }', "{ maxErrors: 1 }", '{ target: "openai" }'];

test.each(seeds(6))("chains with any modifiers give the same precompiled as interpreted (%i)", (seed) => {
  const random = createRandom(2e6 + seed);
  const generator = createGenerator(random);
  const modify = (text) =>
    text.replace(
      /\b(str|num|bool|date|ipv4)\(\)|\]\)|\}\)|=> R\d+\)/g,
      (end) => end + (random.chance(0.3) ? random.pick(MODIFIERS) : ""),
    );
  const types = Array.from({ length: TYPES_A_FILE }, generator.type).filter(({ builder }) => builder);
  const chains = types.map(({ builder }) => ({ text: modify(builder), options: random.pick(OPTIONS) }));
  // Inside a recursive type, that default would be filled in without end.
  const constants = generator.constants.map(modify).join("\n").replaceAll(".default({} as never)", "");
  const calls = ["validate", "is", "stringify"];
  const { outputs, load } = compile(`// @ts-nocheck\n${IMPORT}import { ${BUILDERS} } from "typeseal"; ${constants}
    ${chains.map(({ text }, index) => `const chain${index} = ${text};`).join("\n")}
    export default [${chains.map(({ options }, index) => `{ type: chain${index}, options: ${options}, ${calls.map((call) => `${call}: (x) => seal.${call}(chain${index}, x, ${options})`)} }`)}];`);
  expect(outputs["main.js"]).not.toMatch(/seal\.(validate|is|stringify)\(/);
  load().default.forEach(({ type, options, ...compiled }, index) => {
    for (const value of [undefined, ...valuesOf(random, types[index], VALUES_A_TYPE)]) {
      for (const call of calls) {
        const context = `${call} ${JSON.stringify([value, options])} as ${chains[index].text} with\n${mentioned(constants.split("\n"), chains[index].text)}`;
        explained(context, () =>
          deepStrictEqual(
            outcome(() => compiled[call](value)),
            outcome(() => runtime[call](type, value, options)),
          ),
        );
      }
    }
  });
});

test.each(Array.from({ length: 3 * ROUNDS }, (_, seed) => seed))(
  "the samples of typeseal/testing pass every judge (%i)",
  (seed) => {
    for (const type of sample(6e6 + seed)) {
      for (let round = 0; round < VALUES_A_TYPE; round++) {
        const made = outcome(() => sampleOf(type.operations.type, round));
        // A random type's rules may contradict each other, and then none of the generator's own values passes either.
        if (made instanceof Error) {
          expect([made.message, type.values.filter((value) => type.keeps(value))], type.describe()).toEqual([
            expect.stringContaining("no value"),
            [],
          ]);
          break;
        }
        const value = JSON.parse(type.operations.stringify(made));
        expect(type.keeps(value), type.describe(value)).toBeDefined();
        checkValue({ ...type, isPlain: false }, value);
      }
    }
  },
);
