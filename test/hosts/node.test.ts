import path from "node:path";
import { describe, expect, test } from "vitest";
import { tsconfig } from "../support/tsconfig.js";
import { RESULTS, spoilTag, TAG_ERROR } from "./support/program.js";
import { createProject, eventually } from "./support/project.js";

/** The folders of this Node, and of the older ones that `OLDER_NODES` lists. */
const NODES = [path.dirname(process.execPath), ...(process.env.OLDER_NODES?.split(path.delimiter) ?? [])];
const RUN = "node --import typeseal/register";
const CALL = 'import { is } from "typeseal";';

describe.each(NODES)("the Node in %s", (node) => {
  const printedBy = (files, entry = "src/main.ts") => {
    const project = createProject({ "tsconfig.json": tsconfig(), ...files }, { bare: true, node });
    return project.attempt(`${RUN} ${entry}`).output.trim();
  };

  test.each([{ type: "module" }, { type: "commonjs" }, {}])(
    "runs the program of a package %o with no warning",
    (manifest) => {
      const project = createProject({ "package.json": manifest }, { node });
      expect(JSON.parse(project.attempt(`${RUN} src/main.ts`).output)).toEqual(RESULTS);
    },
  );

  test("gives CommonJS the real require", () => {
    const files = {
      "package.json": {},
      "src/b.ts": `${CALL} export const b = is<1>(2);`,
      "src/c.mts": `${CALL} export const c = [is<1>(1), import.meta.url.endsWith("c.mts")];`,
      "src/d.mjs": "export const d = 4;",
      "src/plain.cjs": 'module.exports = require("./b.ts");',
      "src/main.ts": `const first = require("./b.ts");
        const isShared = first === require("./plain.cjs");
        delete require.cache[require.resolve("./b.ts")];
        console.log(first.b, isShared, first !== require("./b"), ...require("./c.mts").c, require("./d.mjs").d, require.main === module);`,
    };
    expect(printedBy(files)).toBe("false true true true true 4 true");
  });

  test("takes top-level await where package.json has no type, and imports from either kind of module", () => {
    const files = {
      "package.json": {},
      "src/a.ts": `${CALL} export default is<1>(1);`,
      "src/b.ts": `${CALL} export const b = is<string>(__dirname);`,
      "src/main.ts": `${CALL} import a from "./a"; import { b } from "./b"; console.log(await is<1>(2), a, b);`,
    };
    expect(printedBy(files)).toBe("false true true");
  });

  test("runs each file once: an entry in a circle of imports, and a module that both kinds of file use", () => {
    const circle = {
      "package.json": {},
      "src/b.ts": 'import { app } from "./main"; export const b = () => app;',
      "src/main.ts": 'import { b } from "./b"; export const app = 1; console.log("ran", b());',
    };
    const mixed = {
      "package.json": {},
      "src/state.ts": "export const state = { n: 0 };",
      "src/user.ts": 'import { state } from "./state"; export default () => [state.n, typeof __dirname];',
      "src/main.ts":
        'import { state } from "./state"; import use from "./user"; state.n = await 1; console.log(...use());',
    };
    expect([printedBy(circle), printedBy(mixed)]).toEqual(["ran 1", "1 string"]);
  });

  test("keeps the meaning of the project's code: import(), class fields under an older target, and a syntax error", () => {
    const files = {
      "package.json": {},
      "tsconfig.json": tsconfig({ target: "es2021" }),
      "src/late.mts": "export default await 1;",
      "src/own.ts": "export default 2;",
      "src/main.ts": `class A { size = this.text.length; constructor(private text: string) {} }
        Promise.all([import("./late.mjs"), import("./own.js"), import(String("data:text/javascript,export default 3"))])
          .then((all) => console.log(...all.map((own) => own.default), new A("four").size));`,
    };
    expect(printedBy(files)).toBe("1 2 3 4");
    for (const type of ["module", "commonjs"])
      expect(printedBy({ "package.json": { type }, "src/main.ts": "if (false) {\nconsole.log(1);" })).toMatch(
        /main\.ts:2:\d+ - error TS1005/,
      );
  });

  const WATCHERS = ["typeseal run --watch", `${RUN} --watch`, "tsx watch --import typeseal/register"];
  test.each(WATCHERS.flatMap((command) => ["module", "commonjs"].map((type) => [command, type])))(
    "%s follows a tag behind `import type`, through an error, in a %s package",
    async (command, type) => {
      const files = {
        "package.json": { type },
        "src/models/line.ts": 'import type { Qty } from "./qty.js"; export interface Line { qty: Qty }',
        "src/main.ts": `import { formatErrors, validate } from "typeseal"; import type { Line } from "./models/line.js";
          console.log(formatErrors(validate<Line>({ qty: 0 }).errors));`,
      };
      const project = createProject(files, { node });
      const watcher = project.start(`${command} src/main.ts`);
      const shows = async (text) => {
        await eventually(() => expect(watcher.output).toContain(text));
        // A watcher takes a moment to begin watching the files that it has been told of.
        await new Promise((done) => setTimeout(done, 700));
      };
      await shows("≥ 1, got 0");
      spoilTag(project);
      await shows(TAG_ERROR);
      project.edit("src/models/qty.ts", "@minLength 1", "@minimum 9");
      await shows("≥ 9, got 0");
    },
  );
});
