import type { Findings } from "../findings.ts";
import { msText, sortedIntervals } from "../time.ts";

/** A USB host may move a poll about within its 1 ms frame. */
const POLL_SLACK_US = 500;
/** Gaps that differ by less than this span the same number of polls. */
const SAME_GAP_US = 250;
/** Two measurements of one poll period differ by less than this. */
const SAME_POLL_US = 50;

function commonestGaps(collectedUs: Float64Array): number[] {
  const groups: { sum: number; count: number }[] = [];
  let previous = -Infinity;
  for (const gap of sortedIntervals(collectedUs)) {
    if (gap - previous > SAME_GAP_US) groups.push({ sum: 0, count: 0 });
    groups[groups.length - 1].sum += gap;
    groups[groups.length - 1].count++;
    previous = gap;
  }
  return groups.sort((a, b) => b.count - a.count).map(({ sum, count }) => sum / count);
}

/**
 * The console's poll period. A pad answers one poll a frame and the rest leave no record, but every collection lies
 * on the grid of polls, so the period is the greatest common divisor of the gaps between them.
 */
export function measurePollUs(collectedUs: Float64Array): number | undefined {
  const [usual, other = 0] = commonestGaps(collectedUs);
  if (!(usual > SAME_GAP_US)) return undefined;
  let [period, rest] = [usual, other];
  while (rest > SAME_GAP_US) [period, rest] = [rest, Math.abs(period - rest * Math.round(period / rest))];
  return usual / Math.round(usual / period);
}

export function isSamePoll(aUs: number, bUs: number): boolean {
  return Math.abs(aUs - bUs) < SAME_POLL_US;
}

/** Reports each frame that waited longer than a poll, or was collected between two. */
export class PollCheck {
  private waitedUs = 0;
  private count = 0;
  private lastUs = NaN;

  constructor(readonly pollUs: number) {}

  get meanWaitUs(): number | undefined {
    return this.count > 0 ? this.waitedUs / this.count : undefined;
  }

  /** Takes the next frames. */
  add(edgeUs: Float64Array, collectedUs: Float64Array, findings: Findings): this {
    const { pollUs } = this;
    const changed = (frame: number, evidence: string, us: number): void =>
      findings.problem(
        "poll-rate",
        frame,
        () => `the console stopped polling every ${msText(pollUs)}: ${evidence} ${msText(us)}`,
      );
    for (let frame = 0; frame < collectedUs.length; frame++) {
      const wait = collectedUs[frame] - edgeUs[frame];
      const gap = collectedUs[frame] - this.lastUs;
      this.lastUs = collectedUs[frame];
      if (Number.isNaN(wait)) continue;
      if (wait > pollUs + POLL_SLACK_US) changed(frame, "this frame waited", wait);
      else if (Math.abs(gap - pollUs * Math.round(gap / pollUs)) > POLL_SLACK_US)
        changed(frame, "this frame followed the last by", gap);
      this.waitedUs += wait;
      this.count++;
    }
    return this;
  }
}

/** A lagging N64 game takes at least one more video frame than the two of a usual tick. */
const LAG_RATIO = 1.25;

/** Finds the frames for which a game that polls once a tick polled late. */
export class LagFinder {
  readonly lagFrames: number[] = [];
  private tickUs?: number;
  private frame = 0;
  private lastUs = NaN;

  /** Takes the next frames. The first show how long a tick is. */
  add(polledUs: Float64Array): this {
    if (this.tickUs === undefined) {
      const intervals = sortedIntervals(polledUs.filter(Number.isFinite));
      this.tickUs = intervals.at(intervals.length / 10);
    }
    for (const timeUs of polledUs) {
      if (timeUs - this.lastUs > LAG_RATIO * (this.tickUs ?? Infinity)) this.lagFrames.push(this.frame);
      this.lastUs = timeUs;
      this.frame++;
    }
    return this;
  }
}
