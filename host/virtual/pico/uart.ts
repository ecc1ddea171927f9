import { FIFO, type RP2040 } from "rp2040js";
import { RuleViolation } from "../espruino/machine.ts";
import type { SerialWire } from "../serial-wire.ts";
import type { Dma } from "./dma.ts";
import { Block } from "./resets.ts";

const DR = 0x00;
const FR = 0x18;
const IBRD = 0x24;
const FBRD = 0x28;
const LCR_H = 0x2c;
const CR = 0x30;
const DMACR = 0x48;

const FR_BUSY = 0x08;
const FR_RXFE = 0x10;
const FR_TXFF = 0x20;
const FR_TXFE = 0x80;
const CR_SENDS = 0x101;
const CR_RECEIVES = 0x201;
const DMACR_RX = 1;
const DMACR_TX = 2;

const DREQ_TX = 20;
const DREQ_RX = 21;
const FIFO_BYTES = 32;
const TX_PIN = 0;
const RX_PIN = 1;
const UART_FUNCTION = 2;

/** UART0 (datasheet 4.2) on GP0 and GP1, at the rate that its divisor really gives. It raises no interrupts. */
export class Uart extends Block {
  /** Bytes that arrived to a full FIFO. */
  overruns = 0;
  private readonly registers = new Uint32Array(DMACR / 4 + 1);
  private readonly received = new FIFO(FIFO_BYTES);
  /** Bytes written at one instant go onto the wire together. */
  private readonly staged = new Uint8Array(FIFO_BYTES);
  private stagedCount = 0;
  private readonly flush = this.rp2040.clock.createAlarm(() => this.sendStaged());

  constructor(
    chip: RP2040,
    private readonly dma: Dma,
    private readonly wire: SerialWire,
  ) {
    super(chip, "UART0");
    wire.toBoard.onData = (bytes) => this.receive(bytes);
    wire.toHost.onDrain = () => this.updateRequests();
  }

  reset(): void {
    this.registers.fill(0);
    this.received.reset();
    this.stagedCount = 0;
    this.wire.toHost.clear();
    this.updateRequests();
  }

  override readUint32(offset: number): number {
    if (offset === DR) {
      this.dma.checkFifoAccess(DREQ_RX);
      const byte = this.received.pull();
      if (this.received.empty) this.dma.clearDREQ(DREQ_RX);
      return byte;
    }
    if (offset !== FR) return this.registers[offset / 4] ?? 0;
    const sending = this.unsent ? FR_BUSY | (this.unsent >= FIFO_BYTES ? FR_TXFF : 0) : FR_TXFE;
    return sending | (this.received.empty ? FR_RXFE : 0);
  }

  override writeUint32(offset: number, value: number): void {
    if (offset === DR) {
      this.send(value);
      return;
    }
    if (offset === LCR_H && this.unsent) throw new RuleViolation("the UART's rate was changed while it was sending");
    this.registers[offset / 4] = value;
    const sixtyFourths = 64 * this.registers[IBRD / 4] + this.registers[FBRD / 4];
    if (offset === LCR_H && sixtyFourths) this.wire.setBoardBaudRate((4 * this.rp2040.clkPeri) / sixtyFourths);
    this.updateRequests();
  }

  private get unsent(): number {
    return this.stagedCount + this.wire.toHost.backlog;
  }

  private isOn(enableBits: number, pin: number): boolean {
    return (
      (this.registers[CR / 4] & enableBits) === enableBits && this.rp2040.gpio[pin].functionSelect === UART_FUNCTION
    );
  }

  private send(byte: number): void {
    this.dma.checkFifoAccess(DREQ_TX);
    if (this.unsent >= FIFO_BYTES) return;
    if (this.stagedCount === 0) this.flush.schedule(0);
    this.staged[this.stagedCount++] = byte;
    if (this.unsent >= FIFO_BYTES) this.dma.clearDREQ(DREQ_TX);
  }

  private sendStaged(): void {
    const bytes = this.staged.slice(0, this.stagedCount);
    this.stagedCount = 0;
    if (this.isOn(CR_SENDS, TX_PIN)) this.wire.toHost.send(bytes);
    else this.updateRequests();
  }

  private receive(bytes: Uint8Array): void {
    if (!this.isOn(CR_RECEIVES, RX_PIN)) return;
    for (const byte of bytes)
      if (this.received.full) this.overruns++;
      else this.received.push(byte);
    this.updateRequests();
  }

  private updateRequests(): void {
    const control = this.registers[DMACR / 4];
    if (control & DMACR_RX && !this.received.empty) this.dma.setDREQ(DREQ_RX);
    else this.dma.clearDREQ(DREQ_RX);
    if (control & DMACR_TX && this.unsent < FIFO_BYTES) this.dma.setDREQ(DREQ_TX);
    else this.dma.clearDREQ(DREQ_TX);
  }
}
