/** A tool that builds the project, and the lines that its own config needs. */
export interface BundlerRoute {
  readonly dependency: string;
  readonly config: RegExp;
  readonly entry: string;
  /** What its config needs, if that is not an entry in `plugins`. */
  readonly lines?: string;
}

/** In the order of who is in charge when a project has several. */
export const BUNDLER_ROUTES: readonly BundlerRoute[] = [
  {
    dependency: "next",
    config: /^next\.config\.[cm]?[jt]s$/,
    entry: "typeseal/loader",
    lines: 'turbopack: { rules: { "*.{ts,tsx}": { condition: { not: "foreign" }, loaders: ["typeseal/loader"] } } }',
  },
  { dependency: "vite", config: /^vite\.config\.[cm]?[jt]s$/, entry: "typeseal/vite" },
  { dependency: "@rspack/core", config: /^rspack\.config\.[cm]?[jt]s$/, entry: "typeseal/rspack" },
  { dependency: "webpack", config: /^webpack\.config\.[cm]?[jt]s$/, entry: "typeseal/webpack" },
  { dependency: "rollup", config: /^rollup\.config\.[cm]?[jt]s$/, entry: "typeseal/rollup" },
  { dependency: "esbuild", config: /^esbuild\.config\.[cm]?[jt]s$/, entry: "typeseal/esbuild" },
  { dependency: "vitest", config: /^vitest\.config\.[cm]?[jt]s$/, entry: "typeseal/vite" },
];
