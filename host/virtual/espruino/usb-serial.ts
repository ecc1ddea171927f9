import type { SerialWire } from "../serial-wire.ts";
import { textOf } from "./runtime.ts";

/** About what full-speed bulk transfers carry, at ten bits a byte. */
const USB_BAUD = 5_000_000;
const PACKET_BYTES = 64;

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

  constructor(private readonly wire?: SerialWire) {
    if (!wire) return;
    makeUsbCable(wire);
    wire.onOpenChange = (open) => {
      this.open = open;
    };
    wire.toBoard.onData = (bytes) => {
      this.input += textOf(bytes);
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
    if (this.open) this.wire?.toHost.send(bytes);
    return 0;
  }

  discardInput(): void {
    this.input = "";
  }
}
