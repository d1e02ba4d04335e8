import { spawn } from "node:child_process";
import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { SetUpError } from "../../options.js";

/** Throws unless a file exists. */
export const requireFile = (file: string): void => {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new SetUpError(`there is no file ${file}.`);
};

/** `typeseal run`: runs a file under the Node hook. */
export const run = (registerPath: string, file: string, rest: readonly string[], watch = false): void => {
  requireFile(file);
  const flags = [...(watch ? ["--watch"] : []), "--import", pathToFileURL(registerPath).href];
  const child = spawn(process.execPath, [...flags, file, ...rest], { stdio: "inherit" });
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  for (const signal of signals) process.on(signal, () => child.kill(signal));
  child.on("exit", (status, signal) => {
    if (!signal) process.exit(status);
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  });
};
