#!/usr/bin/env node
import { runCli } from "../cli/index.js";

runCli(require.resolve("./register.cjs"), require("typeseal/package.json").version);
