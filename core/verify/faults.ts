import type { Findings } from "./findings.ts";
import { IDLE_FRAME, type Trace, type TraceFault, type TraceFaultKind } from "./trace.ts";

const FAULT_TEXT: Record<Exclude<TraceFaultKind, "trace-full">, string> = {
  dropped: "it never went out, because the console had not yet collected the frame before",
  underrun: "the board ran out of frames, and went neutral",
  "missed-poll": "the console's poll was garbled or went unanswered, so the game did not get this input",
  "console-off": "the console was switched off, or its cable was pulled",
  "console-silent": "the console has power, but does not poll the pad: the game has crashed, or never started",
  "console-restarted": "the game started again, as it does after Reset",
  "vsync-lost": "the VSYNC signal was lost",
  "vsync-extra": "an extra VSYNC edge came",
  "bus-reset": "the console reset the USB bus",
  suspended: "the console suspended the USB bus, or its cable was pulled",
  stopped: "the run was stopped",
  "link-lost": "the host fell silent, so the board went neutral",
  "board-lost": "the board restarted or stopped answering, so what it played from here on is unknown",
};

/** A board finds its lock during the lead-in, so these say nothing about the plan when they come before frame 0. */
const SETTLING: readonly TraceFaultKind[] = ["dropped", "vsync-lost", "vsync-extra"];

/** Neutral reports that follow these went to another game, or to the noise of power-up, and close no plan. */
const GAME_GONE: readonly TraceFaultKind[] = ["console-restarted", "console-off", "console-silent"];

/** The frame that a fault spoils, where `frames` is the neutral one that ends the plan. Undefined for none. */
function spoiledFrame(fault: TraceFault, edgeUs: Float64Array, releasedUs: number): number | undefined {
  const frames = edgeUs.length - 1;
  if (fault.frame !== IDLE_FRAME && fault.frame < frames) return fault.frame;
  if (GAME_GONE.includes(fault.kind)) return frames;
  if (fault.frame > frames || fault.timeUs > releasedUs) return undefined;
  if (fault.frame === frames) return frames;
  const next = edgeUs.findLastIndex((time) => time <= fault.timeUs) + 1;
  if (next === 0 && !Number.isNaN(edgeUs[0]) && SETTLING.includes(fault.kind)) return undefined;
  return Math.min(next, frames);
}

/** Reports what the board itself noticed, up to the moment at which the console took the closing neutral report. */
export function checkFaults({ faults }: Trace, edgeUs: Float64Array, releasedUs: number, findings: Findings): void {
  for (const fault of faults) {
    const { kind } = fault;
    if (kind === "trace-full") continue;
    const frame = spoiledFrame(fault, edgeUs, releasedUs);
    if (frame !== undefined) findings.problem(kind, frame, () => FAULT_TEXT[kind]);
  }
}

/** How many frames, the closing neutral one included, the trace can speak of: it may have run out of room, or lost its board. */
export function recordedFrames({ faults }: Trace, frames: number): number {
  const ends = faults.filter(({ kind }) => kind === "trace-full" || kind === "board-lost");
  return Math.min(frames + 1, ...ends.map(({ frame }) => Math.max(0, frame)));
}
