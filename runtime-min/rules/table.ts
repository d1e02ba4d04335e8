import type { Rule } from "../model/runnable.js";
import * as exported from "./index.js";

/** Every rule. Nothing that a bundle always holds may import this. */
export const RULES: readonly Rule[] = /* @__PURE__ */ (() =>
  Object.values(exported).filter((value) => typeof value === "object") as Rule[])();
