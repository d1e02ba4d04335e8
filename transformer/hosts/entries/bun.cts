import type { Options } from "../../../runtime-min/types.js";
import { bundlerPlugin } from "../bundlers.js";

/** The plugin for Bun. `options` set the defaults of every `<T>` call. */
const typeseal = (options?: Options): { name: string; setup(build: object): void } => bundlerPlugin.bun(options);

export = Object.assign(typeseal, { default: typeseal });
