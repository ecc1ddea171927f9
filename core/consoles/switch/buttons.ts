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

/** The console acts on these itself, so a game never sees them. */
export const SYSTEM_BUTTONS = SwitchButton.home | SwitchButton.capture;

export type SwitchButtonName = keyof typeof SwitchButton;
