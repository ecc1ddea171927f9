// A packet is one line of ASCII: `//fs:`, a CRC-32 as a signed decimal, `|`, and the body that the CRC covers. A body is
// the length of its JSON, `|`, that JSON, and base64. The line is a comment to a plain Espruino prompt, and holds none
// of the bytes that one acts on. A search costs a board 7 µs a character, so a whole packet needs none.
// On its UART the Pico opens packets natively, in firmware/pico/native/link.static.ts.

export const LINE_END = 0x0a;
export const PACKET_MARK = "//fs:";
export const SEPARATOR = "|";
/** Room for the mark and the two numbers. */
const HEAD_CHARS = 24;

type Crc32 = (text: string) => number;

export interface Packet<Fields> {
  fields: Fields;
  base64: string;
}

/** The line, with its end. `text` begins as the base64 and grows, so that a board never holds three copies of it. */
export function sealPacket(fields: object | number, text: string, crc32: Crc32): string {
  const json = JSON.stringify(fields);
  text = `${json.length}${SEPARATOR}${json}${text}`;
  return `${PACKET_MARK}${crc32(text) | 0}${SEPARATOR}${text}\n`;
}

function openAt<Fields>(text: string, start: number, end: number, crc32: Crc32): Packet<Fields> | undefined {
  const head = text.substr(start, HEAD_CHARS).split(SEPARATOR);
  const body = start + head[0].length + 1;
  if (head.length < 3 || head[0] !== PACKET_MARK + (crc32(text.substring(body, end)) | 0)) return undefined;
  const json = body + head[1].length + 1;
  return { fields: JSON.parse(text.substr(json, +head[1])), base64: text.substring(json + +head[1], end) };
}

/** The packet that ends at `end`, whatever noise stands before it. Undefined if it is damaged. */
export function openPacket<Fields>(text: string, end: number, crc32: Crc32): Packet<Fields> | undefined {
  return openAt(text, 0, end, crc32) ?? openAt(text, Math.max(0, text.lastIndexOf(PACKET_MARK)), end, crc32);
}

// A request and its reply cost the Pico's interpreter 20 ms, too much for each page of an upload. So all of its data but
// the last goes in *parts*: packets whose JSON is only an id, which the board sends back on a line before it puts the
// data away. An id is a CRC of the request's number, so that damage cannot turn one reply into the next.

/** The fields of any other request are longer. */
export const PART_ID_CHARS = 10;

// Espruino's RP2 port moves output on to USB only while it is writing (jshUSARTKick in targets/rp2xxx/jshardware.c).
// What does not fit in TinyUSB's 256 bytes waits for the next write, and 256 more block the interpreter for good.
// No pace is slow enough for every host, so a long reply goes in pieces, and the host asks for each.

/** Leaves room for a line's end, a mark and a prompt. */
export const USB_PIECE_CHARS = 224;
/** Ends a line that is not the last piece of its packet. No packet ends so. */
export const PIECE_FOLLOWS = "\\";
/** The host's request for the next piece; a comment to Espruino's prompt. */
export const NEXT_PIECE = "//next\n";
