import type { StickProfile } from "../../../consoles/switch/stick-profile.ts";
import type { FrameRange } from "../../../plan/range.ts";
import type { PollingModel } from "../phases.ts";
import type { SpinDirection, Validation } from "../spin.ts";

/** Counter-clockwise from one angle to the other, both included. */
export type Sector = readonly [fromDegrees: number, toDegrees: number];

/** From right, through forward, to left. */
export const NEVER_BACK: Sector = [0, 180];

/** An existing left stick to plan within, and its frames that must stay as they are. */
export interface StickScript {
  sticks: Int16Array;
  keep: readonly FrameRange[];
}

/** Degrees run counter-clockwise from right. Limits on angles apply to every frame that the planner changes. */
export interface SpinRequest {
  /** The default is that of a spin that is replaced, or else whichever is shorter. */
  direction?: SpinDirection;
  /** Where the stick points on the frame that validates. */
  finalDegrees?: number;
  /** Neutral is always allowed. */
  sector?: Sector;
  /** Only these angles, or with `two` any two that the planner picks. Neutral is always allowed. */
  angles?: readonly number[] | "two";
  /** The frame to validate on. A spin of the script within 30 frames of it is replaced, unless its motion is kept. */
  frame?: number;
  script?: StickScript;
  /** The plan holds with exact values and under each of these. The default is every shipped profile. */
  profiles?: readonly StickProfile[];
  /** The plan also holds at every phase of this model, with no VSYNC. */
  anyPhase?: Partial<PollingModel>;
}

/** The script's own spin, which the planned one stands for. */
export interface ReplacedSpin extends Validation {
  /** The first and last frame of its motion. */
  motion: FrameRange;
  motionFrames: number;
  /** Its frames that are not kept. */
  replaceableFrames: number;
  /** Those of them that neither the new motion nor its anchor needs. They are neutral, or go on steering. */
  freed: number[];
  /** Later frames that are now neutral, since a second spin would have taken them as its anchor. */
  clearedAnchors: number[];
}

export interface PlannedSpin {
  /** x, y pairs from frame 0: the script with the spin in it, or the spin alone. */
  sticks: Int16Array;
  /** The spin validates by this frame. */
  frame: number;
  /** Before `frame` only when none was asked for, and some profile reaches the area sooner than another. */
  soonestFrame: number;
  direction: SpinDirection;
  anchor: number;
  /** The motion's first frame. */
  motionStart: number;
  /** Consecutive frames of stick motion. The anchor, and holds at either end, do not count, nor do the script's own. */
  motionFrames: number;
  /** No plan within `bound` can have fewer frames of motion than this. */
  leastPossibleFrames: number;
  /** Nothing within `bound` is shorter than the plan or, if that is `unchanged`, than the script's own motion. */
  provenMinimal: boolean;
  /** The plans that the proof covers, in words. */
  bound: string;
  /** The script does what is asked, and nothing shorter was found. */
  unchanged: boolean;
  replaced?: ReplacedSpin;
  /** The frames on which the script validated another spin, under some profile, and no longer does. */
  displaced: number[];
  /** The area beyond 5, under the worst profile and phase that were asked for. */
  areaMargin: number;
  /** Present when the plan holds at any phase. */
  polling?: PollingModel;
}
