import { spawn, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { expect, inject, onTestFinished, vi } from "vitest";
import { tsconfig } from "../../support/tsconfig.js";

export const eventually = (check) =>
  vi.waitFor(check, { timeout: Number(process.env.PATIENCE ?? 60_000), interval: 200 });

/** A port on this machine that nothing listens on. */
export const freePort = async () => {
  const server = createServer();
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
};

/**
 * A project beside a toolchain, with the sample program in it unless `bare` is set. Its path has a space.
 * One that `isApart` gets the toolchain's commands, but must install its own packages.
 */
export const createProject = (
  files = {},
  {
    toolchain = "current",
    bare = false,
    isApart = false,
    name = "my project-",
    node = path.dirname(process.execPath),
  } = {},
) => {
  const base = path.join(inject("folder"), toolchain);
  const root = mkdtempSync(path.join(isApart ? inject("folder") : base, name));
  const env = {
    PATH: [`${base}/node_modules/.bin`, node, process.env.PATH].join(path.delimiter),
    // What a package manager needs to reach the registry.
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => /^HOME$|_CERT|_PROXY$/i.test(name))),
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
      const child = spawn(command, { cwd: root, env, shell: true, detached: true });
      const started = { child, output: "" };
      for (const stream of [child.stdout, child.stderr]) {
        stream.on("data", (text) => {
          started.output += text;
        });
      }
      let isStopped = false;
      started.stop = () => {
        if (!isStopped && child.exitCode === null) process.kill(-child.pid, "SIGKILL");
        isStopped = true;
      };
      onTestFinished(() => void started.stop());
      return started;
    },
  };
  if (!bare) cpSync(path.resolve(import.meta.dirname, "../program"), root, { recursive: true });
  project.write({ ...(!bare && { "package.json": { type: "module" }, "tsconfig.json": tsconfig() }), ...files });
  return project;
};
