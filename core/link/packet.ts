// A packet is one line of ASCII: `//fs`, a CRC-32 as a signed decimal, `|`, and the body that the CRC covers. A body is JSON,
// `|`, and base64. The line is a comment to a plain Espruino prompt, and holds none of the bytes that one acts on.

const MARK = "//fs";

type Crc32 = (text: string) => number;

export interface Packet<Fields> {
  fields: Fields;
  base64: string;
}

/** The line, with its end. */
export function sealPacket(fields: object, base64: string, crc32: Crc32): string {
  const body = `${JSON.stringify(fields)}|${base64}`;
  return `${MARK}${crc32(body) | 0}|${body}\n`;
}

/** Undefined for a damaged line. Noise before the mark is no damage. */
export function openPacket<Fields>(line: string, crc32: Crc32): Packet<Fields> | undefined {
  const mark = line.indexOf(MARK);
  const bar = line.indexOf("|", mark);
  const body = line.substr(bar + 1);
  if (mark < 0 || bar < 0 || line.substring(mark + MARK.length, bar) !== `${crc32(body) | 0}`) return undefined;
  // A string in the JSON holds no bar, so the first one ends it.
  const end = body.indexOf("|");
  return end < 0 ? undefined : { fields: JSON.parse(body.substr(0, end)), base64: body.substr(end + 1) };
}
