// What the button plays, encoded at build time by the host's own pad encoders.

import type { SwitchPad } from "../../core/consoles/pad.ts";
import { horiPad } from "../../core/consoles/switch/pads/hori.ts";
import { proPad } from "../../core/consoles/switch/pads/pro.ts";
import { pairingFrames } from "../../core/consoles/switch/pairing.ts";
import { encodeBlocks } from "../../core/plan/blocks.ts";
import { neutralSwitchFrames, STICK_MAX } from "../../core/plan/frames.ts";

export interface BuiltIn {
  /** One block. */
  pairing: Uint8Array;
  /** The state of a left stick on an axis or at rest, at index `3 * sign(y) + sign(x) + 4`. */
  sticks: Uint8Array[];
}

function builtIn(pad: SwitchPad): BuiltIn {
  const [pairing] = encodeBlocks(pad.encode(pairingFrames(), pad.defaultProfile), pad.stateBytes, 1024);
  const stickState = (index: number): Uint8Array => {
    const frames = neutralSwitchFrames(1);
    frames.leftStick.set([STICK_MAX * ((index % 3) - 1), STICK_MAX * (Math.floor(index / 3) - 1)]);
    return pad.encode(frames, pad.defaultProfile);
  };
  return { pairing: pairing.bytes, sticks: Array.from({ length: 9 }, (_, index) => stickState(index)) };
}

export const BUILT_IN: Record<string, BuiltIn> = { hori: builtIn(horiPad), pro: builtIn(proPad) };
