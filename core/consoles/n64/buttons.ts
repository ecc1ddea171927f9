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
