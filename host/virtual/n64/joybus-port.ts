import type { Steps, VirtualClock } from "../clock.ts";
import { CONSOLE_BIT, PAD_BIT, REPLY_WINDOW, readReply, readWire } from "./waveform.ts";

export const Command = { identify: 0x00, poll: 0x01, reset: 0xff } as const;

/** What a controller does with the data line. */
export type PadDrive = "low" | "high" | "released";

const QUARTER = CONSOLE_BIT / 4;
const REPLY_BYTES: Record<number, number> = { [Command.identify]: 3, [Command.poll]: 4, [Command.reset]: 3 };

/** A console's controller port. It sends commands a bit at a time, and holds the replies to the protocol. */
export class JoybusPort {
  /** Each breach of the protocol by the controller. */
  readonly errors: string[] = [];
  /** From the end of a stop bit to its reply, in nanoseconds. */
  readonly replyDelay = { least: Infinity, most: -Infinity };
  /** Noise turns these bits of the next reply to 0, on the wire. */
  jammedBits = 0;
  private powered = false;
  private plugged = true;
  private low = false;
  private noisy = false;
  private spikes = 0;
  /** What the controller did in its turn. */
  private edges: number[] = [];
  /** What the wire did during the exchange that is under way. */
  private wireEdges?: number[];
  private replyBits = 0;

  /** `setLine` holds the line high or low, as far as the console decides it, or leaves it floating. */
  constructor(
    private readonly clock: VirtualClock,
    private readonly setLine: (high: boolean | undefined) => void,
  ) {
    this.pull(false);
  }

  /** With no power, the pull-up resistor holds the line low. */
  setPower(on: boolean): void {
    this.powered = on;
    this.replyBits = 0;
    this.wireEdges = undefined;
    this.pull(false);
  }

  setPlugged(plugged: boolean): void {
    this.plugged = plugged;
    this.pull(this.low);
  }

  /** Noise pulls the wire low for that long, whatever else is on it. */
  spike(nanos: number): void {
    this.spikes++;
    this.pull(this.low);
    this.clock.after(nanos, () => {
      this.spikes--;
      this.pull(this.low);
    });
  }

  /** Takes the wire's level, whoever set it. */
  sense(high: boolean): void {
    const edges = this.wireEdges;
    if (edges && high === (edges.length % 2 === 1)) edges.push(this.clock.nanos);
  }

  setPadDrive(drive: PadDrive): void {
    if (drive === "high") this.complain("the controller drove the line high");
    const low = drive === "low";
    if (!this.plugged || !this.powered || this.noisy) return;
    if (!this.replyBits) {
      if (low) this.complain("the controller pulled the line low out of turn");
      return;
    }
    if (low === (this.edges.length % 2 === 1)) return;
    const bit = this.replyBits - 1 - this.edges.length / 2;
    if (low && bit >= 0 && (this.jammedBits >>> bit) & 1) {
      this.pull(true);
      this.clock.after((3 * PAD_BIT) / 4, () => this.pull(false));
    }
    this.edges.push(this.clock.nanos);
  }

  /** Sends a command. Gives the reply's bits, if it is one that a controller with no pak answers, and it did. */
  *exchange(...bytes: number[]): Steps<number | undefined> {
    const replyBytes = bytes.length === 1 ? (REPLY_BYTES[bytes[0]] ?? 0) : 0;
    const wireEdges: number[] = [];
    this.wireEdges = wireEdges;
    yield* this.send(bytes);
    const stopEndedAt = this.clock.nanos;
    this.edges = [];
    this.replyBits = 8 * replyBytes;
    yield REPLY_WINDOW.latest;
    if (this.edges.length > 0) yield this.edges[0] + (this.replyBits + 1) * PAD_BIT - this.clock.nanos;
    this.wireEdges = undefined;
    this.replyBits = this.jammedBits = 0;
    if (this.edges.length === 0) return undefined;

    const reply = readReply(this.edges, stopEndedAt, replyBytes);
    if (typeof reply === "string") return this.complain(reply);
    this.replyDelay.least = Math.min(this.replyDelay.least, this.edges[0] - stopEndedAt);
    this.replyDelay.most = Math.max(this.replyDelay.most, this.edges[0] - stopEndedAt);
    return readWire(wireEdges, stopEndedAt - 3 * QUARTER, replyBytes);
  }

  /** Bits and a stop bit. */
  *send(bytes: readonly number[]): Steps {
    for (const byte of bytes)
      for (let bit = 7; bit >= 0; bit--) {
        const low = (byte >> bit) & 1 ? QUARTER : 3 * QUARTER;
        this.pull(true);
        yield low;
        this.pull(false);
        yield CONSOLE_BIT - low;
      }
    yield* this.pulse(QUARTER, 2 * QUARTER);
  }

  *pulse(lowNanos: number, highNanos: number): Steps {
    this.pull(true);
    yield lowNanos;
    this.pull(false);
    yield highNanos;
  }

  /** Runs `noise`, during which the console reads nothing, and a controller may be fooled into answering. */
  *deafTo(noise: Steps): Steps {
    this.noisy = true;
    yield* noise;
    this.noisy = false;
  }

  private pull(low: boolean): void {
    this.low = low;
    this.setLine(this.plugged ? this.powered && !low && this.spikes === 0 : undefined);
  }

  private complain(error: string): undefined {
    this.errors.push(`at ${(this.clock.nanos / 1e6).toFixed(3)} ms: ${error}`);
  }
}
