import { latin1toString } from "@exodus/bytes/single-byte.js";
import { type Alarm, MILLISECOND } from "../clock.ts";
import type { SerialWire } from "../serial-wire.ts";
import { RuleViolation } from "./machine.ts";

/** About what full-speed bulk transfers carry, at ten bits a byte. */
const USB_BAUD = 5_000_000;
const PACKET_BYTES = 64;
/** TinyUSB's, which the host drains. */
const FIFO_BYTES = 256;
/** Espruino's own, behind the FIFO. Only a write moves bytes on from it. */
const QUEUE_BYTES = 255;

export function makeUsbCable(wire: SerialWire): void {
  wire.ignoresBaudRate = true;
  for (const lane of [wire.toBoard, wire.toHost]) lane.senderBaud = lane.receiverBaud = USB_BAUD;
}

/** Espruino's end of the serial port that has its console. */
export interface ConsolePort {
  /** Whether input may come at any moment. */
  readonly open: boolean;
  readonly hasInput: boolean;
  /** Called when byte 3 arrives, which does not wait for the event loop. */
  onCtrlC?: () => void;
  readPacket(): string;
  /** Gives how long the writer is blocked, in nanoseconds. */
  write(bytes: Uint8Array): number;
  discardInput(): void;
}

/** A Pico's USB serial port. Without a wire, nothing is plugged in. */
export class UsbSerial implements ConsolePort {
  open = false;
  onCtrlC?: () => void;
  private input = "";
  private fifo: number[] = [];
  private queue: number[] = [];
  private readonly slowRead?: Alarm;

  constructor(private readonly wire?: SerialWire) {
    if (!wire) return;
    makeUsbCable(wire);
    wire.onOpenChange = (open) => {
      this.open = open;
      this.queue = [];
    };
    this.slowRead = wire.clock.createAlarm(() => {
      wire.toHost.send(Uint8Array.from(this.fifo.splice(0, PACKET_BYTES)));
      if (this.fifo.length > 0) this.slowRead?.schedule(wire.usbReadMs * MILLISECOND);
    });
    wire.toBoard.onData = (bytes) => {
      this.input += latin1toString(bytes);
      if (bytes.includes(3)) this.onCtrlC?.();
    };
  }

  get hasInput(): boolean {
    return this.input !== "";
  }

  readPacket(): string {
    const packet = this.input.slice(0, PACKET_BYTES);
    this.input = this.input.slice(PACKET_BYTES);
    return packet;
  }

  write(bytes: Uint8Array): number {
    if (!this.open || !this.wire) return 0;
    if (this.wire.usbReadMs > 0) this.writeToSlowHost(bytes, this.wire.usbReadMs);
    else this.wire.toHost.send(bytes);
    return 0;
  }

  discardInput(): void {
    this.input = "";
  }

  private writeToSlowHost(bytes: Uint8Array, readMs: number): void {
    if (this.fifo.length === 0) this.slowRead?.schedule(readMs * MILLISECOND);
    for (const byte of bytes) {
      if (this.queue.length === QUEUE_BYTES)
        throw new RuleViolation("USB output has filled Espruino's queue, where it would wait for ever");
      this.queue.push(byte);
      this.fifo.push(...this.queue.splice(0, FIFO_BYTES - this.fifo.length));
    }
  }
}
