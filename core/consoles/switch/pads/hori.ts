import { neutralSwitchFrames, type SwitchFrames } from "../../../plan/frames.ts";
import type { SwitchPad } from "../../pad.ts";
import { SwitchButton } from "../buttons.ts";
import { bytesOfSticks, DEFAULT_PROFILES, sticksOfBytes } from "../profiles.ts";
import type { StickProfile } from "../stick-profile.ts";
import { HAT_RELEASED, horiUsb } from "./hori-usb.ts";
import { ButtonOrder, requireBits } from "./switch-controls.ts";

const STATE_BYTES = 7;
const REPORT_BYTES = 8;
const HAT = 2;
const LEFT_STICK = 3;
const RIGHT_STICK = 5;

// biome-ignore format: one line per byte
const BUTTONS = new ButtonOrder([
  "y", "b", "a", "x", "l", "r", "zl", "zr",
  "minus", "plus", "lstick", "rstick", "home", "capture",
]);

const { up, down, left, right } = SwitchButton;
const HAT_DIRECTIONS = [up, up | right, right, down | right, down, down | left, left, up | left];

/** A hat cannot point both ways, so opposite directions cancel: up, down and left together give left. */
function hatOf(buttons: number): number {
  const vertical = buttons & (up | down);
  const horizontal = buttons & (left | right);
  const direction = (vertical === (up | down) ? 0 : vertical) | (horizontal === (left | right) ? 0 : horizontal);
  return direction === 0 ? HAT_RELEASED : HAT_DIRECTIONS.indexOf(direction);
}

function writeSticks(states: Uint8Array, offset: number, bytes: Int16Array): void {
  for (let from = 0, to = offset; to < states.length; from += 2, to += STATE_BYTES) {
    states[to] = bytes[from];
    states[to + 1] = bytes[from + 1];
  }
}

function readSticks(states: Uint8Array, offset: number, profile: StickProfile): Int16Array {
  const bytes = new Int16Array((2 * states.length) / STATE_BYTES);
  for (let from = offset, to = 0; to < bytes.length; from += STATE_BYTES, to += 2) {
    bytes[to] = states[from];
    bytes[to + 1] = states[from + 1];
  }
  return sticksOfBytes(bytes, profile);
}

/** A state is the report without its last byte, which is always 0. */
export const horiPad: SwitchPad = {
  name: "hori",
  console: "switch",
  hasMotion: false,
  stateBytes: STATE_BYTES,
  reportBytes: REPORT_BYTES,
  neutralState: Uint8Array.from(horiUsb.neutralState),
  defaultProfile: DEFAULT_PROFILES[8],

  encode(frames: SwitchFrames, profile: StickProfile): Uint8Array {
    requireBits(profile, 8);
    const states = new Uint8Array(frames.length * STATE_BYTES);
    for (let frame = 0, at = 0; frame < frames.length; frame++, at += STATE_BYTES) {
      const bits = BUTTONS.toPad(frames.buttons[frame]);
      states[at] = bits;
      states[at + 1] = bits >> 8;
      states[at + HAT] = hatOf(frames.buttons[frame]);
    }
    writeSticks(states, LEFT_STICK, bytesOfSticks(frames, "leftStick", profile));
    writeSticks(states, RIGHT_STICK, bytesOfSticks(frames, "rightStick", profile));
    return states;
  },

  decode(states: Uint8Array, profile: StickProfile): SwitchFrames {
    requireBits(profile, 8);
    const frames = neutralSwitchFrames(states.length / STATE_BYTES);
    for (let frame = 0, at = 0; frame < frames.length; frame++, at += STATE_BYTES) {
      const hat = states[at + HAT] & 0xf;
      const direction = hat < HAT_RELEASED ? HAT_DIRECTIONS[hat] : 0;
      frames.buttons[frame] = BUTTONS.toFrame(states[at] | (states[at + 1] << 8)) | direction;
    }
    frames.leftStick = readSticks(states, LEFT_STICK, profile);
    frames.rightStick = readSticks(states, RIGHT_STICK, profile);
    return frames;
  },

  statesOfReports(reports: Uint8Array): Uint8Array {
    const states = new Uint8Array((reports.length / REPORT_BYTES) * STATE_BYTES);
    for (let from = 0, to = 0; to < states.length; from += REPORT_BYTES, to += STATE_BYTES)
      for (let byte = 0; byte < STATE_BYTES; byte++) states[to + byte] = reports[from + byte];
    return states;
  },
};
