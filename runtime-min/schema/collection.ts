import { demand } from "../errors/thrown.js";
import type { Definition } from "../model/node.js";
import type { Publication, Runnable, Type } from "../model/runnable.js";
import type { JsonSchema, SchemaOptions } from "../public/types.js";
import { isProvider } from "./providers.js";
import { definitionSchemas } from "./references.js";
import { publicationFor, renderSchema } from "./render.js";

/** The named type that a member is, unless the member says more of it than that type does. */
const definitionMeant = (member: Type): Definition<Runnable> | undefined => {
  const { definition, steps, keywords, description, flags } = member;
  const base = member.kind === "lazy" ? { ...definition?.type, steps, keywords, description } : definition?.type;
  const isSame = base?.steps?.length === steps.length && base.keywords === keywords && base.description === description;
  return isSame && flags.default === definition?.type.flags.default ? definition : undefined;
};

/** The schema of each member of an object type under its key, and of each named type that those refer to. */
export const renderSchemas = (type: Type, options?: SchemaOptions): Record<string, JsonSchema> => {
  demand(type.kind === "obj", "toJsonSchemas takes an object type, with a member for each schema");
  const settings = { refs: "named" as const, ...type.settings, ...options };
  const members = Object.entries(type.shape);
  // A provider takes each schema alone.
  if (settings.target && isProvider(settings.target))
    return Object.fromEntries(
      members.map(([key, member]) => [key, renderSchema(member, { ...type.settings, ...options })]),
    );
  const referenced = new Map<Definition<Runnable>, string>();
  for (const [name, member] of members) {
    const meant = definitionMeant(member);
    referenced.set(meant && !referenced.has(meant) ? meant : { name, type: member }, name);
  }
  return definitionSchemas({ ...publicationFor(settings), referenced } as Publication);
};
