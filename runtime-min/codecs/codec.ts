import { reportFault } from "../errors/faults.js";
import { complain } from "../interpret/runner.js";
import type { CodecKind } from "../model/node.js";
import type { Behavior, Complaint, Fault } from "../model/runnable.js";
import type { JsonSchema } from "../public/types.js";

/**
 * All there is to know of a kind of value that JSON carries in another form. A value is first read into its essence,
 * such as the time of a `Date`. Generated code calls these functions by their names, so they must be exported ones.
 */
// biome-ignore lint/suspicious/noExplicitAny: each codec has an essence of its own
export interface Codec<Essence = any> {
  readonly kind: CodecKind;
  /** The global class of its values. */
  readonly name: string;
  /** What `typeof` gives for its JSON form. */
  readonly wire: readonly string[];
  /** The essence of a value of the class, if it is a valid one. */
  readonly ofValue: (value: unknown) => Essence | undefined;
  /** The essence of such a value, or of its JSON form. */
  readonly ofInput: (value: unknown) => Essence | undefined;
  readonly toValue: (essence: Essence) => unknown;
  /** The JSON form, as a text that needs no escapes. */
  readonly toText: (essence: Essence) => string;
  /** Why an essence has no JSON form, for a codec where that can be. */
  readonly whyUnwritable?: (essence: Essence) => Complaint | undefined;
  /** What is wrong with a value that has no essence. */
  readonly explain: (value: unknown, strict?: boolean) => Omit<Fault, "path">;
  readonly schema: JsonSchema;
}

/** The interpreter and the schema for a codec. */
export const codecBehavior = (codec: Codec): Behavior => ({
  prepare: () => ({
    accepts: (value) => value != null,
    build: (value, run) => {
      const essence = (run.strict ? codec.ofValue : codec.ofInput)(value);
      if (essence === undefined) return reportFault(run.errors, [], codec.explain(value, run.strict));
      const problem = run.writes && codec.whyUnwritable?.(essence);
      return problem ? complain(run, problem) : codec.toValue(essence);
    },
  }),
  schema: () => structuredClone(codec.schema),
});
