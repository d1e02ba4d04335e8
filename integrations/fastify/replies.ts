import type { preSerializationHookHandler } from "fastify";
import { stringify } from "../../runtime-min/public/calls.js";
import type { JxType } from "../../runtime-min/public/types.js";
import type { Fields } from "../../runtime-min/values.js";
import { typeIn } from "./schemas.js";

/** The hook that writes each reply whose status has a type value. `responses` are a route's, by status. */
export const writing = (responses: Fields): preSerializationHookHandler => {
  // A status with a plain schema is here too, as it comes before a wider pattern with a type.
  const types = new Map(Object.entries(responses).map(([status, schema]) => [status.toLowerCase(), typeIn(schema)]));
  return (_, reply, payload, done) => {
    const status = `${reply.statusCode}`;
    const type = types.get(types.has(status) ? status : types.has(`${status[0]}xx`) ? `${status[0]}xx` : "default");
    if (!type) return done(null, payload);
    let text: string;
    try {
      text = stringify(type as unknown as JxType, payload);
    } catch (cause) {
      // The message goes to the client, and the cause only to the log.
      return done(Object.assign(new Error("The reply does not match its schema", { cause }), { statusCode: 500 }));
    }
    // It serves this one payload: an error handler may yet send another.
    reply.serializer(() => {
      reply.serializer(null as never);
      return text;
    });
    done(null, payload);
  };
};
