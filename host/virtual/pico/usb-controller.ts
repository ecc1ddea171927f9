import type { RP2040 } from "rp2040js";
import { MILLISECOND } from "../clock.ts";
import { RuleViolation } from "../espruino/machine.ts";
import type { Handshake, UsbPacket } from "../usb/device.ts";
import { FRAME_NUMBER_MASK, type StartOfFrames } from "../usb/start-of-frame.ts";
import { Block } from "./resets.ts";

const ADDR_ENDP = 0x00;
const MAIN_CTRL = 0x40;
const SOF_RD = 0x48;
const SIE_CTRL = 0x4c;
const SIE_STATUS = 0x50;
const BUFF_STATUS = 0x58;
const EP_ABORT = 0x60;
const EP_ABORT_DONE = 0x64;
const EP_STALL_ARM = 0x68;
const MUXING = 0x74;
const PWR = 0x78;
const INTR = 0x8c;
const INTE = 0x90;
const INTS = 0x98;
const USBCTRL_IRQ = 5;

const PULLUP_EN = 1 << 16;
const EP0_INT_1BUF = 1 << 29;
const FORCED_VBUS = 0xc;
const INT_BUFF_STATUS = 1 << 4;
const INT_DEV_SOF = 1 << 17;
const SUSPENDED = 1 << 4;
/** A bus that idles this long is suspended (USB 2.0, 7.1.7.6), as it is while a host waits to reset a new device. */
const IDLE_NANOS = 3 * MILLISECOND;
/** Each bus event's latch: the bit in SIE_STATUS that clears it, and its bit in INTR. */
export const BusEvent = {
  suspended: [SUSPENDED, 1 << 14],
  resumed: [1 << 11, 1 << 15],
  setup: [1 << 17, 1 << 16],
  reset: [1 << 19, 1 << 12],
} as const;

const BUFFER_CONTROLS = 0x80;
const EP0_BUFFER = 0x100;
const BUFFER_BYTES = 64;
const ENABLE = 1 << 31;
const DOUBLE_BUFFERED = 1 << 30;
const INTERRUPT_PER_BUFFER = 1 << 29;
const LENGTH = 0x3ff;
const AVAILABLE = 0x400;
const STALL = 0x800;
const DATA1 = 0x2000;
const FULL = 0x8000;

/** Twelve cycles of the system clock (datasheet 4.1.2.5.3). */
const AVAILABLE_WAIT_NANOS = 96;
/** A token, a data packet's framing and a handshake take this many bytes' time, each 8 bits at 12 MHz. */
const OVERHEAD_BYTES = 13;
const BYTE_NANOS = 667;

/** An endpoint and a direction as one number: its bit in BUFF_STATUS, and its place among the control words. */
type Slot = number;

/** The USB controller as a device (datasheet 4.1), one transaction at a time. Buffers are single. */
export class UsbController extends Block {
  onAttachChange?: () => void;
  /** Called when an IN buffer is armed. */
  onArm?: (endpoint: number) => void;
  private readonly registers = new Uint32Array(INTS / 4 + 1);
  private readonly words = new Uint32Array(this.rp2040.usbDPRAM.buffer);
  private readonly writtenAt = new Float64Array(32).fill(-Infinity);
  /** What SIE_STATUS.SUSPENDED reads as. The bit that is kept in `registers` is the latch behind DEV_SUSPEND. */
  private suspended = false;
  private readonly idle = this.rp2040.clock.createAlarm(() => this.signal(BusEvent.suspended));
  private sofs?: StartOfFrames;
  /** The count of the last start-of-frame that has been looked at. */
  private sofsSeen = 0;
  /** DEV_SOF's latch, which only a read of SOF_RD clears. */
  private sofCame = false;
  private readonly nextSof = this.rp2040.clock.createAlarm(() => this.updateInterrupt());
  /** Bits by slot. */
  private armedIn = 0;
  private transferring = 0;
  private readonly lengths = new Uint16Array(32);
  private readonly completions = Array.from(this.lengths, (_, slot) =>
    this.rp2040.clock.createAlarm(() => this.complete(slot)),
  );

  constructor(chip: RP2040) {
    super(chip, "USBCTRL");
  }

  get attached(): boolean {
    const { registers } = this;
    const powered = (registers[PWR / 4] & FORCED_VBUS) === FORCED_VBUS;
    return (
      powered && Boolean(registers[MAIN_CTRL / 4] & registers[MUXING / 4] & 1 && registers[SIE_CTRL / 4] & PULLUP_EN)
    );
  }

  reset(): void {
    for (const completion of this.completions) completion.cancel();
    this.armedIn = this.transferring = 0;
    this.suspended = this.sofCame = false;
    this.sofs = undefined;
    this.words.fill(0, 0, EP0_BUFFER / 4);
    this.change(() => this.registers.fill(0));
  }

