import type ts from "typescript";
import type { Definition, Model } from "../../../runtime-min/model/node.js";
import type { Options } from "../../../runtime-min/public/types.js";
import type { Problem } from "../../plan.js";
import type { Project } from "../project.js";
import type { Place } from "./place.js";

/** A definition whose type is still being read. */
export type OpenDefinition = { -readonly [Key in keyof Definition]: Definition[Key] };

/** A type that is being read. */
export interface Frame {
  readonly key: string;
  /** The alias or interface that it is an instance of. */
  readonly symbol: ts.Symbol | ts.Node | undefined;
  readonly isNamed: boolean;
  readonly definition: OpenDefinition;
  isReferredTo: boolean;
}

/** The state of reading the types of one file under one `underivable` policy and one `revive`. */
export interface Reader {
  readonly project: Project;
  readonly file: ts.SourceFile;
  readonly policy: NonNullable<Options["underivable"]>;
  readonly revivesAll: boolean;
  /** It reads what a transform gives, where an instance of a class is taken as it is. */
  readonly readsResults: boolean;
  /** The reader for what a transform gives, and the one for what it takes. They share this one's state. */
  readonly ofResults: () => Reader;
  readonly ofInputs: () => Reader;
  /** The transforms whose parameters are being read, each with the number of frames at that time. */
  readonly openTransforms: { readonly declaration: ts.Node; readonly frames: number }[];
  /** The declarations of the functions that tags have named. */
  readonly sources: Set<ts.Node>;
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
  /** Reads a member, an item or a root. `step` is how a path names the place. */
  readonly read: (place: Place, step: string) => Model;
  readonly readMember: (holder: Place, member: ts.Symbol) => Model;
}
