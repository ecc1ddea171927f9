// doc/format_v0.txt and format_v1-BETA.txt in tetraxile/Calypso. Numbers are little-endian.

import { buttonBits } from "../binary.ts";

export const ODYSSEY_ID = 0x0100000000010000n;

/** `frames` is in version 1, and `players` in version 0. */
export const Header = { version: 0x4, titleId: 0xc, commands: 0x14, frames: 0x18, players: 0x1c, pads: 0x20 } as const;
export const MAX_PLAYERS = 8;

/** By version. `textLengths` has the size of each text's length; `buttons` and `sticks` are offsets in a pad's body. */
export const LAYOUTS = [
  { texts: 0x24, textLengths: [2], commandHead: 4, buttons: 4, sticks: 12, padBytes: 28 },
  { texts: 0x28, textLengths: [2, 4, 4], commandHead: 8, buttons: 1, sticks: 8, padBytes: 24 },
] as const;

export const Command = { frame: 0, pad: 1, motion: 2, comment: 0x8000 } as const;
export const FRAME_BYTES = 4;
export const Motion = { side: 1, acceleration: 4, rotation: 16, bytes: 28 } as const;
export const BOTH_SIDES = 2;

// biome-ignore format: a table
export const BUTTONS = buttonBits({
  a: 0, b: 1, x: 2, y: 3, lstick: 4, rstick: 5, l: 6, r: 7, zl: 8, zr: 9, plus: 10, minus: 11,
  left: 12, up: 13, right: 14, down: 15,
});

export const aligned = (offset: number): number => 4 * Math.ceil(offset / 4);
