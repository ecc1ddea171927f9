import { counted, decimal, table } from "../wording.ts";
import { FirstFrames } from "./first-frames.ts";
import type { Comparison, Expectation } from "./plan.ts";

/** A quantity on one frame. `false`: it does not happen there. `undefined`: the model does not know. */
export type SubjectValue = number | string | boolean | undefined;

/** What `expect` may speak of. An `event` happens on some frames and may be named bare; the others need a value. */
export type SubjectType = { kind: "event" | "word"; words: readonly string[] } | { kind: "number" };

export type Subjects = Record<string, (frame: number) => SubjectValue>;

/** The subjects that are degrees, and so equal round the circle, each with its default tolerance. */
export type AngleTolerances = Record<string, number>;

export interface ExpectationResult {
  expectation: Expectation;
  outcome: "held" | "failed" | "unknown";
  /** The first frame on which the claim was true, or else the expectation's own frame. */
  frame: number;
  actual: SubjectValue;
  /** It is unknown because the length of a wait decides it. */
  dependsOnWait?: boolean;
}

/** Half of the last digit that `simulate` prints, so that a printed value can be pasted into an expectation. */
const DEFAULT_TOLERANCE = 0.0005;
/** Indexing a subject costs about as much as reading all of its frames this many times. */
const SCANS_PER_INDEX = 16;

const HOLDS_FOR_SIGN: Record<Comparison, (sign: number) => boolean> = {
  "=": (sign) => sign === 0,
  "!=": (sign) => sign !== 0,
  "<": (sign) => sign < 0,
  "<=": (sign) => sign <= 0,
  ">": (sign) => sign > 0,
  ">=": (sign) => sign >= 0,
};

/** What an expectation says of one frame's value. */
class Claim {
  private readonly test: Expectation["test"];
  private readonly wanted: number;
  private readonly tolerance: number;
  private readonly wraps: boolean;

  constructor({ subject, test }: Expectation, angles: AngleTolerances) {
    this.test = test;
    this.wanted = typeof test?.value === "number" ? test.value : NaN;
    const isEquality = test?.comparison === "=" || test?.comparison === "!=";
    this.wraps = subject in angles && isEquality && !Number.isNaN(this.wanted);
    this.tolerance = test?.tolerance ?? (this.wraps ? angles[subject] : DEFAULT_TOLERANCE);
  }

  isTrue(actual: number | string | boolean): boolean {
    const { test } = this;
    if (actual === false || !test) return actual !== false;
    const holds = HOLDS_FOR_SIGN[test.comparison];
    if (typeof actual !== "number" || typeof test.value !== "number") return holds(actual === test.value ? 0 : NaN);
    return holds(this.sign(actual));
  }

  /** Never falls as the number grows, and the claim is as true of one number as of any other of its rank. */
  rank(actual: number): number {
    return Number.isNaN(this.wanted) ? 0 : 3 * this.turns(actual) + this.sign(actual);
  }

  /** An angle is given as its equal that is nearest to the one wanted. */
  shown(actual: SubjectValue): SubjectValue {
    return typeof actual === "number" ? actual - 360 * this.turns(actual) : actual;
  }

  private turns(actual: number): number {
    return this.wraps ? Math.round((actual - this.wanted) / 360) : 0;
  }

  private sign(actual: number): number {
    const difference = actual - 360 * this.turns(actual) - this.wanted;
    return Math.abs(difference) <= this.tolerance ? 0 : Math.sign(difference);
  }
}

/** Judges expectations against a simulation of `frameCount` frames. Later frames are unknown. */
export function judgeExpectations(
  expectations: readonly Expectation[],
  subjects: Subjects,
  frameCount: number,
  angles: AngleTolerances = {},
): ExpectationResult[] {
  const framesScanned = new Map<string, number>();
  const indexes = new Map<string, FirstFrames>();

  return expectations.map((expectation) => {
    const { subject, negated, when, frame: last, since = 0 } = expectation;
    const claim = new Claim(expectation, angles);
    const valueAt = (frame: number): SubjectValue => (frame < frameCount ? subjects[subject]?.(frame) : undefined);
    const end = Math.min(last + 1, frameCount);
    const key = since === 0 ? subject : `${subject} ${since}`;
    const scanned = framesScanned.get(key) ?? 0;
    let unknown = last >= frameCount;
    let frame = when === "at" ? last : since;
    if (when === "by" && scanned > SCANS_PER_INDEX * (frameCount - since)) {
      const index = indexes.get(key) ?? new FirstFrames((at) => valueAt(since + at), frameCount - since);
      indexes.set(key, index);
      frame = since + index.firstTrue(claim);
      unknown ||= since + index.firstUnknown < end;
    } else {
      for (; frame < end; frame++) {
        const actual = valueAt(frame);
        if (actual === undefined) unknown = true;
        else if (claim.isTrue(actual)) break;
      }
      if (when === "by") framesScanned.set(key, scanned + frame - since);
    }
    const isFound = frame < end;
    if (!isFound) frame = last;
    const outcome = !isFound && unknown ? "unknown" : isFound === negated ? "failed" : "held";
    return { expectation, outcome, frame, actual: claim.shown(valueAt(frame)) };
  });
}

