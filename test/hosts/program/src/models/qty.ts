import { isUnreserved } from "./rules.js";

/** @minimum 1 @refine {@link isUnreserved} */
export type Qty = number;
