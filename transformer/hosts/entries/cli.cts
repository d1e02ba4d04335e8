#!/usr/bin/env node
import { runCli } from "../cli/index.js";

// Both paths are from this file's place under dist.
runCli(require.resolve("./register.cjs"), require("../../../../../package.json").version);
