import { SwitchButton } from "../../consoles/switch/buttons.ts";
import type { Stick } from "../../consoles/switch/stick-profile.ts";
import { STICK_MAX } from "../../plan/frames.ts";

const { a, b, x, y, l, r, zl, zr, plus, minus, up, down, left, right, lstick, rstick } = SwitchButton;

// biome-ignore format: a table
export const TSV_BUTTONS: ReadonlyMap<string, number> = new Map(Object.entries({
  a, b, x, y, l, r, zl, zr, plus, minus, "dp-u": up, "dp-d": down, "dp-l": left, "dp-r": right, ls: lstick, rs: rstick,
}));

/** Multiplies in the compiler's order, since the last bit can decide where the value is cut. */
export function tsvStick(radius: number, degrees: number): Stick {
  const radians = degrees * (Math.PI / 180);
  return [Math.trunc(STICK_MAX * radius * Math.cos(radians)), Math.trunc(STICK_MAX * radius * Math.sin(radians))];
}
