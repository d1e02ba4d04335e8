import type { Qty } from "./qty.js";

export interface Line {
  qty: Qty;
  parts?: Line[];
}
