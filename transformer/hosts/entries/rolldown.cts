import type { Options } from "../../../runtime-min/public/types.js";
import { bundlerPlugin } from "../adapters/bundlers.js";

/** The plugin for Rolldown and tsdown. `options` set the defaults of every `<T>` call. */
const typeseal = (options?: Options): { name: string } => bundlerPlugin.rolldown(options);

export = Object.assign(typeseal, { default: typeseal });
