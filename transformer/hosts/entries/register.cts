import { register } from "node:module";
import { pathToFileURL } from "node:url";

process.setSourceMapsEnabled(true);
register("../adapters/node-hooks.js", pathToFileURL(__filename));
