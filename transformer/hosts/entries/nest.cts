import { before } from "../adapters/nest.js";

export = { before } as object;
