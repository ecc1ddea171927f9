import { crc32 } from "node:zlib";
import { BoardError } from "../../../../core/errors.ts";
import {
  BASE_BAUD,
  BAUD_SILENCE_MS,
  type CommandName,
  type Commands,
  type Envelope,
} from "../../../../core/link/messages.ts";
import { openPacket, sealPacket } from "../../../../core/link/packet.ts";
import { NEXT_PIECE, PIECE_FOLLOWS } from "../../../../core/link/usb-pieces.ts";
import { type HostClock, sleep } from "../connection.ts";
import type { Serial } from "../serial.ts";

const LONGEST_REPLY_CHARS = 3300;
/** The interpreter's work on one request, a garbage collection, and a slow adapter's latency. */
const ANSWER_MS = 250;
/** A reply that has begun to come in pieces is late only through a slow reader on this side. */
const PIECE_MS = 2000;
/** After a damaged line, the rest of it may still be on its way. */
const AFTER_DAMAGE_MS = 40;
/** From the board's reply until it listens at the new rate. */
const RATE_CHANGE_MS = 30;
/** Allows for the board's coarse count of `BAUD_SILENCE_MS`. */
const SILENCE_MARGIN_MS = 300;
const PATIENCE_MS = 4000;
/** Each failure adds 1 to the trouble, and each success shrinks it. At this much, the rate is given up. */
const TOO_MUCH_TROUBLE = 3;
const TROUBLE_KEPT = 0.85;

export interface RequestOptions {
  data?: Uint8Array;
  /** What the board may need beyond the usual, as for a flash write. */
  busyMs?: number;
  /** How long to keep asking at the slowest rate. */
  patienceMs?: number;
  /** Stops asking once a request has come back as it was sent. */
  untilEcho?: boolean;
}

export type Reply<Name extends CommandName> = Commands[Name][1] & { data: Buffer };

/** The board stopped answering. */
export class SilenceError extends BoardError {}

/** The host's end of the link: it numbers requests, sends them again, and finds a rate that the line can carry. */
export class Link {
  /** Requests that had to be sent again. */
  errors = 0;
  /** Whether a request came back as it was sent, as from Espruino's prompt. */
  heardEcho = false;
  /** For a board that takes its requests in some wrapping. */
  wrap = (line: string): string => line;
  readonly clock: HostClock;
  private number: number;
  private fasterRates: number[] = [];
  private wantsSpeed = false;
  private trouble = 0;
  private answeredAt = -Infinity;
  /** The start of a reply that comes in pieces. */
  private pieces = "";

  constructor(readonly serial: Serial) {
    this.clock = serial.connection.clock;
    // A board still knows an earlier host's last number. No request is as quick as a millisecond, so this lies past it.
    this.number = Math.floor(this.clock.nowMs()) % 1e9;
  }

  /** The fastest rate that has not failed. */
  get bestRate(): number {
    return this.fasterRates[0] ?? BASE_BAUD;
  }

  offerRates(rates: readonly number[]): void {
    this.fasterRates = [...rates];
  }

  /** A number that this link has not used. */
  freshNumber(): number {
    return ++this.number;
  }

