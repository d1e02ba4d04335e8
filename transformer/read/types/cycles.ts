import { childrenOf } from "../../../runtime-min/model/graph.js";
import type { Model } from "../../../runtime-min/model/node.js";

/** The types that some types lead to, and that lead back to themselves. This is Tarjan's search, with a stack of its own. */
export const typesOnCycles = (roots: readonly Model[]): Model[] => {
  const places = new Map<Model, number>();
  const open: Model[] = [];
  const found: Model[] = [];
  const path: { type: Model; children: Model[]; lowest: number }[] = [];
  const enter = (type: Model): void => {
    path.push({ type, children: childrenOf(type), lowest: open.length });
    places.set(type, open.push(type) - 1);
  };
  for (const root of roots) {
    if (!places.has(root)) enter(root);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const child = top.children.pop();
      if (child && !places.has(child)) enter(child);
      else if (child) top.lowest = Math.min(top.lowest, places.get(child) as number);
      else {
        path.pop();
        const parent = path.at(-1);
        if (parent) parent.lowest = Math.min(parent.lowest, top.lowest);
        if (top.lowest < (places.get(top.type) as number)) continue;
        const component = open.splice(top.lowest);
        for (const type of component) {
          places.set(type, Infinity);
          if (component.length > 1) found.push(type);
        }
      }
    }
  }
  return found;
};
