import type { N64Frames, SwitchFrames } from "./frames.ts";
import type { FrameRange } from "./range.ts";
import type { PlanWait } from "./waits.ts";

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
  /** The first frame that `by` speaks of. Default: 0. */
  since?: number;
  /** The label from which the plan counts that frame. */
  label?: string;
  line?: number;
  /** The file that has that line, where several play as one. */
  file?: string;
  /** Where it stands, if `line` is an `include`. */
  includedAt?: { file: string; line: number };
}

/** A name for a frame, in lower case. One at the plan's end names the frame after its last. */
export interface Label {
  name: string;
  frame: number;
  /** Where several files play as one. */
  file?: string;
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

/** What a movie's header says about the console that it needs. */
export interface MovieInfo {
  start: "power-on" | "savestate" | "saved-data";
  /** From the ROM's header. Empty and 0 where the movie does not say. */
  romName: string;
  checksum: number;
  /** The ROM header's country code. */
  country: number;
  /** The ports that were recorded, from 1. Default: port 1. */
  ports?: number[];
  /** Whether a recorded controller held one. */
  controllerPak?: boolean;
  rumblePak?: boolean;
  /** Whether the emulator rounded as the Wii's Virtual Console does. */
  wiiVc?: boolean;
  /** Frames that hold a console reset. */
  resets: number[];
  /** The header as read, so that a copy keeps its author, ROM checksum and description. */
  header: Uint8Array;
}

/** Where each frame stands in the text that a plan was read from. */
export interface ScriptLines {
  word: "line" | "row";
  /** From 1, or 0 for a frame that the text leaves out. */
  ofFrame: Uint32Array;
  included?: IncludedLines;
  /** Where several files play as one: each, in order, with its first frame. One that is no text has no `word`. */
  files?: { file: string; frame: number; word?: ScriptLines["word"] }[];
}

/** By frame, for those that come from an included file. The others have line 0. */
export interface IncludedLines {
  files: string[];
  /** An index in `files`. */
  fileOfFrame: Uint32Array;
  lineOfFrame: Uint32Array;
}

/** What every plan holds. A game's own plan narrows `game`, and adds what its simulation needs. */
export interface ConsolePlan<Console extends string, Frames> {
  console: Console;
  game: string;
  frames: Frames;
  shakes: Shake[];
  expectations: Expectation[];
  comments: PlanComment[];
  /** In the order of their frames. */
  labels?: Label[];
  /** In the order of their frames. */
  waits?: PlanWait[];
  /** The file of the scene in which the game is simulated, relative to the plan's file. */
  sceneFile?: string;
  /** Of a plan that was read from a text. */
  scriptLines?: ScriptLines;
  /** Of a part of a script, which counts from 0 like any plan: the script's frames that it holds. */
  scriptRange?: FrameRange;
  /** The script that it was read from has input for another player too. */
  hasOtherPlayers?: true;
  /** Of a plan that was read from a movie. */
  movie?: MovieInfo;
}

export type SwitchPlan = ConsolePlan<"switch", SwitchFrames>;
export type N64Plan = ConsolePlan<"n64", N64Frames>;

export type BasePlan = SwitchPlan | N64Plan;
export type ConsoleName = BasePlan["console"];
export type Frames = BasePlan["frames"];

/** A plan that is played and verified with no prediction. */
export type NoGamePlan<Base extends BasePlan = BasePlan> = Base & { game: "none" };

export function switchPlan(frames: SwitchFrames): NoGamePlan<SwitchPlan> {
  return { console: "switch", game: "none", frames, shakes: [], expectations: [], comments: [] };
}

export function n64Plan(frames: N64Frames): NoGamePlan<N64Plan> {
  return { console: "n64", game: "none", frames, shakes: [], expectations: [], comments: [] };
}
