// The host has already turned each state into pin levels: a bit for each wired button, the last one lowest, and a
// level for each axis. JavaScript writes the pins, not Espruino's `timer` or `Waveform`: in 2v29 those do not record
// when they wrote, `Waveform` applies no new duty to a PWM pin and does nothing on the C3 and S3, and the port never masks
// interrupts, so adding a task at every frame would race with the timer's own.

import { Dac, PWM_CHANNELS, type Wiring } from "../../core/boards/wiring.ts";
import type { Sink } from "../paced/pacer.ts";

const neutral = new Int32Array(2);
const report = new Int32Array(2);
const pwmPins: number[] = [];
let buttonPins: number[] = [];
let buttonMask = 0;
let axisPins: number[] = [];
/** What each DAC's level is worth in the second word; 0 when no axis has that DAC. */
let firstDacUnit = 0;
let secondDacUnit = 0;
/** The bits of the second word that no DAC holds. PWM levels are not read back. */
let pwmMask = -1;

function nowUs(): number {
  return (getTime() * 1e6) | 0;
}

function dacLevels(): number {
  return (
    (((peek32(Dac.firstRegister) >> Dac.shift) & 255) * firstDacUnit) |
    (((peek32(Dac.secondRegister) >> Dac.shift) & 255) * secondDacUnit)
  );
}

// Levels are written in 256ths, so that none is 1.0, which a DAC takes for 0.
function put(buttons: number, levels: number, dueUs: number): number | undefined {
  if (!axisPins.length) return undefined;
  while (((getTime() * 1e6 - dueUs) | 0) < 0);
  analogWrite(axisPins[0], (levels & 255) / 256);
  analogWrite(axisPins[1], ((levels >> 8) & 255) / 256);
  digitalWrite(buttonPins, ~buttons >> 8);
  if (axisPins.length > 2) {
    analogWrite(axisPins[2], ((levels >> 16) & 255) / 256);
    analogWrite(axisPins[3], (levels >>> 24) / 256);
  }
  const timeUs = (getTime() * 1e6) | 0;
  report[0] = (~digitalRead(buttonPins) & buttonMask) << 8;
  report[1] = ~pwmMask ? (levels & pwmMask) | dacLevels() : levels;
  return timeUs;
}

function unitOf(pin: number): number {
  return axisPins.includes(pin) ? 1 << (8 * axisPins.indexOf(pin)) : 0;
}

function claimPwm(pins: number[]): void {
  const fresh = pins.filter((pin) => pin !== Dac.firstPin && pin !== Dac.secondPin && !pwmPins.includes(pin));
  if (pwmPins.length + fresh.length > PWM_CHANNELS) throw new Error("it has no PWM channel left until it restarts");
  for (const pin of fresh) pwmPins.push(pin);
}

/** Takes over a wiring's pins, with the pad neutral. */
export function drivePins(wiring: Wiring): void {
  const pins = wiring.axes.map((axis) => axis.pin);
  claimPwm(pins);
  axisPins = pins;
  firstDacUnit = unitOf(Dac.firstPin);
  secondDacUnit = unitOf(Dac.secondPin);
  pwmMask = ~(255 * (firstDacUnit + secondDacUnit));
  neutral[1] = wiring.axes.reduce((levels, axis, index) => levels | (axis.centre << (8 * index)), 0);
  buttonPins = Object.values(wiring.buttons);
  buttonMask = (1 << buttonPins.length) - 1;
  for (const pin of buttonPins) {
    digitalWrite(pin, 1);
    // Once a mode is set, reading the pin no longer makes it an input.
    pinMode(pin, "output");
  }
  put(0, neutral[1], nowUs());
}

export const pinSink: Sink = {
  status: () => ({ pad: "analog", console: "unknown", connectionId: 0 }),
  neutral,
  report,
  nowUs,
  put,
};
