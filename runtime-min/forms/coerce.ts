import { type Fields, hasOwn, isInheritedName, isPlain, LONG_LIST, setOwn } from "../values.js";
import { type FormNode, indexedChildren, nestEntries, plainValue } from "./names.js";
import type { FormPlan, FormStep } from "./plan.js";

/** Deeper values are left as they are, for `validate` to refuse. */
const MAX_LEVELS = 1000;

const stepAt = (plan: FormPlan, index: number | undefined): FormStep => plan[index as number] ?? { to: "text" };

const itemStep = (plan: FormPlan, { head = [], tail = [], rest }: FormStep, index: number, length: number): FormStep =>
  stepAt(plan, head[index] ?? tail[index - length + tail.length] ?? rest);

const coerceText = (text: string, { to, values }: FormStep): unknown => {
  if (to === "number" && !values?.includes(text)) {
    const number = Number(text);
    if (Number.isFinite(number) && (number !== 0 || text.trim() !== "")) return number;
  } else if (to === "boolean") {
    if (text === "on" || text === "true") return true;
    if (text === "off" || text === "false") return false;
  } else if (to === "date" && /^\d{4}-\d\d-\d\d$/.test(text)) return `${text}T00:00:00Z`;
  return text;
};

/** An unchecked box sends nothing. */
const absentValue = ({ to, optional, nullable }: FormStep): unknown =>
  to === "boolean" && !optional && !nullable ? false : undefined;

/** The alternative of a union that a value is meant for. `field` reads a key of an object. */
const chooseBranch = (plan: FormPlan, step: FormStep, value: unknown, field: (key: string) => unknown): FormStep => {
  if (step.to !== "tagged" && step.to !== "either") return step;
  const branches = step.branches ?? [];
  if (step.to === "tagged") {
    const tag = field(step.key as string);
    const text = typeof tag === "object" ? undefined : tag === "on" ? "true" : String(tag ?? false);
    const branch = branches.find(([name]) => name === tag) ?? branches.find(([name]) => name === text);
    return chooseBranch(plan, stepAt(plan, branch?.[1]), value, field);
  }
  const choices = branches.map(([, index]) => stepAt(plan, index));
  if (typeof value === "string") {
    // Text that one alternative takes as it is stays text.
    const literal = choices.find(({ to, values }) => to === "text" && (!values || values.includes(value)));
    return (
      literal ??
      choices.find((choice) => coerceText(value, choice) !== value) ??
      choices.find(({ to }) => to === "list") ?? { to: "text" }
    );
  }
  const fits = ({ members = [] }: FormStep) =>
    members.every(([key, index]) => {
      const member = stepAt(plan, index);
      return member.optional || member.nullable || member.to === "boolean" || field(key) !== undefined;
    });
  const kind = Array.isArray(value) ? "list" : "object";
  return choices.find((choice) => choice.to === kind && fits(choice)) ?? { to: "text" };
};

const readField = (input: Fields, key: string): unknown =>
  isInheritedName(key) && !hasOwn(input, key) ? undefined : input[key];

/** Coerces a value that has its structure already. `open` holds the values above it. */
const coerceValue = (plan: FormPlan, declared: FormStep, value: unknown, open: Set<unknown>): unknown => {
  if (value === undefined) return absentValue(declared);
  const step = chooseBranch(plan, declared, value, (key) => (isPlain(value) ? readField(value, key) : undefined));
  if (typeof value === "string") {
    // A parser that does not know the type gives a name that was sent once as a string.
    return step.to === "list"
      ? [
          coerceText(
            value,
            chooseBranch(plan, itemStep(plan, step, 0, 1), value, () => undefined),
          ),
        ]
      : coerceText(value, step);
  }
  const isList = step.to === "list" && Array.isArray(value) && value.length <= LONG_LIST;
  if (!(isList || (step.to === "object" && isPlain(value))) || open.has(value) || open.size > MAX_LEVELS) return value;

  open.add(value);
  const output = isList
    ? value.map((item, index) => coerceValue(plan, itemStep(plan, step, index, value.length), item, open))
    : coerceFields(plan, step, value as Fields, open);
  open.delete(value);
  return output;
};

