import { MOTION_AXES, neutralSwitchFrames, type SwitchFrames } from "../../../plan/frames.ts";
import type { ReportMemory, SwitchPad } from "../../pad.ts";
import { RESTING_MOTION } from "../motion.ts";
import { convertSticks, DEFAULT_PROFILES } from "../profiles.ts";
import type { StickProfile } from "../stick-profile.ts";
import { PRO_INPUT_FULL, PRO_INPUT_REPLY, SUBCOMMAND_MOTION } from "./pro-protocol.ts";
import { PRO_CONTROL_BYTES, PRO_GRIP, proUsb } from "./pro-usb.ts";
import { ButtonOrder, requireBits } from "./switch-controls.ts";

const STATE_BYTES = PRO_CONTROL_BYTES + 2 * MOTION_AXES;
const REPORT_BYTES = 28;
export const REPORT_CONTROLS = 3;
export const REPORT_MOTION = 13;
export const REPLY_SUBCOMMAND = 14;
export const REPLY_DATA = 15;
/** The bytes for both motors in an output report. */
export const NO_RUMBLE = [0x00, 0x01, 0x40, 0x40, 0x00, 0x01, 0x40, 0x40];
export const PRO_LEFT_STICK = 3;
export const PRO_RIGHT_STICK = 6;
export const PRO_STICK_CENTRE = 0x800;

const NEUTRAL_STATE = Uint8Array.from(proUsb.neutralState);

// biome-ignore format: one line per byte; the gaps are the Joy-Con's rail buttons and the grip flag
const BUTTONS = new ButtonOrder([
  "y", "x", "b", "a", undefined, undefined, "r", "zr",
  "minus", "plus", "rstick", "lstick", "home", "capture", undefined, undefined,
  "down", "up", "right", "left", undefined, undefined, "l", "zl",
]);

/** The first of two 12-bit values packed in three bytes. */
export function packedX(bytes: Uint8Array, at: number): number {
  return bytes[at] | ((bytes[at + 1] & 0xf) << 8);
}

export function packedY(bytes: Uint8Array, at: number): number {
  return (bytes[at + 1] >> 4) | (bytes[at + 2] << 4);
}

function writeSticks(states: Uint8Array, offset: number, sticks: Int16Array, profile: StickProfile): void {
  const steps = convertSticks(sticks, (x, y) => profile.toPad(x, y));
  for (let from = 0, to = offset; to < states.length; from += 2, to += STATE_BYTES) {
    const x = PRO_STICK_CENTRE + steps[from];
    const y = PRO_STICK_CENTRE + steps[from + 1];
    states[to] = x;
    states[to + 1] = (x >> 8) | (y << 4);
    states[to + 2] = y >> 4;
  }
}

/** One stick of each state, as steps from the nominal centre. */
export function proStickSteps(states: Uint8Array, offset: number): Int16Array {
  const steps = new Int16Array((2 * states.length) / STATE_BYTES);
  for (let from = offset, to = 0; to < steps.length; from += STATE_BYTES, to += 2) {
    steps[to] = packedX(states, from) - PRO_STICK_CENTRE;
    steps[to + 1] = packedY(states, from) - PRO_STICK_CENTRE;
  }
  return steps;
}

/** Undefined when the pad lies still throughout. */
function readMotion(states: Uint8Array): Int16Array | undefined {
  const motion = new Int16Array((MOTION_AXES * states.length) / STATE_BYTES);
  let moves = false;
  for (let from = PRO_CONTROL_BYTES, to = 0; to < motion.length; from += STATE_BYTES, to += MOTION_AXES)
    for (let axis = 0; axis < MOTION_AXES; axis++) {
      motion[to + axis] = states[from + 2 * axis] | (states[from + 2 * axis + 1] << 8);
      if (motion[to + axis] !== RESTING_MOTION[axis]) moves = true;
    }
  return moves ? motion : undefined;
}

function switchesMotion(reports: Uint8Array, at: number): boolean {
  return reports[at] === PRO_INPUT_REPLY && reports[at + REPLY_SUBCOMMAND] === SUBCOMMAND_MOTION;
}

/**
 * Whether the motion sensor is on, from that report until the console next switches it. While it is off every sample
 * is zeros. Zeros among other samples are the pad's own, and mean free fall. Undefined where there is no sample.
 */
