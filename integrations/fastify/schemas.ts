import { isType } from "../../runtime-min/builders/create.js";
import { demand } from "../../runtime-min/errors/thrown.js";
import type { Type } from "../../runtime-min/model/runnable.js";
import { type Fields, isObject } from "../../runtime-min/values.js";

/** The parts of a request, in the order that their errors are listed in, each with the name that Fastify has for it. */
export const PARTS = {
  params: "params",
  querystring: "query",
  query: "query",
  headers: "headers",
  body: "body",
} as const;

const JSON_TYPE = "application/json";

/** The type value that a part of a route's schema is, as it stands or as the schema of its JSON content. */
export const typeIn = (schema: unknown): Type | undefined => {
  if (isType(schema)) return schema;
  const content = isObject(schema) && isObject(schema.content) ? (schema.content as Record<string, Fields>) : {};
  const typed = Object.keys(content).filter((media) => isType(content[media]?.schema));
  demand(
    typed.length === 0 || `${Object.keys(content)}` === JSON_TYPE,
    `under "content", a type value can stand only for ${JSON_TYPE} alone`,
  );
  return typed.length > 0 ? (content[JSON_TYPE]?.schema as Type) : undefined;
};

/** A route's schema with `change` made to each type value. What it gives nothing for is left out. */
export const mapTypes = (schema: Fields, change: (type: Type, isReply: boolean) => unknown): Fields => {
  const mapParts = (parts: Fields, isReply: boolean): Fields =>
    Object.fromEntries(
      Object.entries(parts).flatMap(([key, part]) => {
        const type = isReply || key in PARTS ? typeIn(part) : undefined;
        if (!type) return [[key, key === "response" && isObject(part) ? mapParts(part, true) : part]];
        const changed = change(type, isReply);
        const whole = part === type ? changed : { ...(part as Fields), content: { [JSON_TYPE]: { schema: changed } } };
        return changed === undefined ? [] : [[key, whole]];
      }),
    );
  return mapParts(schema, false);
};
