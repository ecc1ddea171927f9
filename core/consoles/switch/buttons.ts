/** Bits of a Switch frame's `buttons`. Each pad's encoder maps them to its own report. */
export const SwitchButton = {
  a: 0x1,
  b: 0x2,
  x: 0x4,
  y: 0x8,
  l: 0x10,
  r: 0x20,
  zl: 0x40,
  zr: 0x80,
  plus: 0x100,
  minus: 0x200,
  lstick: 0x400,
  rstick: 0x800,
  home: 0x1000,
  capture: 0x2000,
  up: 0x4000,
  down: 0x8000,
  left: 0x10000,
  right: 0x20000,
} as const;

export type SwitchButtonName = keyof typeof SwitchButton;

/** Bits of an N64 frame's `buttons`: the first two Joybus state bytes, high byte first. */
export const N64Button = {
  a: 0x8000,
  b: 0x4000,
  z: 0x2000,
  start: 0x1000,
  up: 0x800,
  down: 0x400,
  left: 0x200,
  right: 0x100,
  l: 0x20,
  r: 0x10,
  "c-up": 0x8,
  "c-down": 0x4,
  "c-left": 0x2,
  "c-right": 0x1,
} as const;

export type N64ButtonName = keyof typeof N64Button;

/** The names whose bits are set, in the table's order. */
export function namesOfBits(bits: number, table: Readonly<Record<string, number>>): string[] {
  return Object.keys(table).filter((name) => bits & table[name]);
}
