import { expect, test } from "vitest";
import { tsconfig } from "../support/tsconfig.js";
import { createProject } from "./support/project.js";

const projectWith = (settings, files) =>
  createProject(
    {
      "package.json": {
        jest: { cacheDirectory: "<rootDir>/.cache", transform: { "\\.ts$": "typeseal/jest" }, ...settings },
      },
      "tsconfig.json": tsconfig({ paths: { "@/*": ["./src/*"] }, removeComments: true }),
      "src/db.ts": 'throw new Error("the real module ran"); export const load = (): unknown => 0;',
      "src/user.ts": `import { validate } from "typeseal";
        import { load } from "@/db";
        interface User { /** @minimum 1 */ age: number; tags?: string[]; at?: Date }
        export const isGood = () => validate<User>(load()).ok;
        export const unused = () => 1;`,
      ...files,
    },
    { bare: true },
  );

test.each([
  ["the global jest", "", '"./db"'],
  ["jest from @jest/globals", 'import { jest } from "@jest/globals";', '"./db.js"'],
  ["a path alias", "", '"@/db"'],
])("jest.mock is hoisted, with %s", (_, imports, specifier) => {
  const project = projectWith(
    {},
    {
      "src/user.test.ts": `import { isGood } from "./user.js"; ${imports}
        const mockUser = { age: -1 };
        jest.mock(${specifier}, () => { const user = mockUser; return { load: () => user }; });
        test("refuses", () => expect(isGood()).toBe(false));`,
    },
  );
  expect(project.attempt("jest").output).toContain("1 passed, 1 total");
});

test.each(["babel", "v8"])(
  "moduleNameMapper holds, and %s coverage counts the user's lines alone",
  (coverageProvider) => {
    const project = projectWith(
      { moduleNameMapper: { "^@/db$": "<rootDir>/stand-in.js" }, coverageProvider, coverageReporters: ["json"] },
      {
        "stand-in.js": "exports.load = () => ({ age: 1 });",
        "src/user.test.ts": 'import { isGood } from "./user"; test("accepts", () => expect(isGood()).toBe(true));',
      },
    );
    project.run("jest --coverage");
    const { statementMap, s, f, b } = JSON.parse(project.read("coverage/coverage-final.json"))[
      `${project.root}/src/user.ts`
    ];
    const lines = Object.values(statementMap).map(({ end }) => end.line);
    expect(Math.max(...lines)).toBe(5);
    expect(lines.filter((line, index) => s[index] === 0 && line !== 5)).toEqual([]);
    expect(Object.values(f).sort()).toEqual([0, 1]);
    expect(Object.values(b).flat()).not.toContain(0);
  },
);
