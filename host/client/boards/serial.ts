import { promisify } from "node:util";
import { SerialPortStream } from "@serialport/stream";
import { BoardError } from "../../../core/errors.ts";
import type { Connection } from "./connection.ts";

/** Longer than any reply; a line of noise with no end is cut here. */
const MAX_PENDING_CHARS = 65536;
/** Holds a chip's boot log. */
const FIRST_HEARD_CHARS = 4096;

const OPEN_FAILURES: [RegExp, string][] = [
  [/no such file|not found|ENOENT/i, "there is no such port; `framestick ports` lists the ones that exist"],
  [/busy|lock|access denied/i, "it is busy; close the Espruino IDE, serial monitor or other program that has it open"],
  [/permission denied/i, "permission denied; on Linux, add yourself to the `dialout` group and log in again"],
  [/inappropriate ioctl|is a directory/i, "it is not a serial port"],
];

/** An open serial port that carries lines of Latin-1 text. */
export class Serial {
  /** The start of all that was received, whether or not it made sense. */
  firstHeard = "";
  private pending = "";
  private failure?: BoardError;
  private wake?: () => void;

  private constructor(
    readonly connection: Connection,
    private readonly port: SerialPortStream,
  ) {
    port.on("data", (chunk: Buffer) => {
      if (this.firstHeard.length < FIRST_HEARD_CHARS) this.firstHeard += chunk.toString("latin1");
      this.pending = this.pending.slice(-MAX_PENDING_CHARS) + chunk.toString("latin1");
      this.wake?.();
    });
    const fail = (): void => {
      this.failure ??= new BoardError(`${connection.path} was unplugged or closed`);
      this.wake?.();
    };
    port.on("error", fail).on("close", fail);
  }

  static async open(connection: Connection, baudRate: number): Promise<Serial> {
    const { path, binding } = connection;
    const port = new SerialPortStream({ path, binding, baudRate, autoOpen: false });
    try {
      await promisify(port.open).call(port);
    } catch (error) {
      const { message } = error as Error;
      const cause = OPEN_FAILURES.find(([pattern]) => pattern.test(message))?.[1] ?? message;
      throw new BoardError(`cannot open ${path}: ${cause}`);
    }
    return new Serial(connection, port);
  }

  get baudRate(): number {
    return this.port.baudRate;
  }

  /** Rejects when the adapter does not offer that rate. */
  async setBaudRate(baudRate: number): Promise<void> {
    try {
      await promisify(this.port.update).call(this.port, { baudRate });
    } catch {
      throw this.failure ?? new BoardError(`${this.connection.path} cannot be set to ${baudRate} baud`);
    }
    this.discardInput();
  }

  write(text: string): void {
    if (this.failure) throw this.failure;
    this.port.write(text, "latin1");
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
    if (this.port.isOpen) await promisify(this.port.close).call(this.port);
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
