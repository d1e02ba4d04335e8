import { type Fields, isPlain, isWithin, setOwn } from "../values.js";
import type { FormPlan, FormStep } from "./form-plan.js";
import { addInputs, type FormNode, indexedChildren, nodeOf, plainValue } from "./names.js";
import { readText, readTextAmong } from "./text.js";

/** Deeper values are left as they are, for `validate` to refuse. */
const MAX_LEVELS = 1000;

/** The state of reading one form. */
interface Reading {
  readonly plan: FormPlan;
  /** The objects and arrays above the value at hand, which may hold themselves. */
  readonly open: Set<unknown>;
  /** How many inputs so far were not blank. A group is blank if reading it adds none. */
  entered: number;
}

const stepsAt = ({ plan }: Reading, indexes: readonly number[] = []): FormStep[] =>
  indexes.map((index) => plan[index] as FormStep);

const choicesOf = (reading: Reading, steps: readonly FormStep[]): FormStep[] => [
  ...new Set(steps.flatMap((step) => (step.to === "union" ? stepsAt(reading, step.rest) : step))),
];

/** A file input with no file sends an empty one that has no name. */
const isEmptyFile = (value: unknown): boolean =>
  isWithin(value, "File") && (value as { size: number }).size === 0 && !(value as { name: string }).name;

const isEntered = (value: unknown): boolean => value !== "" && value !== undefined && !isEmptyFile(value);

const hasEntry = ({ values, children, rows }: FormNode): boolean =>
  values.some(isEntered) || [...(children?.values() ?? []), ...(rows ?? [])].some(hasEntry);

const isBox = ({ to, values }: FormStep): boolean =>
  to === "boolean" || !!values?.every((value) => typeof value === "boolean");

/** Nothing is sent for an unchecked box, for an empty multiple choice, or for a group of only such. */
const absentValue = (reading: Reading, step: FormStep, above: readonly FormStep[] = []): unknown => {
  if (step.staysAbsent) return undefined;
  if (step.optional || step.nullable || above.includes(step))
    return step.nullable === "explicit" && !step.optional && !step.hasDefault ? null : undefined;
  const choices = choicesOf(reading, [step]);
  if (choices.every(isBox)) return false;
  if (choices.every(({ to, head }) => to === "list" && !head)) return [];
  if (!step.members) return undefined;
  const output: Fields = {};
  for (const [key, index] of step.members) {
    const member = reading.plan[index] as FormStep;
    const value = absentValue(reading, member, [...above, step]);
    if (value !== undefined) setOwn(output, key, value);
    else if (!member.optional && !member.hasDefault && !member.nullable) return undefined;
  }
  return step.hasDefault && Object.keys(output).length === 0 ? undefined : output;
};

/** What a field that was left blank gives. `read` is what its inputs came to. */
const blankValue = (reading: Reading, step: FormStep, read: unknown): unknown => {
  const isContainer = step.to === "list" || step.to === "object";
  if (step.optional || (step.hasDefault && !isContainer && !isBox(step))) return undefined;
  if (step.nullable) return step.takesBlank ? read : null;
  return isEmptyFile(read) || isBox(step) ? absentValue(reading, step) : read;
};

const coerceScalar = (reading: Reading, choices: readonly FormStep[], node: FormNode): unknown => {
  if (hasEntry(node) || (node.isList && node.values.length === 0)) reading.entered++;
  const value = plainValue(node);
  if (typeof value === "string") return readTextAmong(value, choices);
  if (!Array.isArray(value) || choices.length === 0 || !choices.every(isBox)) return value;
  // A hidden input beside a checkbox sends the name a second time.
  const states = value
    .filter(isEntered)
    .map((own) => (typeof own === "string" ? readText(own, { to: "boolean" }) : own));
  return states.every((state) => typeof state === "boolean") ? states.includes(true) : value;
};

const coerceList = (
  reading: Reading,
  lists: readonly FormStep[],
  node: FormNode,
  indexed: [number, FormNode][],
): unknown[] => {
  const positions = Math.max(...lists.map(({ head }) => head?.length ?? 0));
  const items = [...node.values.map(nodeOf), ...(node.rows ?? [])];
  for (const [index, child] of indexed) {
    // Gaps close up, so a huge index costs nothing; only a tuple's positions carry meaning.
    while (items.length < Math.min(index, positions)) items.push(undefined);
    items.push(child);
  }
  if (items.length === 0) reading.entered++;
  const output: unknown[] = [];
  items.forEach((item, index) => {
    const steps = lists.flatMap(({ head = [], tail = [], rest = [] }) =>
      stepsAt(reading, [head[index] ?? tail[index - items.length + tail.length] ?? rest].flat()),
    );
    const { entered } = reading;
    const value = within(reading, node.values[index], () => coerceNode(reading, steps, item));
    if (index < positions || reading.entered > entered) output.push(value);
  });
  while (output.length > 0 && output[output.length - 1] === undefined) output.pop();
  return output;
};

/** Reads the contents of an object or an array, unless it holds itself or lies too deep. */
const within = (reading: Reading, value: unknown, read: () => unknown): unknown => {
  const { open } = reading;
  if (!Array.isArray(value)) return read();
  if (open.has(value) || open.size > MAX_LEVELS) return ++reading.entered && value;
  open.add(value);
  const output = read();
  open.delete(value);
  return output;
};