  /** Does `work` at the best rate, and leaves the board at the one where the next host will look for it. */
  async atSpeed<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.wantsSpeed) return work();
    this.wantsSpeed = true;
    try {
      return await work();
    } finally {
      this.wantsSpeed = false;
      // If the port has gone, `work` has said so, and the board changes back by itself.
      if (this.isFast) await this.changeRate(BASE_BAUD).catch(() => false);
    }
  }

  async request<Name extends CommandName>(
    command: Name,
    fields: Commands[Name][0],
    { data, busyMs = 0, patienceMs = PATIENCE_MS, untilEcho }: RequestOptions = {},
  ): Promise<Reply<Name>> {
    const { path } = this.serial.connection;
    await this.settleRate();
    const number = this.freshNumber();
    const line = sealPacket({ number, command, ...fields }, Buffer.from(data ?? []).toString("base64"), crc32);
    let giveUpAt = this.clock.nowMs() + patienceMs;
    this.pieces = "";
    for (;;) {
      const reply = await this.exchange(line, number, busyMs);
      if (reply?.error) throw new BoardError(`the board on ${path} refused: ${reply.error}`);
      if (reply) return reply as Reply<Name>;
      if (this.isFast && this.trouble >= TOO_MUCH_TROUBLE) {
        this.fasterRates.shift();
        await this.fallSilent();
        giveUpAt = this.clock.nowMs() + patienceMs;
      } else if (!this.isFast && (this.clock.nowMs() >= giveUpAt || (untilEcho && this.heardEcho)))
        throw new SilenceError(`the board on ${path} stopped answering; check its power and the serial wires`);
    }
  }

  private get isFast(): boolean {
    return this.serial.baudRate !== BASE_BAUD;
  }

  private async settleRate(): Promise<void> {
    // After a pause on our side the board has dropped its rate, or is about to.
    const quietMs = this.clock.nowMs() - this.answeredAt;
    if (this.isFast && quietMs > BAUD_SILENCE_MS - SILENCE_MARGIN_MS) await this.fallSilent(quietMs);
    if (!this.wantsSpeed || this.serial.baudRate === this.bestRate) return;
    if (!(await this.changeRate(this.bestRate))) this.fasterRates.shift();
  }

  private async changeRate(rate: number): Promise<boolean> {
    const number = this.freshNumber();
    const agreed = await this.exchange(sealPacket({ number, command: "baud", rate }, "", crc32), number, 0);
    const adapterCan = (): Promise<boolean> =>
      this.serial.setBaudRate(rate).then(
        () => true,
        () => false,
      );
    if (!agreed || !(await adapterCan())) {
      await this.fallSilent();
      return false;
    }
    this.trouble = 0;
    await sleep(this.clock, RATE_CHANGE_MS);
    return true;
  }

  /** The one way back to the base rate that needs no packet to get through. */
  private async fallSilent(alreadyMs = 0): Promise<void> {
    await sleep(this.clock, Math.max(0, BAUD_SILENCE_MS + SILENCE_MARGIN_MS - alreadyMs));
    await this.serial.setBaudRate(BASE_BAUD);
  }

  private async exchange(
    text: string,
    number: number,
    busyMs: number,
  ): Promise<(Envelope & { data: Buffer }) | undefined> {
    const wireMs = ((text.length + LONGEST_REPLY_CHARS) * 10_000) / this.serial.baudRate;
    this.serial.write(this.wrap(text));
    for (let deadline = this.clock.nowMs() + wireMs + ANSWER_MS + busyMs; this.clock.nowMs() < deadline; ) {
      const piece = await this.serial.readLine(deadline - this.clock.nowMs());
      if (piece === undefined) break;
      if (piece.endsWith(PIECE_FOLLOWS) && this.pieces.length + piece.length <= LONGEST_REPLY_CHARS) {
        this.pieces += piece.slice(0, -PIECE_FOLLOWS.length);
        this.serial.write(NEXT_PIECE);
        deadline = this.clock.nowMs() + PIECE_MS;
        continue;
      }
      const line = this.pieces + piece;
      this.pieces = "";
      const packet = openPacket<Envelope>(line, line.length, crc32);
      if (!packet) deadline = Math.min(deadline, this.clock.nowMs() + AFTER_DAMAGE_MS);
      else if (packet.fields.command) this.heardEcho = true;
      else if (packet.fields.number === number) {
        this.trouble *= TROUBLE_KEPT;
        this.answeredAt = this.clock.nowMs();
        return { ...packet.fields, data: Buffer.from(packet.base64, "base64") };
      }
    }
    this.errors++;
    this.trouble++;
    return undefined;
  }
}
