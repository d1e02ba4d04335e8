import type ts from "typescript";
import type { Definition, Model } from "../../runtime-min/model.js";
import type { Options } from "../../runtime-min/types.js";
import type { Problem } from "../plan.js";
import type { Project } from "./project.js";

export type OpenDefinition = { -readonly [Key in keyof Definition]: Definition[Key] };

/** A type that is being read. */
export interface Frame {
  readonly key: string;
  readonly type: ts.Type | undefined;
  /** The alias or interface that it is an instance of. */
  readonly symbol: ts.Symbol | ts.Node | undefined;
  readonly isNamed: boolean;
  readonly definition: OpenDefinition;
  isReferredTo: boolean;
}

/** The state of reading the types of one file under one `underivable` policy. */
export interface Reader {
  readonly project: Project;
  readonly file: ts.SourceFile;
  readonly policy: NonNullable<Options["underivable"]>;
  readonly finished: Map<string, Model>;
  readonly frames: Frame[];
  /** Definitions that have yet to be marked as recursive or not. */
  readonly unmarked: OpenDefinition[];
  /** Work that needs a recursive type to be complete. */
  readonly postponed: (() => void)[];
  /** Faults in tags. Reading goes on past them, so that all are reported. */
  readonly problems: Problem[];
  readonly warnings: Problem[];
  typesRead: number;
}

export const createReader = (project: Project, file: ts.SourceFile, policy: Reader["policy"]): Reader => ({
  project,
  file,
  policy,
  finished: new Map(),
  frames: [],
  unmarked: [],
  postponed: [],
  problems: [],
  warnings: [],
  typesRead: 0,
});
