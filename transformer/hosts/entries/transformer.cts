import { transformer } from "../tspc.js";

export = Object.assign(transformer, { default: transformer });
