import type { Options } from "../../../runtime-min/types.js";
import { bundlerPlugin } from "../bundlers.js";

/** The plugin for Rspack. `options` set the defaults of every `<T>` call. */
const typeseal = (options?: Options): { apply(compiler: object): void } => bundlerPlugin.rspack(options);

export = Object.assign(typeseal, { default: typeseal });
