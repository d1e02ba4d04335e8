import { calleesOf, contains, hasCalls } from "../../runtime-min/model/graph.js";
import type { FunctionReference, Model } from "../../runtime-min/model/node.js";
import { trialsOf } from "../../runtime-min/unions/union-plan.js";
import type { Analysis } from "../analysis.js";

/** Whether a function of the user's could be asked twice about one value, if its answers were not kept. */
export const mayAskTwice = (root: Model, planOf: Analysis["planOf"]): boolean =>
  contains(root, (type) => {
    const { members, indexes = [] } = type;
    const tried = members ? trialsOf(planOf(type)).flatMap((trial) => trial.members.map((member) => member.type)) : [];
    const keysAndValues = indexes.flatMap(({ key, value }) => (indexes.length > 1 ? [key, value] : key));
    // Waiting for a promise checks the whole value again.
    const mayWait = calleesOf(type).some((callee) => (callee as FunctionReference).isAsync !== false);
    return mayWait || [...tried, ...keysAndValues].some(hasCalls);
  });
