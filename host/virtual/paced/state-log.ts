import { MICROSECOND, type VirtualClock } from "../clock.ts";

/** A log that is full forgets its older half, so that an endless run takes no more memory. */
const MOST_CHANGES = 2 ** 15;

/** A device's own record of what it was given: each new state, and when it came. */
export class StateLog {
  readonly timesUs: number[] = [];
  private readonly states: Uint8Array[] = [];

  constructor(
    private readonly clock: VirtualClock,
    private readonly initial: Uint8Array,
  ) {}

  get latest(): Uint8Array {
    return this.states.at(-1) ?? this.initial;
  }

  add(state: Uint8Array): void {
    if (state.every((byte, index) => byte === this.latest[index])) return;
    if (this.states.length === MOST_CHANGES)
      for (const list of [this.timesUs, this.states]) list.splice(0, MOST_CHANGES / 2);
    this.timesUs.push(this.clock.nanos / MICROSECOND);
    this.states.push(state);
  }

  /** The states that stood at those times, which must rise, end to end. */
  statesAt(timesUs: ArrayLike<number>): Uint8Array {
    const width = this.initial.length;
    const found = new Uint8Array(timesUs.length * width);
    for (let index = 0, change = 0; index < timesUs.length; index++) {
      while (this.timesUs[change] <= timesUs[index]) change++;
      found.set(this.states[change - 1] ?? this.initial, index * width);
    }
    return found;
  }
}
