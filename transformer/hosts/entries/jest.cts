import { jestTransformer } from "../jest.js";

export default jestTransformer;
