import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

export const npm = (cwd, ...words) =>
  execFileSync("npm", [...words, "--silent", "--no-audit", "--no-fund"], { cwd, encoding: "utf8" });

/** Packs the package into a folder outside the checkout. */
export default function pack({ provide }) {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), "typeseal-hosts-")));
  const checkout = path.resolve(import.meta.dirname, "../../..");
  provide("folder", folder);
  provide("tarball", path.join(folder, npm(checkout, "pack", "--pack-destination", folder).trim().split("\n").at(-1)));
  return () => rmSync(folder, { recursive: true, force: true });
}
