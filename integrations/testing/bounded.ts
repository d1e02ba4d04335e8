/// <reference lib="esnext.iterator" />
import { Arbitrary, Random, type Value } from "fast-check";
import { mersenne } from "pure-rand/generator/mersenne";

const MOST_TRIES = 5000;

/** Thrown where no value can be found. */
export class NoValueError extends Error {
  constructor(path: string) {
    super(
      `typeseal: found no value for ${path.replace(/^\./, "") || "this type"}. Its rules contradict each other, or a pattern or a function takes too few values to be met by chance.`,
    );
  }
}

/** Like `filter`, which would try for ever where no value passes. */
export class Bounded<T> extends Arbitrary<T> {
  constructor(
    private readonly source: Arbitrary<T>,
    private readonly passes: (value: T) => boolean,
    private readonly path: string,
  ) {
    super();
  }

  generate(random: Random, bias: number | undefined): Value<T> {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      // A bias towards the extremes may be just what keeps a value from passing.
      const candidate = this.source.generate(random, tries < 10 ? bias : undefined);
      if (this.passes(candidate.value)) return candidate;
    }
    throw new NoValueError(this.path);
  }

  canShrinkWithoutContext(value: unknown): value is T {
    return this.source.canShrinkWithoutContext(value) && this.passes(value);
  }

  shrink(value: T, context: unknown): ReturnType<Arbitrary<T>["shrink"]> {
    return this.source.shrink(value, context).filter((smaller) => this.passes(smaller.value));
  }
}

/** One value of an arbitrary. fast-check's own `sample` gives a promise from its version 5. */
export const valueFor = <T>(values: Arbitrary<T>, seed: number): T =>
  values.generate(new Random(mersenne(seed)), undefined).value;
