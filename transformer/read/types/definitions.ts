import { childrenOf, perType } from "../../../runtime-min/model/graph.js";
import type { Model } from "../../../runtime-min/model/node.js";
import { Refusal } from "../refusal.js";
import { typesOnCycles } from "./cycles.js";
import { annotate, nodeOf } from "./nodes.js";
import type { Frame, OpenDefinition, Reader } from "./reader.js";
import { presentMembers } from "./unions.js";

const MAX_NESTING = 400;
const MAX_INSTANCES = 100;
const MAX_TYPES = 50_000;
const MAX_INLINED_NODES = 2000;

/** The refusal of a type that is past a limit. */
export const tooBig = (limit: string): Refusal =>
  new Refusal(`the type is too big (${limit})`, "Derive a smaller part of it, with Pick or Omit", { fatal: true });

const checkLimits = (reader: Reader, symbol: Frame["symbol"]): void => {
  const { frames } = reader;
  if (symbol && frames.filter((frame) => frame.symbol === symbol).length >= MAX_INSTANCES) {
    throw new Refusal(
      `this generic grows without end, or the type is too big (over ${MAX_INSTANCES} instances inside each other)`,
      "Make it refer to itself with the same type arguments, or derive a smaller part",
      {
        fatal: true,
      },
    );
  }
  if (frames.length >= MAX_NESTING) throw tooBig(`over ${MAX_NESTING} different types, each inside the last`);
  if (++reader.typesRead > MAX_TYPES) throw tooBig(`over ${MAX_TYPES} different types`);
};

/** The open frame that reading `key` again would repeat. A loop closes at a named type if it has one. */
const loopTo = ({ frames }: Reader, key: string): Frame | undefined => {
  const at = frames.findLastIndex((frame) => frame.key === key);
  const frame = frames[at];
  return frame && (frame.isNamed || !frames.slice(at).some(({ isNamed }) => isNamed)) ? frame : undefined;
};

/** Reads a type once. Met again while it is being read, it becomes a reference. */
export const define = (
  reader: Reader,
  identity: Pick<Frame, "key" | "symbol"> & { name?: () => string; nameOfLoop?: () => string },
  read: () => Model,
): Model => {
  const { finished, frames } = reader;
  const key = reader.readsResults ? `result ${identity.key}` : identity.key;
  const known = finished.get(key);
  if (known) return known;
  const loop = loopTo(reader, key);
  if (loop) {
    if (!loop.isNamed && identity.nameOfLoop) loop.definition.name = identity.nameOfLoop();
    loop.isReferredTo = true;
    return nodeOf({ kind: "lazy", definition: loop.definition });
  }
  checkLimits(reader, identity.symbol);

  const definition = { name: identity.name?.() ?? "Anonymous" } as OpenDefinition;
  const frame: Frame = { ...identity, key, isNamed: identity.name !== undefined, definition, isReferredTo: false };
  const [finishedBefore, unmarkedBefore, postponedBefore] = [
    finished.size,
    reader.unmarked.length,
    reader.postponed.length,
  ];
  frames.push(frame);
  try {
    definition.type = read();
  } catch (error) {
    if (frame.isReferredTo) {
      // What was read meanwhile may refer to this type, which will never exist.
      for (const later of [...finished.keys()].slice(finishedBefore)) finished.delete(later);
      reader.unmarked.length = unmarkedBefore;
      reader.postponed.length = postponedBefore;
    }
    throw error;
  } finally {
    frames.pop();
  }
  const isDefined = frame.isNamed || frame.isReferredTo;
  const type = isDefined ? annotate(definition.type, { definition }) : definition.type;
  if (isDefined) reader.unmarked.push(definition);
  finished.set(key, type);
  return type;
};

/** Whether a type is a reference to one that is still being read, or a union with such a member. */
export const isIncomplete = (type: Model): boolean =>
  presentMembers(type).some(({ kind, definition, output }) =>
    output ? isIncomplete(output) : kind === "lazy" && (!definition?.type || isIncomplete(definition.type)),
  );

/** Stands for a type that can be worked out only once the types being read are complete. */
export const postpone = (reader: Reader, type: Model, work: () => Model): Model => {
  const name = presentMembers(type).find((member) => member.definition)?.definition?.name ?? "Anonymous";
  const definition = { name, shared: true } as OpenDefinition;
  reader.postponed.push(() => {
    definition.type = work();
  });
  return nodeOf({ kind: "lazy", definition }, { flags: type.flags });
};

const inlinedSize: (type: Model) => number = perType((type) =>
  type.kind === "lazy" ? 1 : childrenOf(type).reduce((size, child) => size + inlinedSize(child), 1),
);

/** Completes the definitions behind a type that has just been read. */
export const finishDefinitions = (reader: Reader, root: Model): Model => {
  for (const work of reader.postponed) work();
  reader.postponed.length = 0;
  const unmarked = new Set(reader.unmarked.splice(0));
  for (const definition of unmarked) definition.shared = false;
  // A type goes by its definition, and by those that this one is another name for.
  for (const type of typesOnCycles([...unmarked].map((definition) => definition.type))) {
    for (
      let own: Model | undefined = type;
      own?.definition;
      own = own.kind === "lazy" ? undefined : own.definition.type
    )
      if (unmarked.has(own.definition)) Object.assign(own.definition, { shared: true });
  }
  return inlinedSize(root) > MAX_INLINED_NODES ? annotate(root, { bulky: true }) : root;
};
