// The console's USB clock, as a stand-in for VSYNC: 50 start-of-frame packets (SOFs) are 3 frames, and a "beat" is where
// one of those frames begins. The chip does not stamp a SOF, and its interrupt is entered too unevenly to do so. So
// after each edge one SOF's interrupt only says when the next is due, and the handler is awake to watch that one come.

import { EventKind } from "../../../core/link/events.ts";
import { Ending } from "../../../core/link/messages.ts";
import { Field, USB_LOCK_FRAMES, WAKE_EARLY_US } from "../memory-map.ts";
import { ALARM1_BIT, CLEAR, DEV_SOF, SET, SOF_NUMBER_BITS, TIMER, Timer, USBCTRL, Usb } from "../registers.ts";
import { load, store, storeConstant, test } from "./span-routines.ts";
import { type Register, r0, r1, r2, r3, r4, r5, r6, type Thumb } from "./thumb.ts";

const SOF_US = 1000;
const SOFS_PER_CYCLE = 50;
/** Three frames take 50,000 µs. */
export const LONG_FRAME_US = 16667;
/** Enough for both interrupts to be entered late. */
const WATCH_EARLY_US = 60;
const WATCH_US = 100;
/** No watch begins so near an edge that it could hold that up. */
const EDGE_CLEARANCE_US = WAKE_EARLY_US + 250;
/** Less than the 333 µs by which a wrong frame number moves a beat, and more than any drift while SOFs are lost. */
const MAX_STEP_US = 200;

function readTimer(code: Thumb, to: Register): void {
  code.set(to, TIMER);
  code.ldr(to, to, Timer.TIMERAWL);
}

/** Turns the SOF interrupt on or off, through the `SET` or `CLEAR` alias. */
function switchInterrupt(code: Thumb, alias: number): void {
  code.set(r0, 1 << DEV_SOF);
  code.set(r1, USBCTRL + alias + Usb.INTE);
  code.str(r0, r1, 0);
}

/** A SOF has come: sets an alarm for just before the next. */
function expectSof(code: Thumb): void {
  code.set(r0, USBCTRL + Usb.INTS);
  code.ldr(r0, r0, 0);
  code.testBit(r0, r0, DEV_SOF);
  code.branchIf("cc", "sofExpected");
  readTimer(code, r6);
  switchInterrupt(code, CLEAR);
  code.call("countSofs");
  code.set(r0, SOF_US - WATCH_EARLY_US);
  code.adds(r6, r6, r0);
  load(code, r0, Field.nextEdge);
  code.subs(r0, r0, r6);
  code.set(r1, EDGE_CLEARANCE_US);
  code.cmp(r0, r1);
  code.branchIf("lt", "sofExpected");
  code.set(r3, TIMER);
  code.str(r6, r3, Timer.ALARM1);
  code.label("sofExpected");
}

/** Leaves the time at which the frame number changed in r6. If that is not seen, it tries again with the next SOF. */
function watchSof(code: Thumb): void {
  code.set(r3, TIMER);
  code.ldr(r0, r3, Timer.INTR);
  code.set(r1, ALARM1_BIT);
  code.ands(r0, r1);
  code.branchIf("eq", "sofDone");
  code.str(r0, r3, Timer.INTR);
  test(code, r0, Field.usbLock);
  code.branchIf("eq", "sofDone");
  load(code, r4, Field.sofNumber);
  code.set(r2, USBCTRL);
  code.ldr(r5, r3, Timer.TIMERAWL);
  code.addImmediate(r5, WATCH_US);
  code.ldr(r0, r2, Usb.SOF_RD);
  code.cmp(r0, r4);
  code.branchIf("ne", "sofMissed");
  code.label("watchSof");
  code.ldr(r0, r2, Usb.SOF_RD);
  code.ldr(r6, r3, Timer.TIMERAWL);
  code.cmp(r0, r4);
  code.branchIf("ne", "sofSeen");
  code.subs(r0, r6, r5);
  code.branchIf("mi", "watchSof");
  code.label("sofMissed");
  switchInterrupt(code, SET);
  code.branch("sofDone");
  code.label("sofSeen");
}

/** Puts the next edge its delay after a beat, from the SOF at r6. Only the lead-in may be moved far. */
function placeEdge(code: Thumb): void {
  code.call("countSofs");
  code.set(r0, SOF_US);
  code.muls(r0, r2);
  load(code, r2, Field.delay);
  code.subs(r2, r2, r0);
  code.set(r0, LONG_FRAME_US);
  code.subs(r2, r2, r0);
  code.label("nextBeat");
  code.adds(r2, r2, r0);
  code.branchIf("mi", "nextBeat");
  code.adds(r2, r2, r6);
  load(code, r3, Field.nextEdge);
  store(code, Field.nextEdge, r2);
  storeConstant(code, Field.usbLock, USB_LOCK_FRAMES);

  test(code, r0, Field.frame);
  code.branchIf("mi", "sofDone");
  code.subs(r2, r2, r3);
  code.addImmediate(r2, MAX_STEP_US);
  code.set(r0, 2 * MAX_STEP_US);
  code.cmp(r2, r0);
  code.branchIf("ls", "sofDone");
  code.set(r0, Ending.usbClockLost);
  code.call("end");
}

export function sofInterrupts(code: Thumb): void {
  expectSof(code);
  watchSof(code);
  placeEdge(code);
  code.label("sofDone");
}

/** After each edge. The count goes on between runs, which keeps the beats in place for as long as the console does. */
export function followUsbClock(code: Thumb): void {
  code.call("countSofs");
  test(code, r0, Field.usbLock);
  code.branchIf("eq", "usbFollowed");
  switchInterrupt(code, SET);
  load(code, r0, Field.nextEdge);
  load(code, r1, Field.delay);
  code.subs(r0, r0, r1);
  code.set(r1, EventKind.usbBeat);
  code.set(r2, 0);
  code.call("trace");
  code.label("usbFollowed");
}

/** `countSofs`: leaves the latest SOF's place in the cycle in r2. It goes by frame number, so a lost SOF still counts. */
export function countSofsRoutine(code: Thumb): void {
  code.label("countSofs");
  code.set(r0, USBCTRL);
  code.ldr(r0, r0, Usb.SOF_RD);
  load(code, r1, Field.sofNumber);
  store(code, Field.sofNumber, r0);
  code.subs(r0, r0, r1);
  code.lsls(r0, r0, 32 - SOF_NUMBER_BITS);
  code.lsrs(r0, r0, 32 - SOF_NUMBER_BITS);
  load(code, r2, Field.sofInCycle);
  code.adds(r2, r2, r0);
  code.label("wholeCycle");
  code.subImmediate(r2, SOFS_PER_CYCLE);
  code.branchIf("pl", "wholeCycle");
  code.addImmediate(r2, SOFS_PER_CYCLE);
  store(code, Field.sofInCycle, r2);
  code.return();
}
