// What the binary formats have in common.

import { SwitchButton, type SwitchButtonName } from "../consoles/switch/buttons.ts";
import type { MotionVector } from "../consoles/switch/motion.ts";

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** UTF-8, up to a closing NUL if it has one. */
export const textIn = (bytes: Uint8Array): string => new TextDecoder().decode(bytes).split("\0", 1)[0];

export function vectorAt(view: DataView, at: number): MotionVector {
  return [view.getFloat32(at, true), view.getFloat32(at + 4, true), view.getFloat32(at + 8, true)];
}

export function setVector(view: DataView, at: number, vector: MotionVector): void {
  for (let axis = 0; axis < 3; axis++) view.setFloat32(at + 4 * axis, vector[axis], true);
}

/** Translates buttons, given the number of each one's bit in a format. Other bits are dropped. */
export function buttonBits(
  bits: Partial<Record<SwitchButtonName, number>>,
): Record<"read" | "write", (buttons: number) => number> {
  const pairs = Object.entries(bits).map(([name, bit]) => [1 << bit, SwitchButton[name as SwitchButtonName]]);
  const translator = (from: number, to: number) => (buttons: number) =>
    buttons && pairs.reduce((all, pair) => (buttons & pair[from] ? all | pair[to] : all), 0);
  return { read: translator(0, 1), write: translator(1, 0) };
}
