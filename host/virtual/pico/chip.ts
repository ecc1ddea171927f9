import { BasePeripheral, RP2040 } from "rp2040js";
import { type Alarm, MICROSECOND, type VirtualClock } from "../clock.ts";
import { RuleViolation } from "../espruino/machine.ts";
import { PICO_FLASH_BYTES } from "../espruino/pico-spec.ts";
import type { SerialWire } from "../serial-wire.ts";
import { Dma } from "./dma.ts";
import { FrequencyCounter } from "./frequency-counter.ts";
import { InterruptLines } from "./interrupt-lines.ts";
import { Pio } from "./pio.ts";
import type { Block } from "./resets.ts";
import { Resets } from "./resets.ts";
import { Timer } from "./timer.ts";
import { Uart } from "./uart.ts";
import { UsbController } from "./usb-controller.ts";
import { Watchdog } from "./watchdog.ts";

export const FLASH_ADDRESS = 0x10000000;
export const RAM_ADDRESS = 0x20000000;
export const USBCTRL_RESET_BIT = 1 << 24;
const DPRAM_ADDRESS = 0x50100000;
const DPRAM_BYTES = 0x1000;
const UART0_DATA = 0x40034000;
const NVIC_ICPR = 0xe000e280;
const PAD_INPUT_ENABLE = 0x40;
const NO_FUNCTION = 0x1f;

export interface ChipOptions {
  /** The timer's count at power-up, to bring its wrap after 71 minutes nearer. */
  timerStartUs?: number;
  /** As CHIP_ID has it: 1 for B0 and B1, 2 for B2. */
  revision?: number;
  /** Default: 125 MHz. Only the UART's rate and the frequency counter follow another. */
  systemHz?: number;
}

const TIMER_PAGE = 0x40054;

class SystemInfo extends BasePeripheral {
  constructor(
    chip: RP2040,
    private readonly revision: number,
  ) {
    super(chip, "SYSINFO");
  }

  /** CHIP_ID, then PLATFORM, which says that this is no FPGA. */
  override readUint32(offset: number): number {
    return [(this.revision << 28) | 0x2927, 2][offset / 4] ?? 0;
  }
}

/** The shared clock as one chip uses it, so that all its alarms can die with its power. */
class ChipClock {
  readonly alarms: Alarm[] = [];

  constructor(private readonly shared: VirtualClock) {}

  get nanos(): number {
    return this.shared.nanos;
  }

  createAlarm(callback: () => void): Alarm {
    const alarm = this.shared.createAlarm(callback);
    this.alarms.push(alarm);
    return alarm;
  }
}

/**
 * An RP2040 from power-up to power-off. The processor, GPIO and PIO's instruction set are rp2040js's. The blocks that
 * it leaves without time or without rules are replaced: the timer, DMA, UART0, USB, RESETS and pending interrupts.
 */
export class PicoChip extends RP2040 {
  readonly timer: Timer;
  readonly usb: UsbController;
  readonly uart0: Uart;
  readonly watchdog = new Watchdog(this);
  private readonly lines = new InterruptLines(this.core);
  /** When set, it is asked about every write to RAM by the processor or by DMA. */
  mayWrite?: (address: number) => boolean;
  declare readonly clock: ChipClock;

  /** The handler reads the timer more than all else together, and rp2040js's table is slow. */
  override findPeripheral(address: number): RP2040["peripherals"][number] {
    return address >>> 14 === TIMER_PAGE >>> 2 ? this.timer : super.findPeripheral(address);
  }

  /** rp2040js would erase 16 MB, which then takes that much memory. */
  override reset(): void {
    this.core.reset();
    this.pwm.reset();
    this.flash.fill(0xff, 0, PICO_FLASH_BYTES);
  }

