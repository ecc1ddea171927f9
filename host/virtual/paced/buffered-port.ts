import { latin1toString } from "@exodus/bytes/single-byte.js";
import type { Alarm, VirtualClock } from "../clock.ts";
import type { ConsolePort } from "../espruino/usb-serial.ts";
import type { SerialWire } from "../serial-wire.ts";

export interface PortSpec {
  /** A write blocks while more than this waits to be sent. */
  sendBufferBytes: number;
  nanosPerByteSent: number;
  /** Input is handed to Espruino in batches of this size, or else once the line has been quiet for `quietNanos`. */
  batchBytes: number;
  quietNanos: number;
  /** The most that one turn of the event loop takes. */
  inputBufferBytes: number;
}

/**
 * The console's port on a board with released Espruino. Ctrl-C breaks into nothing here: the ESP32 never acts on it in
 * running code, and the STM32 only in a callback that goes on for 200 ms more.
 */
export class BufferedPort implements ConsolePort {
  readonly open = true;
  private gathering = "";
  private input = "";
  private sentAt = 0;
  private readonly quiet: Alarm;

  constructor(
    private readonly clock: VirtualClock,
    private readonly wire: SerialWire,
    private readonly spec: PortSpec,
  ) {
    this.quiet = clock.createAlarm(() => this.handOver(this.gathering.length));
    wire.toBoard.onData = (bytes) => {
      this.gathering += latin1toString(bytes);
      this.handOver(this.gathering.length - (this.gathering.length % spec.batchBytes));
      this.quiet.schedule(spec.quietNanos);
    };
  }

  get hasInput(): boolean {
    return this.input !== "";
  }

  readPacket(): string {
    const taken = this.input.slice(0, this.spec.inputBufferBytes);
    this.input = this.input.slice(taken.length);
    return taken;
  }

  write(bytes: Uint8Array): number {
    const { nanosPerByteSent, sendBufferBytes } = this.spec;
    this.wire.toHost.send(bytes);
    this.sentAt = Math.max(this.sentAt, this.clock.nanos) + bytes.length * nanosPerByteSent;
    return Math.max(0, this.sentAt - sendBufferBytes * nanosPerByteSent - this.clock.nanos);
  }

  discardInput(): void {
    this.input = this.gathering = "";
  }

  private handOver(count: number): void {
    this.input += this.gathering.slice(0, count);
    this.gathering = this.gathering.slice(count);
  }
}
