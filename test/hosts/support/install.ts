import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

/** Packs the package, and installs it beside each toolchain in a folder outside the checkout. */
export default function install({ provide }) {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), "typeseal-hosts-")));
  const npm = (cwd, ...words) =>
    execFileSync("npm", [...words, "--silent", "--no-audit", "--no-fund"], { cwd, encoding: "utf8" });
  const checkout = path.resolve(import.meta.dirname, "../../..");
  const tarball = path.join(folder, npm(checkout, "pack", "--pack-destination", folder).trim().split("\n").at(-1));
  const toolchains = path.resolve(import.meta.dirname, "../toolchains");
  for (const name of readdirSync(toolchains)) {
    cpSync(path.join(toolchains, name), path.join(folder, name), {
      recursive: true,
      filter: (file) => !file.endsWith("node_modules"),
    });
    npm(path.join(folder, name), "install", "--prefer-offline", tarball);
  }
  provide("folder", folder);
  provide("tarball", tarball);
  return () => rmSync(folder, { recursive: true, force: true });
}
