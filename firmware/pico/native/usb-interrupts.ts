// What cannot wait for JavaScript on USB, in the order of TinyUSB's RP2040 driver: finished buffers, then bus events.

import { EventKind } from "../../../core/link/events.ts";
import { Ending } from "../../../core/link/messages.ts";
import { Field } from "../memory-map.ts";
import {
  BufferControl,
  DPRAM,
  Dpram,
  IN_BUFFER,
  SieStatus,
  TIMER,
  Timer,
  USBCTRL,
  Usb,
  UsbInterrupt,
} from "../registers.ts";
import { outputInterrupt } from "./rumble-interrupts.ts";
import { increment, load, store, storeConstant } from "./span-routines.ts";
import { r0, r1, r2, r3, r4, r6, type Thumb } from "./thumb.ts";

export const IN_BUFFER_CONTROL = DPRAM + Dpram.BUFFER_CONTROL + 8;
const IN_ENDPOINT_CONTROL = DPRAM + Dpram.ENDPOINT_CONTROL + 8;
const EP0_IN_BIT = 0;
const EP0_OUT_BIT = 1;
const EP1_IN_BIT = 2;
const DATA1_BIT = 13;
const BUS_EVENTS = Object.values(UsbInterrupt).reduce((mask: number, bit) => mask | (1 << bit), 0);

function finishedBuffers(code: Thumb): void {
  code.set(r3, USBCTRL);
  code.ldr(r6, r3, Usb.BUFF_STATUS);
  code.cmpImmediate(r6, 0);
  code.branchIf("eq", "buffersDone");
  code.str(r6, r3, Usb.BUFF_STATUS);
  code.lsls(r0, r6, 32 - EP1_IN_BIT);
  code.branchIf("eq", "controlDone");
  increment(code, Field.usbEvents);

  // A host allows 2 ms from SET_ADDRESS's status packet until the new address answers.
  code.testBit(r0, r6, EP0_IN_BIT);
  code.branchIf("cc", "addressDone");
  load(code, r0, Field.usbAddress);
  code.str(r0, r3, Usb.ADDR_ENDP);
  code.label("addressDone");

  // A host may send an output report as SET_REPORT.
  code.testBit(r0, r6, EP0_OUT_BIT);
  code.branchIf("cc", "controlDone");
  code.movs(r4, r6);
  code.set(r0, DPRAM + Dpram.BUFFER_CONTROL);
  code.ldr(r0, r0, Dpram.OUT_OFFSET);
  code.set(r6, DPRAM + Dpram.EP0_BUFFER);
  code.call("keepRumble");
  code.movs(r6, r4);
  code.label("controlDone");
  code.testBit(r0, r6, EP1_IN_BIT);
  code.branchIf("cc", "buffersDone");

  // The report and its toggle are read back from the controller's own memory.
  storeConstant(code, Field.armed, 0);
  increment(code, Field.collections);
  code.set(r0, TIMER);
  code.ldr(r0, r0, Timer.TIMERAWL);
  code.set(r1, IN_BUFFER_CONTROL);
  code.ldr(r1, r1, 0);
  code.lsls(r1, r1, 31 - DATA1_BIT);
  code.lsrs(r1, r1, 31);
  code.addImmediate(r1, EventKind.output);
  load(code, r2, Field.armedFrame);
  code.set(r6, DPRAM + IN_BUFFER);
  code.call("traceOutput");
  code.label("buffersDone");
}

/** What was left armed would answer the next request in place of its own reply. No transaction runs during a reset. */
function disarmEndpointZero(code: Thumb): void {
  code.set(r1, DPRAM + Dpram.BUFFER_CONTROL);
  code.set(r2, ~BufferControl.AVAILABLE);
  for (const offset of [0, 4]) {
    code.ldr(r0, r1, offset);
    code.ands(r0, r2);
    code.str(r0, r1, offset);
  }
}

/** Decided from INTS: by now SIE_STATUS may no longer show a suspend whose interrupt still waits to be cleared. */
function busEvents(code: Thumb): void {
  const when = (interrupt: number, clearedBy: number, body: () => void): void => {
    code.testBit(r0, r6, interrupt);
    code.branchIf("cc", `not${interrupt}`);
    body();
    code.set(r0, clearedBy);
    code.str(r0, r3, Usb.SIE_STATUS);
    code.label(`not${interrupt}`);
  };
  code.set(r6, USBCTRL + Usb.INTS);
  code.ldr(r6, r6, 0);
  code.set(r0, BUS_EVENTS);
  code.ands(r6, r0);
  code.branchIf("eq", "busDone");
  code.set(r3, USBCTRL);
  increment(code, Field.usbEvents);
  when(UsbInterrupt.DEV_SUSPEND, SieStatus.SUSPENDED, () => {
    code.set(r0, Ending.suspended);
    code.call("end");
  });
  when(UsbInterrupt.BUS_RESET, SieStatus.BUS_RESET, () => {
    increment(code, Field.busResets);
    code.set(r0, 0);
    for (const field of [Field.usbAddress, Field.layout, Field.replyLayout, Field.setup]) store(code, field, r0);
    code.str(r0, r3, Usb.ADDR_ENDP);
    code.set(r1, IN_ENDPOINT_CONTROL);
    code.str(r0, r1, 0);
    disarmEndpointZero(code);
    code.set(r0, Ending.busReset);
    code.call("end");
  });
  when(UsbInterrupt.SETUP_REQ, SieStatus.SETUP_REC, () => {
    load(code, r0, Field.usbEvents);
    store(code, Field.setup, r0);
  });
  code.label("busDone");
}

export function usbInterrupts(code: Thumb): void {
  finishedBuffers(code);
  outputInterrupt(code);
  busEvents(code);
}
