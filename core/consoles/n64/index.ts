import type { SwitchFrames } from "../../plan/frames.ts";
import { neutralSwitchFrames } from "../../plan/frames.ts";
import type { N64Plan } from "../../plan/plan.ts";
import { n64Plan } from "../../plan/plan.ts";
import type { Console } from "../console.ts";
import { stickAxes } from "../console.ts";
import { N64_JOINING_FRAMES, N64_POWER_ON_FRAMES } from "../lead-in.ts";
import { N64Button } from "./buttons.ts";
import { checkMovieSyncs } from "./movie.ts";
import { n64Pad } from "./pad.ts";

export const n64Console: Console<N64Plan> = {
  name: "n64",
  title: "N64",
  buttons: N64Button,
  // Real movies set these two.
  spareBits: { "spare-1": 0x80, "spare-2": 0x40 },
  sticks: { stick: "leftStick" },
  // Super Mario 64 ignores the first 6 counts, and takes 64 more for full tilt.
  stickRange: { min: -128, max: 127, fullTilt: 70 },
  hasMotion: false,
  leadInFrames: N64_POWER_ON_FRAMES,
  pads: [n64Pad],
  profiles: [],

  plan: n64Plan,
  leadInOf: ({ movie }) => (movie ? N64_POWER_ON_FRAMES : N64_JOINING_FRAMES),
  requirementsOf: checkMovieSyncs,
  axesOf: ({ stick }) => [stickAxes("stick", "Stick", stick)],
  throughProfile: (frames) => frames,
  widen({ length, buttons, stick, aims }): SwitchFrames {
    const columns = neutralSwitchFrames(length);
    columns.buttons.set(buttons);
    columns.leftStick.set(stick);
    return { ...columns, aims };
  },
  narrow({ frames: { length, buttons, leftStick, aims }, ...rest }): N64Plan {
    const frames = {
      length,
      buttons: new Uint16Array(buttons),
      stick: new Int8Array(leftStick),
      ...(aims && { aims }),
    };
    return { ...rest, console: "n64", frames };
  },
};
