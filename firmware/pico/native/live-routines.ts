// Pass-through: takes the host's states straight from the UART's ring, and tells JavaScript where each request ends.
// Places in the ring are given as the receiving DMA channel's count, which falls.

import { LIVE_EXTRA_BYTES, LIVE_FIRST_SUM, LIVE_MARK, LIVE_SILENCE_FRAMES } from "../../../core/link/live.ts";
import { Ending } from "../../../core/link/messages.ts";
import { LINE_END } from "../../../core/link/packet.ts";
import { CURRENT_STATE, Field, RECEIVE_RING_BITS } from "../memory-map.ts";
import { Channel, DMA, Dma } from "../registers.ts";
import { load, lowBits, pointTo, store, storeConstant, test } from "./span-routines.ts";
import { r0, r1, r2, r3, r4, r5, r6, type Thumb } from "./thumb.ts";

/** Takes the byte at r4 into r0, from the ring at r6. */
function takeByte(code: Thumb): void {
  code.subImmediate(r4, 1);
  code.mvns(r0, r4);
  lowBits(code, r0, r0, RECEIVE_RING_BITS);
  code.ldrbIndexed(r0, r6, r0);
}

/** Goes to `damaged` unless the packet at r4, past its mark, has the right sums. Keeps r4. */
function checkSums(code: Thumb, damaged: string): void {
  code.push(r4);
  load(code, r1, Field.stateBytes);
  code.set(r2, LIVE_FIRST_SUM);
  code.set(r3, 0);
  code.label("liveSum");
  takeByte(code);
  code.adds(r2, r2, r0);
  code.adds(r3, r3, r2);
  code.subImmediate(r1, 1);
  code.branchIf("ne", "liveSum");
  for (const sum of [r2, r3]) {
    takeByte(code);
    code.eors(sum, r0);
  }
  code.pop(r4);
  code.orrs(r2, r3);
  code.lsls(r2, r2, 24);
  code.branchIf("ne", damaged);
}

function takeState(code: Thumb): void {
  load(code, r1, Field.stateBytes);
  pointTo(code, r2, CURRENT_STATE);
  code.label("liveByte");
  takeByte(code);
  code.strb(r0, r2, 0);
  code.addImmediate(r2, 1);
  code.subImmediate(r1, 1);
  code.branchIf("ne", "liveByte");
  code.subImmediate(r4, LIVE_EXTRA_BYTES - 1);
  storeConstant(code, Field.liveFrames, LIVE_SILENCE_FRAMES);
}

/** `takeLive`: reads all that has come since the last frame. It changes every register but r7. */
export function liveRoutine(code: Thumb): void {
  code.label("takeLive");
  test(code, r0, Field.liveFrames);
  code.branchIf("ne", "isLive");
  code.return();

  code.label("isLive");
  code.enterRoutine();
  code.subImmediate(r0, 1);
  store(code, Field.liveFrames, r0);
  load(code, r4, Field.liveRead);
  load(code, r6, Field.liveRing);
  code.set(r5, DMA + Channel.uartReceive * Dma.CHANNEL_BYTES);
  code.ldr(r5, r5, Dma.TRANS_COUNT);
  code.label("liveScan");
  code.cmp(r4, r5);
  code.branchIf("ls", "liveScanned");
  takeByte(code);
  code.cmpImmediate(r0, LINE_END);
  code.branchIf("ne", "liveNoLine");
  store(code, Field.lineEnd, r4);
  code.branch("liveScan");
  code.label("liveNoLine");
  code.cmpImmediate(r0, LIVE_MARK);
  code.branchIf("ne", "liveScan");
  load(code, r1, Field.stateBytes);
  code.addImmediate(r1, LIVE_EXTRA_BYTES - 1);
  code.subs(r0, r4, r5);
  code.cmp(r0, r1);
  code.branchIf("cc", "liveUnfinished");
  checkSums(code, "liveScan");
  takeState(code);
  code.branch("liveScan");

  code.label("liveUnfinished");
  code.addImmediate(r4, 1);
  code.label("liveScanned");
  store(code, Field.liveRead, r4);
  test(code, r0, Field.liveFrames);
  code.branchIf("ne", "liveDone");
  store(code, Field.lineEnd, r0);
  code.set(r0, Ending.linkLost);
  code.call("end");
  code.label("liveDone");
  code.leaveRoutine();
}
