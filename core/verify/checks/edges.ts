import type { Findings } from "../findings.ts";
import { msText } from "../time.ts";

/** A frame edge this far from its deadline fails the run, on any board. */
export const MAX_LATENESS_US = 2000;

/** The earliest of this many edges fixes a run's deadlines, since a board can be late but never early. */
const ANCHOR_FRAMES = 60;

export interface EdgeTiming {
  /** Peak to peak. */
  jitterUs: number;
  worstLatenessUs: number;
}

/** Holds each edge against its beat plus a constant: `dueUs`, or else the one that the first edges show. */
export class EdgeCheck {
  private least = Infinity;
  private most = -Infinity;

  constructor(private dueUs: number = Infinity) {}

  /** Undefined when no edge has happened. */
  get timing(): EdgeTiming | undefined {
    const { least, most } = this;
    return Number.isFinite(most) ? { jitterUs: most - least, worstLatenessUs: Math.max(0, most) } : undefined;
  }

  /** Takes the next edges. Those that are NaN never happened. */
  add(edgeUs: Float64Array, beatUs: (frame: number) => number, findings: Findings): this {
    const offsets = edgeUs.map((time, frame) => time - beatUs(frame));
    if (this.dueUs === Infinity) this.dueUs = Math.min(...offsets.filter(Number.isFinite).subarray(0, ANCHOR_FRAMES));
    for (let frame = 0; frame < offsets.length; frame++) {
      const lateness = offsets[frame] - this.dueUs;
      if (lateness < this.least) this.least = lateness;
      if (lateness > this.most) this.most = lateness;
      if (Math.abs(lateness) > MAX_LATENESS_US) reportOffBeat(frame, lateness, findings);
    }
    return this;
  }
}

function reportOffBeat(frame: number, lateness: number, findings: Findings): void {
  const side = lateness > 0 ? "late" : "early";
  findings.problem("late", frame, () => `it went out ${msText(Math.abs(lateness))} ${side}`);
}
