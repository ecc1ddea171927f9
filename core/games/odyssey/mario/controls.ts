import { SwitchButton } from "../../../consoles/switch/buttons.ts";
import { degreesOf } from "../angles.ts";
import type { OdysseyPlan } from "../plan.ts";
import type { Validation } from "../spin.ts";
import { isHeld } from "../spin-speed.ts";

const { a, b, x, y, l, r, zl, zr, plus, minus, home, rstick, down } = SwitchButton;

/** What one frame of input asks of Mario. */
export interface Controls {
  stickX: number;
  stickY: number;
  /** Whether the stick is past Mario's dead zone. */
  held: boolean;
  /** NaN when the stick is not held. */
  stickDegrees: number;
  jumpPressed: boolean;
  /** X, Y or a shake. */
  throwPressed: boolean;
  crouchPressed: boolean;
  crouchHeld: boolean;
  movesCamera: boolean;
  leavesPlay: boolean;
  /** The validation that holds the spin flag up. */
  buffered?: Validation;
}

export type ControlsReader = (frame: number, buffered?: Validation) => Controls;

export function controlsReader({ frames, shakes }: OdysseyPlan): ControlsReader {
  const { buttons, leftStick, rightStick } = frames;
  const shaken = new Set(shakes.map((shake) => shake.frame));
  return (frame, buffered) => {
    const pressed = buttons[frame] & ~(frame > 0 ? buttons[frame - 1] : 0);
    const stickX = leftStick[2 * frame];
    const stickY = leftStick[2 * frame + 1];
    const held = isHeld(stickX, stickY);
    return {
      stickX,
      stickY,
      held,
      stickDegrees: held ? degreesOf(stickX, stickY) : NaN,
      jumpPressed: (pressed & (a | b)) !== 0,
      throwPressed: (pressed & (x | y)) !== 0 || shaken.has(frame),
      crouchPressed: (pressed & (zl | zr)) !== 0,
      crouchHeld: (buttons[frame] & (zl | zr)) !== 0,
      movesCamera: (pressed & (l | r)) !== 0 || isHeld(rightStick[2 * frame], rightStick[2 * frame + 1]),
      leavesPlay: (pressed & (plus | minus | home | rstick | down)) !== 0,
      buffered,
    };
  };
}
