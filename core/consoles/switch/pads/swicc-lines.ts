// States as the serial protocols of SwiCC 2.2 and 2wiCC 1.5 spell them. Both misread lower-case digits.

import { bytesOfHex } from "../../../bytes.ts";
import type { SwitchPad } from "../../pad.ts";
import { horiPad } from "./hori.ts";
import { proPad, REPORT_CONTROLS, REPORT_MOTION } from "./pro.ts";
import { PRO_INPUT_FULL } from "./pro-protocol.ts";
import { PRO_CONTROL_BYTES, PRO_GRIP } from "./pro-usb.ts";

export interface StateSpelling {
  pad: SwitchPad;
  digits: number;
  /** The digits of the state that starts at that byte. */
  spell(states: Uint8Array, at: number): string;
  /** The leading bytes of the report that the board makes of such digits. */
  reportOf(digits: string): number[];
}

const BYTE_DIGITS = Array.from({ length: 256 }, (_, byte) => byte.toString(16).toUpperCase().padStart(2, "0"));

/** Both boards misread lower-case digits. */
export function upperHex(bytes: Iterable<number>): string {
  let digits = "";
  for (const byte of bytes) digits += BYTE_DIGITS[byte];
  return digits;
}

/** A command needs its space even with no argument. */
export function commandLine(name: string, argument = ""): string {
  return `+${name} ${argument}\n`;
}

/** SwiCC has the high button byte first, and the report has it second. */
export const SWICC_SPELLING: StateSpelling = {
  pad: horiPad,
  digits: 2 * horiPad.stateBytes,
  spell: (states, at) => upperHex([states[at + 1], states[at], ...states.subarray(at + 2, at + horiPad.stateBytes)]),
  reportOf(digits: string): number[] {
    const [high, low, ...rest] = bytesOfHex(digits);
    return [low, high, ...rest];
  },
};

export const RESTING_SAMPLE = proPad.neutralState.subarray(PRO_CONTROL_BYTES);

/** 2wiCC sets the grip flag itself, and neither queues nor records motion. */
export const TWICC_SPELLING: StateSpelling = {
  pad: proPad,
  digits: 2 * PRO_CONTROL_BYTES,
  spell: (states, at) =>
    upperHex([states[at], states[at + 1] & ~PRO_GRIP, ...states.subarray(at + 2, at + PRO_CONTROL_BYTES)]),
  reportOf(digits: string): number[] {
    const controls = bytesOfHex(digits);
    controls[1] |= PRO_GRIP;
    const report = [PRO_INPUT_FULL, ...Array(REPORT_MOTION - 1).fill(0), ...RESTING_SAMPLE];
    report.splice(REPORT_CONTROLS, controls.length, ...controls);
    return report;
  },
};
