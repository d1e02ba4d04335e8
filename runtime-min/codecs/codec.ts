import { gotText, malformed, mismatch } from "../errors/complaints.js";
import { reportFault } from "../errors/faults.js";
import { complain } from "../interpret/runner.js";
import type { CodecKind, Contents, Model } from "../model/node.js";
import type { Behavior, Complaint, Fault, Publication } from "../model/runnable.js";
import type { JsonSchema } from "../public/types.js";
import { orNull } from "../schema/keywords.js";

/**
 * All there is to know of a kind of value that JSON carries in another form. A value is first read into its essence,
 * such as the time of a `Date`. Generated code calls these functions by their names, so they must be exported ones.
 */
// biome-ignore lint/suspicious/noExplicitAny: each codec has an essence of its own
export interface Codec<Essence = any> {
  readonly kind: CodecKind;
  /** The global class of its values, or what `typeof` gives for them. */
  readonly name: string;
  /** The kinds of value that JSON carries it as. The essence of one that is carried as an `"array"` is that array. */
  readonly wire: readonly string[];
  /** The essence of a value of the class, if it is a valid one. */
  readonly ofValue: (value: unknown) => Essence | undefined;
  /** The essence of such a value, or of its JSON form. */
  readonly ofInput: (value: unknown) => Essence | undefined;
  /** A fresh value. Without this, the essence is the value. */
  readonly toValue?: (essence: Essence) => unknown;
  /** The JSON form, if that is a text. */
  readonly toText?: (essence: Essence) => string;
  /** That text may have a character that JSON escapes. */
  readonly needsEscapes?: boolean;
  /** Why an essence has no JSON form, for a codec where that can be. */
  readonly whyUnwritable?: (essence: Essence) => Complaint | undefined;
  /** What is wrong with a value that has no essence. */
  readonly explain: (value: unknown, strict?: boolean) => Omit<Fault, "path">;
  /** The schema of its JSON form. A collection has that of its list. */
  readonly schema?: (publication: Publication) => JsonSchema;
  /** A valid input for `buildDefault` to start from. */
  readonly blank?: unknown;
}

/** What is wrong with a value that is neither of the class `name` nor a text in the form `format`. */
export const explainText = (
  value: unknown,
  strict: boolean | undefined,
  name: string,
  format: string,
): Omit<Fault, "path"> =>
  typeof value === "string" && !strict
    ? { complaint: malformed(format), detail: gotText(value) }
    : { complaint: mismatch(value, name) };

/** The contents of a codec's node. */
export const codecContents = <Extra>({ kind, name, wire }: Codec, input?: Model<Extra>): Contents<Extra> => ({
  kind,
  name,
  wire,
  input,
});

/** The interpreter and the schema for a codec. */
export const codecBehavior = (codec: Codec): Behavior => ({
  prepare: ({ input }) => ({
    accepts: (value) => value != null,
    build: (value, run, depth) => {
      let essence = (run.strict ? codec.ofValue : codec.ofInput)(value);
      if (essence === undefined) return reportFault(run.errors, [], codec.explain(value, run.strict));
      const before = run.errors.length;
      if (input) essence = input.run(essence, run, depth);
      if (run.errors.length > before) return undefined;
      const problem = run.writes && codec.whyUnwritable?.(essence);
      if (problem) return complain(run, problem);
      const finish = run.writes ? codec.toText : codec.toValue;
      return finish ? finish(essence) : essence;
    },
  }),
  schema: ({ input }, publication) => input?.publish(publication) ?? codec.schema?.(publication) ?? {},
  orNull,
  blank: codec.blank,
});
