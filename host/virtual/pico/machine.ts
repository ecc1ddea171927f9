import type { Random } from "../../../core/random.ts";
import { MICROSECOND, type VirtualClock } from "../clock.ts";
import { Reboot } from "../espruino/interpreter.ts";
import { type Bus, type Machine, type PinMode, type Pins, PowerLost, RuleViolation } from "../espruino/machine.ts";
import { FLASH_ADDRESS, type PicoChip, RAM_ADDRESS, USBCTRL_RESET_BIT } from "./chip.ts";
import type { PicoCircuit } from "./circuit.ts";
import { CYCLE_NANOS } from "./resets.ts";

const VECTOR_TABLE_BYTES = 0xc0;
const STACK_TOP = 0x20040000;
const STACK_BYTES = 0x100;
/** Measured on real Espruino in the chip emulator, with a model of the flash cache. */
const LATENCY = { least: 5 * MICROSECOND, most: 17 * MICROSECOND };
/** Enough to catch up after the longest flash erase. */
const MAX_HANDLER_INSTRUCTIONS = 100_000;
/** With no moment between them for the interpreter. */
const MAX_HANDLER_ENTRIES = 10_000;
/** Over a second of them. */
const MAX_CALL_INSTRUCTIONS = 100_000_000;
/** In a call, the clock and the interrupts are served about every microsecond. */
const INSTRUCTIONS_AT_ONCE = 100;
/** Stands for the place in Espruino that a call returns to. */
const CALLER = FLASH_ADDRESS;
/** r4 to r11, which a C function must keep. */
const KEPT_REGISTERS = [4, 12] as const;

const SUBS_OPCODE = 0b0001101;
const BMI_TO_LOAD = 0xd4fc;
/** So that a loop that waits far too long still meets the watchdog. */
const MOST_IDLE_TICKS = 1000;

const RESETS = 0x4000c000;
const IO_BANK0_CTRL = 0x40014004;
const PADS_BANK0 = 0x4001c004;
const SIO = { OUT_SET: 0xd0000014, OUT_CLR: 0xd0000018, OE_SET: 0xd0000024, OE_CLR: 0xd0000028 };
const SIO_FUNCTION = 5;
const PLAIN_PAD = 0x52;
const PULLS: Partial<Record<PinMode, number>> = { input_pullup: 0x8, input_pulldown: 0x4 };

/** The chip under the virtual interpreter. JavaScript's own work is only a cost; interrupt handlers really execute. */
export class PicoMachine implements Machine {
  readonly clock: VirtualClock;
  private claims: { start: number; end: number }[] = [];
  private powered = true;

  readonly bus: Bus = {
    read: (address, bytes) => {
      if (bytes === 4 && !this.isFlash(address)) return this.chip.readUint32(address);
      if (this.isFlash(address)) return this.bus.view(address, bytes).reduceRight((high, byte) => high * 256 + byte);
      return bytes === 1 ? this.chip.readUint8(address) : this.chip.readUint16(address);
    },
    write: (address, value, bytes) => {
      if (bytes === 4) this.chip.writeUint32(address, value);
      else if (bytes === 2) this.chip.writeUint16(address, value);
      else this.chip.writeUint8(address, value);
    },
    view: (address, length) => {
      const [memory, start] = this.isFlash(address)
        ? [this.flash, address - FLASH_ADDRESS]
        : [this.chip.sram, address - RAM_ADDRESS];
      if (start < 0 || start + length > memory.length)
        throw new RuleViolation(`there is no memory at 0x${address.toString(16)}`);
      return memory.subarray(start, start + length);
    },
    claim: (address, length) => void this.claims.push({ start: address, end: address + length }),
  };

  readonly pins: Pins = {
    setMode: (pin, mode) => {
      if (mode === "opendrain") throw new RuleViolation("Espruino's emulated open drain is not modelled");
      this.chip.writeUint32(PADS_BANK0 + 4 * pin, PLAIN_PAD | (PULLS[mode] ?? 0));
      this.chip.writeUint32(mode === "output" ? SIO.OE_SET : SIO.OE_CLR, 1 << pin);
      this.chip.writeUint32(IO_BANK0_CTRL + 8 * pin, SIO_FUNCTION);
    },
    read: (pin) => this.chip.gpio[pin].inputValue,
    write: (pin, high) => this.chip.writeUint32(high ? SIO.OUT_SET : SIO.OUT_CLR, 1 << pin),
  };

  constructor(
    private readonly circuit: PicoCircuit,
    private readonly flash: Uint8Array,
    private readonly random: Random,
  ) {
    this.clock = circuit.clock;
    this.prepareChip();
  }

  reset(): void {
    this.circuit.restart();
    this.prepareChip();
  }

  cutPower(): void {
    this.powered = false;
    this.circuit.cutPower();
  }

