import { neutralSwitchFrames, type SwitchFrames } from "../../plan/frames.ts";
import { SwitchButton } from "./buttons.ts";

const PRESS_FRAMES = 10;
const STEP_FRAMES = 60;

/** What the "Change Grip/Order" screen wants: a press that makes the pad appear, L and R together, then A. */
export function pairingFrames(): SwitchFrames {
  const presses = [SwitchButton.l | SwitchButton.r, SwitchButton.l | SwitchButton.r, SwitchButton.a];
  const frames = neutralSwitchFrames((presses.length - 1) * STEP_FRAMES + PRESS_FRAMES);
  for (const [step, buttons] of presses.entries())
    frames.buttons.fill(buttons, step * STEP_FRAMES, step * STEP_FRAMES + PRESS_FRAMES);
  return frames;
}
