import { ADVICE } from "../../advice.ts";
import { GESTURE_BY_NAME, SHAKE_KEYS } from "../../consoles/switch/gestures.ts";
import type { Plan } from "../../games/index.ts";
import type { SwitchPlan } from "../../plan/plan.ts";
import type { WrittenScript } from "../format.ts";
import { TextBuilder } from "../lines.ts";
import {
  annotationLosses,
  framesWhere,
  lossOn,
  movingFrames,
  playerLosses,
  stickByteLosses,
  systemButtonLosses,
} from "../losses.ts";
import { buttonSpeller } from "../spans.ts";
import { NX_KEYS } from "./keys.ts";

export const SHAKES_AS_KEYS = `nx-TAS has no motion, so shakes are written as L and the d-pad, ${ADVICE.readShakeKeysAsMotion}`;
export const NO_RAW_MOTION = "nx-TAS has no motion, so raw samples are left out";

/** A second player follows the first, with the numbering started again. */
export function writeNxTas(players: readonly (Plan & SwitchPlan)[]): WrittenScript {
  const text = new TextBuilder();
  const losses = playerLosses(players, (plan) => {
    const own = addPlayer(text, plan);
    // Only a number that goes back marks the next player.
    for (let frame = plan.frames.length; frame < 2 && players.length > 1; frame++) text.add(`${frame} NONE 0;0 0;0`);
    return own;
  });
  return { data: text.finish(), losses };
}

/** Gives what is lost. */
function addPlayer(text: TextBuilder, plan: Plan & SwitchPlan): string[] {
  const { length, buttons, leftStick: left, rightStick: right } = plan.frames;
  const shakeKeys = new Map<number, number>();
  for (const { frame, gesture } of plan.shakes) {
    const keys = GESTURE_BY_NAME.get(gesture)?.keys;
    if (keys) shakeKeys.set(frame, keys | (shakeKeys.get(frame) ?? 0));
  }

  const spell = buttonSpeller(NX_KEYS, ";");
  for (let frame = 0, x = 0; frame < length; frame++, x += 2) {
    const keys = spell(buttons[frame] | (shakeKeys.get(frame) ?? 0)) || "NONE";
    text.add(`${frame} ${keys} ${left[x]};${left[x + 1]} ${right[x]};${right[x + 1]}`);
  }

  const unnamed = movingFrames(plan).filter((frame) => !shakeKeys.has(frame));
  const pressed = shakeKeys.size > 0 ? framesWhere(length, (frame) => buttons[frame] & SHAKE_KEYS) : [];
  return [
    ...lossOn([...shakeKeys.keys()], SHAKES_AS_KEYS),
    ...lossOn(pressed, "L or the d-pad is also pressed as a button, which nx-TAS cannot tell from a shake"),
    ...lossOn(unnamed, NO_RAW_MOTION),
    ...systemButtonLosses(plan, "nx-TAS"),
    ...annotationLosses(plan, "nx-TAS"),
    ...stickByteLosses(plan, "nx-TAS"),
  ];
}
