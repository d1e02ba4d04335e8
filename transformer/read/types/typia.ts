import type ts from "typescript";
import type { Model } from "../../../runtime-min/model/node.js";
import { meaningsOf } from "../tags/tag-table.js";
import { partsOf } from "../type-parts.js";
import { complainerAt } from "./complain.js";
import { constrain } from "./constrain.js";
import type { Reader } from "./reader.js";

/** A type with the rules of typia's type tags, such as `string & tags.Format<"email">`. Faults are reported at `node`. */
export const applyTypiaTags = (reader: Reader, type: ts.Type, node: ts.Node | undefined, model: Model): Model => {
  const { ts, checker } = reader.project;
  if (!type.isIntersection() || !node) return model;
  const memberOf = (holder: ts.Type | undefined, name: string): ts.Type | undefined => {
    const member = holder && checker.getPropertyOfType(holder, name);
    return member && checker.getNonNullableType(checker.getTypeOfSymbol(member));
  };
  const textOf = (own: ts.Type | undefined): string =>
    !own ? "" : own.isLiteral() ? `${own.value}` : checker.typeToString(own);
  const complain = complainerAt(reader, node);

  const tags = partsOf(type).flatMap((part) => {
    const fields = memberOf(part, "typia.tag");
    const check = memberOf(fields, "validate");
    // Tags that only document, such as `Example`, have no code of their own to check with.
    const isRule = check && !(check.flags & ts.TypeFlags.Never);
    const tag = {
      name: textOf(memberOf(fields, "kind")),
      text: textOf(memberOf(fields, "value")),
      start: node.getStart(),
      length: node.getWidth(),
    };
    if (!fields || (!isRule && !meaningsOf(tag))) return [];
    if (!meaningsOf(tag))
      complain(tag, `typia's tag "${tag.name}" has no counterpart here, and would check nothing. Remove it.`);
    return tag;
  });
  return constrain(reader, model, tags, complain);
};
