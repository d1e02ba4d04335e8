import type { FastifyInstance, FastifyPluginCallback, FastifyTypeProvider, RouteOptions } from "fastify";
import type { Infer, JxType } from "../../runtime-min/public/types.js";
import { type Fields, isObject } from "../../runtime-min/values.js";
import { writeReplies } from "./replies.js";
import { BODY_TYPE, readBodies, validating } from "./requests.js";
import { mapTypes, PARTS, typeIn } from "./schemas.js";
import { documenting, type SwaggerTransform } from "./swagger.js";

/** Gives handlers the types of their routes' type values: `fastify.withTypeProvider<TypesealTypeProvider>()`. */
export interface TypesealTypeProvider extends FastifyTypeProvider {
  readonly validator: this["schema"] extends JxType ? Infer<this["schema"]> : unknown;
  readonly serializer: this["schema"] extends JxType ? Infer<this["schema"]> : unknown;
}

/** A hook checks a request's typed parts all at once. Fastify is left its plain ones, and so its own compiler for those. */
function takeOver(this: FastifyInstance, route: RouteOptions): void {
  const schema = (route.schema ?? {}) as Fields;
  const parts = Object.entries(PARTS).flatMap(([key, name]) => {
    const type = typeIn(schema[key]);
    return type ? { name, type } : [];
  });
  const hasTypedReply = isObject(schema.response) && Object.values(schema.response).some(typeIn);
  if (parts.length === 0 && !hasTypedReply) return;
  // Routes may share their options' lists and objects, so none is changed in place.
  route.schema = mapTypes(schema, (type, isReply) => (isReply ? type : undefined));
  if (parts.length > 0)
    route.preValidation = [route.preValidation ?? [], validating(parts, route.attachValidation)].flat() as never;
  if (hasTypedReply) writeReplies(route, this);
  const config = (route.config ?? {}) as { swaggerTransform?: SwaggerTransform | false };
  const own = { [BODY_TYPE]: typeIn(schema.body), swaggerTransform: documenting(schema, config.swaggerTransform) };
  route.config = { ...config, ...own } as typeof route.config;
}

const IS_REGISTERED = Symbol.for("typeseal.fastify");

const plugin: FastifyPluginCallback = (fastify, _, done) => {
  // A scope has the plugin already if one around it has.
  if (!fastify.hasDecorator(IS_REGISTERED)) {
    fastify.decorate(IS_REGISTERED, true).addHook("onRoute", takeOver);
    readBodies(fastify);
  }
  done();
};

/** The plugin. Await its registration before you add routes whose schemas are type values. */
export const typeseal: FastifyPluginCallback = Object.assign(plugin, {
  // Fastify's documented mark for a plugin that serves the scope that registers it.
  [Symbol.for("skip-override")]: true,
  [Symbol.for("fastify.display-name")]: "typeseal",
});

export default typeseal;
