import type ts from "typescript";
import type { Project } from "../project.js";
import { ruleTagsOf } from "../tags/tagged.js";
import { constituentsOf, isStructure, itemTypesOf, partsOf, withoutUndefined } from "../type-parts.js";
import { type Mark, markingOf } from "./marks.js";
import { counterpartOf, type Unmarked, unmark } from "./shapes.js";
import { BRAND_SIGN, type Style } from "./styles.js";
import type { Twin } from "./twins.js";

/** What one twin has where the real program has a type. */
export interface Witness {
  readonly twin: Twin;
  /** The members of the union. */
  readonly types: readonly ts.Type[];
}

/** A member of a union with its marks. The real `string` of `Email | "none"` has two. */
export interface Variant {
  readonly type: ts.Type;
  readonly marks: readonly Mark[];
  /** The marks of the list that it was taken out of. */
  readonly listMarks?: readonly Mark[];
  /** For an object or a list: what it is in each twin that agrees on its shape. */
  readonly witnesses: readonly Witness[];
  /** No twin has shown its marks, or two have shown different ones. */
  readonly isInDoubt: boolean;
}

/** A witness whose union has the shape of the real one. */
interface Testimony {
  readonly twin: Twin;
  readonly byReal: ReadonlyMap<ts.Type, readonly Unmarked[]>;
  readonly siblings: readonly number[];
}

const isWide = ({ ts }: Project, type: ts.Type): boolean =>
  !partsOf(type).some((part) => part.isLiteral()) &&
  partsOf(type).some(({ flags }) => flags & (ts.TypeFlags.StringLike | ts.TypeFlags.Number));

const testimonyOf = (project: Project, reals: readonly ts.Type[], { twin, types }: Witness): Testimony | undefined => {
  const bySignature = new Map<string, ts.Type[]>();
  for (const real of reals) {
    const { signature } = unmark(project, real);
    bySignature.set(signature, [...(bySignature.get(signature) ?? []), real]);
  }
  const byReal = new Map<ts.Type, Unmarked[]>();
  const members = withoutUndefined(twin, types).map((type) => unmark(twin, type));
  for (const member of members) {
    const { type, signature, parts, sibling } = member;
    // The key of a brand shows in `keyof`.
    if (sibling !== undefined || (type.isStringLiteral() && type.value.includes(BRAND_SIGN))) continue;
    // The real checker folds `"none" | Email` into `string`.
    const [only, ...others] = parts;
    const folded = only?.isLiteral() && others.length === 0 ? bySignature.get(typeof only.value) : undefined;
    const isTemplate = only && only.flags & project.ts.TypeFlags.TemplateLiteral && !signature.includes("&");
    const candidates = bySignature.get(signature) ?? folded ?? (isTemplate ? bySignature.get("string") : undefined);
    const real = candidates && counterpartOf(project, candidates, twin, type);
    if (!real) return undefined;
    byReal.set(real, [...(byReal.get(real) ?? []), member]);
  }
  const siblings = members.flatMap(({ sibling }) => sibling ?? []);
  return byReal.size === reals.length ? { twin, byReal, siblings } : undefined;
};

/** The marks that every item of a list has, and those that only some have. */
const listMarksOf = (twin: Twin, list: ts.Type): { all: number[]; some: number[] } => {
  const items = (itemTypesOf(twin, list) ?? []).map((item) =>
    constituentsOf(twin, item).flatMap((member) => unmark(twin, member).listMarks),
  );
  const found = [...new Set(items.flat())];
  const all = found.filter((id) => items.every((marks) => marks.length === 0 || marks.includes(id)));
  return { all, some: found.filter((id) => !items.every((marks) => marks.includes(id))) };
};

