import type { Options } from "../../../runtime-min/public/types.js";
import { bundlerPlugin } from "../adapters/bundlers.js";

/** The plugin for Rspack. `options` set the defaults of every `<T>` call. */
const typeseal = (options?: Options): { apply(compiler: object): void } => bundlerPlugin.rspack(options);

export = Object.assign(typeseal, { default: typeseal });
