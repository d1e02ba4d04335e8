declare const decision: unique symbol;

/** Carries a question's criteria to the transformer. No value ever has this member. */
export interface Decision<Kind, Criteria> {
  readonly [decision]?: { kind: Kind; criteria: Criteria };
}

type Labels<Criteria> = [Criteria] extends [string | number] ? Criteria : `${keyof Criteria & (string | number)}`;

/**
 * A model's pick among 2 to 255 labels, with a probability for each:
 * `Choice<{ billing: "Payments"; sales: null }>` or `Choice<"a" | "b">`.
 */
export interface Choice<Criteria extends string | number | object> extends Decision<"choice", Criteria> {
  choice: Labels<Criteria>;
  probabilities: Record<Labels<Criteria> & (string | number), number>;
  confidence?: number;
}

/** A model's score from 0 to the last of 2 to 10 levels, with a probability for each: `Scale<["Calm", "Angry"]>`. */
export interface Scale<Levels extends readonly string[]> extends Decision<"scale", Levels> {
  score: number;
  probabilities: number[];
  levels: Levels;
  confidence?: number;
}

/** A model's probability, from 0 to 1, that a statement holds: `Prob` or `Prob<{ true: "…"; false: "…" }>`. */
export type Prob<Criteria extends { true: string; false: string } | null = null> = number & Decision<"prob", Criteria>;
