// A wait repeats the frame before it. It is looked at once for each frame, and stays in the ring until it is over.

import { PicoPin } from "../../../core/boards/pico-pins.ts";
import { EventKind } from "../../../core/link/events.ts";
import { Ending } from "../../../core/link/messages.ts";
import { WaitCode } from "../../../core/link/tape.ts";
import { Field } from "../memory-map.ts";
import { SIO_GPIO_IN, TIMER, Timer } from "../registers.ts";
import { increment, load, store, storeConstant, takeSpanByte, test } from "./span-routines.ts";
import { type Register, r0, r1, r2, r3, r4, type Thumb } from "./thumb.ts";

/** Traces an event of that kind plus the code in r1, on the frame that is `back` before the next. */
function traceWait(code: Thumb, kind: number, back: number): void {
  code.addImmediate(r1, kind);
  load(code, r2, Field.frame);
  code.subImmediate(r2, back);
  code.set(r0, TIMER);
  code.ldr(r0, r0, Timer.TIMERAWL);
  code.call("trace");
}

/** Where the span after the wait begins. Changes r0. */
function findNextSpan(code: Thumb, to: Register): void {
  load(code, to, Field.spansRead);
  load(code, r0, Field.stateBytes);
  code.adds(to, to, r0);
  code.addImmediate(to, 1);
}

/** Goes to "resume", with the cause in r1, if what the wait is for has happened. */
function lookForSignal(code: Thumb): void {
  load(code, r1, Field.waitCode);
  code.cmpImmediate(r1, WaitCode.rumble);
  code.branchIf("hi", "lookAtPin");
  code.branchIf("eq", "lookForRumble");
  // A host may make the next frames only once it has its answer, so a key or a button waits for them too.
  findNextSpan(code, r1);
  load(code, r0, Field.spansWritten);
  code.cmp(r0, r1);
  code.branchIf("eq", "noSignal");
  test(code, r1, Field.resumedBy);
  code.branch("signalKnown");

  code.label("lookAtPin");
  code.set(r0, SIO_GPIO_IN);
  code.ldr(r0, r0, 0);
  code.lsls(r0, r0, 31 - PicoPin.wait);
  code.lsrs(r0, r0, 31);
  code.addImmediate(r0, WaitCode.pinLow);
  code.cmp(r0, r1);
  code.branchIf("eq", "resume");
  code.branch("noSignal");

  code.label("lookForRumble");
  test(code, r0, Field.rumbled);
  code.label("signalKnown");
  code.branchIf("ne", "resume");
  code.label("noSignal");
}

/** The part of `nextFrame` for a span of no frames, whose count has been taken. */
export function markRoutine(code: Thumb): void {
  code.label("mark");
  takeSpanByte(code);
  code.movs(r1, r0);
  code.branchIf("ne", "wait");
  code.set(r0, Ending.finished);
  code.branch("planEnds");

  code.label("wait");
  test(code, r0, Field.waitCode);
  code.branchIf("ne", "waiting");
  code.set(r3, 0);
  store(code, Field.resumedBy, r3);
  for (const shift of [0, 8, 16]) {
    takeSpanByte(code);
    code.lsls(r0, r0, shift);
    code.orrs(r3, r0);
  }
  store(code, Field.waitLeft, r3);
  store(code, Field.waitCode, r1);
  traceWait(code, EventKind.waitBegan, 1);

  code.label("waiting");
  lookForSignal(code);
  load(code, r0, Field.waitLeft);
  code.subImmediate(r0, 1);
  code.branchIf("eq", "outOfTime");
  store(code, Field.waitLeft, r0);
  increment(code, Field.waited);
  code.branch("sameFrame");
  code.label("outOfTime");
  code.set(r0, Ending.waitLimit);
  code.branch("planEnds");

  code.label("resume");
  traceWait(code, EventKind.waitEnded, 0);
  storeConstant(code, Field.waitCode, 0);
  findNextSpan(code, r4);
  store(code, Field.spansRead, r4);
  code.branch("takeSpan");
}
