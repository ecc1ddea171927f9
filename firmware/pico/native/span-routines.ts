// The parts of an interrupt handler that do not depend on the console: reading the plan and writing the trace.
// Throughout a handler r7 points to the shared fields; routines keep r6 and r7, and may change any other register.

import { Ending } from "../../../core/link/messages.ts";
import {
  CURRENT_STATE,
  Field,
  NEAR_FIELD_BYTES,
  SPAN_RING,
  SPAN_RING_BITS,
  STATE,
  TRACE_RING,
  TRACE_RING_BITS,
} from "../memory-map.ts";
import { Channel, DMA, Dma } from "../registers.ts";
import { type Register, r0, r1, r2, r3, r4, r5, r6, r7, type Thumb } from "./thumb.ts";

/** Saves the registers, and points r7 to the shared fields. It must be the first code. */
export function beginHandler(code: Thumb): void {
  const nextWord = 4;
  code.enterHandler();
  code.address(r7, nextWord);
  code.set(r0, STATE - nextWord);
  code.adds(r7, r7, r0);
}

export function load(code: Thumb, to: Register, field: number): void {
  if (field < NEAR_FIELD_BYTES) code.ldr(to, r7, field);
  else {
    code.set(to, field);
    code.ldrIndexed(to, r7, to);
  }
}

export function store(code: Thumb, field: number, from: Register): void {
  if (field < NEAR_FIELD_BYTES) code.str(from, r7, field);
  else {
    code.addImmediate(r7, field);
    code.str(from, r7, 0);
    code.subImmediate(r7, field);
  }
}

/** Changes r0. */
export function storeConstant(code: Thumb, field: number, value: number): void {
  code.set(r0, value);
  store(code, field, r0);
}

/** Changes r0. */
export function increment(code: Thumb, field: number): void {
  load(code, r0, field);
  code.addImmediate(r0, 1);
  store(code, field, r0);
}

/** Loads a field and compares it with 0. */
export function test(code: Thumb, to: Register, field: number): void {
  load(code, to, field);
  code.cmpImmediate(to, 0);
}

/** Loads the address of a place in the shared memory. */
export function pointTo(code: Thumb, to: Register, offset: number): void {
  code.set(to, offset - STATE);
  code.adds(to, to, r7);
}

/** Takes the time that DMA has stamped into r6, or goes to `otherwise` if there is no new one. */
export function takeStamp(code: Thumb, otherwise: string): void {
  code.set(r1, DMA + Dma.INTS0);
  code.ldr(r0, r1, 0);
  code.testBit(r2, r0, Channel.stamp);
  code.branchIf("cc", otherwise);
  code.str(r0, r1, 0);
  load(code, r6, Field.stamp);
}

export function lowBits(code: Thumb, to: Register, from: Register, bits: number): void {
  code.lsls(to, from, 32 - bits);
  code.lsrs(to, to, 32 - bits);
}

/** `end`: ends the run for the reason in r0, unless it has ended. Changes only r1. */
export function endRoutine(code: Thumb): void {
  code.label("end");
  test(code, r1, Field.ending);
  code.branchIf("ne", "ended");
  store(code, Field.ending, r0);
  code.label("ended");
  code.return();
}

/** `trace`: adds an event of kind r1 at time r0 on frame r2. `traceOutput` adds the report too, and `traceBytes` r3 bytes. */
export function traceRoutine(code: Thumb, pointToReport: (to: Register) => void): void {
  const put = (word: Register): void => {
    lowBits(code, r2, r4, TRACE_RING_BITS);
    code.strIndexed(word, r5, r2);
    code.addImmediate(r4, 4);
  };
  code.label("traceOutput");
  load(code, r3, Field.tracedReportBytes);
  code.branch("traceBytes");
  code.label("trace");
  code.set(r3, 0);
  code.label("traceBytes");
  test(code, r4, Field.tracing);
  code.branchIf("eq", "traced");
  load(code, r4, Field.traceWritten);
  load(code, r5, Field.traceLimit);
  code.subs(r5, r5, r4);
  code.branchIf("pl", "traceHasRoom");
  storeConstant(code, Field.tracing, 0);
  code.label("traced");
  code.return();

  code.label("traceHasRoom");
  code.lsls(r2, r2, 8);
  code.orrs(r1, r2);
  pointTo(code, r5, TRACE_RING);
  put(r0);
  pointToReport(r0);
  code.label("traceWord");
  put(r1);
  code.subImmediate(r3, 4);
  code.branchIf("mi", "traceEnds");
  code.ldr(r1, r0, 0);
  code.addImmediate(r0, 4);
  code.branch("traceWord");
  code.label("traceEnds");
  store(code, Field.traceWritten, r4);
  code.return();
}

/** Takes a byte into r0 from the span ring at r5, of which r4 have been read. */
export function takeSpanByte(code: Thumb): void {
  lowBits(code, r0, r4, SPAN_RING_BITS);
  code.ldrbIndexed(r0, r5, r0);
  code.addImmediate(r4, 1);
}

/** `nextFrame`: moves on one frame. r2 is its number, with its state in `CURRENT_STATE`, or -1 for a neutral one. */
export function nextFrameRoutine(code: Thumb): void {
  code.label("nextFrame");
  code.enterRoutine();
  test(code, r0, Field.ending);
  code.branchIf("ne", "neutralFrame");
  test(code, r0, Field.frame);
  code.branchIf("pl", "planFrame");
  increment(code, Field.frame);
  code.branch("neutralFrame");

  code.label("planFrame");
  test(code, r0, Field.liveFrames);
  code.branchIf("ne", "sameFrame");
  test(code, r3, Field.repeats);
  code.branchIf("ne", "repeat");
  load(code, r4, Field.spansRead);
  code.label("takeSpan");
  load(code, r1, Field.spansWritten);
  code.set(r0, Ending.underrun);
  code.cmp(r1, r4);
  code.branchIf("eq", "planEnds");
  pointTo(code, r5, SPAN_RING);
  takeSpanByte(code);
  code.movs(r3, r0);
  code.branchIf("ne", "takeState");
  code.branch("mark");
  code.label("planEnds");
  store(code, Field.ending, r0);
  code.label("neutralFrame");
  code.set(r2, -1);
  code.leaveRoutine();

  code.label("takeState");
  pointTo(code, r1, CURRENT_STATE);
  load(code, r2, Field.stateBytes);
  code.label("takeStateByte");
  takeSpanByte(code);
  code.strb(r0, r1, 0);
  code.addImmediate(r1, 1);
  code.subImmediate(r2, 1);
  code.branchIf("ne", "takeStateByte");
  store(code, Field.spansRead, r4);

  code.label("repeat");
  code.subImmediate(r3, 1);
  store(code, Field.repeats, r3);
  storeConstant(code, Field.rumbled, 0);
  code.label("sameFrame");
  load(code, r2, Field.frame);
  increment(code, Field.frame);
  code.leaveRoutine();
}
