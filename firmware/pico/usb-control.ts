// Endpoint 0, and the rules for handing any buffer to the controller.

import { FIELDS } from "./arena.ts";
import { Field } from "./memory-map.ts";
import { BufferControl, CLEAR, DPRAM, Dpram, PACKET_BYTES, SET, USBCTRL, Usb } from "./registers.ts";

const EP0_IN = DPRAM + Dpram.BUFFER_CONTROL;
const EP0_OUT = EP0_IN + 4;
/** Endpoint 0's two bits in EP_ABORT and EP_STALL_ARM. */
const EP0_BITS = 3;

let request = 0;
/** A control read that is under way. */
let reading: { data: Uint8Array; sent: number; wanted: number; toggle: number; last: boolean } | undefined;
/** Takes the data of the control write that is under way. False if it cannot yet. */
let writing: ((address: number, length: number) => boolean) | undefined;

/** AVAILABLE is written last and apart, as the controller reads this word on another clock. */
export function armBuffer(control: number, value: number): void {
  poke32(control, value);
  poke32(control, value | BufferControl.AVAILABLE);
}

/** An answer takes milliseconds to make. If its request has gone meanwhile, it would be taken for the next one's. */
function isStillAsked(): boolean {
  return peek32(FIELDS + Field.setup) === request;
}

function armAnswer(control: number, value: number): void {
  if (isStillAsked()) armBuffer(control, value);
}

/** Takes buffers back from the controller. It is the one safe way, and needs a B2 chip (erratum E2). */
export function revokeBuffers(endpointBits: number, firstControl: number, count: number): void {
  poke32(USBCTRL + SET + Usb.EP_ABORT, endpointBits);
  while ((peek32(USBCTRL + Usb.EP_ABORT_DONE) & endpointBits) !== endpointBits);
  poke32(firstControl, new Uint32Array(count));
  poke32(USBCTRL + CLEAR + Usb.EP_ABORT, endpointBits);
  // A latch, which an abort that still stood could set again. The next one would then not be waited for.
  poke32(USBCTRL + CLEAR + Usb.EP_ABORT_DONE, endpointBits);
}

/** Follows `Field.setup`. When it has changed, the request under way is abandoned; true if a new one has come. */
export function takeRequest(latest: number): boolean {
  if (latest === request) return false;
  request = latest;
  reading = undefined;
  writing = undefined;
  if ((peek32(EP0_IN) | peek32(EP0_OUT)) & BufferControl.AVAILABLE) revokeBuffers(EP0_BITS, EP0_IN, 2);
  return latest !== 0;
}

export function acknowledge(): void {
  armAnswer(EP0_IN, BufferControl.FULL | BufferControl.DATA1);
}

export function stall(): void {
  poke32(EP0_IN, [BufferControl.STALL, BufferControl.STALL]);
  if (isStillAsked()) poke32(USBCTRL + SET + Usb.EP_STALL_ARM, EP0_BITS);
}

/** Sends the next packet of a control read once the last has gone, and then takes the host's status packet. */
export function continueRead(): void {
  if (!reading || peek32(EP0_IN) & BufferControl.AVAILABLE) return;
  if (reading.last) {
    reading = undefined;
    armAnswer(EP0_OUT, BufferControl.DATA1);
    return;
  }
  const length = Math.min(PACKET_BYTES, reading.data.length - reading.sent, reading.wanted - reading.sent);
  if (length) poke8(DPRAM + Dpram.EP0_BUFFER, reading.data.subarray(reading.sent, reading.sent + length));
  armAnswer(EP0_IN, BufferControl.FULL | reading.toggle | length);
  reading.toggle ^= BufferControl.DATA1;
  reading.sent += length;
  reading.last = length < PACKET_BYTES || reading.sent === reading.wanted;
}

export function answerRead(data: Uint8Array, wanted: number): void {
  if (wanted) reading = { data, sent: 0, wanted, toggle: BufferControl.DATA1, last: false };
  else acknowledge();
}

/** Asks for the one packet of a control write. */
export function acceptWrite(take: (address: number, length: number) => boolean): void {
  writing = take;
  armAnswer(EP0_OUT, BufferControl.DATA1 | PACKET_BYTES);
}

/** Hands over that packet once it has come, and acknowledges it. False while it has to wait. */
export function continueWrite(): boolean {
  if (!writing) return true;
  const control = peek32(EP0_OUT);
  if (control & BufferControl.AVAILABLE || !isStillAsked()) return true;
  if (!writing(DPRAM + Dpram.EP0_BUFFER, control & BufferControl.LENGTH)) return false;
  writing = undefined;
  acknowledge();
  return true;
}
