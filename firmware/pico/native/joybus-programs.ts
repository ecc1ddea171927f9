// Joybus in PIO. A bit is a low pulse: 1 µs for a one, and 3 µs for a zero.
// Both machines take a message to be over when the line stays high, so no payload can pass for a command.

import {
  jmp,
  type Line,
  move,
  moveInverted,
  nop,
  pull,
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

export const RESPONDER_HZ = 4000000;
/** A byte and its stop bit. */
export const COMMAND_BITS = 9;
/** The command 01 and its stop bit. */
export const POLL_BITS = 0b11;
/** The command 00 and its stop bit. */
export const IDENTIFY_BITS = 0b01;
/** The command FF and its stop bit. */
export const RESET_BITS = 0x1ff;
/** Flags 4 to 7 stay inside the PIO block. */
const MESSAGE_FLAG = 4;

/**
 * Shifts a command into the ISR, and leaves `COMMAND_BITS` less its length in y. A bit is the line's level 2 µs after
 * its fall, and the command is over when no other has begun by 4.75 µs.
 */
const RECEIVE_COMMAND: Line[] = [
  set("y", COMMAND_BITS),
  thenIdle(7, waitForPin(0)),
  "bit",
  shiftIn("pins", 1),
  jmp("y--", "counted"),
  "counted",
  waitForPin(1),
  set("x", 4),
  "look",
  jmp("pin", "stillHigh"),
  thenIdle(5, jmp("always", "bit")),
  "stillHigh",
  jmp("x--", "look"),
];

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
  ...RECEIVE_COMMAND,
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

/** Looks at the line, 16 ns apart, that outlast the wait for a reply: 8.2 µs. The listener takes this from its FIFO. */
export const QUIET_LOOKS = 512;

/** Goes to "one" if the line rises within 1.75 µs. `set` counts only to 31, so it takes two loops. */
const AWAIT_EARLY_RISE: Line[] = ["low", "stillLow"].flatMap((loop) => [
  set("x", 27),
  loop,
  jmp("pin", "one"),
  thenIdle(2, jmp("x--", loop)),
]);

/**
 * Spoils the message, with ones that no stop bit gives, unless the line stays high for x + 1 looks, 40 ns apart.
 * A console could miss a gap that is shorter, or read a one at a moment when the line is low again.
 */
const REQUIRE_GAP: Line[] = [
  "gap",
  jmp("pin", "gapHolds"),
  moveInverted("isr", "null"),
  jmp("always", "report"),
  "gapHolds",
  thenIdle(3, jmp("x--", "gap")),
];

/**
 * Two machines that only read. The listener runs at the system clock and takes every pulse for a bit, so a spike makes
 * a message too long, and one that stretches a pulse makes it a zero before a console would. A command and its reply
 * are one message. It pushes the first 10 bits if there are so many; then the last 32 of the rest, `COMMAND_BITS` less
 * the length, and a 0. Two messages never fit its FIFO, so each gets an interrupt of its own: the stamper, from
 * "stamper" on, has DMA copy the timer.
 */
export const LISTENER: Line[] = [
  pull,
  "listen",
  set("y", COMMAND_BITS),
  waitForPin(0),
  "fallen",
  ...AWAIT_EARLY_RISE,
  shiftIn("null", 1),
  waitForPin(1),
  set("x", 2),
  jmp("always", "risen"),
  "one",
  set("x", 31),
  shiftIn("x", 1),
  "risen",
  jmp("y--", "counted"),
  push,
  "counted",
  ...REQUIRE_GAP,
  move("x", "osr"),
  "look",
  jmp("pin", "stillHigh"),
  jmp("always", "fallen"),
  "stillHigh",
  jmp("x--", "look"),

  "report",
  push,
  move("isr", "y"),
  push,
  push,
  raiseFlag(MESSAGE_FLAG),

  "stamper",
  waitForFlag(MESSAGE_FLAG),
  pushWithoutBlocking,
];
