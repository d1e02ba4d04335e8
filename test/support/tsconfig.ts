export const PLUGIN = { transform: "typeseal/transformer", transformProgram: true };

export const tsconfig = (compilerOptions = {}, rest = {}) => ({
  compilerOptions: {
    strict: true,
    target: "ES2022",
    module: "NodeNext",
    rootDir: "src",
    outDir: "dist",
    skipLibCheck: true,
    types: [],
    plugins: [PLUGIN],
    ...compilerOptions,
  },
  include: ["src"],
  ...rest,
});
