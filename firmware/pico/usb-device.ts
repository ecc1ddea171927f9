// The pad on the bus: attaching, enumeration, and requests. The handler sends and takes the reports.

import type { PadName } from "../../core/consoles/pad.ts";
import type { OutputStatus } from "../../core/link/messages.ts";
import { CONNECTION_ID_MASK } from "../output.ts";
import { ARENA, FIELDS } from "./arena.ts";
import { Field, LAYOUT, NEUTRAL_STATE, NO_LAYOUT, REQUEST, Unarmed, wordIndex } from "./memory-map.ts";
import { connectPro, isProSettled, resetPro, takeProPacket, tickProHandshake } from "./pro-handshake.ts";
import {
  BufferControl,
  CLEAR,
  DPRAM,
  Dpram,
  IN_BUFFER,
  INTERRUPT_ENDPOINT,
  OUT_BUFFER,
  PACKET_BYTES,
  SET,
  SieStatus,
  USBCTRL,
  Usb,
  UsbBits,
} from "./registers.ts";
import {
  acceptWrite,
  acknowledge,
  answerRead,
  armBuffer,
  continueRead,
  continueWrite,
  revokeBuffers,
  stall,
  takeRequest,
} from "./usb-control.ts";
import { HORI, PRO, type UsbPad } from "./usb-pads.static.ts";

/** bRequest and bmRequestType, as the first two bytes of a SETUP packet read together. */
const Request = {
  getDeviceStatus: 0x0080,
  getInterfaceStatus: 0x0081,
  getEndpointStatus: 0x0082,
  clearDeviceFeature: 0x0100,
  clearEndpointFeature: 0x0102,
  setDeviceFeature: 0x0300,
  setAddress: 0x0500,
  getDescriptor: 0x0680,
  getInterfaceDescriptor: 0x0681,
  getConfiguration: 0x0880,
  setConfiguration: 0x0900,
  getReport: 0x01a1,
  getIdle: 0x02a1,
  getProtocol: 0x03a1,
  setReport: 0x0921,
  setIdle: 0x0a21,
  setProtocol: 0x0b21,
} as const;
const OUTPUT_REPORT = 2;
const REPORT_PROTOCOL = 1;
/** The 16-bit words of a SETUP packet (USB 2.0, 9.3). */
const Setup = { request: 0, wValue: 1, wIndex: 2, wLength: 3, words: 4 } as const;
/** In an endpoint's address. */
const DIRECTION_IN = 0x80;
const IN_ENDPOINT = 1;
const DATA0 = 0;
const NO_REQUEST = 0;
/** Long enough for any host to notice that one pad has gone before the next comes. */
const DETACH_MS = 100;

let pad: UsbPad = HORI;
let bus: "absent" | "enumerating" | "configured" = "absent";
let connectionId = 0;
let outControl = 0;
let seenEvents = 0;
let seenResets = 0;
let seenCollections = 0;
/** A console whose wired communication is off configures the pad, and then never asks it for a report. */
let polled = false;
// As in TinyUSB, a host can set these and read them back, and they change no report.
let idleRate = 0;
let protocol = REPORT_PROTOCOL;

/** Starts an endpoint afresh, at DATA0. */
function openIn(): void {
  const layouts = peek32(FIELDS + Field.layout, wordIndex(Field.layout, Field.replyLayout) + 1);
  poke32(FIELDS + Field.layout, [NO_LAYOUT, NO_LAYOUT]);
  revokeBuffers(1 << (2 * IN_ENDPOINT), DPRAM + Dpram.BUFFER_CONTROL + Dpram.ENDPOINT_BYTES * IN_ENDPOINT, 1);
  poke32(DPRAM + Dpram.ENDPOINT_CONTROL + Dpram.ENDPOINT_BYTES * IN_ENDPOINT, INTERRUPT_ENDPOINT | IN_BUFFER);
  poke32(FIELDS + Field.bufferControl, [BufferControl.FULL | pad.layout.length, Unarmed.armed, Unarmed.armedFrame]);
  poke32(FIELDS + Field.layout, layouts);
}

function openOut(): void {
  poke32(FIELDS + Field.outControl, 0);
  revokeBuffers(2 << (2 * pad.outEndpoint), outControl, 1);
  poke32(outControl - Dpram.BUFFER_CONTROL, INTERRUPT_ENDPOINT | OUT_BUFFER);
  armBuffer(outControl, PACKET_BYTES);
  poke32(FIELDS + Field.outToggle, [DATA0, NO_REQUEST, outControl]);
}

function configure(on: number): void {
  poke32(FIELDS + Field.layout, [NO_LAYOUT, NO_LAYOUT]);
  poke32(FIELDS + Field.outControl, 0);
  bus = on ? "configured" : "enumerating";
  if (!on) return;
  connectionId = E.hwRand() & CONNECTION_ID_MASK;
  idleRate = 0;
  protocol = REPORT_PROTOCOL;
  openIn();
  openOut();
  if (pad === PRO) connectPro();
  else poke32(FIELDS + Field.layout, ARENA + LAYOUT);
}

/** Carries out a request that has no data. False if there is no such request. */
function carryOut(request: number, value: number, index: number): boolean {
  if (request === Request.setAddress) poke32(FIELDS + Field.usbAddress, value);
  else if (request === Request.setConfiguration && value <= 1) configure(value);
  else if (request === Request.clearEndpointFeature && bus === "configured") {
    if (index === (DIRECTION_IN | IN_ENDPOINT)) openIn();
    else if (index === pad.outEndpoint) openOut();
  } else if (request === Request.setIdle) idleRate = value >> 8;
  else if (request === Request.setProtocol) protocol = value;
  else return request === Request.setDeviceFeature || request === Request.clearDeviceFeature;
  return true;
}