  override readUint32(offset: number): number {
    if (offset === SOF_RD || offset === INTR) this.receiveSofs();
    if (offset === SOF_RD) {
      this.sofCame = false;
      this.updateInterrupt();
    }
    if (offset === INTR) return this.rawInterrupts;
    if (offset === INTS) return this.rawInterrupts & this.registers[INTE / 4];
    if (offset === SIE_STATUS) return (this.registers[offset / 4] & ~SUSPENDED) | (this.suspended ? SUSPENDED : 0);
    return this.registers[offset / 4] ?? 0;
  }

  override writeUint32(offset: number, value: number): void {
    if (offset === SIE_STATUS || offset === BUFF_STATUS || offset === EP_ABORT_DONE) {
      this.registers[offset / 4] &= ~this.rawWriteValue;
      this.updateInterrupt();
    } else if (offset !== SOF_RD)
      this.change(() => {
        this.registers[offset / 4] = value;
      });
    this.latchAborts();
  }

  /** Checks a write to DPRAM before it happens. */
  beforeWrite(offset: number, value: number): void {
    if (offset >= EP0_BUFFER) this.checkBufferWrite(offset);
    else if (offset >= BUFFER_CONTROLS) this.checkControlWrite((offset - BUFFER_CONTROLS) >> 2, value);
    else if (offset >= 8 && value & ENABLE && this.armedIn & (1 << (offset >> 2)))
      if ((value ^ this.words[offset >> 2]) & 0xffff) throw new RuleViolation("an armed USB buffer was moved");
  }

  /** Any event but a suspend ends one. DEV_SUSPEND is set by each change, in either direction. */
  signal([statusBit]: readonly [number, number]): void {
    if (!this.attached) return;
    this.idle.cancel();
    if (statusBit === SUSPENDED || statusBit === BusEvent.reset[0]) this.hear(undefined);
    const suspended = statusBit === SUSPENDED;
    this.registers[SIE_STATUS / 4] |= (statusBit & ~SUSPENDED) | (suspended === this.suspended ? 0 : SUSPENDED);
    this.suspended = suspended;
    this.updateInterrupt();
  }

  hear(sofs: StartOfFrames | undefined): void {
    this.receiveSofs();
    this.sofs = sofs;
    this.sofsSeen = sofs?.latest ?? 0;
    this.updateInterrupt();
  }

  setup(address: number, packet: Uint8Array): "ack" | "timeout" {
    if (!this.answers(address, 0)) return "timeout";
    this.rp2040.usbDPRAM.set(packet);
    this.registers[EP_STALL_ARM / 4] = 0;
    this.signal(BusEvent.setup);
    return "ack";
  }

  in(address: number, endpoint: number): UsbPacket | Exclude<Handshake, "ack"> {
    const slot = 2 * endpoint;
    const refusal = this.refusal(address, slot);
    if (refusal) return refusal;
    const control = this.control(slot);
    if (!(control & FULL)) throw new RuleViolation("an IN buffer was armed without FULL");
    const start = this.bufferOf(slot);
    this.begin(slot, control & LENGTH);
    return { data: this.rp2040.usbDPRAM.slice(start, start + (control & LENGTH)), toggle: control & DATA1 ? 1 : 0 };
  }

  out(address: number, endpoint: number, { data, toggle }: UsbPacket): Handshake {
    const slot = 2 * endpoint + 1;
    const refusal = this.refusal(address, slot);
    if (refusal) return refusal;
    const control = this.control(slot);
    if (control & FULL) throw new RuleViolation("an OUT buffer was armed while FULL");
    // A packet with the other toggle is taken for a repeat: acknowledged, and dropped.
    if (toggle !== (control & DATA1 ? 1 : 0)) return "ack";
    if (data.length > (control & LENGTH)) return "timeout";
    this.rp2040.usbDPRAM.set(data, this.bufferOf(slot));
    this.begin(slot, data.length);
    return "ack";
  }

  /** Of those since the last look, the register keeps only the latest that arrived whole. */
  private receiveSofs(): void {
    const { sofs, sofsSeen } = this;
    if (!sofs) return;
    let count = sofs.latest;
    this.sofsSeen = count;
    while (count > sofsSeen && !sofs.arrives(count)) count--;
    if (count <= sofsSeen) return;
    this.registers[SOF_RD / 4] = count & FRAME_NUMBER_MASK;
    this.sofCame = true;
  }

  private control(slot: Slot): number {
    return this.words[BUFFER_CONTROLS / 4 + slot];
  }