const coerceFields = (plan: FormPlan, { members = [], rest }: FormStep, input: Fields, open: Set<unknown>): Fields => {
  const output: Fields = { ...input };
  if (rest !== undefined) {
    const declared = new Set(members.map(([key]) => key));
    for (const key of Object.keys(output)) {
      if (!declared.has(key)) setOwn(output, key, coerceValue(plan, stepAt(plan, rest), output[key], open));
    }
  }
  for (const [key, index] of members) {
    const value = coerceValue(plan, stepAt(plan, index), readField(input, key), open);
    if (value !== undefined) setOwn(output, key, value);
  }
  return output;
};

/** Reads the inputs under one name, or the lack of any, as `declared` means them. */
const coerceNode = (plan: FormPlan, declared: FormStep, node: FormNode | undefined): unknown => {
  const isBlank = node && !node.children && node.values.length === 1 && node.values[0] === "";
  if (!node || (isBlank && declared.optional)) {
    if (declared.optional) return undefined;
    // Nothing is sent for an empty multiple choice, or for a group of unchecked boxes.
    if (declared.nullable) return null;
    if (declared.to === "list" && !declared.head) return [];
    const onlyBoxes = declared.members?.every(
      ([, index]) => stepAt(plan, index).to === "boolean" || stepAt(plan, index).optional,
    );
    return onlyBoxes ? coerceObjectNode(plan, declared, { values: [] }) : absentValue(declared);
  }
  if (isBlank && declared.nullable && (declared.to !== "text" || declared.values)) return null;

  const isUnion = declared.branches !== undefined;
  const step = isUnion
    ? chooseBranch(plan, declared, node.children ? (indexedChildren(node) ?? {}) : plainValue(node), (key) => {
        const child = node.children?.get(key);
        return child && (child.children ? child : child.values[0] === "" ? undefined : child.values[0]);
      })
    : declared;
  if (step.to === "object" && node.values.length === 0) return coerceObjectNode(plan, step, node);
  if (step.to === "list") return coerceListNode(plan, step, node);
  // A hidden input beside a checkbox sends the name twice, and the later one wins.
  const value = step.to === "boolean" && !node.children ? node.values[node.values.length - 1] : plainValue(node);
  return typeof value === "string" ? coerceText(value, step) : value;
};

const coerceListNode = (plan: FormPlan, step: FormStep, node: FormNode): unknown => {
  const indexed = indexedChildren(node);
  if (!indexed) return plainValue(node);
  const items: (FormNode | undefined)[] = node.values.map((value) => ({ values: [value] }));
  for (const [index, child] of indexed) {
    // Gaps close up, so a huge index costs nothing; only a tuple's positions carry meaning.
    while (items.length < Math.min(index, step.head?.length ?? 0)) items.push(undefined);
    items.push(child);
  }
  return items.map((item, index) => coerceNode(plan, itemStep(plan, step, index, items.length), item));
};

const coerceObjectNode = (plan: FormPlan, { members = [], rest }: FormStep, { children }: FormNode): Fields => {
  const output: Fields = {};
  for (const [key, index] of members) {
    const value = coerceNode(plan, stepAt(plan, index), children?.get(key));
    children?.delete(key);
    if (value !== undefined) setOwn(output, key, value);
  }
  for (const [key, child] of children ?? []) {
    const value = coerceNode(plan, stepAt(plan, rest), child);
    if (value !== undefined) setOwn(output, key, value);
  }
  return output;
};

export const isEntries = (input: unknown): input is Iterable<[string, unknown]> =>
  typeof (input as { getAll?: unknown } | null | undefined)?.getAll === "function";

/** Coerces one member of a plain object, by the step at `index`. */
export const coerceMember = (plan: FormPlan, index: number, value: unknown): unknown => {
  const step = stepAt(plan, index);
  return typeof value === "string" && !step.branches && step.to !== "list"
    ? coerceText(value, step)
    : coerceValue(plan, step, value, new Set());
};

/** Turns form strings into what the plan's type means. */
export const coerceWith = (plan: FormPlan, input: unknown): unknown => {
  const root = stepAt(plan, 0);
  if (!isEntries(input)) return coerceValue(plan, root, input, new Set());
  const isDeclared = (name: string) => root.members?.some(([key]) => key === name) === true;
  return coerceNode(plan, root, { children: new Map(), ...nestEntries(input, isDeclared) });
};
