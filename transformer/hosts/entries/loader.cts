import { loader } from "../loader.js";

export = loader;
