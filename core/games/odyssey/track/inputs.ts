import { GESTURES } from "../../../consoles/switch/gestures.ts";
import { InputBit } from "../mario/controls.ts";
import type { OdysseyPlan, WorldEvent } from "../plan.ts";

export enum PlanBit {
  /** Motion that is given as numbers, which the game may or may not take for a shake. */
  rawMotion = 1 << 28,
}

const CAP_BITS: Partial<Record<WorldEvent["kind"], InputBit>> = {
  "cap vault": InputBit.vault,
  "cap dive-bounce": InputBit.diveBounce,
  "cap rainbow-spin": InputBit.rainbowSpin,
  "cap back": InputBit.capBack,
};

export function isCapEvent({ kind }: WorldEvent): boolean {
  return kind in CAP_BITS;
}

/** What `step` takes on each frame: the buttons, with the plan's shakes and the cap's events. */
export function stepInputs({ frames, shakes, world }: OdysseyPlan): Int32Array {
  const inputs = new Int32Array(frames.buttons.subarray(0, frames.length));
  const shakeBits = new Map(GESTURES.map(({ name }, index) => [name, (index + 1) << InputBit.shakeShift]));
  for (const { frame, gesture } of shakes) {
    const bits = shakeBits.get(gesture);
    if (bits === undefined) inputs[frame] |= PlanBit.rawMotion;
    else inputs[frame] = (inputs[frame] & ~(InputBit.shakeMask << InputBit.shakeShift)) | bits;
  }
  for (const { frame, kind } of world) inputs[frame] |= CAP_BITS[kind] ?? 0;
  return inputs;
}
