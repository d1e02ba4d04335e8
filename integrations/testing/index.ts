import type { Arbitrary } from "fast-check";
import { givenType } from "../../runtime-min/builders/create.js";
import { perType } from "../../runtime-min/model/graph.js";
import { type Type, typeBrand } from "../../runtime-min/model/runnable.js";
import type { Derived, Infer, JxType } from "../../runtime-min/public/types.js";
import { typeAmong } from "../arguments.js";
import { Bounded, NoValueError, valueFor } from "./bounded.js";
import { inputsFor, type Plan } from "./inputs.js";

/** How many references a value follows, and how many it may follow where it needs more to end at all. */
const LEVELS = [3, 10, 30];

const resultsOf = perType((type: Type): Arbitrary<unknown> => {
  const plan: Plan = { known: new Map() };
  for (const levels of LEVELS) {
    const results = inputsFor(type, { path: "", levels, plan })?.map((input) => type[typeBrand](input));
    if (results) return new Bounded(results, ({ ok }) => ok, "").map(({ value }) => value);
  }
  throw new NoValueError(plan.blocked ?? "");
});

/** A fast-check arbitrary of the valid values of a run-time type. */
export function arbitrary<Given extends JxType>(type: Given): Arbitrary<Infer<Given>>;
/** A fast-check arbitrary of the valid values of `T`. It throws if it finds none. typeseal passes `type`. */
export function arbitrary<T>(type?: Derived<T>): Arbitrary<T>;
export function arbitrary(type?: unknown): Arbitrary<unknown> {
  return resultsOf(givenType(type));
}

/** One valid value of a run-time type. A seed gives the same value each time. */
export function sample<Given extends JxType>(type: Given, seed?: number): Infer<Given>;
/** One valid value of `T`. A seed gives the same value each time. typeseal passes `type`. */
export function sample<T>(seed?: number, type?: Derived<T>): T;
export function sample(...given: unknown[]): unknown {
  const [type, seed = Math.random() * 2 ** 31] = typeAmong(given) as [unknown, number?];
  return valueFor(resultsOf(givenType(type)), seed | 0);
}
