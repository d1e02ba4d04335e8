import ts from "typescript";
import { expect, test } from "vitest";
import { sharedOutputOf } from "../transformer/hosts/apply/shared-output.js";
import { resolveVirtual, virtualSharing } from "../transformer/hosts/workspace/virtual.js";
import { specifierOfFile } from "../transformer/read/functions/specifiers.js";
import { fileNameOf, systemPathOf } from "../transformer/read/paths.js";
import { createProject, moduleNameOf } from "../transformer/read/project.js";

const programAt = (root) => {
  const files = { [`${root}/src/main.ts`]: 'import "./models/tree.js";', [`${root}/src/models/tree.ts`]: "export {};" };
  const options = {
    noLib: true,
    types: [],
    outDir: `${root}/dist`,
    rootDir: `${root}/src`,
    configFilePath: `${root}/tsconfig.json`,
  };
  const program = ts.createProgram(Object.keys(files), options, {
    ...ts.createCompilerHost(options),
    getCurrentDirectory: () => root,
    directoryExists: () => true,
    fileExists: (name) => name in files,
    getSourceFile: (name) => ts.createSourceFile(name, files[name], ts.ScriptTarget.Latest),
  });
  const [main, tree] = Object.keys(files).map((name) => program.getSourceFile(name));
  return { program, project: createProject(ts, program), main, tree };
};

test("each spelling of a Windows path is one file, and watchers get the system's own", () => {
  for (const path of ["C:\\My App\\src\\a.ts", "c:/My App/src/a.ts", "c:\\My App\\lib\\..\\src/a.ts"])
    expect(fileNameOf(path)).toBe("C:/My App/src/a.ts");
  expect(fileNameOf("\\\\server\\share\\a.ts")).toBe("//server/share/a.ts");
  expect(systemPathOf("C:/My App/src/a.ts")).toBe("C:\\My App\\src\\a.ts");
});

test.each(["C:/My App", "c:/My App", "//server/share/app"])(
  "a project at %s gets the names that it would get anywhere",
  (root) => {
    const namesAt = (folder) => {
      const { program, project, main, tree } = programAt(folder);
      return [
        moduleNameOf(project, tree),
        specifierOfFile(project, main, tree),
        virtualSharing(fileNameOf(folder), false).specifierOf(tree, "unit"),
        sharedOutputOf(ts, program, {}).sharing.specifierOf(tree),
      ];
    };
    expect(namesAt(root)).toEqual(namesAt("/home/app"));
    expect(namesAt(root).slice(0, 3)).toEqual(["src/models/tree", "./models/tree.js", "../../typeseal-unit.js"]);
  },
);

test("the id of a shared module is the same from each spelling of its importer", () => {
  const specifier = "../typeseal-shared_0123456789abcdef.js";
  for (const importer of ["c:\\app\\src\\a.ts", "C:/app/src/a.ts"])
    expect(resolveVirtual(specifier, importer)).toBe("C:/app/typeseal-shared_0123456789abcdef.js");
});
