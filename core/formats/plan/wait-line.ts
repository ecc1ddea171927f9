// The words of a `wait for` line.

import { type Console, usualFramesPerSecond } from "../../consoles/console.ts";
import { isWholeIn } from "../../numbers.ts";
import { MAX_WAIT_FRAMES, WAITS, type Wait, type WaitKind } from "../../plan/waits.ts";
import type { Words } from "../../plan/words.ts";

const SECONDS_IN = { s: 1, second: 1, seconds: 1, min: 60, minute: 60, minutes: 60 } as const;
const UNITS = Object.keys(SECONDS_IN) as (keyof typeof SECONDS_IN)[];

const defaultLimit = (until: WaitKind, console: Console): number =>
  WAITS[until].limitSeconds * usualFramesPerSecond(console);

function parseLimit(words: Words, console: Console): number {
  const amount = words.number('a limit, such as "600" for frames, "10 seconds" or "2 minutes"');
  const unit = words.takeAny(UNITS);
  if (!unit) words.takeAny(["frame", "frames"]);
  const frames = unit ? Math.round(amount * SECONDS_IN[unit] * usualFramesPerSecond(console)) : amount;
  if (isWholeIn(frames, 1, MAX_WAIT_FRAMES)) return frames;
  return words.failLine(`a wait's limit is from 1 to ${MAX_WAIT_FRAMES} whole frames, and this comes to ${frames}`);
}

/** Reads what follows `wait for`, up to any inputs. */
export function parseWait(words: Words, console: Console): Wait {
  const source = words.oneOf(["key", "button", "pin", "rumble"]);
  if (source === "rumble" && !console.pads.some(({ hasRumble }) => hasRumble))
    words.fail(`no pad for the ${console.title} gets rumble`, 1);
  const until = source === "pin" ? (`pin ${words.takeAny(["high", "low"]) ?? "high"}` as const) : source;
  return { until, limitFrames: words.take("limit") ? parseLimit(words, console) : defaultLimit(until, console) };
}

export function waitWords({ until, limitFrames }: Wait, console: Console): string {
  return `wait for ${until}${limitFrames === defaultLimit(until, console) ? "" : ` limit ${limitFrames}`}`;
}

/** Each of the inputs has a space before it. */
export const waitLine = (words: string, inputs: string): string => (inputs ? `${words} with${inputs}` : words);
