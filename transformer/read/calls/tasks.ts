import type ts from "typescript";
import type { Options } from "../../../runtime-min/public/types.js";
import { OPERATIONS } from "../../operations.js";
import { CODES, type Problem, problemAt, type Sharing } from "../../plan.js";
import type { Need, Request, Task } from "../../request.js";
import type { Project } from "../project.js";
import { type CallReader, createCallReader } from "./call-reader.js";
import { bare, constInitializer } from "./constants.js";
import { findSites, type Site } from "./sites.js";
import { toolsTask } from "./tools.js";
import { isCommonSite, methodsUsed } from "./uses.js";
import { statementsAround } from "./wrappers.js";

const callTask = (node: ts.CallExpression, need: Need, argument: ts.Expression | undefined): Task => ({
  node,
  needs: [need],
  replace: ([text = ""]) =>
    argument ? { form: "call", node, text, argument } : { form: "expression", node, text: `${text}()` },
});

const expressionTask = (node: ts.Expression, need: Need): Task => ({
  node,
  needs: [need],
  replace: ([text = ""]) => ({ form: "expression", node, text }),
});

/** `validate(type, x)` on a constant of this file calls its validator directly. */
const directCall = (
  project: Project,
  reader: CallReader,
  node: ts.CallExpression,
  operation: Request["operation"],
): Task | undefined => {
  const [type, value, options] = node.arguments;
  if (!type || !value || !OPERATIONS[operation].checks || node.arguments.some(project.ts.isSpreadElement))
    return undefined;
  const name = bare(project, type);
  if (!project.ts.isIdentifier(name) || constInitializer(project, name)?.getSourceFile() !== node.getSourceFile())
    return undefined;
  const request = reader.readConstant(name, operation, options);
  return request && callTask(node, request, value);
};

const wrapperTask = (reader: CallReader, { node, omitted }: Site & { form: "wrapper" }): Task => {
  const derived = omitted.filter(({ forwarded }) => !forwarded);
  return {
    node,
    needs: derived.map((parameter) => reader.readOmitted(node, parameter)),
    replace: (texts) => {
      const given = node.arguments?.length ?? 0;
      const added: string[] = [];
      for (const parameter of omitted)
        added[parameter.index - given] = parameter.forwarded ?? `${texts[derived.indexOf(parameter)]}()`;
      return { form: "append", node, text: Array.from(added, (text) => text ?? "void 0").join(", ") };
    },
  };
};

const taskFor = (project: Project, reader: CallReader, site: Site): Task | undefined => {
  switch (site.form) {
    case "static": {
      const { node, operation } = site;
      if (operation === "tools") return toolsTask(project, reader, node);
      const reading = reader.readStatic(node, operation);
      const methods = operation === "derive" ? methodsUsed(project, node) : undefined;
      const need = methods && "type" in reading ? { ...reading, methods } : reading;
      const { isConstant, takesValue } = OPERATIONS[operation];
      return isConstant ? expressionTask(node, need) : callTask(node, need, takesValue ? node.arguments[0] : undefined);
    }
    case "uncalled": {
      const written = site.node.getText();
      const call = OPERATIONS[site.operation].takesValue ? `(value) => ${written}(value)` : `() => ${written}()`;
      const message = `Only a call is transformed, and ${written} is not called here. Write ${call}.`;
      return expressionTask(site.node, { problems: [problemAt(site.node, CODES.setUp, message)] });
    }
    case "dynamic":
      return directCall(project, reader, site.node, site.operation as Request["operation"]);
    case "chain": {
      const { node } = site;
      const request = reader.readConstant(node, "precompile");
      return request && { node, needs: [request], replace: ([text = ""]) => ({ form: "wrap", node, text }) };
    }
    case "wrapper":
      return wrapperTask(reader, site);
    case "helper":
      return expressionTask(site.node, { helper: site.name });
  }
};

/** The parts of a site whose meaning the generated code depends on. */
const sourcesOf = (project: Project, site: Site): readonly ts.Node[] => {
  // The type of `tools` may be inferred from its argument.
  if (site.form === "static" && site.operation !== "tools")
    return [site.node.expression, ...(site.node.typeArguments ?? [])];
  return site.form === "wrapper" ? statementsAround(project, site.node) : [site.node];
};

/** Reads every call of a file that the transformer has work at. */
export const readTasks = (
  project: Project,
  file: ts.SourceFile,
  defaults: Options,
  importsHelpers: boolean,
  sharing: Sharing | undefined,
): { tasks: Task[]; warnings: Problem[]; sources: ts.Node[] } => {
  const functions = new Set<ts.Node>();
  const reader = createCallReader(project, file, defaults, functions);
  const sites = findSites(project, file).filter(({ form }) => form !== "helper" || !importsHelpers);
  return {
    tasks: sites.flatMap((site) => {
      const task = taskFor(project, reader, site);
      const isCommon = sharing && (sharing.isForAll || isCommonSite(project, site));
      return task && isCommon ? { ...task, needs: task.needs.map((need) => ({ ...need, isCommon })) } : (task ?? []);
    }),
    warnings: reader.warnings,
    sources: [...sites.flatMap((site) => sourcesOf(project, site)), ...functions],
  };
};
