// The player's view of the interrupt handler: two rings and a few fields.

import { Ending } from "../../core/link/messages.ts";
import type { Output } from "../output.ts";
import { ARENA, FIELDS } from "./arena.ts";
import { hasSoundUsb, OLD_CHIP_LIMIT } from "./chip.ts";
import {
  CURRENT_STATE,
  Field,
  Initial,
  LARGEST_EVENT_BYTES,
  NEUTRAL_STATE,
  SPAN_RING,
  SPAN_RING_BYTES,
  STATE_BUFFER_BYTES,
  TRACE_RING,
  TRACE_RING_BYTES,
  Tracing,
  wordIndex,
} from "./memory-map.ts";
import { n64Driver } from "./n64-pad.ts";
import { endRun } from "./pad-driver.ts";
import { switchDriver } from "./switch-pad.ts";
import { shareUart } from "./uart.ts";
import { watchPad } from "./watchdog.ts";

const TRACE_ROOM = TRACE_RING_BYTES - LARGEST_EVENT_BYTES;
/** The host sends none until it has our reply, for which it may have to ask again. */
const FIRST_STATE_FRAMES = 60;

export let driver = switchDriver;
let spansWritten = 0;
let finished = false;
let traceFull = false;

function finish(): void {
  traceFull = !peek32(FIELDS + Field.tracing);
  finished = true;
  poke32(FIELDS + Field.tracing, Tracing.off);
  driver.finish();
}

/** Ends the wait that is on, if it is for that `WaitCode`, and says whether it was. `cause` goes in the trace. */
export function resumeWait(waitCode: number, cause: number): boolean {
  if (peek32(FIELDS + Field.ending) || peek32(FIELDS + Field.waitCode) !== waitCode) return false;
  poke32(FIELDS + Field.resumedBy, cause);
  return true;
}

/** Has the next run play the host's states as they come, and neutral until the first. */
export function passThrough(): void {
  if (!driver.isUsb) throw new Error("it passes a pad through only to a Switch");
  poke8(ARENA + CURRENT_STATE, E.memoryArea(ARENA + NEUTRAL_STATE, STATE_BUFFER_BYTES));
  shareUart(FIRST_STATE_FRAMES);
}

export const picoOutput: Output = {
  status: () => driver.status(),

  setPad: (pad) => {
    const next = pad === "n64" ? n64Driver : switchDriver;
    if (next.isUsb && !hasSoundUsb()) throw new Error(OLD_CHIP_LIMIT);
    watchPad(pad, next.isUsb);
    driver = next;
    next.attach(pad);
  },

  reset: () => {
    endRun(Ending.stopped);
    finish();
    traceFull = false;
    spansWritten = 0;
    poke32(FIELDS + Field.frame, [
      Initial.frame,
      Initial.traceWritten,
      Tracing.off,
      Initial.spansRead,
      Initial.repeats,
      Ending.stopped,
      Initial.spansWritten,
      TRACE_ROOM,
    ]);
    poke32(FIELDS + Field.liveFrames, [Initial.liveFrames, Initial.waitCode, Initial.waited]);
    poke32(FIELDS + Field.lineEnd, Initial.lineEnd);
  },

  room: () => SPAN_RING_BYTES - spansWritten + peek32(FIELDS + Field.spansRead),

  feed: (spans) => {
    const bytes = new Uint8Array(spans);
    const at = spansWritten & (SPAN_RING_BYTES - 1);
    const untilWrap = SPAN_RING_BYTES - at;
    if (bytes.length <= untilWrap) poke8(ARENA + SPAN_RING + at, bytes);
    else {
      poke8(ARENA + SPAN_RING + at, bytes.subarray(0, untilWrap));
      poke8(ARENA + SPAN_RING, bytes.subarray(untilWrap));
    }
    spansWritten += bytes.length;
    poke32(FIELDS + Field.spansWritten, spansWritten);
  },

  start: (leadInFrames, vsync, delayUs) => {
    finished = false;
    return driver.start(leadInFrames, vsync, delayUs);
  },

  progress: () => {
    const fields = peek32(FIELDS + Field.frame, wordIndex(Field.frame, Field.ending) + 1);
    return {
      frame: fields[wordIndex(Field.frame, Field.frame)] | 0,
      ending: fields[wordIndex(Field.frame, Field.ending)],
      traced: fields[wordIndex(Field.frame, Field.traceWritten)],
      traceFull: finished ? traceFull : !fields[wordIndex(Field.frame, Field.tracing)],
      waited: peek32(FIELDS + Field.waited),
      waitsFor: driver.waitsFor(),
    };
  },

  stop: endRun,

  finish,

  readTrace: (from, length) => {
    poke32(FIELDS + Field.traceLimit, from + TRACE_ROOM);
    const at = from & (TRACE_RING_BYTES - 1);
    const size = Math.min(length, peek32(FIELDS + Field.traceWritten) - from, TRACE_RING_BYTES - at);
    return size > 0 ? E.memoryArea(ARENA + TRACE_RING + at, size) : "";
  },
};
