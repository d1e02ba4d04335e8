import type typescript from "typescript";
import type { Config } from "../workspace/config.js";
import type { Recipe, Snapshot } from "./api.js";
import type { Files, Native } from "./compiler.js";
import { type NativeProgram, programView } from "./program.js";

/** What a source of programs asks of its host. */
export interface Host extends Pick<typescript.LanguageServiceHost, "getScriptFileNames" | "getScriptVersion">, Files {
  readonly getProjectVersion: () => string;
  readonly hasInvalidatedResolutions: () => boolean;
}

/** Gives the current program of a project, as a language service does. */
export const nativePrograms = (native: Native, host: Host, config: () => Config): (() => NativeProgram) => {
  const versions = new Map<string, string>();
  const api = native.start({
    ...host,
    readFile: (fileName) => {
      versions.set(fileName, host.getScriptVersion(fileName));
      return host.readFile(fileName);
    },
  });
  let last: { version: string; recipe: string; snapshot: Snapshot; program: NativeProgram } | undefined;

  return () => {
    if (last?.version === host.getProjectVersion()) return last.program;
    const recipe: Recipe = {
      rootFiles: host.getScriptFileNames(),
      compilerOptions: config().nativeOptions ?? config().options,
    };
    const changed = [...versions].flatMap(([name, version]) => (host.getScriptVersion(name) === version ? [] : name));
    const kept = last?.recipe === JSON.stringify(recipe) && !host.hasInvalidatedResolutions() ? last : undefined;
    if (kept && changed.length === 0) {
      kept.version = host.getProjectVersion();
      return kept.program;
    }
    const snapshot = kept
      ? kept.snapshot.update({ fileNotifications: { changed }, ensurePrograms: true })
      : api.createSnapshot({ fileNotifications: { invalidateAll: true }, createPrograms: [recipe] });
    const program = programView(
      native.ts,
      config(),
      recipe,
      snapshot,
      kept && snapshot.getProgram(kept.program.remote.id),
    );
    // The trees that both programs have are kept only if they are fetched while the older one lives.
    program.getSourceFiles();
    last?.program.dispose();
    last = { version: host.getProjectVersion(), recipe: JSON.stringify(recipe), snapshot, program };
    return program;
  };
};
