import { buildTime, rebuildTime } from "./build-time.js";
import { bundleSizes, coldStart } from "./footprint.js";
import { growth } from "./growth.js";
import { realPackages } from "./real-packages.js";

/** What is measured besides the speed of a call. Each gives a table. */
export const COSTS: Record<string, () => string | Promise<string>> = {
  "bundle size": bundleSizes,
  "cold start": coldStart,
  "build time": buildTime,
  rebuild: rebuildTime,
  growth,
  "real packages": realPackages,
};
