// The hardware that makes the Pico a Switch pad, and how a run on it is paced.

import { PicoPin } from "../../core/boards/pico-pins.ts";
import { SWITCH_LEAD_IN_FRAMES } from "../../core/consoles/lead-in.ts";
import type { PadName } from "../../core/consoles/pad.ts";
import { type Clock, MAX_DELAY_US, MIN_DELAY_US } from "../../core/verify/trace.ts";
import { ARENA, FIELDS } from "./arena.ts";
import { resetBlocks } from "./chip.ts";
import { Field, Lock, RUMBLE_TABLES, USB_LOCK_FRAMES, wordIndex } from "./memory-map.ts";
import { RUMBLE_DECODER, SWITCH_HANDLER, VSYNC_PROGRAM } from "./native/switch.static.ts";
import { beginRun, installHandler, type PadDriver, retirePad, wakeHandler } from "./pad-driver.ts";
import { ALARM1_BIT, ALARM2_BIT, Block, Irq, PIO0, Pio, SET, TIMER, Timer } from "./registers.ts";
import { attachUsb, serveUsb, tickUsb, usbStatus } from "./usb-device.ts";

/** Time for the interpreter to finish setting up before the first edge. */
const FIRST_EDGE_US = 50000;
const STEADY_VSYNCS = 3;
/** A frame, and a garbage collection between the two readings. */
const RECENT_VSYNC_US = 35000;
/** Moving the edges onto the console's clock may cost a frame or two, which must be neutral ones. */
const LOCKING_FRAMES = 6;

const LAST_WORD = wordIndex(Field.lastVsync, Field.lastVsync);
const STEADY_WORD = wordIndex(Field.lastVsync, Field.steadyVsyncs);

function watchVsync(): void {
  // The pull-down keeps an unwired pin quiet.
  pinMode(PicoPin.vsync, "input_pulldown");
  poke32(PIO0 + Pio.INSTR_MEM0, VSYNC_PROGRAM);
  poke32(PIO0 + Pio.SM0_EXECCTRL, (VSYNC_PROGRAM.length - 1) << Pio.WRAP_TOP_LSB);
  poke32(PIO0 + Pio.SM0_PINCTRL, PicoPin.vsync << Pio.IN_BASE_LSB);
  poke32(PIO0 + Pio.CTRL, Pio.SM0_ENABLE);
}

function hasSteadyVsync(): boolean {
  const vsync = peek32(FIELDS + Field.lastVsync, STEADY_WORD + 1);
  return (
    vsync[STEADY_WORD] >= STEADY_VSYNCS && (peek32(TIMER + Timer.TIMERAWL) - vsync[LAST_WORD]) >>> 0 < RECENT_VSYNC_US
  );
}

function bestClock(vsync: boolean): Clock {
  if (vsync && hasSteadyVsync()) return "vsync";
  const bus = usbStatus().console;
  return bus === "ready" || bus === "configured" ? "usb" : "internal";
}

function becomeSwitchPad(name: PadName): void {
  // The handler reads the controller, so it must not run while that is in reset.
  retirePad();
  resetBlocks(Block.USBCTRL);
  attachUsb(name);
  poke32(FIELDS + Field.nextEdge, (peek32(TIMER + Timer.TIMERAWL) + FIRST_EDGE_US) | 0);
  poke32(TIMER + SET + Timer.INTE, ALARM1_BIT | ALARM2_BIT);
  poke8(ARENA + RUMBLE_TABLES, RUMBLE_DECODER);
  installHandler(SWITCH_HANDLER, [Irq.TIMER_1, Irq.TIMER_2, Irq.USBCTRL, Irq.DMA_0, Irq.SOFTWARE]);
  // Entered once by hand, the handler sets its own alarm from then on.
  wakeHandler();
  watchVsync();
}

export const switchDriver: PadDriver = {
  isUsb: true,
  leadInFrames: SWITCH_LEAD_IN_FRAMES,
  attach: becomeSwitchPad,
  status: usbStatus,
  serve: serveUsb,
  tick: tickUsb,
  waitsFor: () => undefined,
  start: (leadInFrames, vsync, wantedDelayUs) => {
    const clock = bestClock(vsync);
    const delayUs = Math.max(MIN_DELAY_US, Math.min(MAX_DELAY_US, wantedDelayUs));
    beginRun(Math.max(leadInFrames, clock === "internal" ? 0 : LOCKING_FRAMES));
    poke32(FIELDS + Field.delay, [delayUs, clock === "vsync" ? Lock.edgeSet : Lock.free]);
    if (clock === "usb") poke32(FIELDS + Field.usbLock, USB_LOCK_FRAMES);
    return { clock, observes: "collected", delayUs };
  },
  finish: () => {
    poke32(FIELDS + Field.lock, Lock.free);
    poke32(FIELDS + Field.usbLock, Lock.free);
  },
};
