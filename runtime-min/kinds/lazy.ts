import { report } from "../errors.js";
import { tableOf } from "../memo.js";
import type { Definition, Model, Run } from "../model.js";
import { publishNamed, referTo } from "../schema/references.js";
import { createType } from "../type.js";
import { FAILED } from "./union.js";

/** Members of a union may each descend into one value. Remembering the answers keeps that linear. */
const runOnce = (definition: Definition, value: unknown, run: Run): unknown => {
  const mode = `${run.strict} ${run.unknownKeys} ${run.target}`;
  const answers = tableOf<unknown, unknown>(tableMemo(run, definition), mode);
  let answer = answers.get(value);
  if (answer === undefined) {
    const before = run.errors.length;
    const output = definition.type.run(value, run);
    answer = run.errors.length > before ? FAILED : output;
    answers.set(value, answer);
  } else if (answer === FAILED) report(run.errors, "", "");
  return answer;
};

const tableMemo = (run: Run, definition: Definition): Run["memo"] => {
  const memos = tableOf<Definition, Run["memo"]>(run.memo, runOnce);
  if (!memos.has(definition)) memos.set(definition, {});
  return memos.get(definition) as Run["memo"];
};

/** A reference to a type that may not exist yet. */
export const lazyType = (definition: Definition): Model =>
  createType({
    kind: "lazy",
    definition,
    expected: definition.name,
    accepts: (value) => value !== null || acceptsNull(definition.type),
    build: (value, run) =>
      run.trying && typeof value === "object"
        ? runOnce(definition, value, run)
        : definition.type.run(value, run),
    schema: (projection) => referTo(definition, projection),
    publish: publishNamed,
  });

export const acceptsNull = (type: Model): boolean => type.flags.nullable || type.accepts(null);

/** A definition whose type is made on first use. */
export const deferred = (name: string, make: () => Model, shared?: boolean): Definition => {
  let type: Model | undefined;
  return {
    name,
    shared,
    get type() {
      type ??= make();
      return type;
    },
  };
};
