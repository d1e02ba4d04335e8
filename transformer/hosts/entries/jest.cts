import { jestTransformer } from "../adapters/jest.js";

export = jestTransformer as object;
