import type { SwitchFrames } from "../plan/frames.ts";
import type { BasePlan, ConsoleName, NoGamePlan, SwitchPlan } from "../plan/plan.ts";
import type { Pad } from "./pad.ts";
import type { StickProfile } from "./switch/stick-profile.ts";

/** A part of a frame's input that has a value on several axes, such as a stick. */
export interface InputAxes {
  /** As plans and messages spell it. */
  word: string;
  /** The CSV's heading and the report's label, for each axis. */
  axes: readonly { key: string; label: string }[];
  /** The axes of each frame, end to end. Absent when it is `rest` throughout. */
  values: Int8Array | Int16Array | undefined;
  rest: readonly number[];
}

/** What a pad can send to a console. What a game makes of that is a `Game`. */
export interface Console<Plan extends BasePlan = BasePlan> {
  name: ConsoleName;
  /** As it stands in a sentence, after "the". */
  title: string;
  buttons: Readonly<Record<string, number>>;
  /** Bits that no button has, but that a plan may set. */
  spareBits: Readonly<Record<string, number>>;
  /** The word for each stick in a plan, and its column in `widen`'s frames. */
  sticks: Readonly<Record<string, "leftStick" | "rightStick">>;
  /** The range of a stick's axis, and the value that games take for full tilt. */
  stickRange: { min: number; max: number; fullTilt: number };
  hasMotion: boolean;
  /** Absent where the game's polls set the pace, and each takes one frame. */
  framesPerSecond?: number;
  /** Neutral frames ahead of states that come with no plan. */
  leadInFrames: number;
  pads: readonly Pad[];
  /** Empty where stick values reach the game unchanged. */
  profiles: readonly StickProfile[];

  plan(frames: Plan["frames"]): NoGamePlan<Plan>;
  /** Neutral frames ahead of this plan. */
  leadInOf(plan: Plan): number;
  /** Refuses a plan that no pad can play on the console. For any other, says what the console needs. */
  requirementsOf(plan: Plan, file: string): string[];
  /** Everything in the frames apart from the buttons. */
  axesOf(frames: Plan["frames"]): InputAxes[];
  /** The frames as the game gets them from a pad. */
  throughProfile(frames: Plan["frames"], profile: StickProfile): Plan["frames"];
  /** Plans are read and written in the Switch's columns, which are wide enough for any console. */
  widen(frames: Plan["frames"]): SwitchFrames;
  narrow(plan: SwitchPlan): Plan;
}

/** Where the game's polls set the pace, a time can only assume the usual rate. */
export const usualFramesPerSecond = ({ framesPerSecond = 30 }: Console): number => framesPerSecond;

export function stickAxes(word: string, label: string, values: Int8Array | Int16Array): InputAxes {
  return { word, axes: ["x", "y"].map((axis) => ({ key: `${word}_${axis}`, label })), values, rest: [0, 0] };
}
