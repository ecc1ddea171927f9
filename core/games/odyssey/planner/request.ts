import type { StickProfile } from "../../../consoles/switch/stick-profile.ts";
import type { FrameRange } from "../../../plan/range.ts";
import type { PollingModel } from "../phases.ts";
import type { SpinDirection } from "../spin.ts";

/** Counter-clockwise from one angle to the other, both included. */
export type Sector = readonly [fromDegrees: number, toDegrees: number];

/** From right, through forward, to left. */
export const NEVER_BACK: Sector = [0, 180];

/** An existing left stick to plan within, and its frames that must stay as they are. */
export interface StickScript {
  sticks: Int16Array;
  keep: readonly FrameRange[];
}

/** Degrees run counter-clockwise from right. Limits on angles apply to the frames that the planner writes. */
export interface SpinRequest {
  /** The default is whichever is shorter. */
  direction?: SpinDirection;
  /** Where the stick points on the frame that validates. */
  finalDegrees?: number;
  /** Neutral is always allowed. */
  sector?: Sector;
  /** Only these angles, or with `two` any two that the planner picks. Neutral is always allowed. */
  angles?: readonly number[] | "two";
  /** The frame to validate on. */
  frame?: number;
  script?: StickScript;
  /** The plan holds with exact values and under each of these. The default is every shipped profile. */
  profiles?: readonly StickProfile[];
  /** The plan also holds at every phase of this model, with no VSYNC. */
  anyPhase?: Partial<PollingModel>;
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
  /** Consecutive frames of stick motion. The anchor, and holds at either end, do not count. */
  motionFrames: number;
  /** No plan can have fewer frames of motion than this. */
  leastPossibleFrames: number;
  provenMinimal: boolean;
  /** The area beyond 5, under the worst profile and phase that were asked for. */
  areaMargin: number;
  /** Present when the plan holds at any phase. */
  polling?: PollingModel;
}
