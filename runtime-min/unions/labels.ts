import { literalLabels } from "../errors/complaints.js";
import { shortNameOf, targetOf } from "../model/graph.js";
import type { Model } from "../model/node.js";
import { kindName } from "../model/traits.js";

const LISTED_KEYS = 4;
const MOST_DETAIL = 3;

const objectLabel = (shape: Readonly<Record<string, Model>>, detail: number): string => {
  const most = LISTED_KEYS * (detail + 1);
  const keys = Object.entries(shape).map(([key, member]) =>
    detail > 0 ? `${key}${member.flags.optional ? "?" : ""}: ${labelOf(member, detail - 1)}` : key,
  );
  return keys.length ? `{ ${keys.slice(0, most).join(", ")}${keys.length > most ? ", …" : ""} }` : "{}";
};

const scalarLabel = (type: Model, detail: number): string => {
  const form = type.steps.find(({ rule }) => rule === "format" || rule === "pattern");
  const name = !form ? kindName(type) : `${form.rule === "format" ? "" : "a string matching "}${form.value}`;
  const rules = type.steps.flatMap((step) =>
    step.call || step === form ? [] : `${step.bound ?? step.rule} ${step.value ?? ""}`.trim(),
  );
  return detail > 0 && rules.length > 0 ? `${name} (${rules.join(", ")})` : name;
};

/** A type as a list of alternatives names it. `detail` is how many levels of its contents are spelled out. */
const labelOf = (type: Model, detail: number, open: readonly unknown[] = []): string => {
  const { kind, definition, item, head, members } = type;
  if (type.values) return literalLabels(type.values).join(" | ");
  if (type.derived && definition) return detail > 0 ? definition.name : shortNameOf(definition);
  const inner = (child: Model) => labelOf(child, detail, [...open, definition]);
  if (kind === "lazy") return open.includes(definition) ? "…" : inner(targetOf(type));
  if (type.kind === "transform") return inner(type.input);
  if (kind === "obj") return objectLabel(type.shape ?? {}, detail);
  if (members) return members.map(inner).join(" | ");
  if (head && detail > 0) return `[${[...head.map(inner), ...(item ? ["…"] : [])].join(", ")}]`;
  if (head) return `a tuple of ${head.length}${item ? " or more" : ""}`;
  if (item) return /^[^{].*[ ]/s.test(inner(item)) ? `(${inner(item)})[]` : `${inner(item)}[]`;
  return type.indexes?.[0] && detail > 0 ? `an object of ${inner(type.indexes[0].value)}` : scalarLabel(type, detail);
};

/** The names of a union's members, each with as little detail as tells it from the others. */
export const labelsOf = (members: readonly Model[]): string[] => {
  const literals = members.flatMap(({ values }) => values ?? []);
  const spelled = new Map(literalLabels(literals).map((label, index) => [literals[index], label]));
  let labels = members.map((member) => labelOf(member, 0));
  for (let detail = 1; detail <= MOST_DETAIL; detail++) {
    const counts = new Map<string, number>();
    for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
    labels = labels.map((label, index) => (counts.get(label) === 1 ? label : labelOf(members[index] as Model, detail)));
  }
  return [
    ...new Set(
      members.flatMap(({ values }, index) => (values?.map((value) => spelled.get(value)) ?? labels[index]) as string[]),
    ),
  ];
};
