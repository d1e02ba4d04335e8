import type { Options } from "../../../runtime-min/public/types.js";
import { bundlerPlugin } from "../adapters/bundlers.js";

/** The plugin for esbuild. `options` set the defaults of every `<T>` call. */
const typeseal = (options?: Options): { name: string; setup(build: object): void } => bundlerPlugin.esbuild(options);

export = Object.assign(typeseal, { default: typeseal });
