// Turns a pad's samples into judged tries, and measures how far each judgement can be trusted.

import { type GameName, gameOf, type Plan } from "../../../core/games/index.ts";
import type { Coach, JudgedTry, Practice } from "../../../core/games/practice.ts";
import type { SwitchFrames } from "../../../core/plan/frames.ts";
import { switchPlan } from "../../../core/plan/plan.ts";
import { FRAME_MS, type PadSample, SampleHistory } from "../pad/samples.ts";

/** A game reads the pad at a phase that we cannot know, so each try is also judged at this many. */
export const PHASES = 8;
/** A change reaches the page up to this long after its stamp, so a frame is taken only then. */
const SETTLE_MS = 12;
/** A page that has not read the pad for this long may have missed a frame's input. */
const STALL_MS = 2.5 * FRAME_MS;
/** After a stall this long there is nothing to catch up with. */
const LAPSE_MS = 1000;
const TRAIL_FRAMES = 30;
/** Older tries stay in the tally, and only the best of them can be opened. */
const KEPT_TRIES = 200;

export interface Try extends JudgedTry {
  /** From 1. */
  number: number;
  input: SwitchFrames;
  /** At how many of the `PHASES` the move comes out. A success is known a moment before this is. */
  phases?: number;
  /** The usual time between the pad's reports during it. */
  reportMs?: number;
  /** The page was too busy to read the pad during it, so it is left out of the tally. */
  hasGap: boolean;
}

export interface Tally {
  /** The latest first. */
  tries: readonly Try[];
  count: number;
  successes: number;
  best?: Try;
}

export const NO_TRIES: Tally = { tries: [], count: 0, successes: 0 };

/** A try that is there already is replaced. */
export function addTry(tally: Tally, tried: Try): Tally {
  const isSame = ({ input }: Try): boolean => input === tried.input;
  if (tally.tries.some(isSame)) return { ...tally, tries: tally.tries.map((each) => (isSame(each) ? tried : each)) };
  const tries = [tried, ...tally.tries.slice(0, KEPT_TRIES - 1)];
  if (tried.hasGap) return { ...tally, tries };
  const { frames = Infinity } = tried;
  const best = frames < (tally.best?.frames ?? Infinity) ? tried : tally.best;
  return { tries, best, count: tally.count + 1, successes: tally.successes + Number(frames < Infinity) };
}

export class PracticeSession {
  /** The left stick on the latest frames, as x, y pairs. */
  trail: number[] = [];
  private readonly history: SampleHistory;
  private readonly coach: Coach;
  private frame = 0;
  private lastReadMs: number;
  private lastStallMs = -Infinity;
  private unmeasured?: Try;

  /** `onTry` gets each try when it is decided, and again once it has been measured. */
  constructor(
    private readonly practice: Practice,
    private readonly startMs: number,
    private readonly nextNumber: () => number,
    private readonly onTry: (tried: Try) => void,
  ) {
    this.history = new SampleHistory((practice.longestTry + 2 * practice.graceFrames) * FRAME_MS);
    this.coach = practice.createCoach();
    this.lastReadMs = startMs;
  }

  get progress(): number {
    return this.coach.progress;
  }

  hasLapsed(nowMs: number): boolean {
    return nowMs - this.lastReadMs > LAPSE_MS;
  }

  /** True if a frame has passed. */
  read(sample: PadSample, nowMs: number): boolean {
    const firstFrame = this.frame;
    if (nowMs - this.lastReadMs > STALL_MS) this.lastStallMs = nowMs;
    this.lastReadMs = nowMs;
    this.history.add(sample);
    for (; this.timeOf(this.frame) < nowMs - SETTLE_MS; this.frame++) {
      const { leftStick } = this.history.at(this.timeOf(this.frame));
      this.trail = [...this.trail, ...leftStick].slice(-2 * TRAIL_FRAMES);
      const judged = this.coach.feed(...leftStick);
      if (judged) this.decide(judged);
      else if (this.unmeasured && this.frame > this.unmeasured.end + this.practice.graceFrames)
        this.measure(this.unmeasured, this.practice.graceFrames);
    }
    return this.frame > firstFrame;
  }

  private timeOf(frame: number): number {
    return this.startMs + frame * FRAME_MS;
  }

  private decide(judged: JudgedTry): void {
    const [startMs, endMs] = [this.timeOf(judged.start), this.timeOf(judged.end)];
    const tried: Try = {
      ...judged,
      number: this.nextNumber(),
      input: this.history.frames(this.timeOf(judged.from), judged.end - judged.from),
      reportMs: this.history.intervalMs(startMs, endMs),
      hasGap: this.lastStallMs > startMs,
    };
    if (judged.frames === undefined) this.measure(tried, 0);
    else {
      this.unmeasured = tried;
      this.onTry(tried);
    }
  }

  private measure(tried: Try, laterFrames: number): void {
    let phases = 0;
    for (let phase = 0; phase < PHASES; phase++) {
      const frames = this.history.frames(this.timeOf(tried.from - phase / PHASES), tried.input.length + laterFrames);
      if (this.practice.comesOut(frames)) phases++;
    }
    if (this.unmeasured === tried) this.unmeasured = undefined;
    this.onTry({ ...tried, phases });
  }
}

/** A try as a plan that expects the move, so that the editor shows why it did not come. */
export function planOf({ input, from, start, headline }: Try, game: GameName, { move }: Practice): Plan {
  const plan = gameOf({ game }).adopt({
    ...switchPlan(input),
    labels: [{ name: "try", frame: start - from }],
    comments: [{ frame: 0, text: `${headline}. Captured from a pad in the browser, and good to about a frame.` }],
  });
  return { ...plan, expectations: [{ subject: move, negated: false, when: "by", frame: input.length - 1 }] };
}
