// Plays a plan again and again, or with each of a sweep's values, as one run, and judges each attempt by itself.

import { concatBytes } from "../../../core/bytes.ts";
import { codecOf } from "../../../core/consoles/codec.ts";
import { consoleOf } from "../../../core/consoles/index.ts";
import type { Pad } from "../../../core/consoles/pad.ts";
import { BoardError } from "../../../core/errors.ts";
import { type GameOptions, gameOf } from "../../../core/games/index.ts";
import { MAX_WAIT_FRAMES, type StatePart } from "../../../core/plan/waits.ts";
import type { Attempt } from "../../../core/results/series/attempt.ts";
import { SeriesRumble } from "../../../core/results/series/rumble.ts";
import { SeriesTable } from "../../../core/results/series/table.ts";
import { Judge } from "../../../core/verify/judge.ts";
import { type AttemptShape, AttemptTraces } from "../../../core/verify/parts/attempt-traces.ts";
import { withoutRecords } from "../../../core/verify/parts/trace-parts.ts";
import type { Trace } from "../../../core/verify/trace.ts";
import { counted } from "../../../core/wording.ts";
import type { Board, Waiting } from "../boards/board.ts";
import { DEFAULT_GAP_FRAMES, type PlanSource, type SeriesOptions, type Variant, variantsOf } from "./variants.ts";

const ASKING: StatePart = { until: "key", limitFrames: MAX_WAIT_FRAMES };

/** Attempts count from 0 here. */
class Series {
  readonly table = new SeriesTable();
  private readonly total: number;
  private readonly gapFrames: number;
  private readonly pad: Pad;
  /** Whether the board can hold its run while the user is asked. */
  private readonly asksInRun: boolean;
  private readonly rumble: SeriesRumble;
  /** Aborted with the error of an `ask` that throws. */
  private readonly failure = new AbortController();
  private readonly signal: AbortSignal;
  /** The attempt that the trace has come to, and the first one after the run. */
  private index = 0;
  private end = 0;
  private traces = new AttemptTraces();
  private leadInFrames = 0;
  private current?: { judge: Judge; gapFrames?: number };
  /** The last attempt's, with no records. */
  private latest?: Trace;
  private answer?: boolean;
  private isCutShort = false;

  constructor(
    private readonly variants: readonly Variant[],
    private readonly board: Board,
    private readonly options: SeriesOptions,
  ) {
    const { repeat = 1, gapFrames = DEFAULT_GAP_FRAMES, ask, signal } = options;
    this.total = repeat * variants.length;
    this.gapFrames = gapFrames;
    this.rumble = new SeriesRumble(options.byRumble);
    this.pad = variants[0].pad;
    this.asksInRun = ask !== undefined && board.waits?.includes("key") === true;
    this.signal = AbortSignal.any([this.failure.signal, ...(signal ? [signal] : [])]);
  }

  async play(): Promise<void> {
    const { board, options, table, total, gapFrames } = this;
    const [{ plan }] = this.variants;
    const usual = consoleOf(plan).leadInOf(plan);
    const isBroken = options.ask !== undefined && !this.asksInRun;
    await this.playRun(isBroken ? 1 : total, options.leadInFrames ?? usual);
    while (this.index < total && !this.isCutShort) await this.playRun(1, Math.max(gapFrames, usual));
    this.failure.signal.throwIfAborted();

    if (isBroken)
      table.notes.push(
        `The ${board.name} board cannot wait for an answer, so each attempt was a run of its own. The gaps are not exact: each is at least ${counted(Math.max(gapFrames, usual), "frame")}.`,
      );
    else if (options.ask)
      table.notes.push(`Each gap is the wait for the answer, and then exactly ${counted(gapFrames, "frame")}.`);
    if (this.rumble.hasProvenParting)
      table.notes.push(
        "Rumble proves that attempts with equal values went differently in the game, as when it lags. It cannot tell which went wrong, so the verdicts speak only of what the console was given.",
      );
    if (options.byRumble && !this.rumble.hasRumbled)
      table.notes.push(
        "No attempt rumbled. If one should have, check that vibration is on, in the console's settings and in the game's.",
      );
  }

  private variantAt(index: number): Variant {
    return this.variants[index % this.variants.length];
  }

  /** The last attempt needs a gap only for its rumble to come in. */
  private shapeOf(index: number): AttemptShape {
    const { frames, waits = [] } = this.variantAt(index).plan;
    const gapWaits = Number(this.asksInRun);
    const gap = index + 1 < this.end || this.options.byRumble ? this.gapFrames : 0;
    return { frames: frames.length, waits: waits.length, gap: gapWaits + gap, gapWaits };
  }

  private *states(first: number, end: number): Generator<StatePart> {
    const { neutralState } = this.pad;
    const neutral = concatBytes(Array.from({ length: this.gapFrames }, () => neutralState));
    for (let index = first; index < end; index++) {
      const { gap, gapWaits } = this.shapeOf(index);
      yield* this.variantAt(index).parts;
      if (gapWaits > 0) yield* [neutralState, ASKING];
      if (gap > gapWaits) yield neutral;
    }
  }

