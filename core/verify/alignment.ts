/** Whether the plan's frame equals the recording's. Either may be out of range, where it is neutral. */
export type Agreement = (planFrame: number, recordingFrame: number) => boolean;

/** Changes of input that vote for an alignment: so many from the plan's start, and as many spread over it. */
const VOTERS = 32;
/** A few lag frames early on make the rest of a recording outvote its true start by up to this many frames. */
const NEAR = 8;

/** The frames on which the voters fail at this offset, counted until that passes `most`. */
function misses(voters: readonly number[], offset: number, agrees: Agreement, most: number): number {
  let count = 0;
  for (const frame of voters)
    if (!(agrees(frame, frame + offset) && agrees(frame - 1, frame - 1 + offset)) && ++count > most) break;
  return count;
}

/** The offset that suits the plan's changes best, by a sample of them. */
function votedOffset(changes: readonly number[], length: number, agrees: Agreement): number | undefined {
  const opening = changes.slice(0, VOTERS);
  // A plan that repeats itself opens in the same way at many offsets, so later changes settle a tie.
  const later = opening.map((_, index) => changes.at(-1 - Math.floor((index * changes.length) / VOTERS)) as number);
  let best = { offset: 0, opening: Math.floor(opening.length * 0.75), later: Infinity };
  for (let offset = -changes[0]; offset < length - changes[0] && best.opening + best.later > 0; offset++) {
    const missed = misses(opening, offset, agrees, best.opening);
    if (missed > best.opening) continue;
    const missedLater = misses(later, offset, agrees, Infinity);
    if (missed < best.opening || missedLater < best.later) best = { offset, opening: missed, later: missedLater };
  }
  if (best.later === Infinity) return undefined;

  const agreeingChanges = (offset: number): number => {
    const first = changes.findIndex((frame) => misses([frame], offset, agrees, 0) > 0);
    return first < 0 ? changes.length : first;
  };
  const nearby = Array.from({ length: 2 * NEAR + 1 }, (_, index) => best.offset + index - NEAR);
  const lengths = nearby.map(agreeingChanges);
  const longest = Math.max(...lengths);
  return lengths[NEAR] === longest ? best.offset : nearby[lengths.indexOf(longest)];
}

/**
 * The recording's frame that holds the plan's frame 0. `changes` are those of the plan's `frames` that differ from the
 * one before. Undefined when no place resembles the plan.
 */
export function findAlignment(
  changes: readonly number[],
  frames: number,
  length: number,
  agrees: Agreement,
): number | undefined {
  if (changes.length === 0) return 0;
  // What spoilt one offset, in the plan or in the recording, usually spoils the next, so the search stays linear.
  let flaw = { frame: 0, offset: 0 };
  const isWhole = (offset: number): boolean => {
    const fails = (frame: number): boolean => frame >= 0 && frame < frames && !agrees(frame, frame + offset);
    if (fails(flaw.frame) || fails(flaw.frame + flaw.offset - offset)) return false;
    let frame = 0;
    while (frame < frames && !fails(frame)) frame++;
    flaw = { frame, offset };
    return frame === frames;
  };
  const voted = votedOffset(changes, length, agrees);
  if (voted !== undefined && isWhole(voted)) return voted;
  // The vote can miss a whole copy: one of several attempts, or one whose first input was already held.
  for (let offset = -changes[0]; offset < length - changes[0]; offset++) if (isWhole(offset)) return offset;
  return voted;
}