function dataFor(request: number, value: number): Uint8Array | undefined {
  if (request === Request.getDescriptor || request === Request.getInterfaceDescriptor) return pad.descriptors[value];
  if (request === Request.getConfiguration) return new Uint8Array([bus === "configured" ? 1 : 0]);
  if (request === Request.getIdle) return new Uint8Array([idleRate]);
  if (request === Request.getProtocol) return new Uint8Array([protocol]);
  // 2wiCC and GP2040-CE give no report here. That leaves TinyUSB the report's number to send, or else a stall.
  if (request === Request.getReport) return value & 0xff ? new Uint8Array([value & 0xff]) : undefined;
  return request >= Request.getDeviceStatus && request <= Request.getEndpointStatus ? new Uint8Array(2) : undefined;
}

function takeOutput(address: number, length: number): boolean {
  return pad !== PRO || takeProPacket(address, length);
}

function acceptReport(type: number, length: number): void {
  if (bus !== "configured" || length > PACKET_BYTES) stall();
  else if (length) acceptWrite(type === OUTPUT_REPORT ? takeOutput : () => true);
  else acknowledge();
}

function answerSetup(): void {
  const setup = peek16(DPRAM, Setup.words);
  const data = dataFor(setup[Setup.request], setup[Setup.wValue]);
  if (data) answerRead(data, setup[Setup.wLength]);
  else if (setup[Setup.request] === Request.setReport) acceptReport(setup[Setup.wValue] >> 8, setup[Setup.wLength]);
  else if (carryOut(setup[Setup.request], setup[Setup.wValue], setup[Setup.wIndex])) acknowledge();
  else stall();
}

/** Takes the packet that the handler has copied. False while it has to wait. */
function drainOut(): boolean {
  const control = peek32(FIELDS + Field.request);
  if (!control) return true;
  if (!takeOutput(ARENA + REQUEST, control & BufferControl.LENGTH)) return false;
  poke32(FIELDS + Field.request, NO_REQUEST);
  return true;
}

function serveEvents(): void {
  const counts = peek32(FIELDS + Field.usbEvents, wordIndex(Field.usbEvents, Field.setup) + 1);
  if (counts[wordIndex(Field.usbEvents, Field.busResets)] !== seenResets) {
    seenResets = counts[wordIndex(Field.usbEvents, Field.busResets)];
    // The reset may have come while a request was being answered.
    poke32(FIELDS + Field.usbAddress, 0);
    configure(0);
  }
  if (takeRequest(counts[wordIndex(Field.usbEvents, Field.setup)])) answerSetup();
  continueRead();
  const written = continueWrite();
  if ((bus !== "configured" || drainOut()) && written) seenEvents = counts[wordIndex(Field.usbEvents, Field.usbEvents)];
}

/** Kept apart from `serveEvents`, since Espruino reads all of a function at each call. */
export function serveUsb(): void {
  if (peek32(FIELDS + Field.usbEvents) !== seenEvents) serveEvents();
}

export function tickUsb(ms: number): void {
  const collections = peek32(FIELDS + Field.collections);
  polled = collections !== seenCollections;
  seenCollections = collections;
  if (pad === PRO && bus === "configured") tickProHandshake(ms);
}

export function usbStatus(): OutputStatus {
  let console: OutputStatus["console"] = bus;
  if (bus === "configured" && polled) console = pad === HORI || isProSettled() ? "ready" : bus;
  else if (bus !== "absent" && peek32(USBCTRL + Usb.SIE_STATUS) & SieStatus.SUSPENDED) console = "suspended";
  return { pad: pad === PRO ? "pro" : "hori", console, connectionId };
}

export function detachUsb(): void {
  poke32(USBCTRL + CLEAR + Usb.SIE_CTRL, UsbBits.PULLUP_EN);
  configure(0);
  bus = "absent";
}

/** Sets up a controller that is fresh from reset, as TinyUSB does, and comes onto the bus as that pad. */
export function attachUsb(name: PadName): void {
  pad = name === "pro" ? PRO : HORI;
  outControl = DPRAM + Dpram.BUFFER_CONTROL + Dpram.ENDPOINT_BYTES * pad.outEndpoint + Dpram.OUT_OFFSET;
  poke8(ARENA + NEUTRAL_STATE, pad.neutralState);
  if (pad === PRO) resetPro();
  else poke16(ARENA + LAYOUT, pad.layout);
  poke32(FIELDS + Field.stateBytes, [pad.neutralState.length, pad.tracedReportBytes]);
  poke32(DPRAM, new Uint32Array(Dpram.BYTES_TO_CLEAR / 4));
  poke32(USBCTRL + Usb.MUXING, [UsbBits.TO_PHY_WITH_SOFTCON, UsbBits.FORCE_VBUS_DETECT]);
  poke32(USBCTRL + Usb.MAIN_CTRL, UsbBits.CONTROLLER_EN);
  poke32(USBCTRL + Usb.SIE_CTRL, UsbBits.EP0_INT_1BUF);
  poke32(USBCTRL + Usb.INTE, UsbBits.INTERRUPTS);
  setTimeout(() => poke32(USBCTRL + SET + Usb.SIE_CTRL, UsbBits.PULLUP_EN), DETACH_MS);
}
