import type { Codec } from "./codec.js";
import * as exported from "./index.js";

/** Every codec. Nothing that a bundle always holds may import this. */
export const CODECS: readonly Codec[] = /* @__PURE__ */ (() =>
  Object.values(exported).filter((value) => typeof value === "object") as Codec[])();