  private bufferOf(slot: Slot): number {
    return slot < 2 ? EP0_BUFFER : this.words[slot] & 0xffc0;
  }

  private answers(address: number, slot: Slot): boolean {
    const enabled = slot < 2 || (this.words[slot] & ENABLE) !== 0;
    return enabled && address === (this.registers[ADDR_ENDP / 4] & 0x7f) && this.attached;
  }

  private refusal(address: number, slot: Slot): Exclude<Handshake, "ack"> | undefined {
    if (!this.answers(address, slot)) return "timeout";
    const control = this.control(slot);
    if (control & STALL && (slot >= 2 || this.registers[EP_STALL_ARM / 4] & (1 << slot))) return "stall";
    const withheld = (this.registers[EP_ABORT / 4] | this.transferring) & (1 << slot);
    if (withheld || !(control & AVAILABLE)) return "nak";
    if (slot >= 2 && this.words[slot] & DOUBLE_BUFFERED) throw new RuleViolation("double buffering is not modelled");
    return undefined;
  }

  private begin(slot: Slot, length: number): void {
    this.transferring |= 1 << slot;
    this.lengths[slot] = length;
    this.completions[slot].schedule((OVERHEAD_BYTES + length) * BYTE_NANOS);
  }

  private complete(slot: Slot): void {
    this.transferring &= ~(1 << slot);
    this.latchAborts();
    this.armedIn &= ~(1 << slot);
    const kept = this.control(slot) & ~(AVAILABLE | FULL | LENGTH);
    this.words[BUFFER_CONTROLS / 4 + slot] = kept | this.lengths[slot] | (slot & 1 ? FULL : 0);
    const interrupts = slot < 2 ? this.registers[SIE_CTRL / 4] & EP0_INT_1BUF : this.words[slot] & INTERRUPT_PER_BUFFER;
    if (interrupts) this.registers[BUFF_STATUS / 4] |= 1 << slot;
    this.updateInterrupt();
  }

  /** The SDK does not say whether an abort that stands sets its bit again once that is cleared, so here it does. */
  private latchAborts(): void {
    this.registers[EP_ABORT_DONE / 4] |= this.aborted;
  }

  private get aborted(): number {
    return this.registers[EP_ABORT / 4] & ~this.transferring;
  }

  private checkBufferWrite(offset: number): void {
    for (let slots = this.armedIn; slots; slots &= slots - 1) {
      const start = this.bufferOf(31 - Math.clz32(slots & -slots));
      if (offset >= start && offset < start + BUFFER_BYTES)
        throw new RuleViolation("an armed USB buffer was written to");
    }
  }

  private checkControlWrite(slot: Slot, value: number): void {
    const before = this.control(slot);
    const now = this.rp2040.clock.nanos;
    const resetting = this.registers[SIE_STATUS / 4] & BusEvent.reset[0];
    const inUse =
      this.attached && !resetting && (slot < 2 || this.words[slot] & ENABLE) && !(this.aborted & (1 << slot));
    if (before & AVAILABLE && inUse) throw new RuleViolation("an armed USB buffer's control word was written to");
    if (value & AVAILABLE && ((value ^ before) !== AVAILABLE || now - this.writtenAt[slot] < AVAILABLE_WAIT_NANOS))
      throw new RuleViolation("AVAILABLE must be set by itself, 12 cycles or more after the rest of its word");
    this.writtenAt[slot] = now;
    if (slot & 1) return;
    this.armedIn = value & AVAILABLE ? this.armedIn | (1 << slot) : this.armedIn & ~(1 << slot);
    if (value & AVAILABLE) this.onArm?.(slot / 2);
  }

  private get rawInterrupts(): number {
    const status = this.registers[SIE_STATUS / 4];
    let raw = (this.registers[BUFF_STATUS / 4] ? INT_BUFF_STATUS : 0) | (this.sofCame ? INT_DEV_SOF : 0);
    if (status) for (const [bit, interrupt] of Object.values(BusEvent)) if (status & bit) raw |= interrupt;
    return raw;
  }

  private change(write: () => void): void {
    const { attached } = this;
    write();
    this.updateInterrupt();
    if (attached === this.attached) return;
    if (attached) this.idle.cancel();
    else this.idle.schedule(IDLE_NANOS);
    this.onAttachChange?.();
  }

  private updateInterrupt(): void {
    if (this.sofs && this.registers[INTE / 4] & INT_DEV_SOF) {
      this.receiveSofs();
      this.nextSof.schedule(this.sofs.timeOf(this.sofsSeen + 1) - this.rp2040.clock.nanos);
    }
    this.rp2040.setInterrupt(USBCTRL_IRQ, (this.rawInterrupts & this.registers[INTE / 4]) !== 0);
  }
}
