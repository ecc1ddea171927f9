import { FramestickError } from "../../../errors.ts";
import { SwitchButton, type SwitchButtonName } from "../buttons.ts";
import type { StickProfile } from "../stick-profile.ts";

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

export function requireBits(profile: StickProfile, bits: StickProfile["bits"]): void {
  if (profile.bits !== bits)
    throw new FramestickError(
      `the stick profile "${profile.name}" is for ${profile.bits}-bit sticks, and this pad's have ${bits} bits`,
    );
}
