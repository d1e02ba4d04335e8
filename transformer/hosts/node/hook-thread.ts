import { once } from "node:events";
import type { InitializeHook, LoadHook, ResolveHook } from "node:module";
import { MessageChannel, type MessagePort } from "node:worker_threads";
import { ownSourceAt, specifierForNode } from "./resolve.js";

// Before Node 22.15, the hooks for `import` run in a thread of their own. That of `require` runs in the main thread,
// so these ask it for the code, and the project's types are read once.

let mainThread: MessagePort;

/** Takes the way to the main thread. */
export const initialize: InitializeHook<MessagePort> = (port) => {
  mainThread = port;
};

let entry: string | undefined;

/** Finds the file for an import. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  const resolved = await next(specifierForNode(specifier, context.parentURL), context);
  if (!context.parentURL) entry = resolved.url;
  return resolved;
};

/** Gives a TypeScript file as transformed JavaScript. */
export const load: LoadHook = async (url, context, next) => {
  const file = ownSourceAt(url);
  if (!file) return next(url, context);
  const { port1: answers, port2: port } = new MessageChannel();
  mainThread.postMessage({ file, isEntry: url === entry, port }, [port]);
  const [{ loaded, error }] = await once(answers, "message");
  answers.close();
  if (error) throw error;
  return loaded;
};