/** Judges expectations against a simulation that comes a window at a time. */
export class ExpectationTally {
  /** Whole once the last window has been added. */
  readonly results: ExpectationResult[] = [];
  private open: { expectation: Expectation; index: number; wasUnknown?: boolean }[];

  constructor(
    expectations: readonly Expectation[],
    private readonly frameCount: number,
    private readonly angles?: AngleTolerances,
  ) {
    this.open = expectations.map((expectation, index) => ({ expectation, index }));
  }

  /** The subjects need know only the frames from `first` up to `end`. */
  add(subjectsOf: () => Subjects, first: number, end: number): void {
    const last = end >= this.frameCount ? Infinity : end - 1;
    const due = this.open.filter(
      ({ expectation: { when, frame, since = 0 } }) => Math.min(frame, when === "at" ? frame : since) <= last,
    );
    if (due.length === 0) return;
    const clipped = due.map(({ expectation }) => ({
      ...expectation,
      since: Math.max(first, expectation.since ?? 0),
      frame: Math.min(last, expectation.frame),
    }));
    for (const [at, result] of judgeExpectations(
      clipped,
      subjectsOf(),
      Math.min(end, this.frameCount),
      this.angles,
    ).entries()) {
      const entry = due[at];
      const { expectation } = entry;
      const isFound = result.outcome === (expectation.negated ? "failed" : "held");
      entry.wasUnknown ||= result.outcome === "unknown";
      const outcome = !isFound && entry.wasUnknown ? "unknown" : result.outcome;
      if (isFound || expectation.frame <= last) this.results[entry.index] = { ...result, expectation, outcome };
    }
    this.open = this.open.filter(({ index }) => !this.results[index]);
  }
}

export function checkExpectation(expectation: Expectation, subjects: Subjects, frameCount: number): ExpectationResult {
  return judgeExpectations([expectation], subjects, frameCount)[0];
}

/** The expectation as a plan spells it, without the leading `expect`. */
export function expectationText({ subject, negated, test, when, frame }: Expectation, place = `${frame}`): string {
  const words = [negated && "no", subject, test?.comparison !== "=" && test?.comparison, test?.value];
  if (test?.tolerance !== undefined) words.push("within", test.tolerance);
  return [...words, when, place].filter((word) => word !== undefined && word !== false).join(" ");
}

export function actualText({ outcome, actual, frame, dependsOnWait }: ExpectationResult, planFrames: number): string {
  if (dependsOnWait) return "it depends on how long a wait lasts";
  if (outcome === "unknown")
    return frame >= planFrames ? `the plan has only ${counted(planFrames, "frame")}` : "the model does not know";
  if (actual === false || actual === undefined) return "";
  return `${typeof actual === "number" ? decimal(actual) : actual} on frame ${frame}`;
}

/** Such as `4`, `4 (spin.plan:7)` or `4 of jump.plan`. */
export function lineText({ line, file, includedAt }: Expectation): string {
  return `${line ?? ""}${file ? ` of ${file}` : ""}${includedAt ? ` (${includedAt.file}:${includedAt.line})` : ""}`;
}

export function expectationTable(results: readonly ExpectationResult[], planFrames: number): string {
  const rows = results.map((result) => [
    lineText(result.expectation),
    expectationText(result.expectation),
    result.outcome === "failed" ? "FAILED" : result.outcome,
    actualText(result, planFrames),
  ]);
  return table([["Line", "Expectation", "Outcome", "Found"], ...rows]);
}
