/** What the transformer must know of a call that takes a `<T>`. Its emitter is in `emit/entries.ts`. */
export interface OperationTraits {
  /** Its first argument is a value, and its options follow that. */
  readonly takesValue?: boolean;
  /** It walks the value, so a constant builder chain can be compiled for it too. */
  readonly checks?: boolean;
  /** It can wait for a rule that gives a promise. */
  readonly waits?: boolean;
  /** It becomes a constant, and not the call of a generated function. */
  readonly isConstant?: boolean;
  /** Where a run-time type stands among its arguments, if it takes one. */
  readonly typeAt?: number;
}

const CHECKING = { takesValue: true, checks: true, typeAt: 0 };

const TABLE = {
  validate: CHECKING,
  parse: CHECKING,
  validateAsync: { ...CHECKING, waits: true },
  parseAsync: { ...CHECKING, waits: true },
  is: CHECKING,
  validateJson: CHECKING,
  stringify: CHECKING,
  coerceForm: { takesValue: true, typeAt: 1 },
  buildDefault: { isConstant: true, typeAt: 0 },
  toJsonSchema: { isConstant: true, typeAt: 0 },
  toJsonSchemas: { isConstant: true, typeAt: 0 },
  tools: { takesValue: true },
  derive: { checks: true, waits: true },
} satisfies Record<string, OperationTraits>;

/** The name of a call that takes a `<T>`. */
export type Operation = keyof typeof TABLE;

/** Each such call, and `precompile`, which gives a builder chain its validators. */
export const OPERATIONS: Readonly<Record<Operation | "precompile", OperationTraits>> = {
  ...TABLE,
  precompile: { checks: true },
};

/** Whether one of typeseal's exports is such a call. */
export const isOperation = (name: string | undefined): name is Operation => Object.hasOwn(TABLE, name ?? "");
