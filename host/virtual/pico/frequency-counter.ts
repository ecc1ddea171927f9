import { BasePeripheral, type RP2040 } from "rp2040js";
import { RuleViolation } from "../espruino/machine.ts";

const REF_KHZ = 0x80;
const INTERVAL = 0x90;
const SRC = 0x94;
const STATUS = 0x98;
const RESULT = 0x9c;
const DONE = 1 << 4;
const RUNNING = 1 << 8;
const CLK_SYS = 0x9;
const CLK_PERI = 0xa;
const FRACTION_STEPS = 32;
const NANOS_PER_INTERVAL = 980;

/** Stands in front of rp2040js's CLOCKS, to add the frequency counter FC0. */
export class FrequencyCounter extends BasePeripheral {
  private readonly registers = new Map<number, number>();
  private doneAt = -Infinity;

  constructor(chip: RP2040) {
    super(chip, "CLOCKS");
  }

  override readUint32(offset: number): number {
    if (offset < REF_KHZ || offset > RESULT) return this.rp2040.clocks.readUint32(offset);
    const running = this.rp2040.clock.nanos < this.doneAt;
    if (offset === STATUS) return running ? RUNNING : this.registers.has(RESULT) ? DONE : 0;
    if (offset === RESULT && running) throw new RuleViolation("a frequency was read while it was being counted");
    return this.registers.get(offset) ?? 0;
  }

  override writeUint32(offset: number, value: number): void {
    if (offset < REF_KHZ || offset > RESULT) this.rp2040.clocks.writeUint32(offset, value);
    else this.registers.set(offset, value);
    if (offset === SRC) this.count(value);
  }

  private count(source: number): void {
    if (source !== CLK_SYS && source !== CLK_PERI) throw new RuleViolation(`clock source ${source} is not modelled`);
    const { clkSys, clkPeri, xoscFreq, clock } = this.rp2040;
    const khz = ((source === CLK_SYS ? clkSys : clkPeri) / xoscFreq) * this.readUint32(REF_KHZ);
    this.registers.set(RESULT, Math.round(khz * FRACTION_STEPS));
    this.doneAt = clock.nanos + NANOS_PER_INTERVAL * 2 ** this.readUint32(INTERVAL);
  }
}
