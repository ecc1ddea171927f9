// Joybus in PIO, at four cycles a microsecond. A bit begins with a fall, and is the line's level 2 µs later.
// Both machines take a message to be over when the line stays high, so no payload can pass for a command.

import {
  jmp,
  type Line,
  move,
  moveInverted,
  nop,
  pullWithoutBlocking,
  push,
  pushWithoutBlocking,
  raiseFlag,
  set,
  shiftIn,
  shiftOut,
  sideSet,
  thenIdle,
  waitForFlag,
  waitForPin,
} from "./pio.ts";

export const JOYBUS_PIO_HZ = 4000000;
/** A byte and its stop bit. */
export const COMMAND_BITS = 9;
/** The command 01 and its stop bit. */
export const POLL_BITS = 0b11;
/** The command 00 and its stop bit. */
const IDENTIFY_BITS = 0b01;
/** Flags 4 to 7 stay inside the PIO block. */
const MESSAGE_FLAG = 4;

/**
 * Shifts a message into the ISR, and leaves `COMMAND_BITS` less its length in y. `atTenthBit` runs when that bit is in.
 * A gap counts from a bit's fall, and has ended the message 2.75 µs and `patience` half microseconds after it.
 */
function receive(patience: number, ...atTenthBit: Line[]): Line[] {
  return [
    set("y", COMMAND_BITS),
    thenIdle(7, waitForPin(0)),
    "bit",
    shiftIn("pins", 1),
    jmp("y--", "counted"),
    ...atTenthBit,
    "counted",
    waitForPin(1),
    set("x", patience),
    "look",
    jmp("pin", "stillHigh"),
    thenIdle(5, jmp("always", "bit")),
    "stillHigh",
    jmp("x--", "look"),
  ];
}

/**
 * Answers 00 and FF with 05 00 02, and 01 with the word in its FIFO, or else a neutral one. It begins 6.5 to 8.3 µs
 * after the stop bit's fall. Side-set and `out` change the pin's direction, so a 1 pulls the line low, and replies are
 * held inverted. It wraps before "other".
 */
export const RESPONDER: Line[] = [
  // The identity is made ready beforehand: 000001010, thirteen zeros, 10. That also gives the line time to rise.
  "listen",
  sideSet(0, set("x", 0b1010)),
  shiftIn("x", 9),
  shiftIn("null", 13),
  shiftIn("x", 2),
  moveInverted("osr", "isr"),
  shiftOut("null", 8),
  move("isr", "null"),
  ...receive(4),
  jmp("y--", "listen"),

  // Now y is all ones, and pads FF to a word of them.
  move("x", "isr"),
  shiftIn("y", 32 - COMMAND_BITS),
  moveInverted("y", "isr"),
  jmp("!y", "send"),
  set("y", POLL_BITS),
  jmp("x!=y", "other"),
  moveInverted("x", "null"),
  pullWithoutBlocking,

  "send",
  sideSet(1, thenIdle(3, nop)),
  thenIdle(7, shiftOut("pindirs", 1)),
  sideSet(0, thenIdle(3, jmp("!osre", "send"))),
  sideSet(1, thenIdle(7, nop)),

  "other",
  set("y", IDENTIFY_BITS),
  jmp("x!=y", "listen"),
  jmp("always", "send"),
];

/**
 * Two machines that only read. The listener takes a command and its reply for one message, and pushes its last 32 bits,
 * its first 10, and y. The stamper, from "stamper" on, then has DMA copy the timer.
 */
export const LISTENER: Line[] = [
  ...receive(13, move("osr", "isr")),
  push,
  move("isr", "osr"),
  push,
  move("isr", "y"),
  push,
  raiseFlag(MESSAGE_FLAG),

  "stamper",
  waitForFlag(MESSAGE_FLAG),
  pushWithoutBlocking,
];
