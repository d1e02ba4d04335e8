import { buildTime, rebuildTime } from "./build-time.js";
import { fastify } from "./fastify.js";
import { bundleSizes, coldStart } from "./footprint.js";
import { growth } from "./growth.js";
import { largeTypes } from "./large-types.js";
import { realPackages } from "./real-packages.js";
import { samples } from "./samples.js";
import { spreadCalls } from "./spread.js";

/** What is measured besides the speed of a call. Each gives a table. */
export const COSTS: Record<string, () => string | Promise<string>> = {
  "bundle size": bundleSizes,
  "cold start": coldStart,
  "build time": buildTime,
  rebuild: rebuildTime,
  "large types": largeTypes,
  "spread calls": spreadCalls,
  fastify,
  samples,
  growth,
  "real packages": realPackages,
};
