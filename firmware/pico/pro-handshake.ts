import {
  answerPro,
  PRO_GREETING_INTERVAL_MS,
  PRO_OUTPUT_RUMBLE,
  proGreeting,
  proStreamsAfter,
} from "../../core/consoles/switch/pads/pro-protocol.ts";
import { ARENA, FIELDS } from "./arena.ts";
import { Field, LAYOUT, REPLY_LAYOUT } from "./memory-map.ts";
import { DPRAM, OUT_BUFFER, PACKET_BYTES } from "./registers.ts";

/** No request needs more of its packet. */
const REQUEST_BYTES = 16;
/** A console goes on asking after it has started the reports. Games see the pad only when it has finished. */
const SETTLED_MS = 500;

const serial = E.CRC32(getSerial());
/** One of Nintendo's prefixes, then three bytes that are this board's own. */
const mac = [0x7c, 0xbb, 0x8a, (serial >> 16) & 0xff, (serial >> 8) & 0xff, serial & 0xff];
let quietMs = 0;
let settled = false;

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

/** Acts on the packet in the OUT buffer. False while it must wait there for the last reply to go. */
export function takeProPacket(length: number): boolean {
  if (length < 2 || peek8(DPRAM + OUT_BUFFER) === PRO_OUTPUT_RUMBLE) return true;
  if (isReplying()) return false;
  quietMs = 0;
  const packet = peek8(DPRAM + OUT_BUFFER, Math.min(length, REQUEST_BYTES));
  const entries = answerPro(packet, mac);
  if (entries) reply(entries);
  const streams = proStreamsAfter(packet, peek32(FIELDS + Field.layout) !== 0);
  poke32(FIELDS + Field.layout, streams ? ARENA + LAYOUT : 0);
  return true;
}

export function greet(): void {
  quietMs = 0;
  settled = false;
  if (!isReplying()) reply(proGreeting(mac));
}

/** Until the console starts the reports, the pad keeps saying that it is there. */
export function tickProHandshake(ms: number): void {
  quietMs += ms;
  if (quietMs >= PRO_GREETING_INTERVAL_MS && !peek32(FIELDS + Field.layout)) greet();
  if (quietMs >= SETTLED_MS) settled = true;
}

export function isProSettled(): boolean {
  return settled;
}
