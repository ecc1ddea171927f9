import type { Stick } from "../../consoles/switch/stick-profile.ts";
import { STICK_MAX } from "../../plan/frames.ts";

/** `down` cuts toward zero, as TSV-TAS and a real stick do. */
export type Rounding = "nearest" | "down";

/** Rounding inward would take area from a spin that has none to spare, so full tilt stays on or just past the circle. */
function ontoCircle(x: number, y: number): Stick {
  let best: Stick = [Math.ceil(x), Math.ceil(y)];
  for (const corner of [[Math.floor(x), best[1]] as const, [best[0], Math.floor(y)] as const]) {
    const square = corner[0] ** 2 + corner[1] ** 2;
    if (square >= STICK_MAX ** 2 && square < best[0] ** 2 + best[1] ** 2) best = corner;
  }
  return best;
}

/** Rounds in the first quadrant, so that angles a quarter turn apart give values exactly a quarter turn apart. */
export function polarStick(degrees: number, length: number, rounding: Rounding): Stick {
  const turn = ((degrees % 360) + 360) % 360;
  const radians = ((turn % 90) * Math.PI) / 180;
  const [exactX, exactY] = [length * Math.cos(radians), length * Math.sin(radians)];
  const round = rounding === "down" ? Math.trunc : Math.round;
  let [x, y] =
    rounding === "nearest" && length === STICK_MAX ? ontoCircle(exactX, exactY) : [round(exactX), round(exactY)];
  for (let quarter = 90; quarter <= turn; quarter += 90) [x, y] = [0 - y, x];
  return [x, y];
}