function isSensorOn(reports: Uint8Array, from: number): boolean | undefined {
  let isOn: boolean | undefined;
  for (let at = from; at < reports.length && !switchesMotion(reports, at); at += REPORT_BYTES) {
    if (reports[at] !== PRO_INPUT_FULL) continue;
    isOn = false;
    for (let byte = 0; byte < 2 * MOTION_AXES; byte++) if (reports[at + REPORT_MOTION + byte] !== 0) return true;
  }
  return isOn;
}

/** A state is bytes 3 to 11 of report 30, then one motion sample. */
export const proPad: SwitchPad = {
  name: "pro",
  console: "switch",
  hasMotion: true,
  hasRumble: true,
  stateBytes: STATE_BYTES,
  reportBytes: REPORT_BYTES,
  neutralState: NEUTRAL_STATE,
  defaultProfile: DEFAULT_PROFILES[12],

  encode(frames: SwitchFrames, profile: StickProfile): Uint8Array {
    requireBits(profile, 12);
    const { motion } = frames;
    const states = new Uint8Array(frames.length * STATE_BYTES);
    for (let frame = 0, at = 0; frame < frames.length; frame++, at += STATE_BYTES) {
      const bits = BUTTONS.toPad(frames.buttons[frame]);
      states[at] = bits;
      states[at + 1] = (bits >> 8) | PRO_GRIP;
      states[at + 2] = bits >> 16;
      for (let axis = 0; axis < MOTION_AXES; axis++) {
        const value = motion ? motion[frame * MOTION_AXES + axis] : RESTING_MOTION[axis];
        states[at + PRO_CONTROL_BYTES + 2 * axis] = value;
        states[at + PRO_CONTROL_BYTES + 2 * axis + 1] = value >> 8;
      }
    }
    writeSticks(states, PRO_LEFT_STICK, frames.leftStick, profile);
    writeSticks(states, PRO_RIGHT_STICK, frames.rightStick, profile);
    return states;
  },

  decode(states: Uint8Array, profile: StickProfile): SwitchFrames {
    requireBits(profile, 12);
    const frames = neutralSwitchFrames(states.length / STATE_BYTES);
    for (let frame = 0, at = 0; frame < frames.length; frame++, at += STATE_BYTES)
      frames.buttons[frame] = BUTTONS.toFrame(states[at] | (states[at + 1] << 8) | (states[at + 2] << 16));
    frames.leftStick = convertSticks(proStickSteps(states, PRO_LEFT_STICK), (x, y) => profile.toGame(x, y));
    frames.rightStick = convertSticks(proStickSteps(states, PRO_RIGHT_STICK), (x, y) => profile.toGame(x, y));
    const motion = readMotion(states);
    return motion ? { ...frames, motion } : frames;
  },

  /**
   * A reply has buttons and sticks but no motion, as has report 30 while the sensor is off. Any other report has no
   * input, so the state before it stands.
   */
  statesOfReports(reports: Uint8Array, memory: ReportMemory = {}): Uint8Array {
    const states = new Uint8Array((reports.length / REPORT_BYTES) * STATE_BYTES);
    let sensorOn = memory.sensorOn || (isSensorOn(reports, 0) ?? memory.sensorOn);
    // The zeros of the part before were free fall after all. One of them is shown here, so that they do not pass unseen.
    let owesZeros = memory.sensorOn === false && sensorOn;
    for (let from = 0, to = 0; to < states.length; from += REPORT_BYTES, to += STATE_BYTES) {
      const id = reports[from];
      if (switchesMotion(reports, from)) sensorOn = isSensorOn(reports, from + REPORT_BYTES);
      const hasSample = sensorOn && id === PRO_INPUT_FULL;
      if (id !== PRO_INPUT_FULL && id !== PRO_INPUT_REPLY) {
        states.set(to === 0 ? (memory.state ?? NEUTRAL_STATE) : states.subarray(to - STATE_BYTES, to), to);
        continue;
      }
      for (let byte = 0; byte < PRO_CONTROL_BYTES; byte++) states[to + byte] = reports[from + REPORT_CONTROLS + byte];
      for (let byte = PRO_CONTROL_BYTES; byte < STATE_BYTES; byte++)
        states[to + byte] = hasSample ? reports[from + REPORT_MOTION + byte - PRO_CONTROL_BYTES] : NEUTRAL_STATE[byte];
      if (hasSample && owesZeros) states.fill(0, to + PRO_CONTROL_BYTES, to + STATE_BYTES);
      owesZeros &&= !hasSample;
    }
    if (states.length > 0) memory.state = states.slice(-STATE_BYTES);
    memory.sensorOn = sensorOn;
    return states;
  },
};
