// Frame pacing. An interrupt is entered 5 to 17 µs late, more than the jitter that we allow. So VSYNC is stamped by
// DMA, and the timer wakes the handler early, which then waits for the very microsecond of the edge.

import { PicoPin } from "../../../core/boards/pico-pins.ts";
import { LAYOUT_STATE, LAYOUT_TIMER } from "../../../core/consoles/switch/pads/usb-descriptors.ts";
import { EventKind } from "../../../core/link/events.ts";
import { Ending } from "../../../core/link/messages.ts";
import { MAX_DELAY_US } from "../../../core/verify/trace.ts";
import { CURRENT_STATE, Field, Lock, NEUTRAL_STATE, WAKE_EARLY_US } from "../memory-map.ts";
import { ALARM2_BIT, BufferControl, DPRAM, IN_BUFFER, SIO_GPIO_OUT_XOR, TIMER, Timer } from "../registers.ts";
import { followUsbClock, LONG_FRAME_US } from "./sof-interrupts.ts";
import { increment, load, pointTo, store, storeConstant, takeStamp, test } from "./span-routines.ts";
import { r0, r1, r2, r3, r4, r5, r6, type Thumb } from "./thumb.ts";
import { IN_BUFFER_CONTROL } from "./usb-interrupts.ts";

/** Longer than any delay, so that VSYNC never replaces an edge that is still to come. */
const SHORTEST_VSYNC_GAP_US = MAX_DELAY_US + 50;
const VSYNC_GAP_RANGE_US = 450;
/** How long after its time an edge waits for a missing VSYNC, before it goes out neutral. */
const VSYNC_GRACE_US = WAKE_EARLY_US + 200;
/** The Pro Controller's timer byte counts every 4.096 ms. */
const TIMER_BYTE_SHIFT = 12;

export function vsyncInterrupt(code: Thumb): void {
  takeStamp(code, "vsyncDone");
  code.movs(r0, r6);
  code.set(r1, EventKind.vsync);
  code.set(r2, 0);
  code.call("trace");

  load(code, r2, Field.lastVsync);
  store(code, Field.lastVsync, r6);
  code.subs(r2, r6, r2);
  code.set(r1, SHORTEST_VSYNC_GAP_US);
  code.set(r0, Ending.vsyncExtra);
  code.subs(r2, r2, r1);
  code.branchIf("cc", "unsteady");
  code.set(r1, VSYNC_GAP_RANGE_US);
  code.set(r0, Ending.vsyncLost);
  code.cmp(r2, r1);
  code.branchIf("hi", "unsteady");

  increment(code, Field.steadyVsyncs);
  test(code, r0, Field.lock);
  code.branchIf("eq", "vsyncDone");
  storeConstant(code, Field.lock, Lock.edgeSet);
  load(code, r0, Field.delay);
  code.adds(r0, r0, r6);
  store(code, Field.nextEdge, r0);
  code.branch("vsyncDone");

  code.label("unsteady");
  test(code, r1, Field.lock);
  code.branchIf("eq", "unlock");
  code.call("end");
  code.label("unlock");
  storeConstant(code, Field.lock, Lock.free);
  store(code, Field.steadyVsyncs, r0);
  code.label("vsyncDone");
}

/** Fills the IN buffer from the layout at r4, for the frame in r6. Leaves the control word in r5. */
function writeReport(code: Thumb): void {
  pointTo(code, r1, NEUTRAL_STATE);
  code.cmpImmediate(r6, 0);
  code.branchIf("mi", "stateChosen");
  pointTo(code, r1, CURRENT_STATE);
  code.label("stateChosen");
  load(code, r0, Field.nextEdge);
  code.lsrs(r0, r0, TIMER_BYTE_SHIFT);
  code.strb(r0, r1, LAYOUT_TIMER - LAYOUT_STATE);
  code.set(r0, LAYOUT_STATE);
  code.subs(r1, r1, r0);

  // AVAILABLE must follow the rest of the word by 12 cycles or more (datasheet 4.1.2.5.3); the loop takes longer.
  load(code, r5, Field.bufferControl);
  code.set(r0, IN_BUFFER_CONTROL);
  code.str(r5, r0, 0);
  code.set(r2, DPRAM + IN_BUFFER);
  code.set(r3, 0x7f);
  code.ands(r3, r5);
  code.label("reportByte");
  code.subImmediate(r3, 1);
  code.lsls(r0, r3, 1);
  code.ldrhIndexed(r0, r4, r0);
  code.cmpImmediate(r0, LAYOUT_STATE - 1);
  code.branchIf("ls", "constantByte");
  code.ldrbIndexed(r0, r1, r0);
  code.label("constantByte");
  code.strbIndexed(r0, r2, r3);
  code.cmpImmediate(r3, 0);
  code.branchIf("ne", "reportByte");
}

