import { loader } from "../adapters/loader.js";

export = loader;
