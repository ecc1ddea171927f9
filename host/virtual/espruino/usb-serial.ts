import type { SerialWire } from "../serial-wire.ts";
import { textOf } from "./runtime.ts";

/** About what full-speed bulk transfers carry, at ten bits a byte. */
const USB_BAUD = 5_000_000;
const PACKET_BYTES = 64;

export function makeUsbCable(wire: SerialWire): void {
  wire.ignoresBaudRate = true;
  for (const lane of [wire.toBoard, wire.toHost]) lane.senderBaud = lane.receiverBaud = USB_BAUD;
}

/** Espruino's end of its USB serial port. Without a wire, nothing is plugged in. */
export class UsbSerial {
  /** Whether the host has the port open. */
  open = false;
  /** Called when byte 3 arrives, which does not wait for the event loop. */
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

  write(bytes: Uint8Array): void {
    if (this.open) this.wire?.toHost.send(bytes);
  }

  discardInput(): void {
    this.input = "";
  }
}
