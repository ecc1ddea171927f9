import { analogPad } from "./analog.ts";
import { horiPad } from "./hori.ts";
import { n64Pad } from "./n64.ts";
import type { Pad, PadName } from "./pad.ts";
import { pcGamepadPad } from "./pc-gamepad.ts";
import { proPad } from "./pro.ts";

export type * from "./pad.ts";
export { analogPad, horiPad, n64Pad, pcGamepadPad, proPad };

export const PADS: Record<PadName, Pad> = {
  hori: horiPad,
  pro: proPad,
  n64: n64Pad,
  analog: analogPad,
  "pc-gamepad": pcGamepadPad,
};
