import { expect, test, vi } from "vitest";
import { int, validateJson } from "../../runtime-min/index.js";
import { compile, IMPORT, run, subject } from "../support/compile.js";

const bytesOf = (text) => new TextEncoder().encode(text);

test("it takes text, a Uint8Array, a part of a Buffer and an ArrayBuffer, with a BOM or without", () => {
  const compiled = subject("number").validateJson;
  for (const text of ["12", "\uFEFF12"]) {
    for (const json of [text, bytesOf(text), Buffer.from(`7${text}7`).subarray(1, -1), bytesOf(text).buffer])
      expect([compiled(json).value, validateJson(int(), json).value]).toEqual([12, 12]);
  }
  expect(compiled(12).errors).toEqual([{ path: "", message: "expected JSON text, got number", code: "json" }]);
});

test.each([
  ["", "unexpected end at line 1, column 1"],
  ['{\n  "a": "secret', "unexpected end at line 2, column 15"],
  ['{"a": 1,}', "expected a key in double quotes at line 1, column 9"],
  ['["é😀" 1]', "expected a comma or a closing bracket at line 1, column 8"],
  ['{"a" 1}', "expected a colon at line 1, column 6"],
  ['"\\x"', "a bad escape at line 1, column 2"],
  ['"\t"', "a control character in a string at line 1, column 2"],
  ["[1.]", "expected a digit at line 1, column 4"],
  ["[secret]", "expected a value at line 1, column 2"],
  ["{}\r\n{}", "more after the value at line 2, column 1"],
])("%j is one error with its cause and its place", (text, cause) => {
  for (const json of [text, bytesOf(text)])
    expect(validateJson(int(), json).errors).toEqual([{ path: "", message: `invalid JSON: ${cause}`, code: "json" }]);
});

test("bytes that are not UTF-8 are refused, in an unknown key too", () => {
  const { validateJson: read } = subject("{ a?: 1 }");
  const { errors } = read(Uint8Array.from([...bytesOf('{"b":"'), 0xed, 0xa0, 0x80, ...bytesOf('"}')]));
  expect(errors[0].message).toBe("invalid JSON: bytes that are not UTF-8 at line 1, column 7");
});

test("a call never sees the bytes of the one before", () => {
  const { validateJson: read } = subject("{ name: string; at?: Date }");
  const whole = '{"name":"first","at":"2027-01-05T00:00:00.000Z"}';
  for (let length = 0; length < whole.length; length++)
    expect([read(whole).ok, read(whole.slice(0, length)).errors[0].code]).toEqual([true, "json"]);
});

test("a million open brackets in an unknown key are skipped, or refused if they do not close", () => {
  const { validateJson: read } = subject("{ a: 1 }");
  const start = `{"a":1,"b":${"[".repeat(1e6)}`;
  expect(read(`${start}${"]".repeat(1e6)}}`).value).toEqual({ a: 1 });
  expect(read(bytesOf(start)).errors[0].message).toBe("invalid JSON: unexpected end at line 1, column 1000012");
});

test("a recursive union whose tags come last is not searched again at each level", () => {
  const { validateJson: read } = subject('type T = { next: T; k: "a" } | { k: "b" }');
  const text = `${'{"next":'.repeat(900)}{"k":"b"}${',"k":"a"}'.repeat(900)}`;
  const spy = vi.spyOn(JSON, "parse");
  expect([read(text).ok, spy.mock.calls.length]).toEqual([true, 1]);
  spy.mockRestore();
});

test("a function of the user's runs once, only for sound JSON, and may read JSON itself", () => {
  const { read, seen } = run(`${IMPORT} export const seen: string[] = [];
    const holdsList = (text: string) => seen.push(text) > 0 && seal.validateJson<number[]>(text).ok;
    export const read = (json: string) => seal.validateJson<{ /** @refine holdsList */ a: string; b: string }>(json);`);
  expect(read('{"a":"x","a":"[1]","b":"after"}').value).toEqual({ a: "[1]", b: "after" });
  expect([read('{"a":"[2]","b":1}').ok, read('{"a":"[3]",').ok]).toEqual([false, false]);
  expect(seen).toEqual(["[1]", "[2]"]);
});

test("a type value has a reader only in a program that can use one", () => {
  const source = `${IMPORT} export const type = seal.derive<{ a: string }>(); seal.validate<1>(1);`;
  expect(compile(source).outputs["main.js"]).not.toMatch(/jsonReader|skipValue/);
  const { read } = run({
    "main.ts": `${IMPORT} import { type } from "./type"; export const read = (json: string) => seal.validateJson(type, json);`,
    "type.ts": source,
  });
  const spy = vi.spyOn(JSON, "parse");
  expect([read('{"a":"b","c":1}').value, spy.mock.calls]).toEqual([{ a: "b" }, []]);
  spy.mockRestore();
});

test("unknown keys are reported in their own order, where a union's other member declares them", () => {
  const type = 'const pass = (_: unknown) => true; /** @refine pass */ type T = { k: "a" } | { k: "b"; x: 1; y: 1 }';
  const { errors } = subject(type, { plugin: { unknownKeys: "reject" } }).validateJson('{"k":"a","y":1,"x":1}');
  expect(errors.map(({ path }) => path)).toEqual(["y", "x"]);
});
