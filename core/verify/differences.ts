import { N64Button, namesOfBits, SwitchButton } from "../consoles/switch/buttons.ts";
import { RESTING_MOTION } from "../consoles/switch/motion.ts";
import { MOTION_AXES, type N64Frames, type SwitchFrames } from "../plan/frames.ts";

type Parts = Record<string, string>;

function buttonsText(bits: number, names: Record<string, number>): string {
  return namesOfBits(bits, names).join("+") || "none";
}

function valuesText(column: ArrayLike<number>, frame: number, width: number): string {
  return `(${Array.from({ length: width }, (_, axis) => column[frame * width + axis]).join(", ")})`;
}

function partsOf(frames: SwitchFrames | N64Frames, frame: number): Parts {
  if ("stick" in frames)
    return { buttons: buttonsText(frames.buttons[frame], N64Button), stick: valuesText(frames.stick, frame, 2) };
  return {
    buttons: buttonsText(frames.buttons[frame], SwitchButton),
    stick: valuesText(frames.leftStick, frame, 2),
    camera: valuesText(frames.rightStick, frame, 2),
    motion: frames.motion ? valuesText(frames.motion, frame, MOTION_AXES) : valuesText(RESTING_MOTION, 0, MOTION_AXES),
  };
}

/** Such as `stick (0, 0) instead of (0, 32767)`. */
export function differenceText<Frames extends SwitchFrames | N64Frames>(
  actual: Frames,
  due: Frames,
  frame: number,
): string {
  const [got, wanted] = [partsOf(actual, frame), partsOf(due, frame)];
  const differing = Object.keys(got).filter((part) => got[part] !== wanted[part]);
  const clauses = differing.map((part) => `${part} ${got[part]} instead of ${wanted[part]}`);
  return clauses.join(", and ") || "other bytes for the same input";
}

/** Where two simulations of one plan first part. */
export interface Divergence {
  frame: number;
  quantity: string;
  predicted: number;
  observed: number;
}

/** Compares columns of one value a frame, as far as both go. Two unknowns are equal. */
export function firstDivergence<Columns extends { [Name in keyof Columns]: ArrayLike<number> }>(
  predicted: Columns,
  observed: Columns,
): Divergence | undefined {
  let first: Divergence | undefined;
  for (const quantity of Object.keys(predicted) as (keyof Columns & string)[]) {
    const [a, b] = [predicted[quantity], observed[quantity]];
    const end = Math.min(a.length, b.length, first?.frame ?? Infinity);
    let frame = 0;
    while (frame < end && (a[frame] === b[frame] || (Number.isNaN(a[frame]) && Number.isNaN(b[frame])))) frame++;
    if (frame < end) first = { frame, quantity, predicted: a[frame], observed: b[frame] };
  }
  return first;
}
