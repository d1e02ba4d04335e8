import type { FastifyBodyParser, FastifyInstance, FastifyRequest, preValidationHookHandler } from "fastify";
import { formatErrors } from "../../runtime-min/errors/display.js";
import { coerceWith } from "../../runtime-min/forms/coerce.js";
import { formPlanOf } from "../../runtime-min/forms/form-plan.js";
import { settle } from "../../runtime-min/interpret/user-functions.js";
import { validateText } from "../../runtime-min/json/read.js";
import { contains, hasCalls, perType } from "../../runtime-min/model/graph.js";
import { type Type, typeBrand } from "../../runtime-min/model/runnable.js";
import type { Issue, Result } from "../../runtime-min/public/types.js";
import type { Fields } from "../../runtime-min/values.js";
import type { PARTS } from "./schemas.js";

/** A part of a request, with its type. */
export interface TypedPart {
  readonly name: (typeof PARTS)[keyof typeof PARTS];
  readonly type: Type;
}

/** Under this key a route's config has the type of its body. */
export const BODY_TYPE = Symbol("typeseal.bodyType");
/** Under this key a request has the body that was validated as it was read. */
const READ_BODY = Symbol("typeseal.readBody");

type ReadRequest = FastifyRequest & { [READ_BODY]?: unknown };

/** An error as Fastify's own validation makes it. Each path begins with the part of the request. */
const badRequest = (failures: readonly (readonly [part: string, errors: Issue[]])[]) => {
  const validation = failures.flatMap(([part, errors]) =>
    errors.map((error) => ({ ...error, path: part + error.path.replace(/^(?=[^[])/, ".") })),
  );
  const validationContext = failures[0]?.[0].replace("query", "querystring");
  return Object.assign(new Error(formatErrors(validation)), {
    statusCode: 400,
    code: "FST_ERR_VALIDATION",
    validation,
    validationContext,
  });
};

const keepsAnyKey = perType((type: Type) => contains(type, ({ indexes, scope }) => indexes || scope));

/** Whether a body may bring a key that Fastify refuses, as it could reach a prototype, into the result. */
const mayPoison = (type: Type, bytes: Buffer): boolean =>
  keepsAnyKey(type) && ["__proto__", "constructor", "\\u00"].some((text) => bytes.includes(text));

const readBody = (
  request: ReadRequest,
  type: Type,
  bytes: Buffer,
  done: (error: Error | null, body?: unknown) => void,
) => {
  // The user's functions wait until hooks such as authentication have run.
  const quick = hasCalls(type) ? undefined : type.compiled?.read?.(bytes);
  if (quick?.ok) request[READ_BODY] = quick.value;
  const read = quick?.ok ? quick : validateText(bytes, (value) => ({ ok: true as const, value }), type.locale);
  return read.ok ? done(null, read.value) : done(badRequest([["body", read.errors]]));
};

/** Reads the JSON bodies of routes that have a type value from their bytes, and leaves the others to Fastify's parser. */
export const readBodies = (fastify: FastifyInstance): void => {
  const { onProtoPoisoning = "error", onConstructorPoisoning = "error" } = fastify.initialConfig;
  const parseAsFastify = fastify.getDefaultJsonParser(onProtoPoisoning, onConstructorPoisoning);
  const parse: FastifyBodyParser<Buffer> = (request, bytes, done) => {
    const type = (request.routeOptions.config as { [BODY_TYPE]?: Type })[BODY_TYPE];
    return type && !mayPoison(type, bytes)
      ? readBody(request, type, bytes, done)
      : parseAsFastify(request, bytes.toString(), done);
  };
  fastify.decorateRequest(READ_BODY, undefined);
  try {
    fastify.addContentTypeParser("application/json", { parseAs: "buffer" }, parse);
  } catch (error) {
    // An app's own parser stays, and what it gives is validated. Nothing but this error tells it from the default one.
    if ((error as { code?: string }).code !== "FST_ERR_CTP_ALREADY_PRESENT") throw error;
  }
};

/** What a type is to check of a request. All but the body come as text, and the names of headers in lower case. */
const inputOf = (request: FastifyRequest, { name, type }: TypedPart): unknown => {
  if (name === "body") return request.body;
  const given =
    name === "headers" && type.kind === "obj"
      ? Object.fromEntries(Object.keys(type.shape).map((key) => [key, request.headers[key.toLowerCase()]]))
      : { ...(request[name] as Fields) };
  return type.coerce ? given : coerceWith(formPlanOf(type, "text"), given);
};

const check = (request: ReadRequest, part: TypedPart): Result<unknown> | Promise<Result<unknown>> => {
  const { body } = request;
  if (part.name === "body" && body !== undefined && body === request[READ_BODY])
    return { ok: true, value: body, errors: [] };
  const input = inputOf(request, part);
  return settle((answers) => part.type[typeBrand](input, undefined, { answers }));
};

/** Fastify lays these over the raw headers, so a declared one that counts as absent must be covered too. */
const overRawHeaders = ({ shape = {} }: Type, value: unknown): Fields => ({
  ...Object.fromEntries(Object.keys(shape).map((key) => [key, undefined])),
  ...(value as Fields),
});

/** The hook that validates all the parts, and puts their results in their place. */
export const validating =
  (parts: readonly TypedPart[], attachValidation = false): preValidationHookHandler =>
  (request, _, done) => {
    const finish = (results: readonly Result<unknown>[]): void => {
      const failures: [string, Issue[]][] = [];
      for (const [index, { name, type }] of parts.entries()) {
        const result = results[index] as Result<unknown>;
        if (result.ok)
          (request as unknown as Fields)[name] = name === "headers" ? overRawHeaders(type, result.value) : result.value;
        else failures.push([name, result.errors]);
      }
      const error = failures.length > 0 ? badRequest(failures) : undefined;
      if (error && attachValidation) request.validationError = error as FastifyRequest["validationError"];
      done(attachValidation ? undefined : error);
    };
    const results = parts.map((part) => check(request, part));
    if (results.some((result) => result instanceof Promise)) Promise.all(results).then(finish, done);
    else finish(results as Result<unknown>[]);
  };
