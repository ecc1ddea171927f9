import { horiPad } from "./hori.ts";
import { n64Pad } from "./n64.ts";
import type { Pad, PadName } from "./pad.ts";
import { proPad } from "./pro.ts";

export type * from "./pad.ts";
export { horiPad, n64Pad, proPad };

export const PADS: Partial<Record<PadName, Pad>> = { hori: horiPad, pro: proPad, n64: n64Pad };
