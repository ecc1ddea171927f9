import { stickSine } from "../../consoles/switch/sine.ts";
import { neutralSwitchFrames, type SwitchFrames } from "../../plan/frames.ts";
import type { Probes } from "../probes.ts";
import { findSpins } from "./spin.ts";

/** Long enough to be a window's anchor, and for Mario to be running when the spin validates. */
export const HELD_FRAMES = 24;

/** Turns the stick `steps` times, holding it before and after. */
function heldTurn(startDegrees: number, stepDegrees: number, steps: number, framesPerStep: number): SwitchFrames {
  const frames = neutralSwitchFrames(2 * HELD_FRAMES + steps * framesPerStep);
  for (let frame = 0; frame < frames.length; frame++) {
    const step = Math.min(steps, Math.max(0, 1 + Math.floor((frame - HELD_FRAMES) / framesPerStep)));
    const degrees = startDegrees + step * stepDegrees;
    frames.leftStick.set([stickSine(degrees + 90), stickSine(degrees)], 2 * frame);
  }
  return frames;
}

/** Spins at any delay, since the game cannot miss an angle that lasts three frames. */
function controlProbe(): SwitchFrames {
  return heldTurn(90, 90, 16, 3);
}

/**
 * Fifteen angles 120 degrees apart. Their steps outlast the twelve frames in which 8 ms polls pass through every
 * phase, and one skipped angle costs more area than they have to spare. Odd and even probes face opposite ways, so
 * that Mario stays near where he began.
 */
function timingProbe(index: number): SwitchFrames {
  return heldTurn(index % 2 === 0 ? 270 : 90, 120, 14, 1);
}

export const SPIN_PROBES: Probes = {
  control: controlProbe,
  timing: timingProbe,
  successesIn: (sticks) => findSpins(sticks).length,
};
