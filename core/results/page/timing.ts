// A trace's times, frame by frame, taken as the verdict takes them.

import { padNamed } from "../../consoles/index.ts";
import type { Quantity } from "../../plots.ts";
import { type FrameTimes, frameTimes, videoFramesOf } from "../../verify/checks/check-timing.ts";
import { allowanceText, marginOf } from "../../verify/checks/window.ts";
import { Findings } from "../../verify/findings.ts";
import type { Judgement } from "../../verify/judgement.ts";
import { FRAME_US } from "../../verify/time.ts";
import type { Trace } from "../../verify/trace.ts";
import type { TimingNotes } from "./page-data.ts";

export interface FrameTiming extends TimingNotes {
  quantities: Quantity[];
}

/** Rounded to the microsecond, which is as fine as a board's stamps are. */
function timed(quantity: Quantity, frames: number, usAt: (frame: number) => number): Quantity {
  const usPerUnit = quantity.key.endsWith("_ms") ? 1000 : 1;
  // Only the time since the start outgrows a float32.
  const observed = quantity.key === "time_ms" ? new Float64Array(frames) : new Float32Array(frames);
  for (let frame = 0; frame < frames; frame++) observed[frame] = Math.round(usAt(frame)) / usPerUnit + 0;
  return { ...quantity, unit: usPerUnit === 1 ? " µs" : " ms", observed };
}

function pollTiming({ frames }: Judgement, { deliveredUs }: FrameTimes): FrameTiming {
  const sinceLastUs = (frame: number): number => deliveredUs[frame] - deliveredUs[frame - 1];
  return {
    caption: "Milliseconds since the poll before. The game polls once a tick, so a longer gap is lag.",
    quantities: [timed({ key: "poll_gap_ms", label: "Since last poll" }, frames, sinceLastUs)],
  };
}

function pacedTiming({ frames, margin, doubts }: Judgement, trace: Trace, times: FrameTimes): FrameTiming {
  const collects = trace.observes === "collected";
  const edgeUs = collects ? times.edgeUs : times.deliveredUs;
  const video = videoFramesOf(trace, times.edgeUs, new Findings());
  const first = edgeUs.findIndex(Number.isFinite);
  const startUs = (frame: number): number => video?.startUs[frame] ?? edgeUs[first] + (frame - first) * FRAME_US;
  const edgeAt = (frame: number): number => edgeUs[frame] - startUs(frame);
  const collectedAt = (frame: number): number => times.deliveredUs[frame] - startUs(frame);
  const errorAt = (frame: number): number => edgeAt(frame) - (video ? trace.delayUs : 0);

  const quantities = [
    timed({ key: "edge_ms", label: "Frame edge" }, frames, edgeAt),
    timed({ key: "edge_error_us", label: "Edge error" }, frames, errorAt),
    ...(collects ? [timed({ key: "collected_ms", label: "Collected" }, frames, collectedAt)] : []),
  ];
  const beat = trace.clock === "usb" ? "start by the console's USB clock" : "VSYNC";
  const origin = `Milliseconds after each frame's ${video ? beat : "start by the board's own clock"}.`;
  if (!collects) return { quantities, caption: `${origin} This board cannot see when the console collects a frame.` };
  if (!video || !margin) {
    const lacking = video ? "a calibration" : "VSYNC";
    return { quantities, caption: `${origin} Without ${lacking}, nothing shows where the safe window is.` };
  }
  const { deadlineUs, allowanceUs } = margin;
  const pollsSlowly = doubts.some(({ kind }) => kind === "no-window");
  const warning = pollsSlowly ? " The console polls so slowly that no delay keeps every frame out of them." : "";
  const marginAt = (frame: number): number =>
    frame < video.intact ? marginOf(collectedAt(frame), deadlineUs, video.periodUs) : NaN;
  return {
    quantities: [...quantities, timed({ key: "margin_ms", label: "Margin" }, frames, marginAt)],
    caption: `${origin} A frame collected inside the safe window is read once. Its pale ends are too close to be sure: ${allowanceText(margin)} to spare.${warning}`,
    window: {
      opensMs: (deadlineUs - video.periodUs) / 1000,
      closesMs: deadlineUs / 1000,
      allowanceMs: allowanceUs / 1000,
    },
  };
}

/** Undefined where no frame was timed. */
export function frameTiming(result: Judgement): FrameTiming | undefined {
  const { trace, frames } = result;
  if (!trace) return undefined;
  const times = frameTimes(trace, padNamed(trace.pad), frames);
  const firstUs = times.deliveredUs.find(Number.isFinite);
  if (firstUs === undefined) return undefined;
  const timing = trace.clock === "poll" ? pollTiming(result, times) : pacedTiming(result, trace, times);
  const sinceStart = timed({ key: "time_ms" }, frames, (frame) => times.deliveredUs[frame] - firstUs);
  return { ...timing, quantities: [sinceStart, ...timing.quantities] };
}
