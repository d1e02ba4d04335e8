import { jestTransformer } from "../jest.js";

export = jestTransformer as object;
