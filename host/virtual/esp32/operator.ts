import { AXIS_NAMES } from "../../../core/boards/wiring.ts";
import type { StickCalibrationOptions } from "../../client/calibrate-sticks.ts";
import type { VirtualController } from "./controller.ts";

const GOAL_TILTS = { low: -1, centre: 0, high: 1 };
/** Fewer steps than any virtual stick has, so that a move never passes its goal. */
const CAUTIOUS_STEPS = 70;

/** Answers a stick calibration as a person would, who sees only where the stick is. */
export function virtualOperator(controller: VirtualController): StickCalibrationOptions["ask"] {
  let [task, direction, lastError] = ["", 1, Infinity];
  return async ({ axis, goal, level }) => {
    const error = Math.abs(GOAL_TILTS[goal] - controller.tilt(AXIS_NAMES.indexOf(axis)));
    if (error === 0) return "accept";
    if (task === axis + goal && error >= lastError) direction = -direction;
    [task, lastError] = [axis + goal, error];
    return level + direction * Math.max(1, Math.floor(Math.min(1, error) * CAUTIOUS_STEPS));
  };
}
