// Holds two attempts' rumble against each other. The same input should rumble alike, unless the game lagged or began
// in another state. Rumble comes late by a varying time, and some is lost or has no cause in the input.

import { counted } from "../../wording.ts";
import { isAlike, isFaint, JITTER_FRAMES, type RumbleEvent, type RunRumble } from "./events.ts";

export interface RumbleParting {
  /** The attempts part in these frames: after the cause of the last rumble that agrees, and by the first that does not. */
  fromFrame: number;
  toFrame: number;
  /** Whether it is more than lost or stray rumble would explain. */
  isProven: boolean;
  /** How the first rumble differs, as a clause. */
  difference: string;
}

export interface RumbleComparison {
  /** Rumbles that both attempts have. They do not show that the game read the same. */
  agreeing: number;
  /** Rumbles that only one has at that time. */
  differing: number;
  /** The first that is proven, or else the first. */
  parting?: RumbleParting;
}

/** Like rumbles this close, one in each attempt, are one that has moved. */
const MOVE_FRAMES = 120;
/** Until the attempts show otherwise, one rumble in this many is taken to be lost or stray. */
const USUAL_PER_ACCIDENT = 10;
/** A parting is proven when accidents would give its like less often than this. */
const MOST_CHANCE = 0.01;

/** A rumble of one attempt, and its like in the other. */
interface Pairing {
  event: RumbleEvent;
  side: number;
  twin?: RumbleEvent;
}

/** Each event once, in order, with the first free one like it in the other attempt that is at most `reach` later. */
function pairUp(singles: readonly Pairing[], reach: number): Pairing[] {
  const taken = new Set<number>();
  return singles.flatMap(({ event, side }, index): Pairing[] => {
    if (taken.has(index)) return [];
    for (let at = index + 1; at < singles.length && singles[at].event.frame - event.frame <= reach; at++)
      if (!taken.has(at) && singles[at].side !== side && isAlike(event, singles[at].event)) {
        taken.add(at);
        return [{ event, side, twin: singles[at].event }];
      }
    return [{ event, side }];
  });
}

/** Rumbles in a row that differ. */
interface Stretch {
  lastAgreeing?: RumbleEvent;
  singles: Pairing[];
}

function differenceText({ event, side, twin }: Pairing, names: readonly string[]): string {
  const other = twin ? `${counted(twin.frame - event.frame, "frame")} later` : "none like it";
  return `${names[side]} has a rumble on frame ${event.frame}, and ${names[1 - side]} has ${twin ? "it " : ""}${other}`;
}

/**
 * One attempt's rumble, with its waits as long as the other's. Where they differed, it leaves out what came during the
 * wait or may have been set going before it.
 */
function withWaitsOf(own: RunRumble, other: RunRumble, isMoved: boolean): RunRumble {
  let { events } = own;
  // A trace that ends during a wait has no record of it, and nothing to hold against what came after.
  let frames = own.waits[other.waits.length]?.frame ?? own.frames;
  // From the last, so that the earlier waits keep their frames.
  for (let index = Math.min(own.waits.length, other.waits.length) - 1; index >= 0; index--) {
    const [wait, otherFrames] = [own.waits[index], other.waits[index].frames];
    if (wait.frames === otherFrames) continue;
    const clearAt =
      wait.frame + wait.frames + Math.max(JITTER_FRAMES, MOVE_FRAMES - Math.min(wait.frames, otherFrames));
    const shift = isMoved ? otherFrames - wait.frames : 0;
    events = events.flatMap((event) => {
      if (event.frame < wait.frame) return event;
      return event.frame < clearAt ? [] : { ...event, frame: event.frame + shift };
    });
    frames += shift;
  }
  return { ...own, events, frames };
}

/**
 * It may prove that two playings of one plan differed, and never that they were the same. Frames count as the
 * second's do.
 */
export function compareRumble(
  first: RunRumble,
  second: RunRumble,
  names: readonly [string, string] = ["the first attempt", "the second"],
): RumbleComparison {
  const attempts = [withWaitsOf(first, second, true), withWaitsOf(second, first, false)];
  const frames = Math.min(attempts[0].frames, attempts[1].frames);
  const singles = attempts.flatMap(({ events }, side) => events.map((event) => ({ event, side })));
  singles.sort((a, b) => a.event.frame - b.event.frame);
  // At either end, the twin may lie outside its trace, or its cause outside the plan.
  const counts = ({ event, twin }: Pairing): boolean =>
    !isFaint(event) && event.frame >= JITTER_FRAMES && (twin !== undefined || event.frame < frames);
  const pairings = pairUp(singles, JITTER_FRAMES).filter(counts);

  const stretches: Stretch[] = [];
  for (const [index, pairing] of pairings.entries()) {
    if (pairing.twin) continue;
    if (index === 0 || pairings[index - 1].twin)
      stretches.push({ lastAgreeing: pairings[index - 1]?.event, singles: [] });
    stretches[stretches.length - 1].singles.push(pairing);
  }
  const differing = stretches.reduce((sum, stretch) => sum + stretch.singles.length, 0);
  const agreeing = pairings.length - differing;
  // An attempt with no rumble at all may have had it turned off.
  const bothRumble = first.events.length > 0 && second.events.length > 0;

  const moved = stretches.map((stretch) => pairUp(stretch.singles, MOVE_FRAMES));
  const strays = moved.map((each) => each.filter(({ twin }) => !twin).length);
  const allStrays = strays.reduce((sum, count) => sum + count, 0);
  const partings = stretches.map(({ lastAgreeing, singles: own }, index): RumbleParting => {
    const [accidents, rumbles] = [allStrays - strays[index] + 1, pairings.length - own.length + USUAL_PER_ACCIDENT];
    // So few rumbles tell little of how common accidents are, so each one makes the next likelier.
    const inARow = own.reduce((chance, _, earlier) => (chance * (accidents + earlier)) / (rumbles + earlier), 1);
    // Lag moves the first rumble that differs. A lost and a stray one would need luck to be so alike and so close.
    const { event, twin } = moved[index][0];
    const luck = twin ? (twin.frame - event.frame) / (2 * MOVE_FRAMES) : 1;
    const chance = pairings.length * inARow * luck;
    return {
      fromFrame: lastAgreeing ? lastAgreeing.frame - JITTER_FRAMES : 0,
      toFrame: own[0].event.frame,
      isProven: bothRumble && chance < MOST_CHANCE,
      difference: differenceText(moved[index][0], names),
    };
  });
  return { agreeing, differing, parting: partings.find(({ isProven }) => isProven) ?? partings[0] };
}

/** Where the attempts part, or may, as a clause. */
export function partingText({ fromFrame, toFrame, isProven, difference }: RumbleParting): string {
  const place = `between frames ${fromFrame} and ${toFrame}`;
  return isProven
    ? `the attempts desync ${place}, as when the game lags or starts in another state: ${difference}`
    : `the attempts may desync ${place}: ${difference}`;
}

export const UNPROVEN_ADVICE =
  "A rumble can be lost, stray or turned off, so that proves nothing. Compare a third attempt, or add moves that rumble.";
