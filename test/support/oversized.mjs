// Run by limits.test.ts under a small heap. Prints what each oversized value gets, compiled and interpreted.
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { validate, is, stringify } = require("typeseal");
const types = require(process.argv[2]);

const nested = (levels, wrap, core = {}) => Array.from({ length: levels }).reduce(wrap, core);
const cyclic = {};
cyclic.l = cyclic;
cyclic.r = cyclic;
const megabytes = (text) => text.repeat(4e6 / text.length);
const alike = (_, index) => `a${index.toString(36).padStart(5, "0")}-middle-${"x".repeat(12)}`;

const VALUES = {
  deep: ["tree", () => nested(200_000, (l) => ({ l }))],
  atTheLimit: ["tree", () => nested(999, (l) => ({ l }))],
  cyclic: ["tree", () => cyclic],
  cyclicUnchecked: ["uniqueUnknown", () => [cyclic, { ...cyclic }]],
  wrongItems: ["strings", () => new Array(3e6).fill(0)],
  wrongEntries: ["record", () => Object.fromEntries(Array.from({ length: 3e5 }, (_, index) => [`k${index}`, 0]))],
  sparse: ["strings", () => new Array(2 ** 32 - 1)],
  sparseOptional: ["optionalStrings", () => new Array(2 ** 32 - 1)],
  sparseUnchecked: ["uniqueUnknown", () => [new Array(2 ** 32 - 1), new Array(2 ** 32 - 1)]],
  collidingTexts: ["uniqueStrings", () => Array.from({ length: 3e5 }, alike)],
  collidingNumbers: ["uniqueNumbers", () => Array.from({ length: 3e5 }, (_, index) => 2 ** 90 * (index + 1))],
  collidingObjects: ["uniqueObjects", () => Array.from({ length: 2e5 }, (_, b) => ({ a: "same", b: [b] }))],
  uniqueAtEachLevel: ["uniqueTree", () => nested(400, (inner) => [inner, []], [[[]], []])],
  untagged: ["untagged", () => nested(900, (k) => ({ k, a: "", b: 1 }))],
  untaggedWrong: ["untagged", () => nested(900, (k) => ({ k }), { k: 1 })],
  throwingGetter: ["tree", () => Object.defineProperty({}, "l", { get: () => JSON.parse("") })],
  nearMisses: [
    "formats",
    () =>
      ["k", "a.", "a-", "1", "1:", "%2", "/", '"\\'].flatMap((unit) =>
        ["", "a@", "a://", "2020-01-01T00:00:00."].map((start) => `${start}${megabytes(unit)}\n@`),
      ),
  ],
};

const summary = ({ errors }) =>
  errors.length === 0 ? "ok" : `${errors.length}: ${errors.at(-1).message.slice(0, 40)}`;

const answer = (type, value, options) => {
  const verdict = is(type, value, options);
  let isWritten = true;
  try {
    stringify(type, value, options);
  } catch (error) {
    if (error.name !== "ValidationError") throw error;
    isWritten = false;
  }
  const result = validate(type, value, options);
  return verdict === result.ok && isWritten === result.ok ? summary(result) : "is, stringify and validate disagree";
};

const answers = Object.entries(VALUES).map(([name, [type, make]]) => {
  const value = make();
  // Options make a type value use the interpreter.
  return [name, [...new Set([answer(types[type], value), answer(types[type], value, {})])].join(" but ")];
});
console.log(JSON.stringify(Object.fromEntries(answers)));
