import { commandLine } from "../../../../core/consoles/switch/pads/swicc-lines.ts";
import { BoardError } from "../../../../core/errors.ts";
import type { HostClock } from "../connection.ts";
import type { Serial } from "../serial.ts";
import type { SwiccModel } from "./models.ts";

const REPLY_MS = 100;
const ATTEMPTS = 3;
const BITS_PER_BYTE = 10;

/** The board has restarted, and forgotten its queue and its recording. */
export class RestartError extends BoardError {}

/**
 * Commands and their replies. Nothing is sent while a reply is due, because SwiCC is deaf while it speaks.
 * The protocol has no checksum and no acknowledgement.
 */
export class SwiccLink {
  /** Replies that were missing or made no sense. */
  errors = 0;
  /** When all that was written will have left the adapter. */
  private sentByMs = 0;

  constructor(
    readonly serial: Serial,
    readonly model: SwiccModel,
  ) {}

  get clock(): HostClock {
    return this.serial.connection.clock;
  }

  get description(): string {
    return `the ${this.model.title} on ${this.serial.connection.path}`;
  }

  write(lines: string): void {
    this.serial.write(lines);
    this.sentByMs = Math.max(this.sentByMs, this.clock.nowMs()) + this.lineMs(lines.length);
  }

  send(name: string, argument?: string): void {
    this.write(commandLine(name, argument));
  }

  /** Hands each line to `take` until that gives something, or until a reply of that many bytes is overdue. */
  async listen<Reply>(take: (line: string) => Reply | undefined, replyBytes = 0): Promise<Reply | undefined> {
    const deadlineMs = Math.max(this.sentByMs, this.clock.nowMs()) + this.lineMs(replyBytes) + REPLY_MS;
    do {
      const line = await this.serial.readLine(Math.max(0, deadlineMs - this.clock.nowMs()));
      if (line === undefined) break;
      if (line.endsWith("+ERR WATCHDOG")) throw new RestartError(`${this.description} restarted`);
      const reply = take(line);
      if (reply !== undefined) return reply;
    } while (this.clock.nowMs() < deadlineMs + REPLY_MS);
    return undefined;
  }

  /** Lets a late reply come and go, so that it is not taken for the answer to the next question. */
  async drain(): Promise<void> {
    await this.listen(() => undefined);
  }

  /** The part of the reply that follows the command's name. */
  async ask(name: string, form: RegExp): Promise<string> {
    const prefix = `+${name} `;
    const take = (line: string): string | undefined =>
      line.startsWith(prefix) && form.test(line.slice(prefix.length)) ? line.slice(prefix.length) : undefined;
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      this.send(name);
      const reply = await this.listen(take);
      if (reply !== undefined) return reply;
      this.errors++;
      await this.drain();
    }
    throw new BoardError(`${this.description} stopped answering; check its power and the serial cable`);
  }

  async askNumber(name: string): Promise<number> {
    return Number.parseInt(await this.ask(name, /^[0-9A-F]{4}$/), 16);
  }

  async isOnConsole(): Promise<boolean> {
    return (await this.ask("GCS", /^[01]$/)) === "1";
  }

  private lineMs(bytes: number): number {
    return (1000 * BITS_PER_BYTE * bytes) / this.model.baudRate;
  }
}
