// A software-paced board stays at Espruino's prompt, and takes each request as one of the prompt's own event packets.
// A "data" listener will not do: Espruino 2v29 gives it only the first 64 bytes of a burst.

import type { Hello } from "../../core/link/messages.ts";
import { playCommands } from "../commands.ts";
import { type Handlers, Link, type Transport } from "../link.ts";
import { PLAYER_TICK_MS, Player } from "../player.ts";
import { claimSpareMemory, makeRing } from "./event-ring.ts";
import type { Sink } from "./pacer.ts";
import { EVENT_LOOP_US, makeRoom, pacedOutput } from "./pacer.ts";

/** `write` blocks once the port's buffer is full: 128 bytes, which a UART sends in 11 ms. */
const PIECE_CHARS = 120;

/** Allowed for opening a packet, and for any other slice of work, a collection included. */
const OPENING_US = 12000;
const SLICE_US = 10000;

export interface PacedBoard {
  hello: Hello;
  sink: Sink;
  port: SerialDevice;
  /** How long the port takes to send `PIECE_CHARS`. */
  pieceMs: number;
  /** The port hands input over soonest in multiples of this many bytes. */
  batchBytes: number;
  queueBytes: number;
  /** The board's own commands. */
  commands(player: Player): Handlers;
  /** Called every `PLAYER_TICK_MS`. */
  tick(player: Player): void;
}

/** Sends a line a piece at a time. While one is on its way, it drops the next, which the host will ask for again. */
function lineSender(port: SerialDevice, pieceMs: number): (line: string) => void {
  let outgoing = "";
  let sent = 0;
  const sendPiece = (): void => {
    port.write(outgoing.substr(sent, PIECE_CHARS));
    sent += PIECE_CHARS;
    if (sent < outgoing.length) setTimeout(sendPiece, pieceMs);
    else outgoing = "";
    makeRoom(EVENT_LOOP_US);
  };
  return (line) => {
    if (outgoing) return;
    outgoing = line;
    sent = 0;
    // The prompt answers a packet with one byte once its listener has returned, and that must not land in the line.
    setTimeout(sendPiece, 0);
  };
}

export function serve(board: PacedBoard): void {
  makeRing(claimSpareMemory());
  const player = new Player(pacedOutput(board.sink), board.hello.blockBytes, board.queueBytes);
  player.prepare(0);
  const commands = Object.assign(playCommands(board.hello, player), board.commands(player));
  const queue = commands.queue as Required<Handlers>["queue"];
  // Decoding the blocks has taken most of a slice.
  commands.queue = (request, blocks): ReturnType<typeof queue> => {
    makeRoom(SLICE_US);
    return queue(request, blocks);
  };

  const transport: Transport = {
    send: lineSender(board.port, board.pieceMs),
    setBaudRate: () => undefined,
    pause: () => makeRoom(SLICE_US),
  };
  const link = new Link(transport, commands);
  E.on("packet", (packet) => {
    makeRoom(OPENING_US);
    link.receive(packet.line);
    // Requests are what breaks up the free memory, and Espruino would collect whenever it found no room in one piece.
    makeRoom(SLICE_US);
    process.memory();
    makeRoom(EVENT_LOOP_US);
  });
  // An interval would catch up after a long callback, with several ticks at once.
  const tick = (): void => {
    setTimeout(tick, PLAYER_TICK_MS);
    board.tick(player);
    makeRoom(SLICE_US);
    player.tick();
    makeRoom(EVENT_LOOP_US);
  };
  tick();
  global.framestick = () => board.batchBytes;
}
