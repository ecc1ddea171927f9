// The player's view of the interrupt handler: two rings and a few fields.

import { Ending, MAX_DELAY_US, MIN_DELAY_US } from "../../core/link/messages.ts";
import type { Output } from "../output.ts";
import { ARENA, FIELDS } from "./arena.ts";
import {
  Field,
  LARGEST_EVENT_BYTES,
  Lock,
  RUN_RING,
  RUN_RING_BYTES,
  TRACE_RING,
  TRACE_RING_BYTES,
} from "./memory-map.ts";
import { TIMER, Timer } from "./registers.ts";
import { becomeSwitchPad } from "./switch-pad.ts";
import { usbStatus } from "./usb-device.ts";

const TRACE_ROOM = TRACE_RING_BYTES - LARGEST_EVENT_BYTES;
const STEADY_VSYNCS = 3;
/** A frame, and a garbage collection between the two readings. */
const RECENT_VSYNC_US = 35000;
/** Moving the edges onto VSYNC may cost a frame or two, which must be neutral ones. */
const LOCKING_FRAMES = 6;

let runsWritten = 0;
let finished = false;
let traceFull = false;

function hasSteadyVsync(): boolean {
  const vsync = peek32(FIELDS + Field.lastVsync, 2);
  return vsync[1] >= STEADY_VSYNCS && (peek32(TIMER + Timer.TIMERAWL) - vsync[0]) >>> 0 < RECENT_VSYNC_US;
}

function finish(): void {
  traceFull = !peek32(FIELDS + Field.tracing);
  finished = true;
  poke32(FIELDS + Field.tracing, 0);
  poke32(FIELDS + Field.lock, Lock.free);
}

export const picoOutput: Output = {
  status: usbStatus,

  setPad: (pad) => becomeSwitchPad(pad as "hori" | "pro"),

  reset: () => {
    poke32(FIELDS + Field.ending, Ending.stopped);
    finish();
    traceFull = false;
    runsWritten = 0;
    poke32(FIELDS + Field.frame, [0, 0, 0, 0, 0, Ending.stopped, 0, TRACE_ROOM]);
  },

  room: () => RUN_RING_BYTES - runsWritten + peek32(FIELDS + Field.runsRead),

  feed: (runs) => {
    const bytes = new Uint8Array(runs);
    const at = runsWritten & (RUN_RING_BYTES - 1);
    const untilWrap = RUN_RING_BYTES - at;
    if (bytes.length <= untilWrap) poke8(ARENA + RUN_RING + at, bytes);
    else {
      poke8(ARENA + RUN_RING + at, bytes.subarray(0, untilWrap));
      poke8(ARENA + RUN_RING, bytes.subarray(untilWrap));
    }
    runsWritten += bytes.length;
    poke32(FIELDS + Field.runsWritten, runsWritten);
  },

  start: (leadInFrames, vsync, wantedDelayUs) => {
    const locks = vsync && hasSteadyVsync();
    const delayUs = Math.max(MIN_DELAY_US, Math.min(MAX_DELAY_US, wantedDelayUs));
    finished = false;
    poke32(FIELDS + Field.frame, [-Math.max(leadInFrames, locks ? LOCKING_FRAMES : 0), 0, 1, 0, 0, Ending.none]);
    if (locks) poke32(FIELDS + Field.delay, [delayUs, Lock.edgeSet]);
    return { clock: locks ? "vsync" : "internal", observes: "collected", delayUs };
  },

  progress: () => {
    const fields = peek32(FIELDS + Field.frame, 6);
    return { frame: fields[0] | 0, ending: fields[5], traced: fields[1], traceFull: finished ? traceFull : !fields[2] };
  },

  stop: (ending) => {
    if (!peek32(FIELDS + Field.ending)) poke32(FIELDS + Field.ending, ending);
  },

  finish,

  readTrace: (from, length) => {
    poke32(FIELDS + Field.traceLimit, from + TRACE_ROOM);
    const at = from & (TRACE_RING_BYTES - 1);
    const size = Math.min(length, peek32(FIELDS + Field.traceWritten) - from, TRACE_RING_BYTES - at);
    return size > 0 ? E.memoryArea(ARENA + TRACE_RING + at, size) : "";
  },
};
