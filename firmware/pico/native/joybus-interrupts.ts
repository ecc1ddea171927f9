// After each message on the line: tells from what the listener heard what it was, and traces it.

import { EventKind } from "../../../core/link/events.ts";
import { Ending } from "../../../core/link/messages.ts";
import { Field, Gate } from "../memory-map.ts";
import { PIO0, Pio } from "../registers.ts";
import { COMMAND_BITS, POLL_BITS } from "./joybus-programs.ts";
import { Armed, testFifoEmpty } from "./joybus-samples.ts";
import { increment, load, store, storeConstant, takeStamp, test } from "./run-routines.ts";
import { r0, r1, r2, r3, r4, r5, r6, type Thumb } from "./thumb.ts";

const IDENTITY = 0x050002;
/** With the reply and both stop bits. */
const ANSWERED_IDENTIFY_BITS = COMMAND_BITS + 25;
const ANSWERED_POLL_BITS = COMMAND_BITS + 33;
/** A game asks who is there half a second or more after it starts. Noise comes with the rising power, before that. */
const BOOT_QUIET_US = 300000;
/** Most of a game's tick. One pulse of noise makes 00 of 01, so a 00 with this much quiet on both sides was a poll. */
const TICK_QUIET_US = 25000;

/** A game's boot query opens the gate, or shows that the game has started again. r5 is the quiet before it. */
function hearIdentify(code: Thumb): void {
  code.cmpImmediate(r2, ANSWERED_IDENTIFY_BITS);
  code.branchIf("ne", "noIdentify");
  code.lsls(r0, r4, 7);
  code.lsrs(r0, r0, 8);
  code.set(r1, IDENTITY);
  code.cmp(r0, r1);
  code.branchIf("ne", "noIdentify");
  code.set(r1, TICK_QUIET_US);
  code.cmp(r5, r1);
  code.branchIf("cc", "heard");
  code.lsrs(r0, r3, 2);
  code.branchIf("ne", "neverAPoll");
  test(code, r0, Field.armed);
  code.branchIf("eq", "neverAPoll");
  storeConstant(code, Field.armed, Armed.afterLoneIdentify);
  code.label("neverAPoll");
  code.set(r1, BOOT_QUIET_US);
  code.cmp(r5, r1);
  code.branchIf("cc", "heard");
  test(code, r0, Field.gate);
  code.branchIf("eq", "heard");
  storeConstant(code, Field.gate, Gate.open);
  // The count includes the sample in the FIFO.
  load(code, r0, Field.frame);
  code.cmpImmediate(r0, 2);
  code.branchIf("lt", "heard");
  code.set(r0, Ending.consoleRestarted);
  code.call("end");
  code.branch("heard");
  code.label("noIdentify");
}

function hearPoll(code: Thumb): void {
  code.cmpImmediate(r2, ANSWERED_POLL_BITS);
  code.branchIf("ne", "noPoll");
  code.lsrs(r0, r3, 1);
  code.cmpImmediate(r0, POLL_BITS);
  code.branchIf("ne", "noPoll");
  code.lsls(r3, r3, 31);
  code.lsrs(r4, r4, 1);
  code.orrs(r4, r3);
  code.rev(r4, r4);
  store(code, Field.wireReply, r4);
  increment(code, Field.collections);
  load(code, r0, Field.gate);
  code.cmpImmediate(r0, Gate.open);
  code.branchIf("ne", "heard");

  code.set(r2, -1);
  test(code, r0, Field.armed);
  code.branchIf("eq", "labelled");
  // A sample that is still there came too late for this poll.
  testFifoEmpty(code);
  code.branchIf("cc", "missed");
  storeConstant(code, Field.armed, Armed.no);
  load(code, r2, Field.armedFrame);
  code.label("labelled");
  code.movs(r0, r6);
  code.set(r1, EventKind.output);
  code.call("traceOutput");
  code.branch("heard");
  code.label("noPoll");
}

/** Whole commands of two bytes or more, and a lone spike, are harmless. Anything else may have been a poll. */
function hearOther(code: Thumb): void {
  test(code, r0, Field.armed);
  code.branchIf("eq", "heard");
  testFifoEmpty(code);
  code.branchIf("cc", "untouched");
  storeConstant(code, Field.armed, Armed.no);
  code.branch("missed");
  code.label("untouched");
  code.subImmediate(r2, 1);
  code.branchIf("ne", "severalBits");
  code.cmpImmediate(r4, 1);
  code.branchIf("eq", "heard");
  code.label("severalBits");
  code.cmpImmediate(r2, 16);
  code.branchIf("cc", "missed");
  code.lsls(r2, r2, 29);
  code.branchIf("eq", "heard");

  code.label("missed");
  code.call("traceMissed");
}

function settleLoneIdentify(code: Thumb): void {
  load(code, r0, Field.armed);
  code.cmpImmediate(r0, Armed.afterLoneIdentify);
  code.branchIf("ne", "settled");
  storeConstant(code, Field.armed, Armed.yes);
  load(code, r0, Field.quietSince);
  code.subs(r0, r6, r0);
  code.set(r1, TICK_QUIET_US);
  code.cmp(r0, r1);
  code.branchIf("cc", "settled");
  code.call("traceMissed");
  code.label("settled");
}

/** `traceMissed`: a poll missed its sample at time r6. The neutral one that closes a plan is the frame after its last. */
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

/** The parts of it get the message's time in r6, its last 32 bits in r4, its first 10 in r3, and its length in r2. */
export function messageInterrupt(code: Thumb): void {
  takeStamp(code, "heard");
  settleLoneIdentify(code);
  code.set(r1, PIO0 + Pio.RXF1);
  for (const register of [r4, r3, r0]) code.ldr(register, r1, 0);
  code.set(r2, COMMAND_BITS);
  code.subs(r2, r2, r0);
  load(code, r5, Field.quietSince);
  store(code, Field.quietSince, r6);
  code.subs(r5, r6, r5);
  hearIdentify(code);
  hearPoll(code);
  hearOther(code);
  code.label("heard");
}
