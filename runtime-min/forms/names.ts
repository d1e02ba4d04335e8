import { type Fields, hasOwn, setOwn } from "../values.js";

/** The inputs of a form under one name: the values of the name itself, and the longer names. */
export interface FormNode {
  readonly values: unknown[];
  children?: Map<string, FormNode>;
}

const MAX_STEPS = 100;

/** `items[0].qty` as its steps, with no step for a final `[]`. A name of another form is one step. */
export const nameSteps = (name: string): string[] => {
  if (!name.includes("[") && !name.includes(".")) return [name];
  const steps: string[] = [];
  const step = /^([^.[\]]+)|\.([^.[\]]+)|\[([^[\]]+)\]|\[\]$/y;
  while (step.lastIndex < name.length) {
    const match = step.exec(name);
    if (!match || steps.length === MAX_STEPS || (steps.length === 0 && !match[1])) return [name];
    const text = match[1] ?? match[2] ?? match[3];
    if (text !== undefined) steps.push(text);
  }
  return steps;
};

/** Nests entries by their names. A name in `declared` is taken whole, dots and all. */
export const nestEntries = (entries: Iterable<[string, unknown]>, declared: (name: string) => boolean): FormNode => {
  const root: FormNode = { values: [] };
  for (const [name, value] of entries) {
    const steps = nameSteps(name);
    let node = root;
    for (const step of steps.length > 1 && declared(name) ? [name] : steps) {
      node.children ??= new Map();
      const child: FormNode = node.children.get(step) ?? { values: [] };
      node.children.set(step, child);
      node = child;
    }
    node.values.push(value);
  }
  return root;
};

const isIndex = (step: string): boolean => /^\d+$/.test(step);

/** The children in the order of their indexes, with no gaps, or nothing if any is not an index. */
export const indexedChildren = ({ children }: FormNode): [number, FormNode][] | undefined => {
  const entries = [...(children ?? [])];
  if (!entries.every(([step]) => isIndex(step))) return undefined;
  return entries.map(([step, child]): [number, FormNode] => [Number(step), child]).sort(([a], [b]) => a - b);
};

/** The value of inputs that no type describes. */
export const plainValue = (node: FormNode): unknown => {
  if (!node.children) return node.values.length > 1 ? node.values : node.values[0];
  const items = indexedChildren(node);
  if (items) return [...node.values, ...items.map(([, child]) => plainValue(child))];
  const fields: Fields = {};
  for (const [key, child] of node.children) if (!hasOwn(fields, key)) setOwn(fields, key, plainValue(child));
  return fields;
};
