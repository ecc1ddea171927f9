import type { RP2040 } from "rp2040js";
import { BasePeripheral } from "rp2040js";
import { RuleViolation } from "../espruino/machine.ts";

const RESET = 0x0;
const RESET_DONE = 0x8;
const ALL_BLOCKS = 0x1ffffff;

export interface ResettableBlock {
  /** Its bit in RESETS. */
  bit: number;
  /** Its key in rp2040js's table of peripherals. */
  page: number;
  /** Puts it in its power-on state, and gives what to map at its address. */
  reset(): BasePeripheral;
}

/** Stands at the address of a block that is held in reset. */
class HeldBlock extends BasePeripheral {
  override readUint32(): number {
    throw new RuleViolation(`${this.name} was used while it was held in reset`);
  }

  override writeUint32(): void {
    this.readUint32();
  }
}

/** RESETS (datasheet 2.14). The blocks that it is given start held, and cannot be used until they are released. */
export class Resets extends BasePeripheral {
  private held = 0;
  private readonly released = new Map<ResettableBlock, BasePeripheral>();

  constructor(
    chip: RP2040,
    private readonly blocks: ResettableBlock[],
  ) {
    super(chip, "RESETS");
    this.writeUint32(
      RESET,
      blocks.reduce((bits, { bit }) => bits | bit, 0),
    );
  }

  override readUint32(offset: number): number {
    if (offset === RESET_DONE) return ALL_BLOCKS & ~this.held;
    return offset === RESET ? this.held : 0;
  }

  override writeUint32(offset: number, value: number): void {
    if (offset !== RESET) return;
    const changed = this.held ^ value;
    this.held = value & ALL_BLOCKS;
    for (const block of this.blocks) {
      if (!(changed & block.bit)) continue;
      if (value & block.bit) this.released.set(block, block.reset());
      const peripheral = this.released.get(block) as BasePeripheral;
      this.rp2040.peripherals[block.page] =
        value & block.bit ? new HeldBlock(this.rp2040, peripheral.name) : peripheral;
    }
  }
}

/** The system clock runs at 125 MHz. */
export const CYCLE_NANOS = 8;

/** A hardware block that RESETS can put back in its power-on state. */
export abstract class Block extends BasePeripheral {
  abstract reset(): void;
}
