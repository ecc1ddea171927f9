// The native half of the N64 pad, assembled when the firmware is built.

import { PicoPin } from "../../../core/boards/pico-pins.ts";
import { Field, HANDLER_BYTES, STATE } from "../memory-map.ts";
import { Pio, SYSTEM_HZ } from "../registers.ts";
import { messageInterrupt, traceMissedRoutine } from "./joybus-interrupts.ts";
import { LISTENER, QUIET_LOOKS, RESPONDER, RESPONDER_HZ } from "./joybus-programs.ts";
import { supplySample } from "./joybus-samples.ts";
import { addressOf, assemblePio } from "./pio.ts";
import { beginHandler, endRoutine, nextFrameRoutine, pointTo, traceRoutine } from "./span-routines.ts";
import { Thumb } from "./thumb.ts";
import { markRoutine } from "./wait-routines.ts";

function handler(): Uint8Array {
  const code = new Thumb();
  beginHandler(code);
  messageInterrupt(code);
  supplySample(code);
  traceMissedRoutine(code);
  endRoutine(code);
  traceRoutine(code, (to) => pointTo(code, to, STATE + Field.wireReply));
  nextFrameRoutine(code);
  markRoutine(code);
  return code.assemble(HANDLER_BYTES);
}

export const N64_HANDLER = handler();
export const RESPONDER_PROGRAM = assemblePio(RESPONDER);
export const LISTENER_PROGRAM = assemblePio(LISTENER);

const PIN = PicoPin.joybus;
const SHIFT_LEFT = 0;
const READS_PIN = PIN << Pio.IN_BASE_LSB;

/** A machine's CLKDIV, EXECCTRL and SHIFTCTRL, for the instructions from `first` up to `end`. */
function settings(hz: number, first: number, end: number, flags = 0): number[] {
  const wrap = (first << Pio.WRAP_BOTTOM_LSB) | ((end - 1) << Pio.WRAP_TOP_LSB);
  return [(SYSTEM_HZ / hz) * 0x10000, flags | wrap | (PIN << Pio.JMP_PIN_LSB), SHIFT_LEFT];
}

export const RESPONDER_SETTINGS = settings(RESPONDER_HZ, 0, addressOf("other", RESPONDER), Pio.OPTIONAL_SIDE_PINDIR);
/** The side-set count includes its enable bit. */
export const RESPONDER_PINS =
  READS_PIN | (2 << Pio.SIDESET_COUNT_LSB) | (PIN << Pio.SIDESET_BASE_LSB) | (1 << Pio.OUT_COUNT_LSB) | PIN;

/** An address is also the instruction that jumps to it. */
export const STAMPER_START = addressOf("stamper", LISTENER);
export const STAMPER_SETTINGS = settings(SYSTEM_HZ, STAMPER_START, LISTENER_PROGRAM.length);
export const LISTENER_SETTINGS = settings(SYSTEM_HZ, addressOf("listen", LISTENER), STAMPER_START);
export const LISTENER_QUIET_LOOKS = QUIET_LOOKS;
export const LISTENER_PINS = READS_PIN;
