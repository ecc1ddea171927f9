// The chip restarts when the interpreter or the interrupt handler stops, and comes back as the same pad, neutral.
// The registers are set here, since Espruino feeds a watchdog that it has enabled from loops of its own.

import type { PadName } from "../../core/consoles/pad.ts";
import { FIELDS } from "./arena.ts";
import { Field } from "./memory-map.ts";
import { DMA, Dma, Psm, Watchdog } from "./registers.ts";

/** Over the longest work without a break: checking a plan that fills the flash, between erases of up to 400 ms each. */
const TIMEOUT_US = 3000000;
/** The counter goes down by two each microsecond (erratum E1). */
const FULL_COUNT = 2 * TIMEOUT_US;
const PADS: PadName[] = ["hori", "pro", "n64"];

let hasFrameEdges = false;
let seenEdge = 0;

export function startWatchdog(): void {
  poke32(Psm.WDSEL, Psm.ALL_BUT_OSCILLATORS);
  poke32(Watchdog.LOAD, FULL_COUNT);
  poke32(Watchdog.CTRL, Watchdog.ENABLE);
}

/** Only while the handler works too: a console goes on with the last report that it got from one that has stopped. */
export function feedWatchdog(): void {
  const edge = peek32(FIELDS + Field.nextEdge);
  const stampWaits = peek32(DMA + Dma.INTS0);
  if (hasFrameEdges ? edge !== seenEdge : !stampWaits) poke32(Watchdog.LOAD, FULL_COUNT);
  seenEdge = edge;
}

/** An N64 game keeps the last sample of a pad that no longer answers, so a restart must bring the same pad back. */
export function watchPad(pad: PadName, timesOwnFrames: boolean): void {
  hasFrameEdges = timesOwnFrames;
  poke32(Watchdog.SCRATCH0, PADS.indexOf(pad) + 1);
}

/** Nothing after a power-up, which clears the scratch registers. */
export function padBeforeRestart(): PadName | undefined {
  const kept = peek32(Watchdog.SCRATCH0);
  return kept ? PADS[kept - 1] : undefined;
}
