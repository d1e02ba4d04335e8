import { Command, Option } from "commander";
import { CHOICES, SetUpError } from "../../options.js";

const PROJECT = ["-p, --project <path>", "a tsconfig file, or a folder with one (default: the nearest)"] as const;

/** Each command loads its own code, so that `--help` and `run` do not wait for a compiler. */
export const runCli = async (registerPath: string, version: string): Promise<void> => {
  const cli = new Command("typeseal")
    .description("Validators and JSON Schema, compiled from TypeScript types.")
    .version(version)
    .enablePositionalOptions();
  cli
    .command("init")
    .description("set up the project in this folder")
    .action(async () => (await import("../init/index.js")).init(process.cwd()));
  cli
    .command("build")
    .description("compile the project, as tsc would, with its validators")
    .option(...PROJECT)
    .option("-w, --watch", "build again after each change")
    .action(async ({ project, watch }) => (await import("./build.js"))[watch ? "watch" : "build"](project));
  cli
    .command("check")
    .description("report type errors and derivation errors, and write nothing")
    .option(...PROJECT)
    .action(async ({ project }) => (await import("./build.js")).check(project));
  cli
    .command("run")
    .description("run a TypeScript file")
    .argument("<file>")
    .argument("[arguments...]")
    .option("-w, --watch", "run it again after each change, to its types too")
    .passThroughOptions()
    .action(async (file, rest, { watch }) => (await import("./run.js")).run(registerPath, file, rest, watch));
  cli
    .command("schema")
    .description("print the JSON Schema of a type")
    .argument("<file>")
    .argument("<type>", "a name that the file declares or imports, or any type: Page<User>")
    .addOption(new Option("--target <target>", "the dialect or provider").choices(CHOICES.target ?? []))
    .addOption(new Option("--refs <refs>", "which types go under $defs").choices(CHOICES.refs ?? []))
    .addOption(new Option("--io <io>", "whether it describes inputs or results").choices(CHOICES.io ?? []))
    .addOption(
      new Option("--underivable <policy>", "what to do with members that JSON cannot carry").choices(
        CHOICES.underivable ?? [],
      ),
    )
    .action(async (file, type, options) => (await import("./schema.js")).printSchema(file, type, options));
  try {
    await cli.parseAsync();
  } catch (error) {
    if (!(error instanceof SetUpError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
};
