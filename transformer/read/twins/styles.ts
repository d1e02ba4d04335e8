// The checker erases aliases of primitives, and their tags with them. So it is asked again, about twins of the program
// in which each tagged declaration has a mark in its type. Whatever a mark comes out in has that declaration's tags.
//
// Any mark changes some conditional type, so there are three styles, whose weak points differ:
//
// subtype  A string or number becomes a primitive subtype. `string extends T` goes wrong.
// brand    Any type is intersected with an optional member. `T extends object` goes wrong.
// sibling  Any other type gains a union member, which outlives a rebuilt list. `T[K] extends unknown[]` goes wrong.

export const STYLES = ["subtype", "brand", "sibling"] as const;

export type Style = (typeof STYLES)[number];

export const NAMESPACE = "__typesealMarks";

export const MARKS_FILE = `/${NAMESPACE}.d.ts`;

/** Brands have this character in their keys. No user's key has it, and renaming a key keeps it. */
export const BRAND_SIGN = "\uE000";

/** A brand's key holds twice its mark's number, and one more if it stands on the items of the tagged list. */
export const readBrandKey = (key: string): { id: number; isOnItem: boolean } | undefined => {
  const digits = key.includes(BRAND_SIGN) ? /\d+/.exec(key.slice(key.indexOf(BRAND_SIGN)))?.[0] : undefined;
  return digits === undefined ? undefined : { id: Math.floor(Number(digits) / 2), isOnItem: Number(digits) % 2 === 1 };
};

// `{} extends Record<T, 1>` holds for a string or number that is no literal, and `string extends `${T}`` for an enum.
const MARKINGS: Record<Style, string> = {
  subtype: `T extends string | number
    ? T extends object ? T & Own
    : {} extends Record<T, 1>
      ? T extends string ? \`\${T & Own}\` : string extends \`\${T}\` ? T | Sibling : Subtype
      : T
    : T`,
  brand: `T extends readonly unknown[]
    ? keyof T extends keyof unknown[] | \`\${number}\` ? { [K in keyof T]: Branded<T[K], Item> } : T & Own
    : Branded<T, Own>`,
  sibling: `T extends null | undefined ? T
    : T extends string | number ? ({} extends Record<T, 1> ? T : T | Sibling)
    : T | Sibling`,
};

// Enums of one name are assignable to each other, and so are brands that share a member.
const declareMark = (id: number): string => `namespace m${id} {
  enum N {}
  namespace sibling { enum N {} }
  interface Own${id} extends Brand { "${BRAND_SIGN}${2 * id}"?: 1 }
  interface Item${id} extends Brand { "${BRAND_SIGN}${2 * id + 1}"?: 1 }
  type Type<T> = Marked<T, N, sibling.N, Own${id}, Item${id}>;
  function value<T>(wrapped: T[]): Type<[T][0]>;
}`;

/** The global declarations that give marks their meaning in one style. */
export const declareMarks = (style: Style, ids: readonly number[]): string => `declare namespace ${NAMESPACE} {
  interface Brand { "${BRAND_SIGN}"?: 1 }
  type Branded<T, With> = unknown extends T ? T : T extends null | undefined ? T : T & With;
  type Marked<T, Subtype, Sibling, Own, Item> = unknown extends T ? T : ${MARKINGS[style]};
  ${ids.map(declareMark).join("\n")}
}`;
