import { expect, test } from "vitest";
import { obj, str, validate } from "../../runtime-min/index.js";
import { subject } from "../support/compile.js";
import { judge } from "../support/judge.js";

const DIGITS = "/** @pattern ^\\d+$ */ type Digits = string;";
const HIDDEN = "expected a string matching ^\\d+$";
const messageFor = (type, value) => judge(subject(`${DIGITS} type T = ${type}`), value).errors[0].message;

test("a key that names a secret keeps the value out of messages", () => {
  const secrets =
    "password newPassword PASSWD pwd db_pass client-secret accessToken refresh_tokens apiKey X-API-KEY apikey privateKey Authorization pin";
  const others = "name passenger maxTokens secretary tokenizer key shipping";
  const keys = `${secrets} ${others}`.split(" ");
  const value = Object.fromEntries(keys.map((key) => [key, "abc"]));
  const expected = keys.map((key) => (secrets.split(" ").includes(key) ? HIDDEN : `${HIDDEN}, got "abc"`));
  const built = obj(Object.fromEntries(keys.map((key) => [key, str().pattern(/^\d+$/)])));
  for (const { errors } of [
    judge(subject(`${DIGITS} type T = { ${keys.map((key) => `"${key}": Digits`)} }`), value),
    judge(subject(`${DIGITS} type T = Record<string, Digits>`), value),
    validate(built, value),
  ]) {
    expect(errors.map(({ message }) => message)).toEqual(expected);
  }
});

test.each([
  ["{ secrets: { db: Digits[] } }", { secrets: { db: ["abc"] } }],
  ["{ api: { key: Digits } }", { api: { key: "abc" } }],
  ["{ api: { keys: Digits[] } }", { api: { keys: ["abc"] } }],
  ['Pick<Login, "word">; /** @writeOnly */ type Login = { word: Digits; other: 1 }', { word: "abc" }],
  ["{ /** @format password */ word: Digits }", { word: "abc" }],
  ["{ /** @writeOnly */ word: Digits }", { word: "abc" }],
  ["Digits", "postgres://u:p ss@h/db"],
  ["Digits", "u:p/ss@tcp(h)/db"],
  ["Digits", "https://h/?access_token=abc"],
  ["Digits", "Server=h;Password=abc"],
])("%s shows no value for %j", (type, value) => {
  expect(messageFor(type, value)).toBe(HIDDEN);
});

test.each([
  "inputToken",
  "DBPass",
  "PINCode",
  "JWTKey",
  "sshKey",
  "STRIPE_KEY",
  "bearer",
  "a\npin",
  `${"x".repeat(300)}_password`,
])("%j names a secret", (key) => {
  expect(messageFor("Record<string, Digits>", { [key]: "abc" })).toBe(HIDDEN);
});
