import { STICK_MAX } from "../../plan/frames.ts";
import type { SwitchPlan } from "../../plan/plan.ts";
import { switchPlan } from "../../plan/plan.ts";
import type { Console } from "../console.ts";
import { stickAxes } from "../console.ts";
import { SWITCH_LEAD_IN_FRAMES } from "../lead-in.ts";
import { SwitchButton } from "./buttons.ts";
import { RESTING_MOTION } from "./motion.ts";
import { analogPad } from "./pads/analog.ts";
import { horiPad } from "./pads/hori.ts";
import { pcGamepadPad } from "./pads/pc-gamepad.ts";
import { proPad } from "./pads/pro.ts";
import { framesThroughProfile, STICK_PROFILES } from "./profiles.ts";

const MOTION_COLUMNS = [
  ...["x", "y", "z"].map((axis) => ({ key: `accel_${axis}`, label: "Accelerometer" })),
  ...["x", "y", "z"].map((axis) => ({ key: `gyro_${axis}`, label: "Gyroscope" })),
];

export const switchConsole: Console<SwitchPlan> = {
  name: "switch",
  title: "Switch",
  buttons: SwitchButton,
  spareBits: {},
  sticks: { stick: "leftStick", camera: "rightStick" },
  stickRange: { min: -STICK_MAX, max: STICK_MAX, fullTilt: STICK_MAX },
  hasMotion: true,
  framesPerSecond: 60,
  leadInFrames: SWITCH_LEAD_IN_FRAMES,
  pads: [horiPad, proPad, analogPad, pcGamepadPad],
  profiles: STICK_PROFILES,

  plan: switchPlan,
  leadInOf: () => SWITCH_LEAD_IN_FRAMES,
  requirementsOf: () => [],
  axesOf: ({ leftStick, rightStick, motion }) => [
    stickAxes("stick", "Stick", leftStick),
    stickAxes("camera", "Camera", rightStick),
    { word: "motion", axes: MOTION_COLUMNS, values: motion, rest: RESTING_MOTION },
  ],
  throughProfile: framesThroughProfile,
  widen: (frames) => frames,
  narrow: (plan) => plan,
};
