import { FramestickError } from "../errors.ts";
import { n64Pad } from "./n64/pad.ts";
import type { Pad, PadName } from "./pad.ts";
import { analogPad } from "./switch/pads/analog.ts";
import { horiPad } from "./switch/pads/hori.ts";
import { pcGamepadPad } from "./switch/pads/pc-gamepad.ts";
import { proPad } from "./switch/pads/pro.ts";

export { analogPad, horiPad, n64Pad, proPad };

export const PADS: Record<PadName, Pad> = {
  hori: horiPad,
  pro: proPad,
  n64: n64Pad,
  analog: analogPad,
  "pc-gamepad": pcGamepadPad,
};

export function padNamed(name: PadName): Pad {
  const pad = PADS[name];
  if (!pad) throw new FramestickError(`there is no pad "${name}"; the pads are ${Object.keys(PADS).join(", ")}`);
  return pad;
}
