import { codecBehavior } from "../../../runtime-min/codecs/codec.js";
import { childrenOf, deferred, mapChildren, shortNameOf, typesWithin } from "../../../runtime-min/model/graph.js";
import type { Annotations, Definition, Model } from "../../../runtime-min/model/node.js";
import type { Rule } from "../../../runtime-min/model/runnable.js";
import { isSecret } from "../../../runtime-min/model/traits.js";
import { BEHAVIORS, codecOf, ruleOf } from "../../toolkit.js";
import { type Code, code, literal, objectOf } from "../core/code.js";
import type { Scope } from "../core/scope.js";
import { calleeCode } from "../core/user-functions.js";

// `derive<T>()` carries its model as constant data, and the code for the kinds and rules that are in it.

const ANNOTATIONS = [
  "flags",
  "steps",
  "description",
  "wording",
  "keywords",
  "exact",
  "omissible",
  "bulky",
  "pruned",
] as const;

const BARE: Annotations = { flags: {}, steps: [] };

const differ = (first: Annotations, second: Annotations, key: (typeof ANNOTATIONS)[number]): boolean =>
  key === "flags" || key === "steps"
    ? JSON.stringify(first[key]) !== JSON.stringify(second[key])
    : first[key] !== second[key];

/** A constant for a part of a model, which is made on first use and then shared. */
const deferredCode = (
  scope: Scope,
  key: object,
  { name, shared = false }: Omit<Definition, "type">,
  make: () => Code,
  variety = "",
): Code => {
  const maker = scope.declare(
    `${variety} model ${scope.idOf(key)}`,
    `make ${shortNameOf({ name })}`,
    (own) => code`function ${own}() {\nreturn ${make()};\n}`,
  );
  return scope.constant("definition", code`${deferred}(${name}, ${maker}, ${shared})`);
};

const definitionCode = (scope: Scope, definition: Definition): Code =>
  deferredCode(scope, definition, definition, () => modelCode(scope, definition.type));

type Entries = [string, Code][];

const annotationsCode = (scope: Scope, type: Model, keys: readonly (typeof ANNOTATIONS)[number][]): Entries => {
  const steps = () => type.steps.map((step) => ({ ...step, call: step.call && calleeCode(scope, step.call) }));
  return keys.map((key) => [key, literal(key === "steps" ? steps() : type[key])]);
};

const contentsCode = (scope: Scope, type: Model, childCode: typeof modelCode): Entries => {
  const { kind, values, open, name, wire, decode, encode } = type;
  const [decoder, encoder] = [decode, encode].map((callee) => callee && calleeCode(scope, callee));
  const children = mapChildren(type, (child) => childCode(scope, child));
  return Object.entries({
    kind,
    values,
    scope: type.scope,
    open: open || undefined,
    name,
    wire,
    decode: decoder,
    encode: encoder,
    ...children,
  })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => [key, literal(value)]);
};

const bareModels = new WeakMap<Scope, Map<number, Code>>();

/** A constant for as much of a model as validation needs. Equal types share one. */
export const bareModelCode = (scope: Scope, type: Model): Code => {
  const known = bareModels.get(scope) ?? new Map<number, Code>();
  bareModels.set(scope, known);
  const fingerprint = scope.analysis.fingerprintOf(type);
  if (known.has(fingerprint)) return known.get(fingerprint) as Code;
  const { kind, definition } = type;
  const needed = ANNOTATIONS.filter((key) =>
    key === "keywords" ? isSecret(type) : key !== "description" && key !== "bulky" && differ(type, BARE, key),
  );
  const annotations = annotationsCode(scope, type, needed);
  if (definition) {
    const target = () =>
      deferredCode(scope, definition, definition, () => bareModelCode(scope, definition.type), "bare");
    annotations.push(["definition", kind === "lazy" ? target() : literal({ name: definition.name })]);
  }
  const contents = objectOf(contentsCode(scope, type, bareModelCode));
  const whole =
    annotations.length > 0 ? code`{ ...${scope.constant("part", contents)}, ...${objectOf(annotations)} }` : contents;
  known.set(fingerprint, scope.constant("part", whole));
  return known.get(fingerprint) as Code;
};

/** An expression that gives the model of a derived type. What it leaves out is empty. */
export const modelCode = (scope: Scope, type: Model): Code => {
  const { kind, definition } = type;
  const named = kind === "lazy" ? undefined : definition;
  const changed = ANNOTATIONS.filter((key) => differ(type, named?.type ?? BARE, key));
  const annotations = annotationsCode(scope, type, changed);
  if (definition) annotations.push(["definition", definitionCode(scope, definition)]);
  const contents = () => contentsCode(scope, type, modelCode);
  // Copies of a type share its contents. Those with containers inside are written once, however often they are used.
  const isDeep = kind !== "lazy" && childrenOf(type).some((child) => !child.definition && childrenOf(child).length > 0);
  const identity = type.shape ?? type.members ?? type.head ?? type.item ?? type;
  const base = named
    ? definitionCode(scope, named)
    : isDeep && deferredCode(scope, identity, { name: "Part" }, () => objectOf(contents()));
  return base ? code`{ ...${base}.type, ...${objectOf(annotations)} }` : objectOf([...contents(), ...annotations]);
};

/** An expression that gives the behaviours and the rules that a type needs. */
export const toolkitCode = (root: Model): Code => {
  const behaviors: Record<string, Code> = {};
  const rules = new Set<Rule>();
  const types = new Set(typesWithin(root));
  for (const type of types) {
    // A definition is made too, and may differ from the copies that go by its name.
    if (type.definition) types.add(type.definition.type);
    const codec = codecOf(type);
    behaviors[type.kind] = codec ? code`${codecBehavior}(${codec})` : literal(Reflect.get(BEHAVIORS, type.kind));
    for (const step of type.steps) rules.add(ruleOf(step));
  }
  return literal({ behaviors, rules: [...rules] });
};
