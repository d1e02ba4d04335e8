import { gotNumber, gotText } from "../errors/complaints.js";
import type { Rule } from "../model/runnable.js";

/** What the rules read of a `File` or a `Blob`. */
interface Upload {
  readonly size: number;
  readonly type: string;
  readonly name?: string;
}

/** Whether a file has at most so many bytes. */
export const fitsSize = ({ size }: Upload, limit: number): boolean => size <= limit;

/** The end of a message that shows a file's size. */
export const gotSize = ({ size }: Upload): string => gotNumber(size);

/** Whether a file fits a list such as `image/*, .pdf`, as the `accept` attribute of an input has it. */
export const fitsTypes = ({ type, name = "" }: Upload, list: string): boolean => {
  const [own = ""] = type.toLowerCase().split(/\s*;/);
  return list
    .toLowerCase()
    .split(/[\s,]+/)
    .some((wanted) =>
      wanted[0] === "."
        ? name.toLowerCase().endsWith(wanted)
        : [own, own.replace(/\/.*/s, "/*"), "*/*"].includes(wanted),
    );
};

/** The end of a message that shows a file's media type. */
export const gotType = ({ type }: Upload): string => gotText(type);

/** `@maxSize bytes` */
export const maxSizeRule: Rule<Upload, number> = {
  name: "maxSize",
  on: "files",
  takes: "count",
  phase: "after contents",
  test: fitsSize,
  expects: (limit) => `at most ${limit} byte${limit === 1 ? "" : "s"}`,
  detail: gotSize,
};

/** `@accept types` */
export const acceptRule: Rule<Upload, string> = {
  name: "accept",
  on: "files",
  takes: "file types",
  phase: "after contents",
  test: fitsTypes,
  expects: (list) => `a file of type ${list}`,
  detail: gotType,
};
