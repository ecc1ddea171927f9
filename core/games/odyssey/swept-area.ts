import { stepArea } from "../../consoles/switch/stick-area.ts";
import type { Validation } from "./spin.ts";
import { MAX_LOOK_BACK } from "./spin-rule.ts";

/** The signed area swept from frame 0 to each frame. Differences are close to the game's sums, not equal to them. */
export function runningArea(sticks: Int16Array): Float64Array {
  const running = new Float64Array(sticks.length >> 1);
  for (let frame = 1; frame < running.length; frame++) running[frame] = running[frame - 1] + stepArea(sticks, frame);
  return running;
}

/**
 * On each frame, the largest signed area that a window ending there holds, however short the window.
 * It starts again after each validation, as the game does. For plots: a spin needs 5 or -5.
 */
export function sweptArea(sticks: Int16Array, validations: readonly Validation[]): Float32Array {
  const running = runningArea(sticks);
  const swept = new Float32Array(running.length);
  for (let frame = 0, next = 0, oldest = 0; frame < swept.length; frame++) {
    let best = 0;
    for (let anchor = Math.max(oldest, frame - MAX_LOOK_BACK); anchor < frame; anchor++) {
      const area = running[frame] - running[anchor];
      if (Math.abs(area) > Math.abs(best)) best = area;
    }
    swept[frame] = best;
    if (next < validations.length && validations[next].frame === frame) oldest = validations[next++].frame + 1;
  }
  return swept;
}
