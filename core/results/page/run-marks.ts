// What went wrong in a run, frame by frame. The verdict words only the first problem of each kind.

import type { Mark, Quantity } from "../../plots.ts";
import type { Judgement } from "../../verify/judgement.ts";
import { counted, frameRange, sentence } from "../../wording.ts";
import { rumbleMarks } from "../rumble.ts";
import { effectsOf } from "../text.ts";

/** Faulty frames closer than this make one mark, so that a run that lost its step does not get one a frame. */
const SAME_STRETCH_FRAMES = 30;

/** One mark for each stretch of faulty frames that lie less than `reach` apart. */
function stretchMarks(
  title: string,
  frames: number,
  isFaulty: (frame: number) => boolean,
  reach = SAME_STRETCH_FRAMES,
): Mark[] {
  const stretches: { first: number; last: number; count: number }[] = [];
  for (let frame = 0; frame < frames; frame++) {
    if (!isFaulty(frame)) continue;
    const open = stretches.at(-1);
    if (open && frame - open.last < reach) Object.assign(open, { last: frame, count: open.count + 1 });
    else stretches.push({ first: frame, last: frame, count: 1 });
  }
  return stretches.map(({ first, last, count }) => ({
    frame: first,
    lastFrame: last,
    kind: "fault",
    title,
    detail: count > 1 ? `On ${count > last - first ? "all" : count} of frames ${frameRange(first, last)}.` : undefined,
  }));
}

/** Each frame that has no time of delivery, as far as the input was observed. */
function dropMarks({ observed, problems }: Judgement, times: ArrayLike<number>): Mark[] {
  if (!problems.some(({ kind }) => kind === "dropped" || kind === "toggle")) return [];
  const recorded = Math.min(times.length, observed?.input.length ?? 0);
  return stretchMarks("Frame dropped", recorded, (frame) => Number.isNaN(times[frame]), 2).map((mark) => ({
    ...mark,
    detail: mark.detail ?? "It never reached the console.",
  }));
}

/** The frame that keeps a run from being a match. */
function doubtMarks({ doubts, margin }: Judgement): Mark[] {
  const doubt = doubts.find(({ kind }) => kind === "margin");
  if (!doubt || !margin) return [];
  return [{ frame: margin.frame, kind: "doubt", title: "Doubtful frame", detail: sentence(doubt.message) }];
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
  return effectsOf(result).map(({ text, frame, title, missed }) => ({
    frame,
    kind: "fault",
    title,
    detail: text.startsWith(title) ? undefined : sentence(text),
    missed,
  }));
}

export function runMarks(result: Judgement, inputs: readonly Quantity[], timing: readonly Quantity[]): Mark[] {
  const column = (key: string): ArrayLike<number> => timing.find((each) => each.key === key)?.observed ?? [];
  const [margins, gaps] = [column("margin_ms"), column("poll_gap_ms")];
  const drops = dropMarks(result, column("time_ms"));
  const problems = result.problems
    .filter(({ kind, frame }) => kind !== "expectation" && !(kind === "dropped" && frame === drops[0]?.frame))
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
    ...drops,
    ...doubtMarks(result),
    ...stretchMarks("Outside the safe window", margins.length, (frame) => margins[frame] < 0 && frame !== worded),
    ...inputMarks(result, inputs),
    ...effectMarks(result),
    ...lags,
    ...rumbleMarks(result),
  ];
}
