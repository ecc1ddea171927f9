import { BoardError } from "../../../core/errors.ts";
import { USB_PIECE_CHARS } from "../../../core/link/packet.ts";
import { sleep } from "./connection.ts";
import { STARTING_MS } from "./esp32/restart.ts";
import type { Serial } from "./serial.ts";

const CTRL_C = "\x03";
const ERASE_LINE = "\x1b[2H";
/** At the start of a line, it turns the echo off for that line. */
const QUIET = "\x10";
/** A comment to Espruino; to our firmware on USB, the request to give the prompt back. */
const LEAVE_LINK = "\n//repl\n";
/** Espruino acts on Ctrl-C ahead of queued input, so nothing may follow it closely. */
const SETTLE_MS = 100;
const GREETING_MS = 500;
/** `reset()` takes effect when the prompt is next idle, and drops what was typed meanwhile. */
const RESET_MS = 500;
const ANSWER_MS = 5000;
/** The board's variable for what it has yet to print of an answer. */
const REST = "_framestick";

/** A client for Espruino's prompt. */
export class Repl {
  private requests = 0;

  private constructor(private readonly serial: Serial) {}

  /** Gets to an empty prompt, whatever the board was doing. Undefined when no Espruino answers. */
  static async attach(serial: Serial): Promise<Repl | undefined> {
    const repl = new Repl(serial);
    const { clock } = serial.connection;
    // This also outlasts the 3 s without a packet after which our firmware gives the prompt back unasked.
    for (const giveUpAt = clock.nowMs() + STARTING_MS; clock.nowMs() < giveUpAt; ) {
      for (const text of [CTRL_C, LEAVE_LINK]) {
        serial.write(text);
        await sleep(clock, SETTLE_MS);
      }
      serial.discardInput();
      if ((await repl.ask("0", GREETING_MS)) !== undefined) return repl;
    }
    return undefined;
  }

  /** Runs one line, and expects no answer. */
  send(code: string): void {
    this.serial.write(`${QUIET}${code}\n`);
  }

  /** Clears what the prompt holds of a line that it did not find complete. */
  dropLine(): void {
    this.serial.write(ERASE_LINE);
  }

  /** Has Espruino forget every variable, timer and watch. */
  async reset(): Promise<void> {
    this.send("reset()");
    await sleep(this.serial.connection.clock, RESET_MS);
  }

  /** The value of a one-line expression, by way of JSON. Undefined comes back as null. */
  async evaluate<Value>(expression: string, timeoutMs = ANSWER_MS): Promise<Value> {
    const { path } = this.serial.connection;
    const answer = await this.ask(expression, timeoutMs);
    if (answer === undefined) throw new BoardError(`the board on ${path} stopped answering`);
    if (answer.startsWith("!")) throw new BoardError(`Espruino on ${path} reports ${answer.slice(1)}`);
    try {
      return JSON.parse(answer)[0];
    } catch {
      throw new BoardError(`the answer from the board on ${path} was damaged; try another cable`);
    }
  }

  private async ask(expression: string, timeoutMs: number): Promise<string | undefined> {
    let code = `try{${REST}=JSON.stringify([${expression}])}catch(e){${REST}="!"+e};`;
    for (let answer = ""; ; code = "") {
      const piece = await this.askForPiece(code, timeoutMs);
      if (piece === undefined) return undefined;
      answer += piece;
      if (piece.length < USB_PIECE_CHARS) return answer;
    }
  }

  /** Runs `code`, and takes the next piece of the answer. */
  private async askForPiece(code: string, timeoutMs: number): Promise<string | undefined> {
    const { clock } = this.serial.connection;
    const mark = `<${++this.requests}>`;
    // The board joins the mark's two halves, so an echo of the request is not taken for the answer.
    const print = `print("<"+"${mark.slice(1)}"+${REST}.substr(0,${USB_PIECE_CHARS}))`;
    this.send(`${code}${print};${REST}=${REST}.substr(${USB_PIECE_CHARS})`);
    for (const deadline = clock.nowMs() + timeoutMs; clock.nowMs() < deadline; ) {
      const line = await this.serial.readLine(deadline - clock.nowMs());
      if (line === undefined) break;
      const at = line.indexOf(mark);
      if (at >= 0) return line.slice(at + mark.length);
    }
    return undefined;
  }
}

/** DLE and SOH, which begin one of Espruino's own packets at its prompt. */
const PACKET_START = "\x10\x01";
const EVENT_PACKET = 0x4000;
/** The prompt ignores NULs, and a packet that lost a few bytes takes these in place of the next one's start. */
const LEAST_PADDING = 16;

/** Wraps a line as an event packet for Espruino's prompt, padded to a multiple of `batchBytes`. */
export function promptPacket(line: string, batchBytes: number): string {
  const json = JSON.stringify({ line });
  // Such a length has no byte that is Ctrl-C or Ctrl-D.
  const body = json.padEnd(8 * Math.ceil(json.length / 8));
  const header = EVENT_PACKET | body.length;
  const packet = PACKET_START + String.fromCharCode(header >> 8, header & 0xff) + body;
  return packet.padStart(batchBytes * Math.ceil((packet.length + LEAST_PADDING) / batchBytes), "\0");
}
