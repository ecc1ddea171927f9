// What the game reads when frames are played with no sync: the console polls the pad, the system copies the latest
// report at its own pace, and the game reads that copy once a frame. The three phases are unknown.
import { firstSpinDirection, type Validation } from "./spin.ts";
import { MAX_LOOK_BACK } from "./spin-rule.ts";

/** Both periods are rounded to half a millisecond. */
export interface PollingModel {
  pollMs: number;
  /** 0 when the game reads reports directly. */
  refreshMs: number;
}

const DEFAULT_POLLING: PollingModel = { pollMs: 8, refreshMs: 4 };

/** A spin that validates this many frames late still counts as the same spin. */
export const LATE_FRAMES = 3;

/** The phases at which the game reads the same frames. */
export interface ReadPattern {
  /** On its frame n the game reads our frame n - lag[n]. The least lag is 0. */
  lag: Uint8Array;
  /** Of all phases, from 0 to 1. */
  share: number;
}

const TICKS_PER_MS = 6;
const FRAME_TICKS = 100;
/** The longest window, with room for a spin to move either way. */
const PATTERN_FRAMES = MAX_LOOK_BACK + 1 + 2 * LATE_FRAMES;

/** The model that is really used for these periods. */
export function pollingModel({ pollMs, refreshMs }: Partial<PollingModel> = {}): PollingModel {
  return {
    pollMs: Math.max(0.5, Math.round(2 * (pollMs ?? DEFAULT_POLLING.pollMs)) / 2),
    refreshMs: Math.round(2 * (refreshMs ?? DEFAULT_POLLING.refreshMs)) / 2,
  };
}

interface Sampling {
  /** For each time, the number of the latest tick of the clock. */
  ticks: number[];
  share: number;
}

/** Every distinct way in which a clock of unknown phase can sample `times`. Nothing changes between two of them. */
function samplings(times: readonly number[], period: number): Sampling[] {
  const cuts = [...new Set(times.map((time) => ((time % period) + period) % period))].sort((a, b) => a - b);
  return cuts.map((cut, index) => ({
    ticks: times.map((time) => Math.floor((time - cut) / period)),
    share: (cut - (index > 0 ? cuts[index - 1] : cuts[cuts.length - 1] - period)) / period,
  }));
}

function enumeratePatterns({ pollMs, refreshMs }: PollingModel): ReadPattern[] {
  const periods = [refreshMs * TICKS_PER_MS, pollMs * TICKS_PER_MS, FRAME_TICKS].filter((period) => period > 0);
  let stage = [{ times: Array.from({ length: PATTERN_FRAMES }, (_, frame) => frame * FRAME_TICKS), share: 1 }];
  for (const period of periods) {
    // The next clock's phase is unknown too, so times that differ by a constant are the same case.
    const distinct = new Map<string, (typeof stage)[number]>();
    for (const earlier of stage)
      for (const { ticks, share } of samplings(earlier.times, period)) {
        const times = ticks.map((tick) => (tick - ticks[0]) * period);
        const key = times.join();
        distinct.set(key, { times, share: (distinct.get(key)?.share ?? 0) + earlier.share * share });
      }
    stage = [...distinct.values()];
  }
  return stage.map(({ times, share }) => {
    const lags = times.map((time, frame) => frame - time / FRAME_TICKS);
    const least = Math.min(...lags);
    return { lag: Uint8Array.from(lags, (lag) => lag - least), share };
  });
}

const patternsByModel = new Map<string, ReadPattern[]>();

/** Every way in which the game can read a stretch of frames. The list is exhaustive, not a sample. */
export function readPatterns(polling: Partial<PollingModel> = {}): readonly ReadPattern[] {
  const model = pollingModel(polling);
  const key = `${model.pollMs} ${model.refreshMs}`;
  const patterns = patternsByModel.get(key) ?? enumeratePatterns(model);
  patternsByModel.set(key, patterns);
  return patterns;
}

/** Fills `read` with what the game reads of the `count` frames that start at `played[start]`. */
function readLate(played: Int32Array, start: number, lag: Uint8Array, read: Int32Array, count: number): void {
  for (let frame = 0; frame < count; frame++) read[frame] = played[start + frame - lag[frame]];
}

/**
 * For each validation, the share of unsynchronised phases (0 to 1) at which the game still validates it, at most
 * `LATE_FRAMES` late. Each is judged as if the one before it came on time.
 */
export function phaseSurvival(
  sticks: Int16Array,
  validations: readonly Validation[],
  polling: Partial<PollingModel> = {},
): number[] {
  const patterns = readPatterns(polling);
  const most = patterns.reduce((longest, { lag }) => Math.max(longest, ...lag), 0);
  // Each x, y pair is moved as one 32-bit value.
  const playedPairs = new Int32Array(most + PATTERN_FRAMES);
  const readPairs = new Int32Array(PATTERN_FRAMES);
  const played = new Int16Array(playedPairs.buffer);
  return validations.map(({ frame, direction }, index) => {
    const end = frame + LATE_FRAMES + 1;
    const first = Math.max(end - PATTERN_FRAMES, index > 0 ? validations[index - 1].frame + 1 : 0);
    const from = Math.max(0, first - most);
    played.fill(0).set(sticks.subarray(2 * from, 2 * end), 2 * (from - first + most));
    const read = new Int16Array(readPairs.buffer, 0, 2 * (end - first));
    let lost = 0;
    for (const { lag, share } of patterns) {
      readLate(playedPairs, most, lag, readPairs, end - first);
      if (firstSpinDirection(read) !== direction) lost += share;
    }
    return Math.max(0, 1 - lost);
  });
}
