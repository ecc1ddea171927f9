// The responder's FIFO holds the next sample and no more, so its being empty shows that a poll took it.

import { Ending } from "../../../core/link/messages.ts";
import { CURRENT_STATE, Field, Gate } from "../memory-map.ts";
import { PIO1, Pio, XOR } from "../registers.ts";
import { load, pointTo, store, storeConstant, test } from "./span-routines.ts";
import { r0, r1, r2, type Thumb } from "./thumb.ts";

/** The values of `Field.armed`. `afterSuspect`: the time of the next poll shows whether one was missed. */
export const Armed = { no: 0, yes: 1, afterSuspect: 2 } as const;

/** Sets the carry flag if the responder's FIFO is empty. Changes r0. */
export function testFifoEmpty(code: Thumb): void {
  code.set(r0, PIO1);
  code.ldr(r0, r0, Pio.FSTAT);
  code.testBit(r0, r0, Pio.TXEMPTY0_BIT);
}

/** Takes back a sample that has not gone out. Changing the FIFO's depth is the way to empty it from outside. */
function revokeSample(code: Thumb): void {
  testFifoEmpty(code);
  code.branchIf("cs", "leave");
  code.set(r0, Pio.FJOIN_TX);
  code.set(r1, PIO1 + XOR + Pio.SM0_SHIFTCTRL);
  code.str(r0, r1, 0);
  storeConstant(code, Field.armed, Armed.no);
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
  storeConstant(code, Field.armed, Armed.yes);
  code.leaveHandler();

  code.label("revoke");
  revokeSample(code);
  code.label("leave");
  code.leaveHandler();
}
