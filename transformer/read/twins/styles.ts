// The checker erases aliases of primitives, and their tags with them. So it is asked again, about twins of the program
// in which each tagged declaration has a mark in its type. Whatever a mark comes out in has that declaration's tags.
//
// Any mark changes some conditional type, so there are three styles, whose weak points differ:
//
// subtype  A string or number becomes a primitive subtype. `string extends T` goes wrong.
// brand    Any type is intersected with an optional member. `T extends object` goes wrong.
// sibling  Any other type gains a union member, which outlives a rebuilt list. `T[K] extends unknown[]` goes wrong.

/** The styles of mark. Each twin has one. */
export const STYLES = ["subtype", "brand", "sibling"] as const;

/** One style of mark. */
export type Style = (typeof STYLES)[number];

/** The global namespace that the marks are declared in. */
export const NAMESPACE = "__typesealMarks";

/** The name of the file that declares the marks. */
export const MARKS_FILE = `/${NAMESPACE}.d.ts`;

/** Brands have this character in their keys. No user's key has it, and renaming a key keeps it. */
export const BRAND_SIGN = "\uE000";

/** A brand's key holds twice its mark's number, and one more if it stands on the items of the tagged list. */
export const readBrandKey = (key: string): { id: number; isOnItem: boolean } | undefined => {
  const digits = key.includes(BRAND_SIGN) ? /\d+/.exec(key.slice(key.indexOf(BRAND_SIGN)))?.[0] : undefined;
  return digits === undefined ? undefined : { id: Math.floor(Number(digits) / 2), isOnItem: Number(digits) % 2 === 1 };
};

// A mark on a list also stands on its items, where a conditional type may take them out.
const MARKINGS: Record<Style, string> = {
  subtype: "IsList<T> extends true ? SubtypedItems<T, ItemEnum, Item> : Subtyped<T, Enum, Sibling, Own>",
  brand: "IsList<T> extends true ? BrandedItems<T, Item> : Branded<T, Own>",
  sibling: `T extends null | undefined ? T
    : T extends string | number ? ({} extends Record<T, 1> ? T : T | Sibling)
    : T | Sibling`,
};

// Enums of one name are assignable to each other, and so are brands that share a member.
const declareMark = (id: number): string => `namespace m${id} {
  enum N {}
  namespace sibling { enum N {} }
  namespace item { enum N {} }
  interface Own${id} extends Brand { "${BRAND_SIGN}${2 * id}"?: 1 }
  interface Item${id} extends Brand { "${BRAND_SIGN}${2 * id + 1}"?: 1 }
  type Type<T> = Marked<T, N, sibling.N, Own${id}, Item${id}, item.N>;
  function value<T>(wrapped: T[]): Type<[T][0]>;
}`;

/** The global declarations that give marks their meaning in one style. */
export const declareMarks = (style: Style, ids: readonly number[]): string => `declare namespace ${NAMESPACE} {
  interface Brand { "${BRAND_SIGN}"?: 1 }
  type Branded<T, With> = unknown extends T ? T : T extends null | undefined ? T : T & With;
  type BrandedItems<T, With> = { [K in keyof T]: Branded<T[K], With> };
  type Subtyped<T, Enum, Sibling, With> = T extends string | number
    ? T extends object ? T & With
    : {} extends Record<T, 1> // It is no literal.
      ? T extends string ? \`\${T & With}\` : string extends \`\${T}\` ? T | Sibling : Enum // An enum has no subtype.
      : T
    : T;
  type SubtypedItems<T, Enum, With> = { [K in keyof T]: Subtyped<T[K], Enum, never, With> };
  type IsList<T> = T extends readonly unknown[] ? keyof T extends keyof unknown[] | \`\${number}\` ? true : false : false;
  type Marked<T, Enum, Sibling, Own, Item, ItemEnum> = unknown extends T ? T : T extends unknown ? ${MARKINGS[style]} : never;
  ${ids.map(declareMark).join("\n")}
}`;
