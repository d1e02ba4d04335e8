import { cpSync, readdirSync } from "node:fs";
import path from "node:path";
import { npm } from "./pack.js";

/** Installs the packed package beside each toolchain. */
export default function install(project) {
  const { folder, tarball } = project.getProvidedContext();
  const toolchains = path.resolve(import.meta.dirname, "../toolchains");
  for (const name of readdirSync(toolchains)) {
    cpSync(path.join(toolchains, name), path.join(folder, name), {
      recursive: true,
      filter: (file) => !file.endsWith("node_modules"),
    });
    npm(path.join(folder, name), "install", "--prefer-offline", tarball);
  }
}