  private framesOf(first: number, count: number): number {
    const round = Math.min(count, this.variants.length);
    let frames = 0;
    for (let index = first; index < first + round; index++)
      frames += this.variantAt(index).plan.frames.length + this.gapFrames + Number(this.asksInRun);
    return (frames * count) / round - (this.options.byRumble ? 0 : this.gapFrames);
  }

  private async playRun(count: number, leadInFrames: number): Promise<void> {
    const { index: first, latest, signal } = this;
    const { vsync, delayUs, onProgress } = this.options;
    const traces = new AttemptTraces();
    [this.traces, this.end, this.leadInFrames] = [traces, first + count, leadInFrames];
    this.begin();
    const onTrace = (part: Trace): Promise<void> => {
      traces.add(part);
      return this.judgeWhole();
    };
    try {
      await this.board.play(this.pad, this.states(first, this.end), {
        ...{ vsync, delayUs, leadInFrames, signal, onProgress, onTrace },
        frames: this.framesOf(first, count),
        sample: first === 0 ? this.variants.flatMap(({ parts }) => parts) : [],
        onWait: (waiting) => this.onWait(waiting),
      });
    } catch (error) {
      if (!latest || !(error instanceof BoardError)) throw error;
      const kind = signal.aborted ? "stopped" : "board-lost";
      traces.add({ ...latest, faults: [{ kind, frame: 0, timeUs: NaN }] });
    }
    traces.end();
    await this.judgeWhole();
  }

  private async onWait(waiting: Waiting): Promise<void> {
    if (!this.traces.isInGap) return this.options.onWait?.({ ...waiting, frame: waiting.frame - this.traces.first });
    const answer = await this.ask(waiting.over);
    if (waiting.over.aborted) return;
    this.answer = answer;
    if (!this.signal.aborted) waiting.resume();
  }

  private async ask(over: AbortSignal): Promise<boolean | undefined> {
    const { index } = this;
    try {
      return await this.options.ask?.({ number: index + 1, values: this.variantAt(index).values }, over);
    } catch (error) {
      this.failure.abort(error);
      return undefined;
    }
  }

  /** Starts on the attempt at `index`. `earlier` is what the one before left in the game. */
  private begin(gapFrames?: number, earlier?: GameOptions): void {
    const { index, traces, options } = this;
    const { plan, pad } = this.variantAt(index);
    const { profile } = codecOf(pad, options.profile);
    // The series knows all input since the run began. Its trace, judged by itself, shows only the gap.
    const judge = new Judge(plan, { ...options, ...earlier, profile, leadInFrames: this.leadInFrames + traces.next });
    const facts = { profile: profile?.name, leadInFrames: gapFrames ?? this.leadInFrames };
    this.current = { judge, gapFrames };
    traces.begin(this.shapeOf(index), { add: (part) => judge.add({ ...part, ...facts }) });
  }

  /** Judges every attempt that has all of its trace. */
  private async judgeWhole(): Promise<void> {
    while (this.current && this.traces.isWhole) {
      const { judge, gapFrames } = this.current;
      const result = judge.finish();
      [this.current, this.latest] = [undefined, withoutRecords(result.trace)];
      await this.record({ number: this.index + 1, values: this.variantAt(this.index).values, gapFrames, result });
      if (++this.index === this.end || this.isCutShort) return;
      const gap = this.traces.gapAfter(result.timing.vsyncHz);
      this.begin(gap, gameOf(result).carryOver?.(result, gap ?? this.gapFrames));
    }
  }

  private async record(attempt: Attempt): Promise<void> {
    const { table, total, options } = this;
    const { ending } = this.traces;
    const { number, result } = attempt;
    this.isCutShort = result.problems.some(({ kind }) => kind === ending?.kind);
    // That is how a series with no end is meant to end.
    const isLeftOut = this.isCutShort && ending?.kind === "stopped" && total === Infinity;
    if (isLeftOut) table.notes.push(`Stopped. Attempt ${number} was not played to its end, and does not count.`);
    else if (this.isCutShort)
      table.notes.push(`The series ended early, at attempt ${number}${total < Infinity ? ` of ${total}` : ""}.`);
    else {
      const worked = this.asksInRun || this.signal.aborted ? this.answer : await this.ask(this.signal);
      if (worked !== undefined) attempt.outcome = worked ? "worked" : "failed";
      Object.assign(attempt, this.rumble.add(attempt));
    }
    this.answer = undefined;
    if (isLeftOut) return;
    table.add(attempt);
    await options.onAttempt?.(attempt, table);
  }
}

export async function playVariants(
  variants: readonly Variant[],
  board: Board,
  options: SeriesOptions,
): Promise<SeriesTable> {
  const series = new Series(variants, board, options);
  await series.play();
  return series.table;
}

/** Every set of values is checked first. A fault during play ends the series, and is part of its last attempt. */
export async function runSeries(source: PlanSource, board: Board, options: SeriesOptions = {}): Promise<SeriesTable> {
  return playVariants(await variantsOf(source, board, options), board, options);
}
