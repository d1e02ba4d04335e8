declare const defaultValue: unique symbol;

/** Carries a default to the transformer. No value ever has this member. */
export interface HasDefault<Value> {
  readonly [defaultValue]?: { value: Value };
}

/** `T`, with a literal that fills it in where it is missing: `seats: Default<number, 1>`. Unlike `@default`, `Input` sees it. */
export type Default<T, Value extends Input<T>> = T extends null | undefined ? T : T & HasDefault<Value>;

/** An intersection of objects as one object. */
export type Flat<T> = { [Key in keyof T]: T[Key] } & {};

type WithoutDefault<T> = typeof defaultValue extends keyof T
  ? T extends HasDefault<infer Value>
    ? T extends infer Bare & HasDefault<Value>
      ? Bare
      : T
    : T
  : T;

type IfDefaulted<T, Then, Otherwise> = unknown extends T
  ? Otherwise
  : [NonNullable<T>] extends [never]
    ? Otherwise
    : typeof defaultValue extends keyof NonNullable<T>
      ? Then
      : Otherwise;

type MembersInput<T> = Flat<
  { [Key in keyof T as IfDefaulted<T[Key], never, Key>]: Input<T[Key]> } & {
    [Key in keyof T as IfDefaulted<T[Key], Key, never>]?: Input<T[Key]>;
  }
>;

// An array is written out, as a mapped one would be worked out at once, and a recursive one without end.
type ListInput<T, Item> = Item[] extends T
  ? T extends unknown[]
    ? Input<Item>[]
    : readonly Input<Item>[]
  : { [Index in keyof T]: Input<T[Index]> };

// `URL` and `Blob` are told by their members, as a project's libraries may not declare them.
// biome-ignore format: one case a line
type BareInput<T> =
  T extends bigint ? T | string | number :
  T extends string | number | boolean | symbol | null | undefined ? T :
  T extends Date | Uint8Array | { href: string; toJSON(): string } ? T | string :
  T extends ((...given: never) => unknown) | { arrayBuffer(): unknown } ? T :
  T extends readonly (infer Item)[] ? ListInput<T, Item> :
  T extends ReadonlyMap<infer Key, infer Value> ? T | [Input<Key>, Input<Value>][] :
  T extends ReadonlySet<infer Item> ? T | Input<Item>[] :
  [keyof T] extends [never] ? T : MembersInput<T>;

/** What a sender may pass for a `T`: a member with a `Default` is optional, and a `Date` may be a string. */
export type Input<T> = unknown extends T ? T : T extends unknown ? BareInput<WithoutDefault<T>> : never;
