// After each message on the line: works out what it was from the listener's bits, and traces it.
// Time counts from poll to poll, or from the power, so noise between them can hide nothing.

import { EventKind } from "../../../core/link/events.ts";
import { Ending } from "../../../core/link/messages.ts";
import { Field, Gate } from "../memory-map.ts";
import { PIO0, Pio } from "../registers.ts";
import { COMMAND_BITS, IDENTIFY_BITS, POLL_BITS, RESET_BITS } from "./joybus-programs.ts";
import { Armed, testFifoEmpty } from "./joybus-samples.ts";
import { increment, load, store, storeConstant, takeStamp, test } from "./span-routines.ts";
import { type Register, r0, r1, r2, r3, r4, r5, r6, type Thumb } from "./thumb.ts";

const IDENTITY = 0x050002;
/** With the reply and both stop bits. */
const ANSWERED_IDENTIFY_BITS = COMMAND_BITS + 25;
const ANSWERED_POLL_BITS = COMMAND_BITS + 33;
/** A game asks who is there half a second or more after it starts. Noise comes with the rising power, before that. */
const BOOT_QUIET_US = 300000;
/** Most of a game's tick. A message that has this much time on both sides, to the nearest polls, stood in for one. */
const TICK_QUIET_US = 25000;
/** No poll follows the boot query so soon. */
const AFTER_BOOT_US = 5000;
/** 00s this close together are the game's own, since its polls are not. */
const BURST_US = 1000;
/** The shorter pak command: 02, an address and the stop bit. */
const PAK_READ_BITS = 25;

/** Compares a signed register with a constant. Changes r1. */
function compare(code: Thumb, register: Register, value: number): void {
  code.set(r1, value);
  code.cmp(register, r1);
}

function branchOnField(code: Thumb, field: number, condition: "eq" | "ne", value: number, label: string): void {
  load(code, r0, field);
  code.cmpImmediate(r0, value);
  code.branchIf(condition, label);
}

/** Compares the time since the suspect message with a constant. */
function compareSuspectAge(code: Thumb, us: number): void {
  load(code, r0, Field.suspectAt);
  code.subs(r0, r6, r0);
  compare(code, r0, us);
}

/** Leaves the message's first 10 bits in r3, the last 32 of the rest in r4, and its length in r2. */
function readMessage(code: Thumb): void {
  code.set(r1, PIO0 + Pio.RXF1);
  for (const register of [r3, r4, r0]) code.ldr(register, r1, 0);
  code.cmpImmediate(r0, 0);
  code.branchIf("eq", "underTenBits");
  code.ldr(r2, r1, 0);
  code.branch("measure");
  code.label("underTenBits");
  code.movs(r0, r4);
  code.label("measure");
  code.set(r2, COMMAND_BITS);
  code.subs(r2, r2, r0);
}

/** Goes on to "poll", "identify" (00) or "reset" (FF) for a whole command with a whole reply, or else to "other". */
function classify(code: Thumb): void {
  code.lsrs(r0, r3, 1);
  code.cmpImmediate(r2, ANSWERED_POLL_BITS);
  code.branchIf("ne", "noPoll");
  code.cmpImmediate(r0, POLL_BITS);
  code.branchIf("ne", "other");
  // A pad's stop bit is long enough to read as a zero.
  code.testBit(r0, r4, 0);
  code.branchIf("cs", "other");
  code.branch("poll");
  code.label("noPoll");
  code.cmpImmediate(r2, ANSWERED_IDENTIFY_BITS);
  code.branchIf("ne", "other");
  compare(code, r4, IDENTITY << 1);
  code.branchIf("ne", "other");
  code.cmpImmediate(r3, IDENTIFY_BITS << 1);
  code.branchIf("eq", "identify");
  compare(code, r3, RESET_BITS << 1);
  code.branchIf("eq", "reset");
}

/** A lone spike and a pak command are harmless. Other whole commands are suspect, and the rest may have been a poll. */
function hearOther(code: Thumb): void {
  code.label("other");
  branchOnField(code, Field.armed, "eq", Armed.no, "untouched");
  testFifoEmpty(code);
  code.branchIf("cc", "untouched");
  storeConstant(code, Field.armed, Armed.no);
  code.branch("missed");
  code.label("untouched");
  code.cmpImmediate(r2, 1);
  code.branchIf("ne", "noSpike");
  code.cmpImmediate(r3, 1);
  code.branchIf("eq", "toMessageDone");
  code.label("noSpike");
  branchOnField(code, Field.gate, "eq", Gate.awaitsBoot, "doubtBoot");
  branchOnField(code, Field.armed, "eq", Armed.no, "toMessageDone");
  code.cmpImmediate(r2, COMMAND_BITS);
  code.branchIf("ls", "missed");
  code.lsls(r0, r2, 29);
  code.lsrs(r0, r0, 29);
  code.cmpImmediate(r0, 1);
  code.branchIf("ne", "missed");
  code.cmpImmediate(r2, PAK_READ_BITS);
  code.branchIf("cc", "noPakCommand");
  // Seven bits that 02 and 03 share.
  code.lsrs(r0, r3, 3);
  code.cmpImmediate(r0, 1);
  code.branchIf("eq", "toMessageDone");
  code.label("noPakCommand");
  // After so long it may be the boot query that follows Reset.
  compare(code, r5, BOOT_QUIET_US);
  code.branchIf("lt", "suspect");
  code.label("missed");
  code.call("traceMissed");
  code.branch("toMessageDone");

  code.label("doubtBoot");
  compare(code, r5, BOOT_QUIET_US);
  code.branchIf("lt", "toMessageDone");
  storeConstant(code, Field.gate, Gate.doubtsBoot);
  code.branch("toMessageDone");
}

