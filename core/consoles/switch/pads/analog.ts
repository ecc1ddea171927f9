import type { SwitchFrames } from "../../../plan/frames.ts";
import type { SwitchPad } from "../../pad.ts";
import type { StickProfile } from "../stick-profile.ts";
import { pcGamepadPad } from "./pc-gamepad.ts";

/** A state is a frame's own button bits, lowest first, and then the HORI pad's four stick bytes. */
export const ANALOG_BUTTON_BYTES = 3;

const { stateBytes } = pcGamepadPad;

export function analogButtons(states: Uint8Array, at: number): number {
  return states[at] | (states[at + 1] << 8) | (states[at + 2] << 16);
}

export function setAnalogButtons(states: Uint8Array, at: number, buttons: number): void {
  for (let byte = 0; byte < ANALOG_BUTTON_BYTES; byte++) states[at + byte] = buttons >> (8 * byte);
}

/** An opened controller, whose d-pad is four buttons and not a hat. A report is an unused byte, and then the state. */
export const analogPad: SwitchPad = {
  ...pcGamepadPad,
  name: "analog",
  neutralState: pcGamepadPad.neutralState.slice().fill(0, 0, ANALOG_BUTTON_BYTES),

  encode(frames: SwitchFrames, profile: StickProfile): Uint8Array {
    const states = pcGamepadPad.encode(frames, profile);
    for (let frame = 0; frame < frames.length; frame++)
      setAnalogButtons(states, frame * stateBytes, frames.buttons[frame]);
    return states;
  },

  decode(states: Uint8Array, profile: StickProfile): SwitchFrames {
    const frames = pcGamepadPad.decode(states, profile);
    for (let frame = 0; frame < frames.length; frame++)
      frames.buttons[frame] = analogButtons(states, frame * stateBytes);
    return frames;
  },
};
