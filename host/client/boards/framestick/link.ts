import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { crc32 } from "@exodus/bytes/crc.js";
import { latin1fromString } from "@exodus/bytes/single-byte.js";
import { BoardError } from "../../../../core/errors.ts";
import {
  BASE_BAUD,
  BAUD_SILENCE_MS,
  type CommandName,
  type Commands,
  type Envelope,
  type Hello,
} from "../../../../core/link/messages.ts";
import { NEXT_PIECE, openPacket, type Packet, PIECE_FOLLOWS, sealPacket } from "../../../../core/link/packet.ts";
import { type HostClock, sleep } from "../connection.ts";
import type { Serial } from "../serial.ts";

/** With its start and stop bits. */
const BITS_PER_CHAR = 10;
/** Keeps a request's number within the board's 32-bit integers. */
const FIRST_NUMBER_LIMIT = 1e9;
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
const REQUEST_TIMEOUT_MS = 4000;
/** Each failure adds 1 to the error score, and each success shrinks it. At this much, the rate is given up. */
const MAX_ERROR_SCORE = 3;
const ERROR_SCORE_DECAY = 0.85;
/** Five successes after a lone failure. */
const CLEAN_ERROR_SCORE = 0.5;
const PART_REPLY = /^\d+$/;

export const textCrc32 = (text: string): number => crc32(latin1fromString(text));

export interface RequestOptions {
  data?: Uint8Array;
  /** What the board may need beyond the usual, as for a flash write. */
  busyMs?: number;
  /** How long to keep asking at the slowest rate. */
  timeoutMs?: number;
  /** Stops asking once a request has come back as it was sent. */
  untilEcho?: boolean;
}

export type Reply<Name extends CommandName> = Commands[Name][1] & { data: Uint8Array };

/** The board stopped answering. */
export class SilenceError extends BoardError {}

/** The host's end of the link: it numbers requests, sends them again, and finds a rate that the line can carry. */
export class Link {
  /** Requests that had to be sent again. */
  errors = 0;
  /** Whether a request came back as it was sent, as from Espruino's prompt. */
  echoed = false;
  /** For a board that takes its requests in some wrapping. */
  wrap = (line: string): string => line;
  readonly clock: HostClock;
  private number: number;
  private fasterRates: number[] = [];
  private wantsSpeed = false;
  private errorScore = 0;
  private answeredAt = -Infinity;
  /** The start of a reply that comes in pieces. */
  private pieces = "";

  constructor(readonly serial: Serial) {
    this.clock = serial.connection.clock;
    // A board still knows an earlier host's last number. No request is as quick as a millisecond, so this lies past it.
    this.number = Math.floor(this.clock.nowMs()) % FIRST_NUMBER_LIMIT;
  }

  /** The fastest rate that has not failed. */
  get bestRate(): number {
    return this.fasterRates[0] ?? BASE_BAUD;
  }

  offerRates(rates: readonly number[]): void {
    this.fasterRates = [...rates];
  }

  /** The most data to send in one request. A long packet saves time only on a line that does not damage it. */
  uploadBytes({ packetBytes, partBytes = packetBytes, baudRates }: Hello): number {
    return this.bestRate === baudRates[0] && this.errorScore < CLEAN_ERROR_SCORE ? partBytes : packetBytes;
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
    options: RequestOptions = {},
  ): Promise<Reply<Name>> {
    await this.settleRate();
    const number = this.freshNumber();
    return (await this.deliver({ number, command, ...fields }, number, options)) as Reply<Name>;
  }

  /** More of the upload that `prepare` or `create` began, for a board that has `partBytes`. A request must end it. */
  async sendPart(options: RequestOptions): Promise<void> {
    await this.settleRate();
    const id = textCrc32(String(this.freshNumber())) >>> 0;
    await this.deliver(id, id, options);
  }

  private async deliver(
    fields: object | number,
    number: number,
    { data, busyMs = 0, timeoutMs = REQUEST_TIMEOUT_MS, untilEcho }: RequestOptions,
  ): Promise<Envelope & { data: Uint8Array }> {
    const { path } = this.serial.connection;
    const line = sealPacket(fields, data ? toBase64(data) : "", textCrc32);
    let giveUpAt = this.clock.nowMs() + timeoutMs;
    this.pieces = "";
    for (;;) {
      const reply = await this.exchange(line, number, busyMs);
      if (reply?.error) throw new BoardError(`the board on ${path} refused: ${reply.error}`);
      if (reply) return reply;
      if (this.isFast && this.errorScore >= MAX_ERROR_SCORE) {
        this.fasterRates.shift();
        await this.revertToBaseRate();
        giveUpAt = this.clock.nowMs() + timeoutMs;
      } else if (!this.isFast && (this.clock.nowMs() >= giveUpAt || (untilEcho && this.echoed)))
        throw new SilenceError(`the board on ${path} stopped answering; check its power and the serial wires`);
    }
  }

  private get isFast(): boolean {
    return this.serial.baudRate !== BASE_BAUD;
  }

  private async settleRate(): Promise<void> {
    // After a pause on our side the board has dropped its rate, or is about to.
    const quietMs = this.clock.nowMs() - this.answeredAt;
    if (this.isFast && quietMs > BAUD_SILENCE_MS - SILENCE_MARGIN_MS) await this.revertToBaseRate(quietMs);
    if (!this.wantsSpeed || this.serial.baudRate === this.bestRate) return;
    if (!(await this.changeRate(this.bestRate))) this.fasterRates.shift();
  }

  private async changeRate(rate: number): Promise<boolean> {
    const number = this.freshNumber();
    const agreed = await this.exchange(sealPacket({ number, command: "baud", rate }, "", textCrc32), number, 0);
    const adapterCan = (): Promise<boolean> =>
      this.serial.setBaudRate(rate).then(
        () => true,
        () => false,
      );
    if (!agreed || !(await adapterCan())) {
      await this.revertToBaseRate();
      return false;
    }
    this.errorScore = 0;
    await sleep(this.clock, RATE_CHANGE_MS);
    return true;
  }

  /** The one way back to the base rate that needs no packet to get through. */
  private async revertToBaseRate(alreadyMs = 0): Promise<void> {
    await sleep(this.clock, Math.max(0, BAUD_SILENCE_MS + SILENCE_MARGIN_MS - alreadyMs));
    await this.serial.setBaudRate(BASE_BAUD);
  }

  private async exchange(
    text: string,
    number: number,
    busyMs: number,
  ): Promise<(Envelope & { data: Uint8Array }) | undefined> {
    const wireMs = ((text.length + LONGEST_REPLY_CHARS) * BITS_PER_CHAR * 1000) / this.serial.baudRate;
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
      const packet: Packet<Envelope> | undefined = PART_REPLY.test(line)
        ? { fields: { number: Number(line) }, base64: "" }
        : openPacket(line, line.length, textCrc32);
      if (!packet) deadline = Math.min(deadline, this.clock.nowMs() + AFTER_DAMAGE_MS);
      else if (packet.fields.command) this.echoed = true;
      else if (packet.fields.number === number) {
        this.errorScore *= ERROR_SCORE_DECAY;
        this.answeredAt = this.clock.nowMs();
        return { ...packet.fields, data: fromBase64(packet.base64) };
      }
    }
    this.errors++;
    this.errorScore++;
    return undefined;
  }
}
