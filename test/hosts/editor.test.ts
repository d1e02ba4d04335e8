import { expect, test } from "vitest";
import { tsconfig } from "../support/tsconfig.js";
import { spoilTag } from "./support/program.js";
import { createProject, eventually } from "./support/project.js";

test.each(["current", "typescript5"])(
  "the tsserver of the %s toolchain reports NOLA2012 at the tag",
  async (toolchain) => {
    const project = createProject(
      { "tsconfig.json": tsconfig({ plugins: [{ name: "typeseal/editor" }] }) },
      { toolchain },
    );
    spoilTag(project);
    const server = project.start("tsserver --disableAutomaticTypingAcquisition");
    const file = `${project.root}/src/models/qty.ts`;
    let seq = 0;
    const send = (command, given) =>
      server.child.stdin.write(
        `${JSON.stringify({ seq: ++seq, type: "request", command, arguments: { file, ...given } })}\n`,
      );
    const ask = (command, given) => {
      send(command, given);
      return eventually(
        () => JSON.parse(server.output.split("\n").find((line) => line.includes(`"request_seq":${seq},`))).body,
      );
    };

    send("open");
    expect(await ask("semanticDiagnosticsSync")).toMatchObject([
      {
        code: 2012,
        source: "typeseal",
        text: expect.stringMatching(/^NOLA2012: /),
        start: { line: 3, offset: 5 },
        end: { line: 3, offset: 17 },
      },
    ]);
    expect((await ask("quickinfo", { line: 4, offset: 14 })).displayString).toBe("type Qty = number");
    send("change", { line: 3, offset: 6, endLine: 3, endOffset: 15, insertString: "maximum" });
    expect(await ask("semanticDiagnosticsSync")).toEqual([]);
  },
);
