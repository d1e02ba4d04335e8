import type ts from "typescript";
import { CODES } from "../../plan.js";
import { isUneditable } from "../project.js";
import type { Tag } from "../tags/tag-table.js";
import type { Reader } from "./reader.js";

/** Reports a fault in a tag. `isMisplaced` says that the tag is sound, but stands on another kind of value. */
export type Complain = (tag: Tag, message: string, isMisplaced?: boolean) => void;

/** `isExcused` says that the type is only part of what the comment was written for, so that a tag may not fit it. */
export const complainerAt =
  (reader: Reader, node: ts.Node, isExcused = false): Complain =>
  ({ start, length }, message, isMisplaced) => {
    if (isMisplaced && isExcused) return;
    const list = isUneditable(reader.project, node) ? reader.warnings : reader.problems;
    list.push({ code: CODES.badTag, message, file: node.getSourceFile(), start, length });
  };
