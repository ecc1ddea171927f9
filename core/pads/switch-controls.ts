import { FramestickError } from "../errors.ts";
import type { Stick, StickProfile } from "../odyssey/stick-profile.ts";
import { SwitchButton, type SwitchButtonName } from "../plan/buttons.ts";

/** Moves buttons between a frame's bits and a pad's. */
export class ButtonOrder {
  private readonly frameBits: number[];

  /** `names`: the pad's buttons from its lowest bit up, with undefined for a bit that no frame can set. */
  constructor(names: (SwitchButtonName | undefined)[]) {
    this.frameBits = names.map((name) => (name ? SwitchButton[name] : 0));
  }

  toPad(buttons: number): number {
    let bits = 0;
    if (buttons !== 0)
      for (let bit = 0; bit < this.frameBits.length; bit++) if (buttons & this.frameBits[bit]) bits |= 1 << bit;
    return bits;
  }

  toFrame(bits: number): number {
    let buttons = 0;
    for (let rest = bits; rest !== 0; rest &= rest - 1) buttons |= this.frameBits[31 - Math.clz32(rest & -rest)] ?? 0;
    return buttons;
  }
}

/** Converts x, y pairs. Sticks mostly stay where they were, so only a change is worked out. */
export function convertSticks(sticks: Int16Array, convert: (x: number, y: number) => Stick): Int16Array {
  const converted = new Int16Array(sticks.length);
  let stick: Stick | undefined;
  for (let at = 0; at < sticks.length; at += 2) {
    if (!stick || sticks[at] !== sticks[at - 2] || sticks[at + 1] !== sticks[at - 1])
      stick = convert(sticks[at], sticks[at + 1]);
    converted[at] = stick[0];
    converted[at + 1] = stick[1];
  }
  return converted;
}

export function requireBits(profile: StickProfile, bits: StickProfile["bits"]): void {
  if (profile.bits !== bits)
    throw new FramestickError(
      `the stick profile "${profile.name}" is for ${profile.bits}-bit sticks, and this pad's have ${bits} bits`,
    );
}