  constructor(clock: VirtualClock, wire: SerialWire, { timerStartUs = 0, revision = 2, systemHz }: ChipOptions = {}) {
    super(new ChipClock(clock));
    const ignore = (): void => undefined;
    this.logger = { debug: ignore, info: ignore, warn: ignore, error: ignore };
    for (const pin of this.gpio) pin.padValue |= PAD_INPUT_ENABLE;
    if (systemHz) this.clkSys = this.clkPeri = systemHz;

    const dma = new Dma(this);
    Object.assign(this, { dma });
    this.timer = new Timer(this, clock.nanos - timerStartUs * MICROSECOND);
    this.usb = new UsbController(this);
    this.uart0 = new Uart(this, dma, wire);
    const resetBlock = (block: Block) => (): Block => {
      block.reset();
      return block;
    };
    const resetPio = (index: number) => (): Pio => {
      this.pio[index].stop();
      const pio = new Pio(this, dma, index);
      this.pio[index] = pio;
      for (const pin of this.gpio) pin.checkForUpdates();
      return pio;
    };
    this.peripherals[0x40000] = new SystemInfo(this, revision);
    this.peripherals[0x40008] = new FrequencyCounter(this);
    this.peripherals[TIMER_PAGE] = this.timer;
    this.peripherals[0x4000c] = new Resets(this, [
      { bit: 1 << 2, page: 0x50000, reset: resetBlock(dma) },
      { bit: 1 << 10, page: 0x50200, reset: resetPio(0) },
      { bit: 1 << 11, page: 0x50300, reset: resetPio(1) },
      { bit: 1 << 22, page: 0x40034, reset: resetBlock(this.uart0) },
      { bit: USBCTRL_RESET_BIT, page: 0x50110, reset: resetBlock(this.usb) },
    ]);
  }

  powerOff(): void {
    this.usb.reset();
    this.uart0.reset();
    for (const pio of this.pio) pio.stop();
    for (const alarm of this.clock.alarms) alarm.cancel();
    for (const pin of this.gpio) {
      pin.ctrl = NO_FUNCTION;
      pin.checkForUpdates();
    }
  }

  override setInterrupt(irq: number, high: boolean): void {
    this.lines.set(irq, high);
  }

  override writeUint32(address: number, value: number): void {
    if (address & 3) throw new RuleViolation(`an unaligned word at 0x${address.toString(16)} is a hard fault`);
    if (this.isRam(address)) this.sramView.setUint32(address - RAM_ADDRESS, value, true);
    else if (this.isDpram(address, value)) this.usbDPRAMView.setUint32(address - DPRAM_ADDRESS, value, true);
    else if (address >>> 0 === NVIC_ICPR) this.lines.clearPending(value);
    else super.writeUint32(address, value);
  }

  override writeUint16(address: number, value: number): void {
    if (this.isRam(address)) this.sramView.setUint16(address - RAM_ADDRESS, value, true);
    else super.writeUint16(address, value);
  }

  override writeUint8(address: number, value: number): void {
    // A whole trace leaves by this one address.
    if (address === UART0_DATA) this.peripherals[0x40034].writeUint32(0, value);
    else if (this.isRam(address)) this.sram[address - RAM_ADDRESS] = value;
    else if (this.isDpram(address, value)) this.usbDPRAM[address - DPRAM_ADDRESS] = value;
    else super.writeUint8(address, value);
  }

  /** Whether a write goes to RAM, which it must be allowed to. */
  private isRam(address: number): boolean {
    if (address < RAM_ADDRESS || address >= RAM_ADDRESS + this.sram.length) return false;
    if (this.mayWrite?.(address) === false)
      throw new RuleViolation(`RAM at 0x${address.toString(16)} was written, which the firmware does not own`);
    return true;
  }

  /** Whether a write goes to USB's memory, whose rules it must keep. */
  private isDpram(address: number, value: number): boolean {
    const offset = address - DPRAM_ADDRESS;
    if (offset < 0 || offset >= 4 * DPRAM_BYTES) return false;
    if (offset >= DPRAM_BYTES) throw new RuleViolation("USB's DPRAM has no set, clear or XOR alias");
    this.usb.beforeWrite(offset, value);
    return true;
  }
}
