import { spawn, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { expect, inject, onTestFinished, vi } from "vitest";
import { tsconfig } from "../../support/tsconfig.js";

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 200 });

/** A project beside a toolchain, with the sample program in it unless `bare` is set. Its path has a space. */
export const createProject = (files = {}, { toolchain = "current", bare = false } = {}) => {
  const base = path.join(inject("folder"), toolchain);
  const root = mkdtempSync(path.join(base, "my project-"));
  const env = {
    PATH: `${base}/node_modules/.bin${path.delimiter}${process.env.PATH}`,
    HOME: process.env.HOME,
    NO_COLOR: "1",
    NEXT_TELEMETRY_DISABLED: "1",
  };
  const project = {
    root,
    require: createRequire(path.join(root, "package.json")),
    has: (name) => existsSync(path.join(root, name)),
    read: (name) => readFileSync(path.join(root, name), "utf8"),
    write: (written) => {
      for (const [name, contents] of Object.entries(written)) {
        mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
        writeFileSync(
          path.join(root, name),
          typeof contents === "string" ? contents : JSON.stringify(contents, null, 2),
        );
      }
    },
    edit: (name, from, to) => {
      expect(project.read(name)).toContain(from);
      project.write({ [name]: project.read(name).replace(from, to) });
    },
    attempt: (command) => {
      const { status, stdout, stderr } = spawnSync(command, {
        cwd: root,
        env,
        shell: true,
        encoding: "utf8",
        maxBuffer: 1e8,
      });
      return { status, stdout, output: stripVTControlCharacters(stdout + stderr) };
    },
    /** What a command prints. It must succeed. */
    run: (command) => {
      const { status, stdout, output } = project.attempt(command);
      expect(status, `${command}\n${output}`).toBe(0);
      return stdout.trim();
    },
    /** Starts a command that runs until the test ends. */
    start: (command) => {
      const child = spawn(`exec ${command}`, { cwd: root, env, shell: true });
      const started = { child, output: "" };
      for (const stream of [child.stdout, child.stderr]) {
        stream.on("data", (text) => {
          started.output += text;
        });
      }
      onTestFinished(() => void child.kill());
      return started;
    },
  };
  if (!bare) cpSync(path.resolve(import.meta.dirname, "../program"), root, { recursive: true });
  project.write({ ...(!bare && { "package.json": { type: "module" }, "tsconfig.json": tsconfig() }), ...files });
  return project;
};
