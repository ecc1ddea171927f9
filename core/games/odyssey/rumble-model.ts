// What rumbles in the virtual game. The menu's pitches and strengths are from `MenuSelectParts::exeSelect`. Which moves
// rumble, and how, is in the game's data and not in its source, so those are guesses that no probe relies on.

import { SwitchButton } from "../../consoles/switch/buttons.ts";
import type { RumbleModel, TimedPulse } from "../probes.ts";
import { Move } from "./mario/moves.ts";
import { startMario } from "./mario/start.ts";
import { stepMario } from "./mario/step.ts";

export const MENU_ROWS = 5;

/** How much higher and stronger the cursor's pulse is on that row than on the last. */
export const rowPitch = (row: number): number => 1 + 0.375 * (1 - row / (MENU_ROWS - 1));

const rowPulse = (row: number): TimedPulse => ({
  strength: 0.05 * rowPitch(row),
  pitchHz: 240 * rowPitch(row),
  ms: 30,
});

const POUND = { strength: 0.9, pitchHz: 80, ms: 250 };
const SPIN_POUND = { strength: 0.6, pitchHz: 120, ms: 200 };
const CAP = { strength: 0.3, pitchHz: 400, ms: 80 };

/** On the frame that chooses the move. */
const MOVE_PULSES: Partial<Record<Move, TimedPulse>> = {
  [Move.poundLand]: POUND,
  [Move.spinPoundLand]: SPIN_POUND,
  [Move.vault]: CAP,
  [Move.diveBounce]: CAP,
  [Move.capBounce]: CAP,
};

export const ODYSSEY_PULSES = [POUND, SPIN_POUND, CAP, ...Array.from({ length: MENU_ROWS }, (_, row) => rowPulse(row))];

/** Mario at rest on an endless floor, and the pause menu. */
export function startRumbleModel(): RumbleModel {
  const { plus, b, up, down } = SwitchButton;
  const mario = startMario({});
  let held = 0;
  let row = 0;
  /** The button that closed the menu does nothing more until it is let go. */
  let spent = 0;
  return {
    isPaused: false,
    step(stickX: number, stickY: number, buttons: number): TimedPulse | undefined {
      const pressed = buttons & ~held;
      held = buttons;
      spent &= buttons;
      if (pressed & (this.isPaused ? plus | b : plus)) {
        this.isPaused = !this.isPaused;
        [row, spent] = [0, pressed];
      } else if (!this.isPaused) {
        const before = mario.move;
        stepMario(mario, stickX, stickY, buttons & ~spent);
        if (mario.move !== before) return MOVE_PULSES[mario.move];
      } else if (pressed & (up | down)) {
        row = (row + (pressed & up ? MENU_ROWS - 1 : 1)) % MENU_ROWS;
        return rowPulse(row);
      }
      return undefined;
    },
  };
}
