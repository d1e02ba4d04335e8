#!/usr/bin/env node
import nodeModule from "node:module";
import { runCli } from "../cli/index.js";

// The bundled compiler loads much faster from the cache, which Node has from version 22.
(nodeModule as { enableCompileCache?: () => void }).enableCompileCache?.();

// Both paths are from this file's place under dist.
runCli(require.resolve("./register.cjs"), require("../../../../../package.json").version);
