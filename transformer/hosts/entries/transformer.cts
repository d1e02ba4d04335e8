import { transformer } from "../adapters/tspc.js";

export = Object.assign(transformer, { default: transformer });
