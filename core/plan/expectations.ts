import type { Comparison, Expectation } from "./plan.ts";

/** A quantity on one frame. `false`: it does not happen there. `undefined`: the model does not know. */
export type SubjectValue = number | string | boolean | undefined;

/** What `expect` may speak of. An `event` happens on some frames and may be named bare; the others need a value. */
export type SubjectType = { kind: "event" | "word"; words: readonly string[] } | { kind: "number" };

export type Subjects = Record<string, (frame: number) => SubjectValue>;

export interface ExpectationResult {
  expectation: Expectation;
  outcome: "held" | "failed" | "unknown";
  /** The first frame on which the claim was true, or else the expectation's own frame. */
  frame: number;
  actual: SubjectValue;
}

/** Half of the last digit that `simulate` prints, so that a printed value can be pasted into an expectation. */
const DEFAULT_TOLERANCE = 0.0005;

const HOLDS_FOR_SIGN: Record<Comparison, (sign: number) => boolean> = {
  "=": (sign) => sign === 0,
  "!=": (sign) => sign !== 0,
  "<": (sign) => sign < 0,
  "<=": (sign) => sign <= 0,
  ">": (sign) => sign > 0,
  ">=": (sign) => sign >= 0,
};

function isTrue({ test }: Expectation, actual: number | string | boolean): boolean {
  if (actual === false || !test) return actual !== false;
  const holds = HOLDS_FOR_SIGN[test.comparison];
  if (typeof actual !== "number" || typeof test.value !== "number") return holds(actual === test.value ? 0 : NaN);
  const difference = actual - test.value;
  return holds(Math.abs(difference) <= (test.tolerance ?? DEFAULT_TOLERANCE) ? 0 : difference);
}

/** Judges an expectation against a simulation of `frameCount` frames. Later frames are unknown. */
export function checkExpectation(expectation: Expectation, subjects: Subjects, frameCount: number): ExpectationResult {
  const { subject, negated, when, frame: last } = expectation;
  const valueAt = (frame: number): SubjectValue => (frame < frameCount ? subjects[subject]?.(frame) : undefined);
  let unknown = last >= frameCount;
  for (let frame = when === "at" ? last : 0; frame <= Math.min(last, frameCount - 1); frame++) {
    const actual = valueAt(frame);
    if (actual === undefined) unknown = true;
    else if (isTrue(expectation, actual)) return { expectation, outcome: negated ? "failed" : "held", frame, actual };
  }
  const outcome = negated ? "held" : "failed";
  return { expectation, outcome: unknown ? "unknown" : outcome, frame: last, actual: valueAt(last) };
}

/** The expectation as a plan spells it, without the leading `expect`. */
export function expectationText({ subject, negated, test, when, frame }: Expectation): string {
  const words = [negated && "no", subject, test?.comparison !== "=" && test?.comparison, test?.value];
  if (test?.tolerance !== undefined) words.push("within", test.tolerance);
  return [...words, when, frame].filter((word) => word !== undefined && word !== false).join(" ");
}
