import { GESTURES } from "../../../consoles/switch/gestures.ts";
import type { SwitchFrames } from "../../../plan/frames.ts";
import type { Sliced } from "../../../plan/sliced.ts";
import { isSliced, WINDOW_FRAMES } from "../../game.ts";
import { CapRule } from "../mario/cap.ts";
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

/** What `step` takes on each frame: the buttons, with the plan's shakes and the cap's events. `frames` begin at `first`. */
export function stepInputs({ frames, shakes, world }: OdysseyPlan, first = 0): Int32Array {
  const inputs = new Int32Array(frames.buttons.subarray(0, frames.length));
  const shakeBits = new Map(GESTURES.map(({ name }, index) => [name, (index + 1) << InputBit.shakeShift]));
  const isHere = ({ frame }: { frame: number }): boolean => frame >= first && frame < first + frames.length;
  for (const shake of shakes.filter(isHere)) {
    const frame = shake.frame - first;
    const bits = shakeBits.get(shake.gesture);
    if (bits === undefined) inputs[frame] |= PlanBit.rawMotion;
    else inputs[frame] = (inputs[frame] & ~(InputBit.shakeMask << InputBit.shakeShift)) | bits;
  }
  for (const { frame, kind } of world.filter(isHere)) inputs[frame - first] |= CAP_BITS[kind] ?? 0;
  return inputs;
}

/** A plan's sticks and step inputs. Of input that comes in slices, it holds one window at a time. */
export class InputWindow {
  leftStick: Int16Array = new Int16Array();
  rightStick: Int16Array = new Int16Array();
  inputs: Int32Array = new Int32Array();
  readonly length: number;
  private first = 0;
  private end = 0;

  constructor(
    private readonly plan: OdysseyPlan,
    private readonly source: SwitchFrames | Sliced<SwitchFrames>,
  ) {
    this.length = source.length;
  }

  /** Where the columns have that frame, and after it all that a thrown cap can take to come back. */
  indexOf(frame: number): number {
    if (frame >= this.end || frame < this.first) this.load(frame);
    return frame - this.first;
  }

  private load(first: number): void {
    const { source } = this;
    [this.first, this.end] = isSliced(source) ? [first, first + WINDOW_FRAMES] : [0, source.length];
    const frames = isSliced(source) ? source.slice(first, this.end + CapRule.longestReturn) : source;
    this.leftStick = frames.leftStick;
    this.rightStick = frames.rightStick;
    this.inputs = stepInputs({ ...this.plan, frames }, this.first);
  }
}
