import type { Random } from "../../../core/random.ts";
import type { FlashSpec } from "./spec.ts";

/** Waits with interrupts masked. It throws if the power fails meanwhile. */
type Busy = (nanos: number) => void;

/** Sets some of the bits that an erase or a write was about to change, as a power cut in the middle of it does. */
function tear(cells: Uint8Array, goal: (index: number) => number, random: Random): void {
  const progress = random();
  for (let index = 0; index < cells.length; index++) {
    const changed = random() < progress ? 0xff : random() < 0.5 ? 256 * random() : 0;
    cells[index] = (cells[index] & ~changed) | (goal(index) & changed);
  }
}

/** NOR flash as Espruino drives it: only in the Storage bank, and verified after each write. */
export class FlashMemory {
  constructor(
    private readonly bytes: Uint8Array,
    readonly spec: FlashSpec,
    private readonly busy: Busy,
    private readonly random: Random,
  ) {}

  view(address: number, length: number): Uint8Array {
    const offset = address - this.spec.address;
    if (offset < 0 || offset + length > this.bytes.length) return new Uint8Array(length).fill(0xff);
    return this.bytes.subarray(offset, offset + length);
  }

  isErased(address: number, length: number): boolean {
    return this.view(address, length).every((byte) => byte === 0xff);
  }

  erasePage(address: number): void {
    const { pageBytes, eraseNanos } = this.spec;
    this.change(this.writable(address - (address % pageBytes), pageBytes), eraseNanos, () => 0xff);
  }

  write(address: number, data: Uint8Array): void {
    const { blockBytes, programNanos } = this.spec;
    this.writable(address, data.length);
    for (let done = 0; done < data.length; ) {
      const part = data.subarray(done, done + blockBytes - ((address + done) % blockBytes));
      const cells = this.view(address + done, part.length);
      this.change(cells, programNanos, (index) => cells[index] & part[index]);
      if (cells.some((cell, index) => cell !== part[index]))
        throw new Error(`jshFlashWrite: verification failed at 0x${(address + done).toString(16)}`);
      done += part.length;
    }
  }

  private writable(address: number, length: number): Uint8Array {
    const { storageAddress, storageBytes } = this.spec;
    if (!(address >= storageAddress && address + length <= storageAddress + storageBytes))
      throw new Error(`address 0x${address.toString(16)} outside saved flash`);
    return this.view(address, length);
  }

  private change(cells: Uint8Array, nanos: number, goal: (index: number) => number): void {
    try {
      this.busy(nanos);
    } catch (error) {
      tear(cells, goal, this.random);
      throw error;
    }
    for (let index = 0; index < cells.length; index++) cells[index] = goal(index);
  }
}
