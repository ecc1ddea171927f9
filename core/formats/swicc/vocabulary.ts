import { SwitchButton } from "../../consoles/switch/buttons.ts";
import { DEFAULT_PROFILES } from "../../consoles/switch/profiles.ts";
import type { Stick } from "../../consoles/switch/stick-profile.ts";

const { a, b, x, y, l, r, zl, zr, lstick, rstick, plus, minus, home, capture, up, down, left, right } = SwitchButton;

// biome-ignore format: a table
export const SWICC_BUTTONS: ReadonlyMap<string, number> = new Map(Object.entries({
  A: a, B: b, X: x, Y: y, L1: l, R1: r, L2: zl, R2: zr, SL: lstick, SR: rstick,
  "+": plus, "-": minus, H: home, C: capture, U: up, D: down, L: left, R: right,
}));

export const CENTRE = 128;

/** A byte's y grows downward. */
export function stickOfBytes(byteX: number, byteY: number): Stick {
  return DEFAULT_PROFILES[8].toGame(byteX - CENTRE, CENTRE - byteY);
}

export function bytesOfStick(gameX: number, gameY: number): Stick {
  const steps = DEFAULT_PROFILES[8].toPad(gameX, gameY);
  return [CENTRE + steps[0], CENTRE - steps[1]];
}
