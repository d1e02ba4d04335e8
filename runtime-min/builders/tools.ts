import type { Tool } from "../public/types.js";
import { readField } from "../values.js";

/** What the transformer has read of one function. */
export interface ToolPlan extends Pick<Tool, "name" | "description" | "input"> {
  /** The members of the input that are its arguments, in order. Without them, the input itself is the argument. */
  readonly parameters?: readonly string[];
  /** The last of those is a list of further arguments. */
  readonly hasRest?: boolean;
}

/** Gives the function that makes the tools of an implementation. */
export const toolsFrom =
  (plans: readonly ToolPlan[]) =>
  (implementation: Readonly<Record<string, (...given: unknown[]) => unknown>>): Tool[] =>
    plans
      // An optional method may be missing.
      .filter(({ name }) => implementation[name])
      .map(({ name, description, input, parameters, hasRest }) => {
        const run: Tool["run"] = async (args) => {
          const given = parameters?.map((parameter) => readField(args, parameter)) ?? [args];
          const rest = (hasRest && (given.pop() as unknown[] | undefined)) || [];
          return implementation[name]?.(...given, ...rest);
        };
        // Clients leave out the arguments of a tool that needs none.
        const call: Tool["call"] = async (args = {}) => {
          const result = await input.validateAsync(args);
          return result.ok ? { ...result, value: await run(result.value) } : result;
        };
        return { name, description, input, call, run };
      });
