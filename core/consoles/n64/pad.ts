import { assertResolved, type N64Frames, neutralN64Frames } from "../../plan/frames.ts";
import type { N64Pad } from "../pad.ts";

const STATE_BYTES = 4;

/** The reply to a Joybus poll: two bytes of buttons, then x and y. Nothing is clamped or recentred. */
export const n64Pad: N64Pad = {
  name: "n64",
  console: "n64",
  hasMotion: false,
  stateBytes: STATE_BYTES,
  reportBytes: STATE_BYTES,
  neutralState: new Uint8Array(STATE_BYTES),
  statesOfReports: (reports) => reports,

  encode(frames: N64Frames): Uint8Array {
    assertResolved(frames);
    const { length, buttons, stick } = frames;
    const states = new Uint8Array(STATE_BYTES * length);
    for (let frame = 0, at = 0; frame < length; frame++, at += STATE_BYTES) {
      states[at] = buttons[frame] >> 8;
      states[at + 1] = buttons[frame];
      states[at + 2] = stick[2 * frame];
      states[at + 3] = stick[2 * frame + 1];
    }
    return states;
  },

  decode(states: Uint8Array): N64Frames {
    const frames = neutralN64Frames(Math.floor(states.length / STATE_BYTES));
    for (let frame = 0, at = 0; frame < frames.length; frame++, at += STATE_BYTES) {
      frames.buttons[frame] = (states[at] << 8) | states[at + 1];
      frames.stick[2 * frame] = states[at + 2];
      frames.stick[2 * frame + 1] = states[at + 3];
    }
    return frames;
  },
};
