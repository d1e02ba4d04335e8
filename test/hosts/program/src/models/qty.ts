/** @minimum 1 */
export type Qty = number;
