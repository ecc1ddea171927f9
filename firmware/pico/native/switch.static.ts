// The native half of the Switch pads, assembled when the firmware is built.

import { HANDLER_BYTES } from "../memory-map.ts";
import { edgeInterrupt, vsyncInterrupt } from "./frame-interrupts.ts";
import { liveRoutine } from "./live-routines.ts";
import { assemblePio, jmp, pushWithoutBlocking, set, thenIdle, waitForPin } from "./pio.ts";
import { rumbleRoutines, rumbleTables } from "./rumble-interrupts.ts";
import { countSofsRoutine, sofInterrupts } from "./sof-interrupts.ts";
import { beginHandler, endRoutine, nextFrameRoutine, traceRoutine } from "./span-routines.ts";
import { r6, Thumb } from "./thumb.ts";
import { usbInterrupts } from "./usb-interrupts.ts";
import { markRoutine } from "./wait-routines.ts";

/** One handler serves USB, DMA and the timer, so none of them can interrupt another. */
function handler(): Uint8Array {
  const code = new Thumb();
  beginHandler(code);
  usbInterrupts(code);
  sofInterrupts(code);
  vsyncInterrupt(code);
  edgeInterrupt(code);
  endRoutine(code);
  countSofsRoutine(code);
  traceRoutine(code, (to) => code.movs(to, r6));
  rumbleRoutines(code);
  nextFrameRoutine(code);
  markRoutine(code);
  liveRoutine(code);
  return code.assemble(HANDLER_BYTES);
}

export const SWITCH_HANDLER = handler();
export const RUMBLE_DECODER = rumbleTables();

/** Pushes a word at each rising edge. The pauses, 8 µs after it and 0.25 µs after the fall, outlast a cable's ringing. */
export const VSYNC_PROGRAM = assemblePio([
  thenIdle(31, waitForPin(0)),
  waitForPin(1),
  pushWithoutBlocking,
  set("x", 31),
  "ringing",
  thenIdle(31, jmp("x--", "ringing")),
]);
