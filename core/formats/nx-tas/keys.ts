import { SwitchButton } from "../../consoles/switch/buttons.ts";

const { a, b, x, y, l, r, zl, zr, plus, minus, left, right, up, down, lstick, rstick } = SwitchButton;
const NAMED = {
  a,
  b,
  x,
  y,
  l,
  r,
  zl,
  zr,
  plus,
  minus,
  dleft: left,
  dright: right,
  dup: up,
  ddown: down,
  lstick,
  rstick,
};

export const NX_KEYS: ReadonlyMap<string, number> = new Map(
  Object.entries(NAMED).map(([name, bit]) => [`KEY_${name.toUpperCase()}`, bit]),
);
