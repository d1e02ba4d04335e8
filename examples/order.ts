import { formatErrors, validate } from "typeseal";

interface Order {
  /** @format email */
  buyer: string;
  placedAt: Date;
  lines: {
    sku: string;
    /** @minimum 1 */
    qty: number;
  }[];
}

const good = validate<Order>({
  buyer: "a@example.com",
  placedAt: "2027-01-04T10:00:00Z",
  lines: [{ sku: "A-1", qty: 2 }],
  admin: true,
});
console.log(good.value);

const bad = validate<Order>({ buyer: "nobody", lines: [{ sku: "A-1", qty: 0 }] });
console.log(formatErrors(bad.errors));
