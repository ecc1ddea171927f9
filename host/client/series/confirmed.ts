// A series with probes around it. With no VSYNC its verdicts must wait for the last probe, so its attempts are held.

import { type Attempt, attemptName } from "../../../core/results/series/attempt.ts";
import { SeriesTable } from "../../../core/results/series/table.ts";
import { withConfirmation } from "../../../core/verify/judgement.ts";
import type { Confirmation } from "../../../core/verify/trace.ts";
import { counted } from "../../../core/wording.ts";
import type { Board } from "../boards/board.ts";
import { type ConfirmOptions, confirmAround } from "../calibration/confirm.ts";
import { playVariants } from "./run-series.ts";
import { DEFAULT_GAP_FRAMES, type PlanSource, type SeriesOptions, variantsOf } from "./variants.ts";

export interface SeriesConfirmOptions extends Omit<ConfirmOptions, "vsync"> {
  /** Told of each attempt that has played, and whose verdict waits for the probes after the series. */
  onHeld?(attempt: Attempt): void;
}

export function heldText(attempt: Attempt): string {
  return `${attemptName(attempt)} has played. Its verdict follows the last probe.`;
}

/** Half an hour, which bounds the memory that held attempts take. */
const MAX_HELD_FRAMES = 108_000;

/** `runSeries`, with probes around it. With a `signal` of their own, they outlast a stop of the series. */
export async function runConfirmedSeries(
  source: PlanSource,
  board: Board,
  options: SeriesOptions,
  confirming: SeriesConfirmOptions,
): Promise<SeriesTable> {
  const { vsync, signal, repeat = 1, gapFrames = DEFAULT_GAP_FRAMES } = options;
  const variants = await variantsOf(source, board, options);
  const roundFrames = variants.reduce((sum, { plan }) => sum + plan.frames.length + gapFrames, 0);
  const heldRepeat = Math.min(repeat, Math.max(1, Math.floor(MAX_HELD_FRAMES / roundFrames)));
  const table = new SeriesTable();
  const held: Attempt[] = [];
  const handOver = async (played: Attempt, confirmation: Confirmation): Promise<void> => {
    const attempt = { ...played, result: withConfirmation(played.result, confirmation) };
    table.add(attempt);
    await options.onAttempt?.(attempt, table);
  };
  const hold = (attempt: Attempt): void => {
    held.push(attempt);
    confirming.onHeld?.(attempt);
  };
  const probing = { vsync, signal, pad: variants[0].pad, ...confirming };
  const { result, confirmation } = await confirmAround(board, probing, (known) =>
    playVariants(variants, board, {
      ...options,
      ...(known ? { onAttempt: (attempt) => handOver(attempt, known) } : { onAttempt: hold, repeat: heldRepeat }),
    }),
  );
  for (const attempt of held) await handOver(attempt, confirmation);
  table.notes.push(...result.notes);
  if (heldRepeat < repeat && held.length === heldRepeat * variants.length)
    table.notes.push(
      `With no VSYNC, probes confirm about half an hour at a time, so the series ended after ${counted(held.length, "attempt")}.`,
    );
  return table;
}
