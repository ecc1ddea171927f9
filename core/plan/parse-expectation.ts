import type { SubjectType } from "./expectations.ts";
import { type Comparison, type Expectation, MAX_FRAMES } from "./plan.ts";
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

/** What follows `expect`. Without a frame, it speaks of the last frame played. */
export function parseExpectation(
  words: Words,
  subjects: Readonly<Record<string, SubjectType>>,
): Omit<Expectation, "frame"> & { frame?: number } {
  const negated = words.take("no");
  const subject = words.oneOf(Object.keys(subjects));
  const test = parseTest(words, subjects[subject]);
  const when = words.takeAny(["at", "by"]);
  const frame = when && !words.take("now") ? words.integer("now or a frame", 0, MAX_FRAMES) : undefined;
  words.end();
  return { subject, negated, ...(test && { test }), when: when ?? "at", frame, line: words.line };
}