/** A game's boot query opens the gate, or shows that the game has started again. One spike makes 00 of a poll. */
function hearQuery(code: Thumb): void {
  code.label("identify");
  branchOnField(code, Field.gate, "eq", Gate.doubtsBoot, "missedBoot");
  code.label("reset");
  compare(code, r5, BOOT_QUIET_US);
  code.branchIf("lt", "noBoot");
  branchOnField(code, Field.gate, "eq", Gate.shut, "toMessageDone");
  code.cmpImmediate(r0, Gate.open);
  code.branchIf("ne", "booted");
  // Nothing is lost while the plan's first sample is still to be taken.
  test(code, r0, Field.frame);
  code.branchIf("le", "noBoot");
  branchOnField(code, Field.armedFrame, "eq", 0, "noBoot");
  code.set(r0, Ending.consoleRestarted);
  code.call("end");
  code.branch("toMessageDone");

  code.label("noBoot");
  code.cmpImmediate(r3, IDENTIFY_BITS << 1);
  code.branchIf("ne", "toMessageDone");
  branchOnField(code, Field.armed, "ne", Armed.afterSuspect, "suspect");
  compareSuspectAge(code, BURST_US);
  code.branchIf("cs", "toMessageDone");
  store(code, Field.suspectAt, r6);

  code.label("suspect");
  branchOnField(code, Field.armed, "ne", Armed.yes, "toMessageDone");
  compare(code, r5, TICK_QUIET_US);
  code.branchIf("lt", "toMessageDone");
  storeConstant(code, Field.armed, Armed.afterSuspect);
  store(code, Field.suspectAt, r6);
  code.label("toMessageDone");
  code.branch("messageDone");

  code.label("missedBoot");
  code.set(r2, 0);
  code.call("missedFrame");
  code.label("booted");
  storeConstant(code, Field.gate, Gate.open);
  code.set(r0, TICK_QUIET_US - AFTER_BOOT_US);
  code.subs(r0, r6, r0);
  store(code, Field.quietSince, r0);
  code.branch("toMessageDone");
}

function hearPoll(code: Thumb): void {
  code.label("poll");
  code.lsls(r3, r3, 31);
  code.lsrs(r4, r4, 1);
  code.orrs(r4, r3);
  code.rev(r4, r4);
  store(code, Field.wireReply, r4);
  increment(code, Field.collections);
  branchOnField(code, Field.gate, "eq", Gate.open, "playing");
  code.cmpImmediate(r0, Gate.shut);
  code.branchIf("eq", "idle");
  // Past the noise of power-up, a poll shows that the boot query was garbled.
  compare(code, r5, BOOT_QUIET_US);
  code.branchIf("lt", "toMessageDone");
  code.branch("missedBoot");

  code.label("playing");
  branchOnField(code, Field.armed, "ne", Armed.afterSuspect, "settled");
  storeConstant(code, Field.armed, Armed.yes);
  compareSuspectAge(code, TICK_QUIET_US);
  code.branchIf("cc", "settled");
  code.call("traceMissed");
  code.label("settled");
  code.set(r2, -1);
  branchOnField(code, Field.armed, "eq", Armed.no, "labelled");
  testFifoEmpty(code);
  code.branchIf("cs", "taken");
  // A sample that is still there came too late for this poll.
  code.call("traceMissed");
  code.branch("idle");
  code.label("taken");
  storeConstant(code, Field.armed, Armed.no);
  load(code, r2, Field.armedFrame);
  code.label("labelled");
  code.movs(r0, r6);
  code.set(r1, EventKind.output);
  code.call("traceOutput");
  code.label("idle");
  store(code, Field.quietSince, r6);
}

/**
 * `traceMissed`: a poll missed its sample at time r6. The neutral one that closes a plan is the frame after its last.
 * `missedFrame` is given the frame in r2.
 */
export function traceMissedRoutine(code: Thumb): void {
  code.label("traceMissed");
  test(code, r2, Field.armedFrame);
  code.branchIf("pl", "missedFrame");
  test(code, r0, Field.frame);
  code.branchIf("le", "missedFrame");
  code.movs(r2, r0);
  code.label("missedFrame");
  code.movs(r0, r6);
  code.set(r1, EventKind.missedPoll);
  code.branch("trace");
}

/** The parts of it get the message's time in r6, and in r5 the time since `Field.quietSince`, which may be negative. */
export function messageInterrupt(code: Thumb): void {
  takeStamp(code, "noMessage");
  code.branch("message");
  // A conditional branch reaches only 256 bytes.
  code.label("noMessage");
  code.branch("messageDone");
  code.label("message");
  readMessage(code);
  load(code, r5, Field.quietSince);
  code.subs(r5, r6, r5);
  classify(code);
  hearOther(code);
  hearQuery(code);
  hearPoll(code);
  code.label("messageDone");
}
