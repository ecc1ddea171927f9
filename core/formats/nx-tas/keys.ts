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

/** The keys that yuzu and Eden add. The Joy-Con's rail buttons are on no pad of ours. */
export const YUZU_KEYS: ReadonlyMap<string, number> = new Map(
  Object.entries({ KEY_HOME: SwitchButton.home, KEY_CAPTURE: SwitchButton.capture, KEY_SL: 0, KEY_SR: 0 }),
);
