import { windowArea } from "../../../consoles/switch/stick-area.ts";
import { degreesApart, degreesOf } from "../angles.ts";
import {
  directionDot,
  directionOf,
  hasDirection,
  MAX_LOOK_BACK,
  MIN_LOOK_BACK,
  SPIN_ANGLE_DEGREES,
  SPIN_AREA,
  SPIN_DOT,
  type SpinDirection,
} from "../spin-rule.ts";

/** A window against each of the game's conditions. A negative margin is a shortfall. */
export interface JudgedWindow {
  anchor: number;
  frame: number;
  direction: SpinDirection;
  /** Without its sign. */
  area: number;
  areaMargin: number;
  /** Null when an end of the window has no direction. */
  angleMarginDegrees: number | null;
  /** Frames too few (negative) or too many (positive). */
  lengthError: number;
  failed: ("area" | "angle" | "length")[];
}

export function lengthError(lookBack: number): number {
  return Math.min(0, lookBack - MIN_LOOK_BACK) + Math.max(0, lookBack - MAX_LOOK_BACK);
}

/** NaN where the analyzer sees no direction. */
export function stickDegrees(sticks: Int16Array, frame: number): number {
  return hasDirection(sticks, frame) ? degreesOf(sticks[2 * frame], sticks[2 * frame + 1]) : NaN;
}

/** Which conditions fail is decided as the game decides it, in float32. */
export function judgeWindow(sticks: Int16Array, anchor: number, frame: number): JudgedWindow {
  const signedArea = windowArea(sticks, anchor, frame);
  const area = Math.abs(signedArea);
  const apart = degreesApart(stickDegrees(sticks, anchor), stickDegrees(sticks, frame));
  const failed: JudgedWindow["failed"] = [];
  if (area < SPIN_AREA) failed.push("area");
  if (directionDot(sticks, anchor, frame) <= SPIN_DOT) failed.push("angle");
  if (lengthError(frame - anchor) !== 0) failed.push("length");
  return {
    anchor,
    frame,
    direction: directionOf(signedArea),
    area,
    areaMargin: area - SPIN_AREA,
    angleMarginDegrees: Number.isNaN(apart) ? null : SPIN_ANGLE_DEGREES - apart,
    lengthError: lengthError(frame - anchor),
    failed,
  };
}
