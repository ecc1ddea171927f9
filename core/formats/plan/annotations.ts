import { type Comparison, type Expectation, MAX_FRAMES, type WorldEvent } from "../../plan/plan.ts";
import type { Words } from "../../plan/words.ts";
import type { GameWords } from "./games.ts";

export const WORLD_KINDS: readonly WorldEvent["kind"][] = ["start", "airborne", "moon", "roll", "dive", "land"];

export const MOTION_FIELDS = { facing: "facingDegrees", speed: "speed", heading: "headingDegrees" } as const;

const COMPARISONS: readonly Comparison[] = ["=", "!=", "<", "<=", ">", ">="];
const MOST = 1e6;

export function parseWorldEvent(words: Words): Omit<WorldEvent, "frame"> {
  const event: Omit<WorldEvent, "frame"> = { kind: words.oneOf(WORLD_KINDS), line: words.line };
  while (words.peek() !== undefined) {
    const name = words.oneOf(["facing", "speed", "heading"]);
    if (event[MOTION_FIELDS[name]] !== undefined) words.fail(`the line already gives the ${name}`, 1);
    event[MOTION_FIELDS[name]] = words.number(`a ${name}`, name === "speed" ? 0 : -MOST, MOST);
  }
  return event;
}

function parseTest(words: Words, subject: GameWords["subjects"][string]): Expectation["test"] {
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
  { subjects }: GameWords,
): Omit<Expectation, "frame"> & { frame?: number } {
  const negated = words.take("no");
  const subject = words.oneOf(Object.keys(subjects));
  const test = parseTest(words, subjects[subject]);
  const when = words.takeAny(["at", "by"]);
  const frame = when && !words.take("now") ? words.integer("now or a frame", 0, MAX_FRAMES) : undefined;
  words.end();
  return { subject, negated, ...(test && { test }), when: when ?? "at", frame, line: words.line };
}