/** How well an alternative of a union suits the inputs: its literals count most, then its required keys, then the others. */
const suitability = (reading: Reading, { members = [] }: FormStep, fields: ReadonlyMap<string, FormNode>): number => {
  let score = 0;
  for (const [key, index] of members) {
    const member = reading.plan[index] as FormStep;
    const choices = choicesOf(reading, [member]);
    const node = fields.get(key);
    const isGiven = node !== undefined && hasEntry(node);
    const value = isGiven ? coerceScalar({ ...reading }, choices, node) : absentValue(reading, member);
    if (value != null && choices.every(({ values }) => values && !values.includes(value as string))) score -= 2 ** 32;
    if (isGiven) score++;
    else if (
      value === undefined &&
      !(member.optional || member.hasDefault || member.nullable || (node && member.takesBlank))
    )
      score -= 2 ** 16;
  }
  return score;
};

const coerceObject = (
  reading: Reading,
  objects: readonly FormStep[],
  fields: ReadonlyMap<string, FormNode>,
): Fields => {
  const scores = objects.map((step) => (objects.length > 1 ? suitability(reading, step, fields) : 0));
  const best = Math.max(...scores);
  const chosen = objects.filter((_, index) => scores[index] === best);
  const others = objects.filter((_, index) => (scores[index] as number) > -(2 ** 31));
  const declaring = (steps: readonly FormStep[], key: string) =>
    steps.flatMap(({ members, rest }) =>
      stepsAt(reading, [members?.find(([name]) => name === key)?.[1] ?? rest ?? []].flat()),
    );

  const output: Fields = {};
  if (fields.size === 0) reading.entered++;
  for (const key of new Set([...fields.keys(), ...(chosen[0]?.members ?? []).map(([name]) => name)])) {
    const own = declaring(chosen, key);
    const steps = own.length > 0 ? own : declaring(others, key);
    const node = fields.get(key);
    // A blank field of another alternative was not meant at all.
    if (own.length === 0 && steps.length > 0 && node && !hasEntry(node)) continue;
    const value = coerceNode(reading, steps, node);
    if (value !== undefined) setOwn(output, key, value);
  }
  return output;
};

/** Whether a form is a `FormData` or a `URLSearchParams`. */
export const isEntries = (input: unknown): input is Iterable<[string, unknown]> =>
  typeof (input as { getAll?: unknown } | null | undefined)?.getAll === "function";

/** Reads a form, an object or the longer names under `node`, as the members of one of `objects`. */
const coerceGroup = (reading: Reading, objects: readonly FormStep[], node: FormNode, given: unknown): unknown => {
  const { open } = reading;
  const isDeclared = (name: string) => objects.some(({ members }) => members?.some(([key]) => key === name));
  // The keys of a record are the user's own, and may hold dots, unless its values have parts.
  const hasParts = objects.some(({ rest }) =>
    choicesOf(reading, stepsAt(reading, rest)).some((step) => step.members || step.to === "list"),
  );
  const opens = (step: string, name: string) => !isDeclared(name) && (hasParts || isDeclared(step));
  if (given) {
    if (open.has(given) || open.size > MAX_LEVELS) return ++reading.entered && given;
    open.add(given);
    addInputs(node, isEntries(given) ? given : Object.entries(given), opens, !isEntries(given));
  }
  const output = coerceObject(reading, objects, node.children ?? new Map());
  open.delete(given);
  return output;
};

const coerceInputs = (reading: Reading, choices: readonly FormStep[], node: FormNode): unknown => {
  const [lists, objects] = ["list", "object"].map((kind) => choices.filter(({ to }) => to === kind)) as [
    FormStep[],
    FormStep[],
  ];
  const [given, ...more] = node.values.filter(isEntered);
  const indexed = indexedChildren(node);
  const isGroup =
    given === undefined ? node.children && !(indexed && lists.length > 0) : isPlain(given) || isEntries(given);
  if (objects.length > 0 && isGroup && more.length === 0 && !node.isList && !node.rows)
    return coerceGroup(reading, objects, node, given);

  const isSingle = node.values.length === 1 && !node.isList && !node.children && !node.rows;
  // A parser that does not know the type gives a name that was sent once as a lone value.
  const isItem =
    typeof given === "string"
      ? choices.every((step) => readText(given, step) === undefined)
      : given === undefined || isWithin(given, "Blob");
  return lists.length > 0 && indexed && (!isSingle || isItem)
    ? coerceList(reading, lists, node, indexed)
    : coerceScalar(reading, choices, node);
};

/** Reads the inputs under one name, or the lack of any, as one of `steps` means them. */
const coerceNode = (reading: Reading, steps: readonly FormStep[], node: FormNode | undefined): unknown => {
  const [step] = steps;
  if (!node) return step && absentValue(reading, step);
  const { entered } = reading;
  const value = coerceInputs(reading, choicesOf(reading, steps), node);
  return step && reading.entered === entered ? blankValue(reading, step, value) : value;
};

/** Turns form strings into what the step at `index` means. */
export const coerceWith = (plan: FormPlan, input: unknown, index = 0): unknown => {
  const step = plan[index] as FormStep;
  // Most fields are one text, or a box that was not checked.
  const read = typeof input === "string" && input !== "" ? readText(input, step) : undefined;
  if (read !== undefined) return read;
  if (input === undefined && (step.optional || step.staysAbsent)) return undefined;
  if (input === undefined && step.to === "boolean" && !step.nullable) return false;

  const reading = { plan, open: new Set(), entered: 0 };
  if (!isEntries(input) || choicesOf(reading, [step]).some(({ members }) => members))
    return coerceNode(reading, [step], nodeOf(input));
  const node: FormNode = { values: [] };
  addInputs(node, input, () => true, false);
  return coerceNode(reading, [step], node);
};

/** Whether a field holds one value, and was not left blank. */
export const isFilledIn = (value: unknown): boolean =>
  typeof value === "string" ? value !== "" : typeof value === "number" || typeof value === "boolean";
