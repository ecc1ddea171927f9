import { type Random, seededRandom } from "../../core/random.ts";
import { type Alarm, MILLISECOND, type VirtualClock } from "./clock.ts";

const BITS_PER_BYTE = 10;
/** A UART receives correctly while the two ends' rates are this close. */
const BAUD_TOLERANCE = 0.03;
/** Bytes arrive in bursts of half a UART FIFO: a FIFO that nobody drains still overruns, at a sixteenth of the cost. */
const BURST_BYTES = 16;

/** One direction of a serial cable. */
class SerialLane {
  onData?: (bytes: Uint8Array) => void;
  /** Called as each burst leaves, so that a sender can keep the lane fed. */
  onDrain?: () => void;
  /** Loses, changes or adds bytes on their way. */
  corrupt?: (bytes: Uint8Array, baudRate: number) => Uint8Array;
  senderBaud = 115200;
  receiverBaud = 115200;
  cut = false;
  /** Bytes sent that have not arrived yet. */
  backlog = 0;
  private readonly queue: Uint8Array[] = [];
  private offset = 0;
  private readonly arrival: Alarm;
  private readonly noise: Random = seededRandom(1);

  constructor(clock: VirtualClock) {
    this.arrival = clock.createAlarm(() => this.deliver());
  }

  /** The lane keeps `bytes` until they arrive. */
  send(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    this.queue.push(bytes);
    this.backlog += bytes.length;
    if (this.queue.length === 1) this.scheduleBurst();
  }

  /** Forgets what has not left the sender, as when it loses power. */
  clear(): void {
    this.arrival.cancel();
    this.queue.length = this.offset = this.backlog = 0;
  }

  private scheduleBurst(): void {
    const count = Math.min(BURST_BYTES, this.queue[0].length - this.offset);
    this.arrival.schedule((count * BITS_PER_BYTE * 1000 * MILLISECOND) / this.senderBaud);
  }

  private deliver(): void {
    const head = this.queue[0];
    let burst = head.length <= BURST_BYTES ? head : head.subarray(this.offset, this.offset + BURST_BYTES);
    this.offset += burst.length;
    this.backlog -= burst.length;
    if (this.offset === head.length) {
      this.queue.shift();
      this.offset = 0;
    }
    if (this.queue.length > 0) this.scheduleBurst();
    if (Math.abs(this.senderBaud / this.receiverBaud - 1) > BAUD_TOLERANCE) burst = this.garble(burst);
    if (!this.cut) this.onData?.(this.corrupt?.(burst, this.senderBaud) ?? burst);
    this.onDrain?.();
  }

  private garble(burst: Uint8Array): Uint8Array {
    const length = Math.ceil(burst.length * Math.min(2, this.receiverBaud / this.senderBaud));
    return Uint8Array.from({ length }, () => 256 * this.noise());
  }
}

/** The cable between the host's adapter and a board. */
export class SerialWire {
  readonly toBoard: SerialLane;
  readonly toHost: SerialLane;
  /** Set by a board on USB, where the host's baud rate means nothing. */
  ignoresBaudRate = false;
  /** A slow host: how long it takes over each packet from a Pico's own USB port. */
  usbReadMs = 0;
  /** Set by a board that notices its port being opened and closed. */
  onOpenChange?: (open: boolean) => void;

  constructor(readonly clock: VirtualClock) {
    this.toBoard = new SerialLane(clock);
    this.toHost = new SerialLane(clock);
  }

  setHostBaudRate(baudRate: number): void {
    if (!this.ignoresBaudRate) this.toBoard.senderBaud = this.toHost.receiverBaud = baudRate;
  }

  setBoardBaudRate(baudRate: number): void {
    this.toBoard.receiverBaud = this.toHost.senderBaud = baudRate;
  }
}
