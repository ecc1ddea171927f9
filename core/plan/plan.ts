import type { N64Frames, SwitchFrames } from "./frames.ts";

/** 25 hours at 60 frames a second. */
export const MAX_FRAMES = 5_400_000;

export type Comparison = "=" | "!=" | "<" | "<=" | ">" | ">=";

/**
 * A claim about the simulation, such as `expect spin by 40` or `expect speed >= 8 at 60`.
 * Each game lists the subjects that it knows.
 */
export interface Expectation {
  subject: string;
  /** `expect no spin`: the claim must hold on none of the frames. */
  negated: boolean;
  /** Absent for a bare subject, which claims that it happens. */
  test?: { comparison: Comparison; value: number | string; tolerance?: number };
  /** `at`: on that frame. `by`: on some frame up to it. */
  when: "at" | "by";
  frame: number;
  line?: number;
}

/** Mario's motion in the ground plane. Degrees are the stick's: counter-clockwise from right, so 90 is forward. */
export interface MarioMotion {
  facingDegrees?: number;
  speed?: number;
  headingDegrees?: number;
}

/** What the world does to Mario from a frame on, which his inputs alone cannot tell. */
export interface WorldEvent extends MarioMotion {
  frame: number;
  kind: "start" | "airborne" | "moon" | "roll" | "dive" | "land";
  line?: number;
}

export interface PlanComment {
  frame: number;
  text: string;
}

/** Where a script shakes the controller, in the words of its source, so that errors can name the rows. */
export interface Shake {
  frame: number;
  /** Such as `m-uu`, or `raw` for samples given as numbers. */
  gesture: string;
  line?: number;
}

interface PlanText {
  expectations: Expectation[];
  comments: PlanComment[];
}

export interface OdysseyPlan extends PlanText {
  game: "odyssey";
  frames: SwitchFrames;
  world: WorldEvent[];
  shakes: Shake[];
}

/** What a movie's header says about the console that it needs. */
export interface MovieInfo {
  start: "power-on" | "savestate" | "saved-data";
  /** The ROM header's country code. */
  country: number;
  /** Frames that hold a console reset. */
  resets: number[];
  /** The header as read, so that a copy keeps its author, ROM checksum and description. */
  header: Uint8Array;
}

export interface Sm64Plan extends PlanText {
  game: "sm64";
  frames: N64Frames;
  /** The scene's JSON file, relative to the plan's file. */
  sceneFile?: string;
  movie?: MovieInfo;
}

export type Plan = OdysseyPlan | Sm64Plan;

export function odysseyPlan(frames: SwitchFrames): OdysseyPlan {
  return { game: "odyssey", frames, world: [], shakes: [], expectations: [], comments: [] };
}

export function sm64Plan(frames: N64Frames): Sm64Plan {
  return { game: "sm64", frames, expectations: [], comments: [] };
}
