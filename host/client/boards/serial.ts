import { latin1fromString, latin1toString } from "@exodus/bytes/single-byte.js";
import { BoardError } from "../../../core/errors.ts";
import type { Connection, TransportPort } from "./connection.ts";

/** Longer than any reply; a line of noise with no end is cut here. */
const MAX_PENDING_CHARS = 65536;
/** Holds a chip's boot log. */
const FIRST_RECEIVED_CHARS = 4096;

/** An open serial port that carries lines of Latin-1 text. */
export class Serial {
  /** The start of all that was received, whether or not it made sense. */
  firstReceived = "";
  private pending = "";
  private failure?: BoardError;
  private wake?: () => void;
  private closed = false;
  private port!: TransportPort;

  private constructor(
    readonly connection: Connection,
    public baudRate: number,
  ) {}

  static async open(connection: Connection, baudRate: number): Promise<Serial> {
    const serial = new Serial(connection, baudRate);
    try {
      serial.port = await connection.transport.open({
        baudRate,
        onData: (bytes) => serial.receive(latin1toString(bytes)),
        onDisconnect: () => serial.disconnect(),
      });
    } catch (error) {
      throw new BoardError(`cannot open ${connection.path}: ${(error as Error).message}`);
    }
    return serial;
  }

  /** Rejects when the adapter does not offer that rate. */
  async setBaudRate(baudRate: number): Promise<void> {
    try {
      await this.port.setBaudRate(baudRate);
    } catch {
      throw this.failure ?? new BoardError(`${this.connection.path} cannot be set to ${baudRate} baud`);
    }
    this.baudRate = baudRate;
    this.discardInput();
  }

  write(text: string): void {
    if (this.failure) throw this.failure;
    this.port.write(latin1fromString(text)).catch(() => this.disconnect());
  }

  discardInput(): void {
    this.pending = "";
  }

  /** The next line without its end, or undefined when none is complete in time. */
  async readLine(timeoutMs: number): Promise<string | undefined> {
    if (!this.pending.includes("\n") && !this.failure) await this.lineOrTimeout(timeoutMs);
    const end = this.pending.indexOf("\n");
    if (end < 0) {
      if (this.failure) throw this.failure;
      return undefined;
    }
    const line = this.pending.slice(0, this.pending[end - 1] === "\r" ? end - 1 : end);
    this.pending = this.pending.slice(end + 1);
    return line;
  }

  async close(): Promise<void> {
    if (this.closed) return;
    this.closed = true;
    this.disconnect();
    await this.port.close();
  }

  private receive(text: string): void {
    if (this.firstReceived.length < FIRST_RECEIVED_CHARS) this.firstReceived += text;
    this.pending = this.pending.slice(-MAX_PENDING_CHARS) + text;
    this.wake?.();
  }

  private disconnect(): void {
    this.failure ??= new BoardError(`${this.connection.path} was unplugged or closed`);
    this.wake?.();
  }

  private lineOrTimeout(timeoutMs: number): Promise<void> {
    return new Promise((resolve) => {
      const finish = (): void => {
        cancel();
        this.wake = undefined;
        resolve();
      };
      const cancel = this.connection.clock.setTimer(timeoutMs, finish);
      this.wake = () => {
        if (this.failure || this.pending.includes("\n")) finish();
      };
    });
  }
}
