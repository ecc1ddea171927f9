import {
  answerPro,
  PRO_GREETING_INTERVAL_MS,
  PRO_OUTPUT_RUMBLE,
  proGreeting,
  proSendsMotionAfter,
  proStreamsAfter,
} from "../../core/consoles/switch/pads/pro-protocol.ts";
import { ARENA, FIELDS } from "./arena.ts";
import { Field, LAYOUT, REPLY_LAYOUT, REQUEST_BYTES } from "./memory-map.ts";
import { PACKET_BYTES } from "./registers.ts";
import { PRO, PRO_WITHOUT_MOTION } from "./usb-pads.static.ts";

/** A console goes on asking after it has started the reports. Games see the pad only when it has finished. */
const SETTLED_MS = 500;

const serial = E.CRC32(getSerial());
/** One of Nintendo's prefixes, then three bytes that are this board's own. */
const mac = [0x7c, 0xbb, 0x8a, (serial >> 16) & 0xff, (serial >> 8) & 0xff, serial & 0xff];
let quietMs = 0;
let settled = false;
// Both outlast a bus reset, after which a console need not ask again.
let streaming = false;
let sendingMotion = false;

function isReplying(): boolean {
  return peek32(FIELDS + Field.replyLayout) !== 0;
}

/** The handler sends it at the next frame edge, in place of that frame's report and with its buttons and sticks. */
function reply(entries: number[]): void {
  const layout = new Uint16Array(PACKET_BYTES);
  layout.set(entries);
  poke16(ARENA + REPLY_LAYOUT, layout);
  poke32(FIELDS + Field.replyLayout, ARENA + REPLY_LAYOUT);
}

function setMotion(on: boolean): void {
  sendingMotion = on;
  poke16(ARENA + LAYOUT, on ? PRO.layout : PRO_WITHOUT_MOTION);
}

/** Acts on the output report at that address. False while it must wait there for the last reply to go. */
export function takeProPacket(address: number, length: number): boolean {
  if (length < 2 || peek8(address) === PRO_OUTPUT_RUMBLE) return true;
  if (isReplying()) return false;
  quietMs = 0;
  const packet = peek8(address, Math.min(length, REQUEST_BYTES));
  const entries = answerPro(packet, mac);
  const motion = proSendsMotionAfter(packet, sendingMotion);
  if (entries) reply(entries);
  // The next edge sends the reply, so the layout is free for a frame, and a trace shows where the motion changed.
  if (motion !== sendingMotion) setMotion(motion);
  streaming = proStreamsAfter(packet, streaming);
  if (streaming) poke32(FIELDS + Field.layout, ARENA + LAYOUT);
  return true;
}

function greet(): void {
  quietMs = 0;
  settled = false;
  if (!isReplying()) reply(proGreeting(mac));
}

/** As a pad that has just been given power. */
export function resetPro(): void {
  streaming = false;
  setMotion(false);
}

/** For when the console has configured the pad. */
export function connectPro(): void {
  quietMs = 0;
  settled = false;
  if (streaming) poke32(FIELDS + Field.layout, ARENA + LAYOUT);
  else greet();
}

/** Until the console starts the reports, the pad keeps saying that it is there. */
export function tickProHandshake(ms: number): void {
  quietMs += ms;
  if (quietMs >= PRO_GREETING_INTERVAL_MS && !streaming) greet();
  if (quietMs >= SETTLED_MS) settled = true;
}

export function isProSettled(): boolean {
  return settled;
}
