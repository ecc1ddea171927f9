import { upperHex } from "../../../core/consoles/switch/pads/swicc-lines.ts";

export const RECORDER_CAPACITY = 0x4000;
const MAX_RUN = 240;

/** The run-length recording that SwiCC and 2wiCC share: a ring, which overwrites its oldest entry. */
export class Recorder {
  on = false;
  private head = 0;
  private wrapped = false;
  private reading = 0;
  private readonly states: string[];
  private readonly counts = new Uint8Array(RECORDER_CAPACITY);

  constructor(
    stateDigits: number,
    private readonly batchEntries: number,
  ) {
    this.states = Array(RECORDER_CAPACITY).fill("0".repeat(stateDigits));
  }

  get free(): number {
    return this.wrapped ? 0 : RECORDER_CAPACITY - this.head;
  }

  start(state: string): void {
    this.on = true;
    this.wrapped = false;
    this.open(0, state);
  }

  tick(state: string): void {
    if (!this.on) return;
    if (state === this.states[this.head] && this.counts[this.head] < MAX_RUN) {
      this.counts[this.head]++;
      return;
    }
    this.open((this.head + 1) % RECORDER_CAPACITY, state);
    this.wrapped ||= this.head === 0;
  }

  /** The reply to `GR`. The newest entry is sent but not passed, so the next batch begins with it again. */
  batch(fromOldest: boolean): string {
    if (fromOldest) this.reading = this.wrapped ? (this.head + 1) % RECORDER_CAPACITY : 0;
    const entry = (): string => `+R ${this.states[this.reading]}x${upperHex([this.counts[this.reading]])}\r\n`;
    let lines = "";
    for (let count = 0; count < this.batchEntries && this.reading !== this.head; count++) {
      lines += entry();
      this.reading = (this.reading + 1) % RECORDER_CAPACITY;
    }
    return this.reading === this.head ? `${lines}${entry()}+GR 0\r\n` : `${lines}+GR 1\r\n`;
  }

  private open(index: number, state: string): void {
    this.head = index;
    this.states[index] = state;
    this.counts[index] = 1;
  }
}
