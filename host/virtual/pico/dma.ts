import type { RP2040 } from "rp2040js";
import { RuleViolation } from "../espruino/machine.ts";
import { Block } from "./resets.ts";

const CHANNELS = 12;
const CHANNEL_BYTES = 0x40;
const INTR = 0x400;
const INTE0 = 0x404;
const INTS0 = 0x40c;
const DMA_IRQ_0 = 11;
const PERMANENT = 63;

const EN = 0x1;
const INCR_READ = 0x10;
const INCR_WRITE = 0x20;
const RING_ON_WRITE = 0x400;
const IRQ_QUIET = 1 << 21;
const BUSY = 1 << 24;
const FLASH_SEGMENT = 1;

/** A channel's four registers stand in four orders. The last of each order starts it. */
const ALIASES = [
  ...["read", "write", "reload", "control"],
  ...["control", "read", "write", "reload"],
  ...["control", "reload", "read", "write"],
  ...["control", "write", "reload", "read"],
] as readonly ("read" | "write" | "reload" | "control")[];

class Channel {
  read = 0;
  write = 0;
  reload = 0;
  control = 0;
  /** Transfers left; the channel is busy while there are any. */
  count = 0;

  constructor(readonly index: number) {}

  get dreq(): number {
    return (this.control >> 15) & 0x3f;
  }

  /** The address bits that may change as the read or the write address grows. */
  movingBits(ofWrite: boolean): number {
    const ringBits = (this.control >> 6) & 0xf;
    return ringBits && Boolean(this.control & RING_ON_WRITE) === ofWrite ? (1 << ringBits) - 1 : -1;
  }
}

/**
 * DMA (datasheet 2.5), with its rules enforced. A transfer takes no time. A request is a level here and a credit on
 * silicon, which comes to the same while one channel serves it and nothing else touches its FIFO.
 */
export class Dma extends Block {
  /** Whether the bus access under way is a channel's. */
  transferring = false;
  private channels: Channel[] = [];
  private readonly requests = new Uint8Array(PERMANENT + 1).fill(1, PERMANENT);
  private served: (Channel | undefined)[] = [];
  private readonly ready: Channel[] = [];
  private raw = 0;
  private enabled = 0;

  constructor(chip: RP2040) {
    super(chip, "DMA");
    this.reset();
  }

  reset(): void {
    this.channels = Array.from({ length: CHANNELS }, (_, index) => new Channel(index));
    this.served = Array(PERMANENT + 1).fill(undefined);
    this.raw = this.enabled = 0;
    this.updateInterrupt();
  }

  setDREQ(dreq: number): void {
    this.requests[dreq] = 1;
    const channel = this.served[dreq];
    if (channel) this.run(channel);
  }

  clearDREQ(dreq: number): void {
    this.requests[dreq] = 0;
  }

  /** Throws when the processor touches a FIFO that a channel serves, which would leave that channel a false credit. */
  checkFifoAccess(dreq: number): void {
    if (!this.transferring && this.served[dreq]) throw new RuleViolation(`the FIFO of DREQ ${dreq} is a DMA channel's`);
  }

  override readUint32(offset: number): number {
    if (offset === INTS0) return this.raw & this.enabled;
    if (offset === INTE0) return this.enabled;
    if (offset === INTR) return this.raw;
    const [channel, register] = this.locate(offset);
    if (register === "reload") return channel.count;
    if (register === "control") return channel.control | (channel.count ? BUSY : 0);
    if (channel.count) throw new RuleViolation("a busy DMA channel's address does not show its progress (erratum E12)");
    return channel[register];
  }

  override writeUint32(offset: number, value: number): void {
    if (offset === INTE0) this.enabled = value;
    else if (offset === INTS0 || offset === INTR) this.raw &= ~this.rawWriteValue;
    else {
      const [channel, register] = this.locate(offset);
      if (channel.count) throw new RuleViolation(`DMA channel ${channel.index} was changed while it was busy`);
      channel[register] = value >>> 0;
      if ((offset & 0xc) === 0xc && value) this.start(channel);
    }
    this.updateInterrupt();
  }

  private locate(offset: number): [Channel, (typeof ALIASES)[number]] {
    const channel = this.channels[Math.floor(offset / CHANNEL_BYTES)];
    if (!channel) throw new RuleViolation(`DMA register 0x${offset.toString(16)} is not modelled`);
    return [channel, ALIASES[(offset % CHANNEL_BYTES) / 4]];
  }

  private start(channel: Channel): void {
    if (!(channel.control & EN) || channel.count || !channel.reload) return;
    if (channel.read >>> 28 === FLASH_SEGMENT)
      throw new RuleViolation("DMA must not read flash, which may be in a write");
    if (this.served[channel.dreq]) throw new RuleViolation(`two DMA channels serve DREQ ${channel.dreq}`);
    if (channel.dreq !== PERMANENT) this.served[channel.dreq] = channel;
    channel.count = channel.reload;
    this.run(channel);
  }

  /** A transfer may raise a request or start a chain; those wait their turn. */
  private run(channel: Channel): void {
    if (!this.ready.includes(channel)) this.ready.push(channel);
    if (this.transferring) return;
    this.transferring = true;
    try {
      for (let next = this.ready.shift(); next; next = this.ready.shift()) this.transfer(next);
    } finally {
      this.transferring = false;
    }
  }

  private transfer(channel: Channel): void {
    const chip = this.rp2040;
    const { control, dreq } = channel;
    const size = 1 << ((control >> 2) & 3);
    const readBits = control & INCR_READ ? channel.movingBits(false) : 0;
    const writeBits = control & INCR_WRITE ? channel.movingBits(true) : 0;
    while (channel.count && this.requests[dreq]) {
      const { read, write } = channel;
      if (size === 1) chip.writeUint8(write, chip.readUint8(read));
      else if (size === 2) chip.writeUint16(write, chip.readUint16(read));
      else chip.writeUint32(write, chip.readUint32(read));
      channel.read = ((read & ~readBits) | ((read + size) & readBits)) >>> 0;
      channel.write = ((write & ~writeBits) | ((write + size) & writeBits)) >>> 0;
      if (--channel.count === 0) {
        this.finish(channel);
        return;
      }
    }
  }

  private finish(channel: Channel): void {
    this.served[channel.dreq] = undefined;
    if (!(channel.control & IRQ_QUIET)) this.raw |= 1 << channel.index;
    this.updateInterrupt();
    const chained = this.channels[(channel.control >> 11) & 0xf];
    if (chained !== channel) this.start(chained);
  }

  private updateInterrupt(): void {
    this.rp2040.setInterrupt(DMA_IRQ_0, (this.raw & this.enabled) !== 0);
  }
}
