import { derive, formatErrors, int, is, obj, toJsonSchema, ValidationError, validate } from "typeseal";
import { isOwner, write } from "./check.js";
import type { Line } from "./models/line.js";
import type { Owner } from "./models/owner.js";
import { read } from "./read.js";

export const isShort = (text: string) => text.length < 9;

interface Order {
  /** @format email @refine isShort */
  buyer: string;
  at: Date;
  lines: Line[];
}

const page = obj({ size: int().max(50), first: derive<Line>().optional() });

const thrownBy = (action: () => unknown): unknown => {
  try {
    return action();
  } catch (error) {
    return error instanceof ValidationError && formatErrors(error.errors);
  }
};

export const results = {
  good: validate<Order>({ buyer: "a@b.c", at: "2027-01-04T10:00:00Z", lines: [{ qty: 1, note: "x" }] }),
  bad: validate<Order>({ buyer: "x", lines: [{ qty: 1, parts: [{ qty: 0 }] }], extra: 1 }, { unknownKeys: "reject" })
    .errors,
  nested: is<true>(is<Line>({ qty: 2 })),
  owners: [is<Owner>({ home: { street: "", zip: "", city: "" } }), isOwner({ home: {} })],
  text: write(read<Line>('{"qty":3,"secret":1}')),
  thrown: thrownBy(() => read<Line>('{"qty":0}')),
  refined: validate<Order>({ buyer: "someone@b.c", at: "2027-01-04T10:00:00Z", lines: [{ qty: 13 }] }).errors,
  page: validate(page, { size: 51, first: { qty: 0 } }).errors,
  definitions: Object.keys(toJsonSchema<Order>().$defs ?? {}),
};
