import { SwitchButton } from "../../consoles/switch/buttons.ts";

const { a, b, x, y, l, r, zl, zr, lstick, rstick, plus, minus, home, capture, up, down, left, right } = SwitchButton;

// biome-ignore format: a table
export const SWICC_BUTTONS: ReadonlyMap<string, number> = new Map(Object.entries({
  A: a, B: b, X: x, Y: y, L1: l, R1: r, L2: zl, R2: zr, SL: lstick, SR: rstick,
  "+": plus, "-": minus, H: home, C: capture, U: up, D: down, L: left, R: right,
}));
