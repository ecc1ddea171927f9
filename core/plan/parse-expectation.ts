import type { SubjectType } from "./expectations.ts";
import type { FramePlace } from "./labels.ts";
import type { Comparison, Expectation } from "./plan.ts";
import type { Words } from "./words.ts";

const COMPARISONS: readonly Comparison[] = ["=", "!=", "<", "<=", ">", ">="];

function parseTest(words: Words, subject: SubjectType): Expectation["test"] {
  const ends = [undefined, "at", "by"].includes(words.peek());
  if (subject.kind === "event" && (ends || subject.words.length === 0)) return undefined;
  if (subject.kind !== "number")
    return { comparison: words.takeAny(["=", "!="]) ?? "=", value: words.oneOf(subject.words) };
  const test = { comparison: words.takeAny(COMPARISONS) ?? "=", value: words.number("a number") };
  return words.take("within") ? { ...test, tolerance: words.number("a tolerance", 0, 1e12) } : test;
}

/** The label that stands for the last frame played. */
export const NOW = "now";

/** An expectation as it is written, before its frame is known. */
export type Claim = Omit<Expectation, "frame"> & { place: FramePlace };

/** What follows `expect`. */
export function parseExpectation(words: Words, subjects: Readonly<Record<string, SubjectType>>): Claim {
  const negated = words.take("no");
  const subject = words.oneOf(Object.keys(subjects));
  const test = parseTest(words, subjects[subject]);
  const when = words.takeAny(["at", "by"]);
  const place = when ? words.place("now, a label or a frame") : { label: NOW, offset: 0 };
  words.end();
  const included = words.includeLine !== undefined && { includedAt: { file: words.file, line: words.lineInFile } };
  return { subject, negated, ...(test && { test }), when: when ?? "at", place, line: words.line, ...included };
}
