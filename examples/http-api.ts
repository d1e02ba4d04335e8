import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { stringify, validateJson } from "typeseal";

interface NewUser {
  /** @format email */
  email: string;
  /** @minLength 12 @writeOnly */
  password: string;
  /** @default "reader" */
  role: "reader" | "editor";
}

type PublicUser = Omit<NewUser, "password"> & { id: number };

let lastId = 0;

export const server = createServer(async (request, response) => {
  const body = validateJson<NewUser>(await text(request));
  response.writeHead(body.ok ? 201 : 400, { "content-type": "application/json" });
  // The password is still on the object, but PublicUser does not declare it, so it is not written.
  response.end(body.ok ? stringify<PublicUser>({ ...body.value, id: ++lastId }) : JSON.stringify(body.errors));
});

server.listen(Number(process.env.PORT ?? 3000), "127.0.0.1");
