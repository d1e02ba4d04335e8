import { gotNumber } from "../errors/complaints.js";
import type { Rule } from "../model/runnable.js";
import { addKeyword } from "../schema/keywords.js";

/** A number's shortest decimal form, as digits and a power of ten. */
const decimalParts = (value: number): [digits: bigint, exponent: number] => {
  const [mantissa = "", exponent] = value.toExponential().split("e");
  const [whole, fraction = ""] = mantissa.split(".");
  return [BigInt(whole + fraction), Number(exponent) - fraction.length];
};

/** Exact on the decimals as they are written. Floating-point `%` and division are not. */
export const isMultipleOfDecimal = (value: number, step: number): boolean => {
  const [digits, exponent] = decimalParts(value);
  const [stepDigits, stepExponent] = decimalParts(step);
  const shifted = (number: bigint, places: number) => BigInt(`${number}${"0".repeat(Math.max(places, 0))}`);
  return !(shifted(digits, exponent - stepExponent) % shifted(stepDigits, stepExponent - exponent));
};

/**
 * For a step of `units / scale`. Doubles tell apart all decimals of up to 15 digits, so below that
 * size a value that survives scaling there and back is exactly `scaled / scale`.
 */
export const isMultipleOfUnits = (value: number, units: number, scale: number): boolean => {
  const scaled = Math.round(value * scale);
  return Math.abs(scaled) < 1e15
    ? scaled / scale === value && (units === 1 || scaled % units === 0)
    : isMultipleOfDecimal(value, units / scale);
};

/** A step as whole units over a power of ten, where both are small enough to be exact. */
export const unitsOf = (step: number): [units: number, scale: number] | undefined => {
  for (let scale = 1; scale <= 1e15; scale *= 10) {
    const units = Math.round(step * scale);
    if (units < 1e15 && units / scale === step) return [units, scale];
  }
  return undefined;
};

/** Whether a number is a whole multiple of a step. */
export const isMultipleOf = (value: number, step: number): boolean => {
  const units = unitsOf(step);
  return units ? isMultipleOfUnits(value, units[0], units[1]) : isMultipleOfDecimal(value, step);
};

/** `@multipleOf n` */
export const multipleOfRule: Rule<number, number> = {
  name: "multipleOf",
  on: "numbers",
  takes: "positive number",
  test: isMultipleOf,
  expects: (step) => `a multiple of ${step}`,
  detail: gotNumber,
  publish: (schema, step) => addKeyword(schema, "multipleOf", step),
};
