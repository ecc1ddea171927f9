// A run is judged against its plan with each wait as long as the trace says. So that alone must never make a match.

import { FramestickError } from "../../errors.ts";
import type { Plan } from "../../games/index.ts";
import { stretchColumn, stretchPlan } from "../../games/stretch.ts";
import type { Sliced } from "../../plan/sliced.ts";
import { framesAddedBy, type PlanWait, WAITS } from "../../plan/waits.ts";
import { counted } from "../../wording.ts";
import { Findings } from "../findings.ts";
import { highestFrame, IDLE_FRAME, type Trace, type TracedWait } from "../trace.ts";

/** With no host, the button stands in for the keyboard. */
const hasResumed = ({ until, endedBy }: TracedWait): boolean =>
  endedBy === until || (until === "key" && endedBy === "button");

/** A wait whose length is settled. */
interface Played {
  wait: PlanWait;
  /** By the trace's numbers. */
  first: number;
  /** How many it is held to, which for one that never resumed is not how many it lasted. */
  frames: number;
  record?: TracedWait;
}

/** Pairs a plan's waits with the trace's. It is the states that are due, by the trace's frames, and grows with each wait. */
export class WaitCheck implements Sliced<Uint8Array> {
  readonly findings = new Findings();
  private readonly played: Played[] = [];
  private added = 0;
  /** After a wait that did not resume as planned, no other is looked for. */
  private broken?: Played;
  private highestFrame = IDLE_FRAME;

  constructor(
    private readonly waits: readonly PlanWait[],
    private readonly states: Sliced<Uint8Array>,
  ) {}

  get length(): number {
    return this.states.length + this.added;
  }

  /** The frames from here on may still change. */
  get settled(): number {
    return (this.next?.frame ?? Infinity) + this.added + 1;
  }

  private get next(): PlanWait | undefined {
    return this.broken ? undefined : this.waits[this.played.length];
  }

  add({ waits = [], outputs, isCutShort }: Trace): void {
    for (const record of waits) {
      const { next } = this;
      if (this.broken) break;
      if (record.until === next?.until && record.frame === next.frame + this.added) this.settle(next, record);
      else this.findings.problem("wait", record.frame, () => "the board waited where the plan does not");
    }
    this.highestFrame = highestFrame(outputs.frame, this.highestFrame);
    const { next } = this;
    if (!next) return;
    const frame = next.frame + this.added;
    const frames = this.highestFrame + 1 - frame;
    if (frames > next.limitFrames) this.settle(next);
    // A wait is recorded as it ends, so a file that ends during one has no record of it.
    else if (isCutShort && frames > 0) this.settle(next, { until: next.until, frame, frames });
  }

  /** The plan with each wait as long as it was, so that its frames count as the trace's do. Call it once, at the end. */
  finish(plan: Plan): Plan {
    if (this.next) this.settle(this.next);
    if (this.broken) this.report(this.broken);
    const { waits, played } = this;
    if (waits.length === 0) return plan;
    const stretched = stretchPlan(
      plan,
      waits.map((wait, index) => ({ ...wait, frames: played[index]?.frames })),
    );
    const seen = stretched.waits?.map((wait, index) => {
      const { frames, endedBy } = played[index]?.record ?? {};
      return { ...wait, frames, endedBy };
    });
    return { ...stretched, waits: seen };
  }

  slice(first: number, wanted: number): Uint8Array {
    const end = Math.min(wanted, this.length);
    if (end <= first) return new Uint8Array();
    let from = first;
    const within: Played[] = [];
    for (const each of this.played) {
      if (each.first >= end) break;
      from -= Math.max(0, Math.min(each.frames - 1, first - each.first));
      if (each.first + each.frames > first) within.push(each);
    }
    const waits = within.map(({ wait, first: begins, frames }) => ({
      ...wait,
      frame: wait.frame - from,
      frames: Math.min(end, begins + frames) - Math.max(first, begins),
    }));
    const length = end - first - framesAddedBy(waits);
    return stretchColumn(this.states.slice(from, from + length), length, waits);
  }

  private settle(wait: PlanWait, record?: TracedWait): void {
    const first = wait.frame + this.added;
    const lasted = Math.min(record?.frames ?? 1, wait.limitFrames);
    const isAsPlanned = record && hasResumed(record) && record.frames === lasted;
    // If it never resumed, one more frame was due. Without that, a plan that ends with the wait would seem whole.
    const frames = isAsPlanned ? lasted : lasted + 1;
    this.played.push({ wait, first, frames, record });
    this.added += frames - 1;
    if (!isAsPlanned) this.broken = this.played.at(-1);
  }

  /** One that the run or its trace ended in is no problem of its own, unless the frame after it was played. */
  private report({ wait, first, frames, record }: Played): void {
    const lasted = frames - 1;
    const { noun } = WAITS[wait.until];
    if (record?.endedBy === "limit") {
      const text = `the wait for ${noun} reached its limit of ${counted(lasted, "frame")}, so the run ended with the pad neutral`;
      this.findings.problem("wait-limit", first + lasted, () => text);
    } else if (record?.endedBy || this.highestFrame >= first + lasted)
      this.findings.problem("wait", first, () => `the board did not wait for ${noun} as the plan says`);
  }
}

export function requireNoWaits({ waits }: Plan): void {
  if (waits?.length) throw new FramestickError("the plan waits, and only a board's trace tells for how long");
}
