import { bigintCodec } from "../codecs/bigint.js";
import { bytesCodec } from "../codecs/bytes.js";
import type { Codec } from "../codecs/codec.js";
import { codecBehavior, codecContents } from "../codecs/codec.js";
import { mapCodec, setCodec } from "../codecs/collections.js";
import { dateCodec } from "../codecs/date.js";
import { blobCodec, fileCodec } from "../codecs/files.js";
import { urlCodec } from "../codecs/url.js";
import { demand } from "../errors/thrown.js";
import { transformBehavior } from "../kinds/transform.js";
import type { UserFunction } from "../model/node.js";
import type { Runnable, Type } from "../model/runnable.js";
import type { Infer, InferInput, JxType } from "../public/types.js";
import { uniqueItemsRule } from "../rules/unique-items.js";
import { uniqueKeysRule } from "../rules/unique-keys.js";
import { asType, build, withRule } from "./create.js";
import { json, list, tuple } from "./kinds.js";

// Types whose results are not what JSON carries. Each codec takes a value as itself, or in its JSON form.

/** The instances of a global class, where the project's libraries declare it. */
type Global<Name extends string> =
  typeof globalThis extends Record<Name, { prototype: infer Instance }> ? Instance : never;

const revived = <Public>(codec: Codec, input?: Type): Public =>
  build(codecContents<Runnable>(codec, input), codecBehavior(codec));

/** A `Date`, from an RFC 3339 string or a valid `Date`. */
export const date = (): JxType<Date, Date | string> => revived(dateCodec);

/** A `bigint`, also from digits in a string or from a safe integer. */
export const bigInt = (): JxType<bigint, bigint | string | number> => revived(bigintCodec);

/** A `URL` of any scheme, also from its text. `url()` keeps a string. */
export const urlObject = (): JxType<Global<"URL">, Global<"URL"> | string> => revived(urlCodec);

/** A `Uint8Array`, also from base64. */
export const bytes = (): JxType<Uint8Array, Uint8Array | string> => revived(bytesCodec);

/** A `File`, as it is. */
export const file = (): JxType<Global<"File">, Global<"File">> => revived(fileCodec);

/** A `Blob`, as it is. */
export const blob = (): JxType<Global<"Blob">, Global<"Blob">> => revived(blobCodec);

/** A `Set`, also from an array with no duplicates. */
export const setOf = <Item extends JxType>(
  item: Item,
): JxType<Set<Infer<Item>>, Set<InferInput<Item>> | InferInput<Item>[]> =>
  revived(setCodec, withRule(asType(list(item), "list()"), uniqueItemsRule));

/** A `Map`, also from an array of pairs. */
export const mapOf = <Name extends JxType, Value extends JxType>(
  key: Name,
  value: Value,
): JxType<
  Map<Infer<Name>, Infer<Value>>,
  Map<InferInput<Name>, InferInput<Value>> | [InferInput<Name>, InferInput<Value>][]
> => revived(mapCodec, withRule(asType(list(tuple([key, value])), "list()"), uniqueKeysRule));

/**
 * A type whose results `convert` makes from those of `input`. They are checked as `output`, if one is given.
 * `serialize` is the way back, for `stringify`.
 */
export const transform = <Given extends JxType, T>(
  input: Given,
  convert: (value: Infer<Given>) => T | PromiseLike<T>,
  { output = json() as JxType<T>, serialize }: { output?: JxType<T>; serialize?: (value: T) => Infer<Given> } = {},
): JxType<T, InferInput<Given>> => {
  demand(typeof convert === "function", "transform() takes a function");
  const sides = {
    input: asType(input, "the input of transform()"),
    output: asType(output, "the output of transform()"),
  };
  return build({ kind: "transform", ...sides, decode: convert as UserFunction, encode: serialize }, transformBehavior);
};