  advanceTo(nanos: number, interruptsMasked = false): void {
    const { clock } = this;
    const { core, watchdog } = this.chip;
    for (let entries = 0; ; ) {
      if (!this.powered || core !== this.chip.core) throw new PowerLost();
      if (watchdog.fired) throw new Reboot();
      const pending = interruptsMasked ? 0 : core.pendingInterrupts & core.enabledInterrupts;
      entries = pending ? entries + 1 : 0;
      if (entries > MAX_HANDLER_ENTRIES)
        throw new RuleViolation(`interrupts 0x${pending.toString(16)} are never cleared`);
      if (pending) this.runHandler();
      else if (clock.nanos >= nanos) return;
      else clock.advanceTo(Math.min(nanos, clock.nextAlarmAt));
    }
  }

  callNative(address: number, values: number[]): number {
    const { core } = this.chip;
    if (!(address & 1 && this.isClaimed(address)))
      throw new RuleViolation("a native call must go to Thumb code of ours");
    const callerState = (): string => `${core.registers.subarray(...KEPT_REGISTERS)},${core.SP}`;
    for (let register = 0; register < KEPT_REGISTERS[1]; register++)
      core.registers[register] = values[register] ?? 0xbad00000 + register;
    const before = callerState();
    core.LR = CALLER | 1;
    core.PC = address & ~1;
    for (let done = 0; (core.PC & ~1) !== CALLER; done += INSTRUCTIONS_AT_ONCE) {
      if (done > MAX_CALL_INSTRUCTIONS) throw new RuleViolation("a native call did not return");
      let cycles = 0;
      for (let left = INSTRUCTIONS_AT_ONCE; left > 0 && (core.PC & ~1) !== CALLER; left--)
        cycles += core.executeInstruction();
      this.advanceTo(this.clock.nanos + cycles * CYCLE_NANOS);
    }
    if (callerState() !== before) throw new RuleViolation("a native call changed its caller's registers");
    return core.registers[0] | 0;
  }

  private get chip(): PicoChip {
    return this.circuit.chip;
  }

  /** Leaves the chip as Espruino's start-up does, as far as firmware can tell. */
  private prepareChip(): void {
    const { chip } = this;
    this.powered = true;
    this.claims = [
      { start: STACK_TOP - STACK_BYTES, end: STACK_TOP },
      { start: RAM_ADDRESS, end: RAM_ADDRESS + VECTOR_TABLE_BYTES },
    ];
    chip.mayWrite = (address) => this.isClaimed(address);
    Object.assign(chip, { flash: this.flash, flashView: new DataView(this.flash.buffer, this.flash.byteOffset) });
    chip.core.VTOR = RAM_ADDRESS;
    chip.core.SP = STACK_TOP;
    chip.writeUint32(RESETS, chip.readUint32(RESETS) & ~USBCTRL_RESET_BIT);
  }

  private isFlash(address: number): boolean {
    return address >= FLASH_ADDRESS && address < FLASH_ADDRESS + this.flash.length;
  }

  private isClaimed(address: number): boolean {
    for (const claim of this.claims) if (address >= claim.start && address < claim.end) return true;
    return false;
  }

  /** A handler that has run this long never returns, so the time until the watchdog ends it is skipped. */
  private hang(): void {
    const { clock } = this;
    const { watchdog } = this.chip;
    if (!watchdog.enabled) throw new RuleViolation("an interrupt handler did not return");
    while (this.powered && !watchdog.fired) clock.advanceTo(clock.nextAlarmAt);
  }

  private runHandler(): void {
    const { clock } = this;
    const { core, timer } = this.chip;
    clock.advanceTo(clock.nanos + Math.round(LATENCY.least + (LATENCY.most - LATENCY.least) * this.random()));
    if (!core.checkForInterrupts()) return;
    if (!(core.PC & 1 && this.isClaimed(core.PC)))
      throw new RuleViolation("an interrupt was enabled that has no handler");
    for (let left = MAX_HANDLER_INSTRUCTIONS; core.IPSR !== 0 && this.powered; left--) {
      if (left === 0) {
        this.hang();
        return;
      }
      timer.waitedOn = false;
      const done = clock.nanos + core.executeInstruction() * CYCLE_NANOS;
      clock.advanceTo(timer.waitedOn ? Math.max(done, timer.nextTickAt + this.idleTicks() * MICROSECOND) : done);
    }
  }

  /**
   * A loop that has just read the timer would see nothing new before its next tick. If it is only `ldr`, `subs` and `bmi`
   * back, nothing changes until the time that it subtracts, which is this many ticks more.
   */
  private idleTicks(): number {
    const { chip } = this;
    const { PC, registers } = chip.core;
    const subtraction = chip.readUint16(PC);
    if (subtraction >> 9 !== SUBS_OPCODE || chip.readUint16(PC + 2) !== BMI_TO_LOAD) return 0;
    const [time, until] = [registers[(subtraction >> 3) & 7], registers[(subtraction >> 6) & 7]];
    return Math.max(0, Math.min(MOST_IDLE_TICKS, ((until - time) | 0) - 1));
  }
}
