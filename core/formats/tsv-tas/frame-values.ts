import { MAX_FRAMES } from "../../plan/plan.ts";

/** A number for each frame, zero until it is set. It takes no memory in a script that never sets one. */
export class FrameValues {
  private values: Uint32Array | Float64Array;

  constructor(private readonly Values: Uint32ArrayConstructor | Float64ArrayConstructor = Uint32Array) {
    this.values = new Values(0);
  }

  get isUsed(): boolean {
    return this.values.length > 0;
  }

  get(frame: number): number {
    return frame >= 0 && frame < this.values.length ? this.values[frame] : 0;
  }

  set(frame: number, value: number): void {
    if (frame >= this.values.length) {
      const old = this.values;
      this.values = new this.Values(Math.min(2 * frame + 1024, MAX_FRAMES));
      this.values.set(old);
    }
    this.values[frame] = value;
  }

  fill(value: number, from: number, to: number): void {
    for (let frame = from; frame < to; frame++) this.set(frame, value);
  }
}
