import { type Fields, LONG_LIST, setOwn } from "../values.js";

/** The inputs of a form under one name. */
export interface FormNode {
  /** The values of the name itself. */
  readonly values: unknown[];
  /** They came as an array, or under a name that ends in `[]`. */
  isList?: boolean;
  children?: Map<string, FormNode>;
  /** The items that names such as `items[][name]` make. */
  rows?: FormNode[];
}

const MAX_STEPS = 100;

/** Whether a name may have several steps. */
export const isNestedName = (name: string): boolean => name.includes("[") || name.includes(".");

/** `items[0].qty` as its steps, with an empty one for `[]`. A name of another form is one step. */
export const nameSteps = (name: string): string[] => {
  if (!isNestedName(name)) return [name];
  const steps: string[] = [];
  const step = /^([^.[\]]+)|\.([^.[\]]+)|\[([^[\]]*)\]/y;
  while (step.lastIndex < name.length) {
    const match = step.exec(name);
    if (!match || steps.length === MAX_STEPS || (steps.length === 0 && !match[1])) return [name];
    steps.push((match[1] ?? match[2] ?? match[3]) as string);
  }
  return steps;
};

const addValue = (node: FormNode, value: unknown): FormNode => {
  // A longer array may be sparse, and is left as it is.
  const isList = Array.isArray(value) && value.length <= LONG_LIST;
  if (isList) node.isList = true;
  for (const item of isList ? value : [value]) node.values.push(item);
  return node;
};

/** The node for a value that is given as it is. */
export const nodeOf = (value: unknown): FormNode | undefined =>
  value === undefined ? undefined : addValue({ values: [] }, value);

const childOf = (node: FormNode, step: string): FormNode => {
  node.children ??= new Map();
  return node.children.get(step) ?? (node.children.set(step, { values: [] }).get(step) as FormNode);
};

/** Adds an input to the last row, or to a new one if the last has that name already. */
const addToRows = (rows: FormNode[], steps: readonly string[], value: unknown): void => {
  const last = rows[rows.length - 1];
  const taken = steps.reduce<FormNode | undefined>((node, step) => node?.children?.get(step), last);
  if (!last || taken) rows.push({ values: [] });
  addInput(rows[rows.length - 1] as FormNode, steps, value);
};

/** A parser has gathered the values of one name, and lost their order among the other names. */
const addColumn = (node: FormNode, rows: FormNode[], steps: readonly string[], column: unknown[]): void => {
  // Where a row lacks a value, nothing says which row. The stray values make the list invalid.
  if (rows.length > 0 && rows.length !== column.length) addValue(node, column.map(String));
  else {
    while (rows.length < column.length) rows.push({ values: [] });
    for (const [index, row] of rows.entries()) addInput(row, steps, column[index]);
  }
};

const addInput = (node: FormNode, steps: readonly string[], value: unknown, isGathered?: boolean): void => {
  const [step, ...rest] = steps;
  if (step === undefined) addValue(node, value);
  else if (step !== "") addInput(childOf(node, step), rest, value, isGathered);
  else if (rest.length === 0) addValue(node, value).isList = true;
  else {
    node.rows ??= [];
    if (isGathered) addColumn(node, node.rows, rest, [value].flat());
    else addToRows(node.rows, rest, value);
  }
};

/**
 * Nests inputs by their names. A name stays whole unless `opens` takes its first step and not the name itself.
 * `isGathered` says that they are the members of an object, where each name stands once.
 */
export const addInputs = (
  node: FormNode,
  inputs: Iterable<[string, unknown]>,
  opens: (step: string, name: string) => boolean,
  isGathered: boolean,
): void => {
  for (const [name, value] of inputs) {
    if (value === undefined) continue;
    const steps = nameSteps(name);
    if (steps.length > 1 && opens(steps[0] as string, name)) addInput(node, steps, value, isGathered);
    else addValue(childOf(node, name), value);
  }
};

/** The children in the order of their indexes, or nothing if any is not an index. */
export const indexedChildren = ({ children }: FormNode): [number, FormNode][] | undefined => {
  const entries = [...(children ?? [])];
  if (!entries.every(([step]) => /^\d+$/.test(step))) return undefined;
  return entries.map(([step, child]): [number, FormNode] => [Number(step), child]).sort(([a], [b]) => a - b);
};

/** The value of inputs that no type describes. */
export const plainValue = (node: FormNode): unknown => {
  const { values, isList, children, rows = [] } = node;
  const indexed = indexedChildren(node);
  const fields: Fields = {};
  if (!indexed) for (const [key, child] of children ?? []) setOwn(fields, key, plainValue(child));
  const all = [...values, ...rows.map(plainValue), ...(indexed?.map(([, child]) => plainValue(child)) ?? [fields])];
  return isList || all.length > 1 || rows.length > 0 || indexed?.length ? all : all[0];
};
