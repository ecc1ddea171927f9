import { readFileSync } from "node:fs";
import { MICROSECOND, MILLISECOND } from "../../host/virtual/clock.ts";
import { PICO_ESPRUINO } from "../../host/virtual/espruino/pico-spec.ts";
import { FLASH_ADDRESS, type PicoChip, USBCTRL_RESET_BIT } from "../../host/virtual/pico/chip.ts";
import type { PicoCircuit } from "../../host/virtual/pico/circuit.ts";
import { CYCLE_NANOS } from "../../host/virtual/pico/resets.ts";
import type { PicoInterpreter } from "../../host/virtual/pico/virtual-pico.ts";
import { WATCHDOG_TIMEOUT } from "../../host/virtual/pico/watchdog.ts";

export interface RealImages {
  /** A RP2040_PICO build of Espruino, as a .bin. */
  espruino: Uint8Array;
  bootrom: Uint8Array;
}

/** A flash cache line at half the system clock: 28 QSPI clocks for its address, mode, wait and data. */
const CYCLES_PER_MISS = 56;
const CACHE_SETS = 1024;
const ROM_FUNCTION_TABLE = 0x14;
const [BREAKPOINT, RETURN] = [0xbe00, 0x4770];
/** The ROM's flash_range_erase and flash_range_program, which need a flash chip that rp2040js lacks. */
const ROM_HOOKS = ["RE", "RP"];
const RESETS_CLEAR = 0x4000f000;

/** The files that FRAMESTICK_ESPRUINO_IMAGE and FRAMESTICK_BOOTROM name, if both are set. */
export function realImagesFromEnvironment(): RealImages | undefined {
  const { FRAMESTICK_ESPRUINO_IMAGE: espruino, FRAMESTICK_BOOTROM: bootrom } = process.env;
  return espruino && bootrom ? { espruino: readFileSync(espruino), bootrom: readFileSync(bootrom) } : undefined;
}

/** The real interpreter, an instruction at a time, on the chip that the virtual one uses. It starts powered. */
export class RealEspruino implements PicoInterpreter {
  readonly evidence = "real Espruino in the chip emulator";
  /** When each exception went uncaught. Its text is lost, since the firmware leaves Espruino no console. */
  readonly uncaught: string[] = [];
  private stalledCycles = 0;
  /** When the flash chip will have finished. The processor waits for it, but the host does not. */
  private flashBusyUntil = 0;
  private powered = true;

  /** `flash` is the whole flash chip. Espruino is put at its start, and it follows what Espruino writes. */
  constructor(
    private readonly circuit: PicoCircuit,
    private readonly flash: Uint8Array,
    private readonly images: RealImages,
  ) {
    flash.set(images.espruino);
    circuit.onWatchdogTimeout = () => this.uncaught.push(WATCHDOG_TIMEOUT);
    this.load();
  }

  boot(): void {
    this.circuit.restart();
    this.load();
  }

  private load(): void {
    const { chip } = this.circuit;
    chip.loadBootrom(new Uint32Array(new Uint8Array(this.images.bootrom).buffer));
    chip.flash.set(this.flash);
    chip.core.PC = FLASH_ADDRESS;
    // The SDK's start-up looks at USB before it releases it, which the chip model would take for a fault.
    chip.writeUint32(RESETS_CLEAR, USBCTRL_RESET_BIT);
    this.hookFlashFunctions(chip);
    this.modelFlashCache(chip);
    this.watchForUncaught(chip);
    this.powered = true;
  }

  /** Takes effect between instructions, so no flash write is torn. */
  cutPower(): void {
    this.powered = false;
    this.circuit.cutPower();
  }

  runUntil(nanos: number): void {
    const { clock } = this.circuit;
    while (this.powered && clock.nanos < nanos) {
      const { core, watchdog } = this.circuit.chip;
      if (watchdog.fired) this.boot();
      else if (clock.nanos < this.flashBusyUntil) clock.advanceTo(Math.min(nanos, this.flashBusyUntil));
      else if (core.waiting) clock.advanceTo(Math.min(nanos, clock.nextAlarmAt));
      else {
        const cycles = core.executeInstruction() + this.stalledCycles;
        this.stalledCycles = 0;
        clock.advanceTo(clock.nanos + cycles * CYCLE_NANOS);
      }
    }
    clock.advanceTo(nanos);
  }

  private hookFlashFunctions(chip: PicoChip): void {
    const rom = new Uint16Array(chip.bootrom.buffer);
    for (let entry = rom[ROM_FUNCTION_TABLE / 2] / 2; rom[entry] !== 0; entry += 2) {
      const hook = ROM_HOOKS.indexOf(String.fromCharCode(rom[entry] & 0xff, rom[entry] >> 8));
      if (hook >= 0) rom.set([BREAKPOINT | (hook + 1), RETURN], rom[entry + 1] >> 1);
    }
    const { pageBytes, eraseNanos, blockBytes, programNanos } = PICO_ESPRUINO.flash;
    chip.onBreak = (code) => {
      const hook = ROM_HOOKS[code - 1];
      if (!hook) throw new Error(`Espruino stopped at a breakpoint, at 0x${chip.core.PC.toString(16)}`);
      const [offset, second, third] = chip.core.registers;
      const cells = this.flash.subarray(offset, offset + (hook === "RE" ? second : third));
      if (hook === "RE") cells.fill(0xff);
      else for (let index = 0; index < cells.length; index++) cells[index] &= chip.readUint8(second + index);
      chip.flash.set(cells, offset);
      const nanosPerByte = hook === "RE" ? eraseNanos / pageBytes : programNanos / blockBytes;
      this.flashBusyUntil = chip.clock.nanos + Math.round(cells.length * nanosPerByte);
    };
  }

  /** Espruino reads the text of its report a byte at a time, and only to make one. */
  private watchForUncaught(chip: PicoChip): void {
    const report = FLASH_ADDRESS + Buffer.from(this.images.espruino).indexOf("Uncaught %v\n\0");
    const read = chip.readUint8.bind(chip);
    let lastAt = -Infinity;
    chip.readUint8 = (address) => {
      if (address === report) {
        const { nanos } = chip.clock;
        if (nanos - lastAt > 100 * MICROSECOND) this.uncaught.push(`an exception at ${nanos / MILLISECOND} ms`);
        lastAt = nanos;
      }
      return read(address);
    };
  }

  /** 16 KB, two ways, lines of 8 bytes (datasheet 2.6.3.1). */
  private modelFlashCache(chip: PicoChip): void {
    const [newer, older] = [0, 1].map(() => new Int32Array(CACHE_SETS).fill(-1));
    for (const method of ["readUint8", "readUint16", "readUint32"] as const) {
      const read = chip[method].bind(chip);
      chip[method] = (address: number): number => {
        const line = address >>> 3;
        const set = line % CACHE_SETS;
        if (address >>> 24 === FLASH_ADDRESS >>> 24 && newer[set] !== line) {
          if (older[set] !== line) this.stalledCycles += CYCLES_PER_MISS;
          older[set] = newer[set];
          newer[set] = line;
        }
        return read(address);
      };
    }
  }
}
