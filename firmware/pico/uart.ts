// Espruino polls a UART's 32-byte FIFO, and loses bytes whenever it collects garbage. So DMA serves it both ways.

import { PicoPin } from "../../core/boards/pico-pins.ts";
import { BASE_BAUD } from "../../core/link/messages.ts";
import { LINE_END, PART_ID_CHARS } from "../../core/link/packet.ts";
import { takePart } from "../commands.ts";
import type { Link, Transport } from "../link.ts";
import { ARENA, FIELDS } from "./arena.ts";
import { channelAddress, dmaControl, measureKhz, setPinFunction, THUMB_BIT } from "./chip.ts";
import {
  Field,
  LINE_BYTES,
  LINK_CODE,
  RECEIVE_AREA,
  RECEIVE_RING_BITS,
  RECEIVE_RING_BYTES,
  SEND_BUFFER,
} from "./memory-map.ts";
import { LINK_ROUTINES, LinkEntry } from "./native/link.static.ts";
import { Channel, ClockSource, Dma, DmaCtrl, Dreq, PinFunction, TIMER, Timer, Uart } from "./registers.ts";

const RECEIVER = channelAddress(Channel.uartReceive);
const SENDER = channelAddress(Channel.uartSend);
/** A multiple of the ring's size that is still an integer to Espruino. */
const RECEIVE_COUNT = 0x40000000;
/** 15 bits at the slowest rate, as the SDK waits: no flag shows that a byte is still coming in. */
const LAST_BYTE_US = Math.ceil(15000000 / BASE_BAUD);

const receiveRing = (ARENA + RECEIVE_AREA + RECEIVE_RING_BYTES - 1) & -RECEIVE_RING_BYTES;
const lineBuffer =
  receiveRing - ARENA - RECEIVE_AREA < LINE_BYTES ? receiveRing + RECEIVE_RING_BYTES : ARENA + RECEIVE_AREA;
const openLine = E.nativeCall(ARENA + LINK_CODE + LinkEntry.open + THUMB_BIT, "int(int,int,int,int)");
/** Of an address and a length. It works once the UART is open. */
export const nativeCrc32 = E.nativeCall(ARENA + LINK_CODE + LinkEntry.crc + THUMB_BIT, "int(int,int)");
/** The channel's count when the ring was last read. Its address register runs ahead of the data (erratum E12). */
let countWhenRead = RECEIVE_COUNT;
let lastPartReply = "";
/** Measured, so that a board on any clock can at least say what is wrong with it. */
let clockHz = 0;

function isSending(): boolean {
  return peek32(SENDER + Dma.TRANS_COUNT) !== 0;
}

function setBaudRate(rate: number): void {
  while (isSending() || peek32(Uart.FR) & Uart.FR_BUSY);
  const sixtyFourths = Math.floor((4 * clockHz + (rate >> 1)) / rate);
  poke32(Uart.CR, 0);
  const disabledAt = peek32(TIMER + Timer.TIMERAWL);
  while ((peek32(TIMER + Timer.TIMERAWL) - disabledAt) >>> 0 < LAST_BYTE_US);
  // IBRD, FBRD, and LCR_H, which latches them.
  poke32(Uart.IBRD, [sixtyFourths >> Uart.FBRD_BITS, sixtyFourths & Uart.FBRD_MASK, Uart.LCR_H_8_BITS_WITH_FIFO]);
  poke32(Uart.CR, Uart.CR_ENABLE_BOTH_WAYS);
}

function send(line: string): void {
  if (isSending()) return;
  poke8(ARENA + SEND_BUFFER, line);
  const control = dmaControl(Dreq.UART0_TX, Channel.uartSend, DmaCtrl.INCR_READ);
  poke32(SENDER, [ARENA + SEND_BUFFER, Uart.DR, line.length, control]);
}

export function openUart(): Transport {
  poke8(ARENA + LINK_CODE, LINK_ROUTINES);
  clockHz = 1000 * measureKhz(ClockSource.PERI);
  setBaudRate(BASE_BAUD);
  poke32(Uart.DMACR, Uart.DMACR_BOTH_WAYS);
  pinMode(PicoPin.rx, "input_pullup");
  setPinFunction(PicoPin.rx, PinFunction.UART);
  setPinFunction(PicoPin.tx, PinFunction.UART);
  const ring = DmaCtrl.INCR_WRITE | DmaCtrl.RING_ON_WRITE | (RECEIVE_RING_BITS << DmaCtrl.RING_SIZE_LSB);
  poke32(RECEIVER, [Uart.DR, receiveRing, RECEIVE_COUNT, dmaControl(Dreq.UART0_RX, Channel.uartReceive, ring)]);
  return { send, setBaudRate };
}

/** Has the handler read the ring from here on, for that many frames or as long as states keep coming. */
export function shareUart(frames: number): void {
  poke32(FIELDS + Field.liveRing, [receiveRing, countWhenRead, countWhenRead, frames]);
}

function takeRequest(count: number, link: Link): void {
  const length = Math.min(countWhenRead - count, LINE_BYTES);
  const lengths = openLine(-count - length, length, receiveRing, lineBuffer);
  countWhenRead = count || RECEIVE_COUNT;
  if (!count) poke32(RECEIVER + Dma.AL1_TRANS_COUNT_TRIG, RECEIVE_COUNT);
  const json = lengths & 0xffff;
  const data = E.memoryArea(lineBuffer + json, lengths >> 16);
  if (json > PART_ID_CHARS) link.answer(JSON.parse(E.memoryArea(lineBuffer, json)), data);
  else if (json) {
    const reply = `${E.memoryArea(lineBuffer, json)}\n`;
    send(reply);
    link.silentMs = 0;
    if (reply !== lastPartReply) takePart(data);
    lastPartReply = reply;
  }
}

/**
 * Answers what has arrived, once it ends a line. Noise that ends none is left to be overwritten.
 * This runs every few milliseconds, and Espruino reads all of a function at each call, so it is kept short.
 */
export function serveUart(link: Link): void {
  const count = peek32(FIELDS + Field.lineEnd) || peek32(RECEIVER + Dma.TRANS_COUNT);
  const last = receiveRing + (~count & (RECEIVE_RING_BYTES - 1));
  if (count !== countWhenRead && (!count || peek8(last) === LINE_END)) takeRequest(count, link);
}
