// The player's view of the interrupt handler: two rings and a few fields.

import { Ending } from "../../core/link/messages.ts";
import type { Output } from "../output.ts";
import { ARENA, FIELDS } from "./arena.ts";
import { hasSoundUsb } from "./chip.ts";
import { Field, LARGEST_EVENT_BYTES, SPAN_RING, SPAN_RING_BYTES, TRACE_RING, TRACE_RING_BYTES } from "./memory-map.ts";
import { becomeN64Pad, n64Driver } from "./n64-pad.ts";
import { endRun } from "./pad-driver.ts";
import { becomeSwitchPad, switchDriver } from "./switch-pad.ts";
import { watchPad } from "./watchdog.ts";

const TRACE_ROOM = TRACE_RING_BYTES - LARGEST_EVENT_BYTES;

export let driver = switchDriver;
let spansWritten = 0;
let finished = false;
let traceFull = false;

function finish(): void {
  traceFull = !peek32(FIELDS + Field.tracing);
  finished = true;
  poke32(FIELDS + Field.tracing, 0);
  driver.finish();
}

export const picoOutput: Output = {
  status: () => driver.status(),

  setPad: (pad) => {
    if (pad !== "n64" && !hasSoundUsb())
      throw new Error("its RP2040 is revision B0 or B1, which can only be the N64 pad; a Switch pad needs B2");
    watchPad(pad);
    driver = pad === "n64" ? n64Driver : switchDriver;
    if (pad === "n64") becomeN64Pad();
    else becomeSwitchPad(pad as "hori" | "pro");
  },

  reset: () => {
    endRun(Ending.stopped);
    finish();
    traceFull = false;
    spansWritten = 0;
    poke32(FIELDS + Field.frame, [0, 0, 0, 0, 0, Ending.stopped, 0, TRACE_ROOM]);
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
    const fields = peek32(FIELDS + Field.frame, 6);
    return {
      frame: fields[0] | 0,
      ending: fields[5],
      traced: fields[1],
      traceFull: finished ? traceFull : !fields[2],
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
