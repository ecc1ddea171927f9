/** DLE and SOH, which begin one of Espruino's own packets at its prompt. */
const PACKET_START = "\x10\x01";
const EVENT_PACKET = 0x4000;
/** The prompt ignores NULs, and a packet that lost a few bytes takes these in place of the next one's start. */
const LEAST_PADDING = 16;

/** Wraps a line as an event packet for Espruino's prompt, padded to a multiple of `batchBytes`. */
export function promptPacket(line: string, batchBytes: number): string {
  const json = JSON.stringify({ line });
  // Such a length has no byte that is Ctrl-C or Ctrl-D.
  const body = json.padEnd(8 * Math.ceil(json.length / 8));
  const header = EVENT_PACKET | body.length;
  const packet = PACKET_START + String.fromCharCode(header >> 8, header & 0xff) + body;
  return packet.padStart(batchBytes * Math.ceil((packet.length + LEAST_PADDING) / batchBytes), "\0");
}
