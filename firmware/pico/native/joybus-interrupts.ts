// After each message on the line: traces what the listener heard, and leaves the next sample in the responder's FIFO.
// That FIFO holds one sample at most, so its being empty shows that a poll took it.

import { EventKind } from "../../../core/link/events.ts";
import { Ending } from "../../../core/link/messages.ts";
import { CURRENT_STATE, Field, Gate } from "../memory-map.ts";
import { PIO0, PIO1, Pio, XOR } from "../registers.ts";
import { COMMAND_BITS, POLL_BITS } from "./joybus-programs.ts";
import { increment, load, pointTo, store, storeConstant, takeStamp, test } from "./run-routines.ts";
import { r0, r1, r2, r3, r4, r5, r6, type Thumb } from "./thumb.ts";

const IDENTITY = 0x050002;
/** With the reply and both stop bits. */
const ANSWERED_IDENTIFY_BITS = COMMAND_BITS + 25;
const ANSWERED_POLL_BITS = COMMAND_BITS + 33;
/** A game asks who is there half a second or more after it starts. Noise comes with the rising power, before that. */
const BOOT_QUIET_US = 300000;

/** Sets the carry flag if the responder's FIFO is empty. Changes r0. */
function testFifoEmpty(code: Thumb): void {
  code.set(r0, PIO1);
  code.ldr(r0, r0, Pio.FSTAT);
  code.testBit(r0, r0, Pio.TXEMPTY0_BIT);
}

/** A game's boot query opens the gate, or shows that the game has started again. r5 is the quiet before it. */
function hearIdentify(code: Thumb): void {
  code.cmpImmediate(r2, ANSWERED_IDENTIFY_BITS);
  code.branchIf("ne", "noIdentify");
  code.lsls(r0, r4, 7);
  code.lsrs(r0, r0, 8);
  code.set(r1, IDENTITY);
  code.cmp(r0, r1);
  code.branchIf("ne", "noIdentify");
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
  storeConstant(code, Field.armed, 0);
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
  storeConstant(code, Field.armed, 0);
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

  // The neutral sample that closes a plan counts as the frame after its last.
  code.label("missed");
  test(code, r2, Field.armedFrame);
  code.branchIf("pl", "missedFrame");
  test(code, r0, Field.frame);
  code.branchIf("le", "missedFrame");
  code.movs(r2, r0);
  code.label("missedFrame");
  code.movs(r0, r6);
  code.set(r1, EventKind.missedPoll);
  code.call("trace");
}

/** The parts of it get the message's time in r6, its last 32 bits in r4, its first 10 in r3, and its length in r2. */
export function messageInterrupt(code: Thumb): void {
  takeStamp(code, "heard");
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

/** Takes back a sample that has not gone out. Changing the FIFO's depth is the way to empty it from outside. */
function revokeSample(code: Thumb): void {
  testFifoEmpty(code);
  code.branchIf("cs", "leave");
  code.set(r0, Pio.FJOIN_TX);
  code.set(r1, PIO1 + XOR + Pio.SM0_SHIFTCTRL);
  code.str(r0, r1, 0);
  storeConstant(code, Field.armed, 0);
  test(code, r0, Field.armedFrame);
  code.branchIf("mi", "leave");
  store(code, Field.frame, r0);
}

/** Keeps a sample ready while the run lasts, and none after it. Leaves the handler. */
export function supplySample(code: Thumb): void {
  test(code, r0, Field.ending);
  code.branchIf("ne", "revoke");
  load(code, r0, Field.gate);
  code.cmpImmediate(r0, Gate.open);
  code.branchIf("ne", "leave");
  test(code, r0, Field.armed);
  code.branchIf("ne", "leave");
  code.call("nextFrame");
  test(code, r0, Field.ending);
  code.branchIf("eq", "supply");

  // A plan has not finished until a poll, however late, has taken a neutral sample after its last.
  code.cmpImmediate(r0, Ending.finished);
  code.branchIf("ne", "leave");
  test(code, r0, Field.armedFrame);
  code.branchIf("mi", "leave");
  storeConstant(code, Field.ending, Ending.none);

  code.label("supply");
  store(code, Field.armedFrame, r2);
  code.set(r0, 0);
  code.cmpImmediate(r2, 0);
  code.branchIf("mi", "sampleChosen");
  pointTo(code, r0, CURRENT_STATE);
  code.ldr(r0, r0, 0);
  code.rev(r0, r0);
  code.label("sampleChosen");
  code.mvns(r0, r0);
  code.set(r1, PIO1);
  code.str(r0, r1, Pio.TXF0);
  storeConstant(code, Field.armed, 1);
  code.leaveHandler();

  code.label("revoke");
  revokeSample(code);
  code.label("leave");
  code.leaveHandler();
}
