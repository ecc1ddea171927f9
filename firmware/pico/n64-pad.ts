// The hardware that makes the Pico an N64 pad, and the watch that it keeps on the console's power.
// The console pulls the data line up and we pull it down, far more weakly, so a line that stays low means it is off.

import { PicoPin } from "../../core/boards/pico-pins.ts";
import { N64_JOINING_FRAMES, N64_POWER_ON_FRAMES } from "../../core/consoles/lead-in.ts";
import { Ending, N64_SILENCE_MS, type RunProgress } from "../../core/link/messages.ts";
import { FIELDS } from "./arena.ts";
import { setPinFunction } from "./chip.ts";
import { Field, Gate, Unarmed } from "./memory-map.ts";
import {
  LISTENER_PINS,
  LISTENER_PROGRAM,
  LISTENER_QUIET_LOOKS,
  LISTENER_SETTINGS,
  N64_HANDLER,
  RESPONDER_PINS,
  RESPONDER_PROGRAM,
  RESPONDER_SETTINGS,
  STAMPER_SETTINGS,
  STAMPER_START,
} from "./native/n64.static.ts";
import { beginRun, endRun, installHandler, type PadDriver, retirePad } from "./pad-driver.ts";
import { Irq, OUTOVER_LOW, PIO0, PIO1, PinFunction, Pio, SIO_GPIO_IN, TIMER, Timer } from "./registers.ts";

const SAMPLE_BYTES = 4;

let high = false;
/** Ticks in a row with the line low, and no message between them. One alone may have met a bit. */
let lowTicks = 0;
let seenStamp = 0;
let seenPolls = 0;
let polled = false;

let running = false;
/** Whether the run may begin in a game that is under way. */
let mayJoin = false;
let waitsFor: RunProgress["waitsFor"];
let silentMs = 0;
let led = 0;

function becomeN64Pad(): void {
  retirePad();
  lowTicks = 0;
  polled = false;
  poke32(FIELDS + Field.stateBytes, [SAMPLE_BYTES, SAMPLE_BYTES]);
  poke32(FIELDS + Field.armed, Unarmed.armed);
  installHandler(N64_HANDLER, [Irq.DMA_0, Irq.SOFTWARE]);
  pinMode(PicoPin.joybus, "input_pulldown");
  setPinFunction(PicoPin.joybus, PinFunction.PIO1 | OUTOVER_LOW);

  poke32(PIO0 + Pio.INSTR_MEM0, LISTENER_PROGRAM);
  poke32(PIO0 + Pio.SM0_CLKDIV, STAMPER_SETTINGS);
  poke32(PIO0 + Pio.SM0_INSTR, STAMPER_START);
  poke32(PIO0 + Pio.SM1_CLKDIV, LISTENER_SETTINGS);
  poke32(PIO0 + Pio.SM1_PINCTRL, LISTENER_PINS);
  poke32(PIO0 + Pio.TXF1, LISTENER_QUIET_LOOKS);
  poke32(PIO0 + Pio.CTRL, Pio.SM0_ENABLE | Pio.SM1_ENABLE);

  poke32(PIO1 + Pio.INSTR_MEM0, RESPONDER_PROGRAM);
  poke32(PIO1 + Pio.SM0_CLKDIV, RESPONDER_SETTINGS);
  poke32(PIO1 + Pio.SM0_PINCTRL, RESPONDER_PINS);
  poke32(PIO1 + Pio.CTRL, Pio.SM0_ENABLE);
}

function watchLine(): void {
  const stamp = peek32(FIELDS + Field.stamp);
  const polls = peek32(FIELDS + Field.collections);
  high = (peek32(SIO_GPIO_IN) & (1 << PicoPin.joybus)) !== 0;
  lowTicks = high ? 0 : stamp === seenStamp ? lowTicks + 1 : 1;
  polled = polls !== seenPolls;
  seenStamp = stamp;
  seenPolls = polls;
}

/** Until the gate opens. The LED is steady once the console may be switched on, and blinks while it must go off. */
function awaitConsole(gate: number, tickMs: number): void {
  if (lowTicks > 1) {
    // The power may come at any moment until the next tick, and its noise must not pass for a boot query.
    const nextTickUs = peek32(TIMER + Timer.TIMERAWL) + 1000 * tickMs;
    poke32(FIELDS + Field.quietSince, [nextTickUs | 0, Gate.awaitsBoot]);
    waitsFor = "switch-on";
  } else if (gate !== Gate.shut) waitsFor = undefined;
  else if (!high) return;
  else if (mayJoin) poke32(FIELDS + Field.gate, Gate.open);
  else waitsFor = "switch-off";
  led = waitsFor === "switch-off" ? led ^ 1 : 1;
  digitalWrite(PicoPin.led, led);
}

function followRun(ms: number): void {
  const gate = peek32(FIELDS + Field.gate);
  if (gate !== Gate.open) awaitConsole(gate, ms);
  else if (lowTicks > 1) endRun(Ending.consoleOff);
  else waitsFor = undefined;
  silentMs = waitsFor || (polled && gate === Gate.open) ? 0 : silentMs + ms;
  if (silentMs > N64_SILENCE_MS) endRun(Ending.consoleSilent);
}

export const n64Driver: PadDriver = {
  isUsb: false,
  leadInFrames: N64_POWER_ON_FRAMES,
  joinFrames: N64_JOINING_FRAMES,
  attach: becomeN64Pad,
  status: () => ({ pad: "n64", console: polled ? "ready" : high ? "configured" : "absent", connectionId: 0 }),
  serve: () => undefined,
  tick: (ms) => {
    watchLine();
    if (running) followRun(ms);
  },
  waitsFor: () => waitsFor,
  start: (leadInFrames) => {
    running = true;
    mayJoin = leadInFrames > 0;
    silentMs = 0;
    poke32(FIELDS + Field.armed, [Unarmed.armed, Unarmed.armedFrame]);
    beginRun(leadInFrames);
    return { clock: "poll", observes: "collected", delayUs: 0 };
  },
  finish: () => {
    running = false;
    waitsFor = undefined;
    poke32(FIELDS + Field.gate, Gate.shut);
    digitalWrite(PicoPin.led, 0);
  },
};
