import { BasePeripheral, type RP2040 } from "rp2040js";
import { MICROSECOND } from "../clock.ts";

const TIMEHR = 0x08;
const TIMELR = 0x0c;
const ALARM0 = 0x10;
const ARMED = 0x20;
const TIMERAWH = 0x24;
const TIMERAWL = 0x28;
const INTR = 0x34;
const INTE = 0x38;
const INTF = 0x3c;
const INTS = 0x40;
const ALARMS = [0, 1, 2, 3];
const WRAP = 2 ** 32;

/** The microsecond timer (datasheet 4.6). Unlike rp2040js's, its alarms fire on the tick, and only on equality. */
export class Timer extends BasePeripheral {
  /** Set when code reads the same microsecond twice from one instruction, which only a waiting loop does. */
  waitedOn = false;
  private readonly targets = [0, 0, 0, 0];
  private readonly alarms = ALARMS.map((index) => this.rp2040.clock.createAlarm(() => this.fire(index)));
  private armed = 0;
  private raw = 0;
  private enabled = 0;
  private forced = 0;
  private latchedHigh = 0;
  private lastReadUs = -1;
  private lastReader = 0;

  /** `zeroAt` is the clock's time when the count was 0. */
  constructor(
    chip: RP2040,
    private readonly zeroAt: number,
  ) {
    super(chip, "TIMER");
  }

  get nextTickAt(): number {
    return this.zeroAt + (this.micros + 1) * MICROSECOND;
  }

  override readUint32(offset: number): number {
    switch (offset) {
      case TIMERAWL:
        return this.readLow();
      case TIMERAWH:
        return Math.floor(this.micros / WRAP);
      case TIMELR:
        this.latchedHigh = Math.floor(this.micros / WRAP);
        return this.micros >>> 0;
      case TIMEHR:
        return this.latchedHigh;
      case ARMED:
        return this.armed;
      case INTR:
        return this.raw;
      case INTE:
        return this.enabled;
      case INTF:
        return this.forced;
      case INTS:
        return (this.raw & this.enabled) | this.forced;
      default:
        return this.targets[(offset - ALARM0) / 4] ?? 0;
    }
  }

  override writeUint32(offset: number, value: number): void {
    if (offset >= ALARM0 && offset < ARMED) {
      this.arm((offset - ALARM0) / 4, value >>> 0);
      return;
    }
    if (offset === INTR) this.raw &= ~this.rawWriteValue;
    else if (offset === INTE) this.enabled = value;
    else if (offset === INTF) this.forced = value;
    else if (offset === ARMED) {
      for (const index of ALARMS) if (this.rawWriteValue & (1 << index)) this.alarms[index].cancel();
      this.armed &= ~this.rawWriteValue;
    }
    this.updateInterrupts();
  }

  private get micros(): number {
    return Math.floor((this.rp2040.clock.nanos - this.zeroAt) / MICROSECOND);
  }

  private readLow(): number {
    const { micros } = this;
    const reader = this.rp2040.core.PC;
    this.waitedOn = micros === this.lastReadUs && reader === this.lastReader;
    this.lastReadUs = micros;
    this.lastReader = reader;
    return micros >>> 0;
  }

  private arm(index: number, target: number): void {
    const { micros } = this;
    this.targets[index] = target;
    this.armed |= 1 << index;
    const dueAt = this.zeroAt + (micros + ((target - micros) >>> 0)) * MICROSECOND;
    this.alarms[index].schedule(dueAt - this.rp2040.clock.nanos);
  }

  private fire(index: number): void {
    this.armed &= ~(1 << index);
    this.raw |= 1 << index;
    this.updateInterrupts();
  }

  private updateInterrupts(): void {
    const status = (this.raw & this.enabled) | this.forced;
    for (let index = 0; index < ALARMS.length; index++) this.rp2040.setInterrupt(index, (status & (1 << index)) !== 0);
  }
}
