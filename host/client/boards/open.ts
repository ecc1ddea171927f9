import { ADVICE } from "../../../core/advice.ts";
import { BoardError } from "../../../core/errors.ts";
import { BASE_BAUD } from "../../../core/link/messages.ts";
import type { Board } from "./board.ts";
import { type Connection, sleep, wallClock } from "./connection.ts";
import { Esp32Board } from "./esp32/board.ts";
import { failedRestart, STARTING_MS } from "./esp32/restart.ts";
import { FramestickBoard } from "./framestick/board.ts";
import { Link, SilenceError } from "./framestick/link.ts";
import { promptPacket, Repl } from "./repl.ts";
import { Serial } from "./serial.ts";
import { detectSwicc } from "./swicc/detect.ts";

const GREETING_MS = 2000;
/** The firmware loads, and takes the port over from the prompt. */
const LOADING_MS = 1000;

/** By default the clock is the wall clock, and traces say that they come from a board on a serial port. */
export type OpenBoardOptions = Pick<Connection, "path" | "transport"> & Partial<Connection>;

async function greet(link: Link, timeoutMs: number): Promise<Board | undefined> {
  try {
    const hello = await link.request("hello", {}, { timeoutMs, untilEcho: !link.echoed });
    return new (hello.board === "esp32" ? Esp32Board : FramestickBoard)(link, hello);
  } catch (error) {
    if (error instanceof SilenceError) return undefined;
    throw error;
  }
}

/**
 * A flashed Pico that was started with its button held waits at Espruino's prompt, and leaves it when asked. The
 * software-paced boards stay there, and answer with the size of the batches in which they take the prompt's packets.
 */
async function greetFromPrompt(link: Link): Promise<Board | undefined> {
  const { path, clock } = link.serial.connection;
  const repl = await Repl.attach(link.serial);
  if (!repl) throw new BoardError(`${path} only repeats what it is sent; its TX and RX may be wired to each other`);
  const installed = await repl.evaluate<boolean | number>('typeof framestick=="function"&&framestick()');
  if (!installed)
    throw new BoardError(`${path} is at Espruino's prompt, with no Framestick firmware; ${ADVICE.installFirmware}`);
  if (typeof installed === "number") link.wrap = (line) => promptPacket(line, installed);
  else await sleep(clock, LOADING_MS);
  return greet(link, GREETING_MS);
}

function silence({ firstReceived, connection: { path } }: Serial): BoardError {
  return new BoardError(
    firstReceived
      ? `${path} answers only with noise: the baud rate is wrong (the adapter must do ${BASE_BAUD} baud), ` +
          "the ground wire is loose, or this is some other device"
      : `nothing answers on ${path}: check that TX and RX are not swapped (the adapter's TX goes to the board's RX), ` +
          `that ground is joined, that the board has power, and ${ADVICE.checkFlashed}`,
  );
}

/** Finds out what is on the port: our firmware, a SwiCC or a 2wiCC. */
export async function openBoard(options: OpenBoardOptions): Promise<Board> {
  const { clock = wallClock, evidence = "board on a serial port" } = options;
  const serial = await Serial.open({ ...options, clock, evidence }, BASE_BAUD);
  try {
    const link = new Link(serial);
    let board = await greet(link, 0);
    // Asking at a SwiCC's rates may reopen the port, which would restart an ESP32 again.
    if (!board && !link.echoed && !failedRestart(serial)) board = await detectSwicc(serial);
    // A board may still be starting, or be at the fast rate of a host that was killed.
    if (!board && !link.echoed) board = await greet(link, STARTING_MS);
    if (!board && link.echoed) board = await greetFromPrompt(link);
    if (!board) throw failedRestart(serial) ?? silence(serial);
    return board;
  } catch (error) {
    await serial.close();
    throw error;
  }
}
