import type { Findings } from "./findings.ts";
import { msText } from "./time.ts";

/** A frame edge this far from its deadline fails the run, on any board. */
export const MAX_LATENESS_US = 2000;

/** The earliest of this many edges fixes a run's deadlines, since a board can be late but never early. */
const ANCHOR_FRAMES = 60;

export interface EdgeTiming {
  /** Peak to peak. */
  jitterUs: number;
  worstLatenessUs: number;
}

/**
 * Holds each edge against `beatUs(frame)` plus a constant: `delayUs`, or else the one that the first edges show.
 * Edges that are NaN never happened. Undefined when none did.
 */
export function checkEdges(
  edgeUs: Float64Array,
  beatUs: (frame: number) => number,
  delayUs: number | undefined,
  findings: Findings,
): EdgeTiming | undefined {
  const offsets = edgeUs.map((time, frame) => time - beatUs(frame));
  const due = delayUs ?? Math.min(...offsets.filter(Number.isFinite).subarray(0, ANCHOR_FRAMES));
  let least = Infinity;
  let most = -Infinity;
  for (let frame = 0; frame < offsets.length; frame++) {
    const lateness = offsets[frame] - due;
    if (lateness < least) least = lateness;
    if (lateness > most) most = lateness;
    if (Math.abs(lateness) > MAX_LATENESS_US) reportOffBeat(frame, lateness, findings);
  }
  return Number.isFinite(most) ? { jitterUs: most - least, worstLatenessUs: Math.max(0, most) } : undefined;
}

function reportOffBeat(frame: number, lateness: number, findings: Findings): void {
  const side = lateness > 0 ? "late" : "early";
  findings.problem("late", frame, () => `it went out ${msText(Math.abs(lateness))} ${side}`);
}