/** Arms the buffer on the microsecond of the edge, with the control word in r5. */
function armReport(code: Thumb): void {
  code.set(r0, BufferControl.DATA1);
  code.eors(r0, r5);
  store(code, Field.bufferControl, r0);
  code.set(r0, BufferControl.AVAILABLE);
  code.orrs(r5, r0);
  code.set(r4, IN_BUFFER_CONTROL);
  code.set(r3, TIMER);
  load(code, r2, Field.nextEdge);
  code.label("waitForEdge");
  code.ldr(r0, r3, Timer.TIMERAWL);
  code.subs(r0, r0, r2);
  code.branchIf("mi", "waitForEdge");
  code.str(r5, r4, 0);
  code.ldr(r0, r3, Timer.TIMERAWL);

  // The marker toggles unless both this frame and the last one are neutral.
  load(code, r1, Field.armedFrame);
  code.ands(r1, r6);
  code.branchIf("mi", "marked");
  code.set(r1, 1 << PicoPin.marker);
  code.set(r2, SIO_GPIO_OUT_XOR);
  code.str(r1, r2, 0);
  code.label("marked");
  store(code, Field.armed, r5);
  store(code, Field.armedFrame, r6);
}

/** Deadlines are absolute, so no error adds up. Under a lock this one is only a fallback, which its clock replaces. */
function planNextEdge(code: Thumb): void {
  code.set(r2, LONG_FRAME_US);
  load(code, r0, Field.third);
  code.subImmediate(r0, 1);
  code.branchIf("pl", "lengthChosen");
  code.set(r0, 2);
  code.subImmediate(r2, 1);
  code.label("lengthChosen");
  store(code, Field.third, r0);
  test(code, r0, Field.lock);
  code.branchIf("eq", "graceChosen");
  code.set(r0, VSYNC_GRACE_US);
  code.adds(r2, r2, r0);
  code.label("graceChosen");
  load(code, r0, Field.nextEdge);
  code.adds(r0, r0, r2);
  store(code, Field.nextEdge, r0);
}

/** Takes a lock a step down, and ends the run if its clock has let it fall to 0. */
function lowerLock(code: Thumb, lock: number, ending: number): void {
  load(code, r0, lock);
  code.subImmediate(r0, 1);
  code.branchIf("mi", `inStep${lock}`);
  store(code, lock, r0);
  code.cmpImmediate(r0, 0);
  code.branchIf("ne", `inStep${lock}`);
  code.set(r0, ending);
  code.call("end");
  code.label(`inStep${lock}`);
}

/** Plays every edge that is due, sets the alarm for the next, and leaves the handler. */
export function edgeInterrupt(code: Thumb): void {
  // An alarm fires only when the timer equals it, so the time is checked after it is set.
  code.label("setAlarm");
  code.set(r3, TIMER);
  code.set(r0, ALARM2_BIT);
  code.str(r0, r3, Timer.INTR);
  load(code, r2, Field.nextEdge);
  code.set(r0, WAKE_EARLY_US);
  code.subs(r2, r2, r0);
  code.str(r2, r3, Timer.ALARM2);
  code.ldr(r0, r3, Timer.TIMERAWL);
  code.subs(r0, r0, r2);
  code.branchIf("pl", "edge");
  code.leaveHandler();

  code.label("edge");
  lowerLock(code, Field.lock, Ending.vsyncLost);
  lowerLock(code, Field.usbLock, Ending.usbClockLost);
  code.call("takeLive");
  code.call("nextFrame");
  code.movs(r6, r2);

  // An armed buffer is never touched: its frame stays, and this one is lost.
  test(code, r0, Field.armed);
  code.branchIf("ne", "drop");
  test(code, r4, Field.replyLayout);
  store(code, Field.replyLayout, r0);
  code.branchIf("ne", "send");
  test(code, r4, Field.layout);
  code.branchIf("ne", "send");
  code.label("drop");
  load(code, r0, Field.nextEdge);
  code.set(r1, EventKind.dropped);
  code.branch("edgeDone");

  code.label("send");
  writeReport(code);
  armReport(code);
  code.set(r1, EventKind.edge);
  code.label("edgeDone");
  code.movs(r2, r6);
  code.call("trace");
  followUsbClock(code);
  planNextEdge(code);
  code.branch("setAlarm");
}
