import { type RP2040, RPPIO, StateMachine } from "rp2040js";
import type { Dma } from "./dma.ts";
import { CYCLE_NANOS } from "./resets.ts";

const CTRL = 0x0;
const TXF0 = 0x10;
const RXF0 = 0x20;
const SHIFTCTRL = 0x8;
const FIFO_JOINS = 0xc0000000;
const MACHINES = [0, 1, 2, 3];
const PIO0_IRQ_0 = 7;
/** Two flip-flops stand between a pin and a state machine. */
const SYNCHRONISER_NANOS = 2 * CYCLE_NANOS;
/** `jmp x--`, without its delay and its target. */
const COUNT_DOWN_X = 0x0040;
const JUMP_ON_PIN = 0x00c0;
const JUMP_MASK = 0xe0e0;
const ADDRESS_MASK = 0x1f;
/** rp2040js's `WaitType.Pin`, which it does not export. */
const WAITS_FOR_PIN = 1;

/** A loop that a machine sleeps through: it looks at a pin, and counts x down until that changes. */
interface Watch {
  level: boolean;
  since: number;
  passNanos: number;
}

const cyclesOf = (opcode: number): number => 1 + ((opcode >> 8) & 0x1f);

/** A state machine that keeps simulated time, which rp2040js's does not. It costs nothing while it waits. */
class ClockedMachine extends StateMachine {
  private readonly alarm = this.rp2040.clock.createAlarm(() => this.runInstruction());
  private stepping = false;
  private running = false;
  private startedAt = 0;
  private watch?: Watch;

  /** Follows the machine's enable bit. */
  followControl(): void {
    if (this.enabled === this.running) return;
    this.running = this.enabled;
    this.startedAt = this.rp2040.clock.nanos;
    if (this.enabled) this.alarm.schedule(this.period);
    else this.alarm.cancel();
  }

  override checkWait(): void {
    if (this.watch) {
      if (this.jumpPinLevel !== this.watch.level) this.wake(this.watch);
      return;
    }
    const { waiting, cycles } = this;
    super.checkWait();
    if (!waiting || this.waiting || this.stepping || !this.running) return;
    const { period } = this;
    const elapsed = this.rp2040.clock.nanos - this.startedAt;
    const seenAt = Math.ceil((elapsed + SYNCHRONISER_NANOS) / period) * period;
    this.alarm.schedule(seenAt - elapsed + (1 + this.cycles - cycles) * period);
  }

  override writeUint32(offset: number, value: number): void {
    if (offset === SHIFTCTRL && (value ^ this.shiftCtrl) & FIFO_JOINS) {
      this.rxFIFO.reset();
      this.txFIFO.reset();
    }
    super.writeUint32(offset, value);
  }

  private get period(): number {
    return CYCLE_NANOS * ((this.clockDivInt || 0x10000) + this.clockDivFrac / 256);
  }

  private get jumpPinLevel(): boolean {
    return this.rp2040.gpio[this.jmpPin].inputValue;
  }

  /** Whether this instruction begins such a loop, with passes to skip. */
  private beginWatch(opcode: number): boolean {
    if ((opcode & JUMP_MASK) !== JUMP_ON_PIN || this.x === 0 || this.sidesetCount !== 0) return false;
    if (this.pc === this.wrapTop) return false;
    const level = this.jumpPinLevel;
    const next = this.pio.instructions[(level ? opcode : this.pc + 1) & ADDRESS_MASK];
    if ((next & (JUMP_MASK | ADDRESS_MASK)) !== (COUNT_DOWN_X | this.pc)) return false;
    const passNanos = (cyclesOf(opcode) + cyclesOf(next)) * this.period;
    this.watch = { level, since: this.rp2040.clock.nanos, passNanos };
    this.waiting = true;
    this.waitType = WAITS_FOR_PIN;
    this.waitIndex = this.jmpPin;
    this.alarm.schedule(this.x * passNanos);
    return true;
  }

  private endWatch(passes: number): void {
    this.x -= passes;
    this.watch = undefined;
    this.waiting = false;
  }

  /** Goes on at the loop's next look, so a pulse that ends before then is missed, as on silicon. */
  private wake({ since, passNanos }: Watch): void {
    const elapsed = this.rp2040.clock.nanos - since;
    const passes = Math.min(this.x, Math.max(1, Math.ceil(elapsed / passNanos)));
    this.endWatch(passes);
    if (this.running) this.alarm.schedule(passes * passNanos - elapsed);
  }

  private runInstruction(): void {
    if (this.watch) this.endWatch(this.x);
    if (this.waiting) return;
    const opcode = this.pio.instructions[this.pc];
    if (this.beginWatch(opcode)) return;
    const before = this.cycles;
    if ((opcode & JUMP_MASK) === COUNT_DOWN_X && (opcode & ADDRESS_MASK) === this.pc && this.sidesetCount === 0) {
      // A loop on itself does nothing else, so all but its last pass are skipped.
      this.cycles += this.x * cyclesOf(opcode);
      this.x = 0;
    }
    this.stepping = true;
    this.step();
    this.stepping = false;
    if (!this.waiting) this.alarm.schedule((this.cycles - before) * this.period);
    this.pio.checkChangedPins();
  }
}

/** One PIO block. Its reset stops the machines, and must be followed by a new block. */
export class Pio extends RPPIO {
  override readonly machines: ClockedMachine[] = MACHINES.map((index) => new ClockedMachine(this.rp2040, this, index));

  constructor(
    chip: RP2040,
    private readonly dma: Dma,
    index: number,
  ) {
    super(chip, `PIO${index}`, PIO0_IRQ_0 + 2 * index, index);
  }

  override readUint32(offset: number): number {
    if (offset >= RXF0 && offset < RXF0 + 16) this.dma.checkFifoAccess(this.dreqRx[(offset - RXF0) / 4]);
    return super.readUint32(offset);
  }

  override writeUint32(offset: number, value: number): void {
    if (offset >= TXF0 && offset < RXF0) this.dma.checkFifoAccess(this.dreqTx[(offset - TXF0) / 4]);
    super.writeUint32(offset, value);
    if (offset === CTRL) for (const machine of this.machines) machine.followControl();
    this.checkChangedPins();
  }

  /** rp2040js would run the machines here, on the wall clock. */
  override run(): void {}

  override stop(): void {
    this.writeUint32(CTRL, 0);
  }
}
