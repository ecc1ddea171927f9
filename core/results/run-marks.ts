// What went wrong in a run, frame by frame. The verdict words only the first problem of each kind.

import type { Mark, Quantity } from "../plots.ts";
import type { Judgement } from "../verify/judgement.ts";
import { counted, frameRange, sentence } from "../wording.ts";
import { effectsOf } from "./text.ts";

/** Faulty frames closer than this make one mark, so that a run that lost its step does not get one a frame. */
const SAME_STRETCH_FRAMES = 30;

function stretchMarks(title: string, frames: number, isFaulty: (frame: number) => boolean): Mark[] {
  const stretches: { first: number; last: number; count: number }[] = [];
  for (let frame = 0; frame < frames; frame++) {
    if (!isFaulty(frame)) continue;
    const open = stretches.at(-1);
    if (open && frame - open.last < SAME_STRETCH_FRAMES) Object.assign(open, { last: frame, count: open.count + 1 });
    else stretches.push({ first: frame, last: frame, count: 1 });
  }
  return stretches.map(({ first, last, count }) => ({
    frame: first,
    kind: "fault",
    title,
    detail: count > 1 ? `On ${count} of frames ${frameRange(first, last)}.` : undefined,
  }));
}

/** A recording's sticks may differ a little from the plan's, and still match. */
function inputMarks({ frames, trace }: Judgement, inputs: readonly Quantity[]): Mark[] {
  if (!trace) return [];
  const differs = new Uint8Array(frames);
  for (const { predicted, observed } of inputs)
    if (predicted && observed)
      for (let frame = 0; frame < observed.length; frame++)
        if (observed[frame] !== predicted[frame]) differs[frame] = 1;
  return stretchMarks("The input differs", frames, (frame) => differs[frame] === 1);
}

function effectMarks(result: Judgement): Mark[] {
  return effectsOf(result).map(({ frame, title, text }) => ({ frame, kind: "fault", title, detail: sentence(text) }));
}

export function runMarks(result: Judgement, inputs: readonly Quantity[], timing: readonly Quantity[]): Mark[] {
  const column = (key: string): ArrayLike<number> => timing.find((each) => each.key === key)?.observed ?? [];
  const [margins, gaps] = [column("margin_ms"), column("poll_gap_ms")];
  const problems = result.problems
    .filter(({ kind }) => kind !== "expectation")
    .map(
      ({ frame, kind, count, message }): Mark => ({
        frame,
        kind: "fault",
        title: `Mismatch: ${kind}`,
        detail: sentence(count > 1 ? `${message} (the first of ${counted(count, "time")})` : message),
      }),
    );
  const lags = (result.timing.lagFrames ?? []).map(
    (frame): Mark => ({
      frame,
      kind: "lag",
      title: "Lag",
      detail: `Polled ${gaps[frame].toFixed(1)} ms after the frame before.`,
    }),
  );
  const worded = result.problems.find(({ kind }) => kind === "window")?.frame;
  return [
    ...problems,
    ...stretchMarks("Outside the safe window", margins.length, (frame) => margins[frame] < 0 && frame !== worded),
    ...inputMarks(result, inputs),
    ...effectMarks(result),
    ...lags,
  ];
}
