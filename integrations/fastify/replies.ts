import type { FastifyError, FastifyInstance, FastifySerializerCompiler, RouteOptions } from "fastify";
import { isType } from "../../runtime-min/builders/create.js";
import { stringify } from "../../runtime-min/public/calls.js";
import type { JxType } from "../../runtime-min/public/types.js";

/** Fastify's usual answer for an error. A server's own fault keeps its message to itself. */
const errorText = ({ statusCode = 500, code, error, message }: FastifyError & { error?: string }): string =>
  JSON.stringify({ statusCode, error, ...(statusCode < 500 && { code, message }) });

const writerFor = (type: JxType) => (payload: unknown) => {
  try {
    return stringify(type, payload);
  } catch (cause) {
    // An error that does not fit the type of its status keeps that status.
    if (payload instanceof Error) return errorText(payload as FastifyError);
    // The message goes to the client, and the cause only to the log.
    throw Object.assign(new Error("The reply does not match its schema", { cause }), { statusCode: 500 });
  }
};

/** Has a route's type values write its replies, and leaves its plain schemas to the compiler that they would have had. */
export const writeReplies = (route: RouteOptions, scope: FastifyInstance): void => {
  let own = route.serializerCompiler;
  const other = () => (own ?? scope.serializerCompiler) as FastifySerializerCompiler<unknown> | undefined;
  const compile: FastifySerializerCompiler<unknown> = (part) =>
    isType(part.schema) ? writerFor(part.schema as unknown as JxType) : (other() as typeof compile)(part);
  // Fastify makes its default compiler only for a route that has none, so ours shows once that one is there.
  Object.defineProperty(route, "serializerCompiler", {
    get: () => other() && compile,
    set: (given) => {
      own = given;
    },
  });
};
