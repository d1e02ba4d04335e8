/** A word of a script, without its quotes, and where it stands. */
export interface Word {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

/** One run of a program in a script. */
export interface Command {
  /** The program's name, without its folder. */
  readonly program: string;
  /** The word that names the program, and then its arguments. */
  readonly words: readonly [Word, ...Word[]];
  /** Where an earlier `cd` has led. */
  readonly directory: string;
}

const REDIRECTION = /^\d*[<>]/;
const TOKEN = /\d*[<>]+&?\s*[^\s&|;]+|(?:"[^"]*"|'[^']*'|[^\s&|;"'])+|[&|;]+/g;
/** What stands before a program only to start it. */
const LAUNCHER = /^(\w+=.*|npx|bunx|cross-env|c8|nyc|exec|-y|--)$/;
/** The programs whose quoted arguments are scripts themselves. */
const RUNS_SCRIPTS = /^(concurrently|conc|nodemon|tsc-watch|cross-env-shell)$/;

const withoutLaunchers = (words: readonly Word[]): readonly Word[] => {
  const [first, second] = words.map(({ text }) => text);
  const afterDashes = words.findIndex(({ text }) => text === "--") + 1;
  if (/^(dotenv|dotenvx|env-cmd)$/.test(first ?? "") && afterDashes > 0)
    return withoutLaunchers(words.slice(afterDashes));
  const isLauncher = LAUNCHER.test(first ?? "") || (/^(pnpm|yarn|npm)$/.test(first ?? "") && second === "exec");
  return isLauncher ? withoutLaunchers(words.slice(1)) : words;
};

/** The commands of a script. `offset` is where it stands in the script that quotes it. */
export const commandsIn = (script: string, offset = 0): Command[] => {
  const groups: Word[][] = [[]];
  for (const { 0: token, index } of script.matchAll(TOKEN)) {
    const word = {
      text: token.replace(/^(["'])(.*)\1$/s, "$2"),
      start: offset + index,
      end: offset + index + token.length,
    };
    if (/^[&|;]/.test(token)) groups.push([]);
    else if (!REDIRECTION.test(token)) groups.at(-1)?.push(word);
  }
  let directory = ".";
  return groups.map(withoutLaunchers).flatMap(([first, ...rest]) => {
    if (!first) return [];
    const program = first.text.replace(/.*\/\.bin\//, "");
    if (program === "cd") directory = `${directory}/${rest[0]?.text}`;
    const quoted = RUNS_SCRIPTS.test(program)
      ? rest.filter(({ text, start, end }) => text.length < end - start && /^\S+ |^tsc$/.test(text))
      : [];
    return [
      { program, words: [first, ...rest], directory },
      ...quoted.flatMap(({ text, start }) => commandsIn(text, start + 1)),
    ];
  });
};

/** The value that a command gives one of some flags. */
export const valueOfFlag = ({ words }: Command, ...flags: string[]): string | undefined =>
  words
    .flatMap(({ text }) => (text.startsWith("-") ? text.split("=") : text))
    .find((text, index, all) => flags.includes(all[index - 1] ?? "") && !text.startsWith("-"));

/** Whether a command has a flag or another argument. */
export const hasWord = ({ words }: Command, pattern: RegExp): boolean => words.some(({ text }) => pattern.test(text));