/** Pairs the members of a real union with those of its twins, to find their marks. */
export const variantsOf = (project: Project, reals: readonly ts.Type[], witnesses: readonly Witness[]): Variant[] => {
  if (witnesses.length === 0) return reals.map((type) => ({ type, marks: [], witnesses, isInDoubt: true }));
  const marksOf = (ids: readonly number[]): Mark[] =>
    [...new Set(ids)].flatMap((id) => markingOf(project, undefined).marks.get(id) ?? []);
  const rulesIn = (ids: readonly number[]): number[] =>
    marksOf(ids).flatMap(({ id, declaration }) => (ruleTagsOf(project, declaration).length > 0 ? id : []));
  const testimonies = witnesses.flatMap((witness) => testimonyOf(project, reals, witness) ?? []);
  const by = (style: Style) => testimonies.find(({ twin }) => twin.style === style);
  const [subtype, brand, sibling] = [by("subtype"), by("brand"), by("sibling")];

  const wideVariants = (real: ts.Type): Variant[] => {
    const { signature } = unmark(project, real);
    const [bySubtype, byBrand] = [subtype, brand].map((testimony) => {
      const members = testimony?.byReal.get(real);
      const plain = members?.find((member) => member.signature === signature && member.marks.length === 0);
      return plain ? [plain] : members;
    });
    // An enum cannot be narrowed further, so the second mark of a number stands beside the first.
    const further = (signature === "number" && subtype?.siblings) || [];
    const own = (members: readonly Unmarked[]) => members.filter((member) => member.signature === signature);
    const rules = (members: readonly Unmarked[], more: readonly number[]) =>
      `${rulesIn([...own(members).flatMap(({ marks }) => marks), ...more]).sort()}`;
    const isInDoubt = byBrand
      ? !!bySubtype && rules(bySubtype, further) !== rules(byBrand, [])
      : !bySubtype || (further.length > 0 && own(bySubtype).length > 1);
    return (byBrand ?? bySubtype ?? [unmark(project, real)]).map((member) => ({
      type: member.signature === signature ? real : (member.parts[0] as ts.Type),
      marks: marksOf([...member.marks, ...(byBrand || member.signature !== signature ? [] : further)]),
      listMarks: marksOf(member.listMarks),
      witnesses: [],
      isInDoubt,
    }));
  };

  const otherVariants = (real: ts.Type): Variant[] => {
    const isList = isStructure(project, real) && itemTypesOf(project, real) !== undefined;
    const count = Math.max(1, ...testimonies.map(({ byReal }) => byReal.get(real)?.length ?? 0));
    return Array.from({ length: count }, (_, index) => {
      const memberIn = (testimony: Testimony | undefined): Unmarked | undefined => {
        const members = testimony?.byReal.get(real) ?? [];
        return members.length === 1 ? members[0] : members.length === count ? members[index] : undefined;
      };
      const branded = memberIn(brand);
      const { all = [], some = [] } = (brand && branded && isList && listMarksOf(brand.twin, branded.type)) || {};
      const shown = [...(branded?.marks ?? []), ...all];
      // A list whose items were replaced has lost their brands.
      const beside = !branded || (isList && shown.length === 0 && count === 1) ? (sibling?.siblings ?? []) : [];
      const isShared = isList && reals.filter((other) => itemTypesOf(project, other)).length > 1;
      const brandedLists = isShared && brand ? [...brand.byReal.values()].flat() : [];
      const elsewhere = brandedLists.flatMap(({ type }) => listMarksOf(brand?.twin as Twin, type).all);
      const added = beside.filter((id) => !elsewhere.includes(id));
      const isContradicted =
        !!sibling && rulesIn(sibling.siblings).length > 0 && rulesIn(all).some((id) => !sibling.siblings.includes(id));
      return {
        type: real,
        marks: marksOf([...shown, ...added]),
        witnesses: testimonies.flatMap((testimony) => {
          const member = memberIn(testimony);
          return member ? { twin: testimony.twin, types: [member.type] } : [];
        }),
        isInDoubt:
          (!branded && !sibling) ||
          isContradicted ||
          rulesIn(some).length > 0 ||
          (isShared && rulesIn(added).length > 0),
      };
    });
  };

  return reals.flatMap((real) => (isWide(project, real) ? wideVariants(real) : otherVariants(real)));
};
