// The link's work on each byte, for which the interpreter takes 8 µs and these routines 0.4. JavaScript calls them, so
// they keep r4 to r7 as C functions do, and interrupts go on meanwhile.

import { PACKET_MARK, SEPARATOR } from "../../../core/link/packet.ts";
import { LINK_CODE_BYTES, LINK_TABLES_BYTES, RECEIVE_RING_BITS } from "../memory-map.ts";
import { lowBits } from "./span-routines.ts";
import { type Register, r0, r1, r2, r3, r4, r5, r6, r7, Thumb } from "./thumb.ts";

const CRC_POLYNOMIAL = 0xedb88320;
const BASE64_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** A word for each four bits. */
const CRC_TABLE = LINK_CODE_BYTES;
/** A byte for each character. */
const BASE64_TABLE = CRC_TABLE + 16 * 4;

const ascii = (character: string): number => character.charCodeAt(0);

function takeByte(code: Thumb, to: Register, from: Register): void {
  code.ldrb(to, from, 0);
  code.addImmediate(from, 1);
}

/** `crc(address, length)`: zlib's CRC-32, as a signed number. */
function crcRoutine(code: Thumb): void {
  code.label("crc");
  code.push(r4);
  code.address(r3, CRC_TABLE);
  code.adds(r1, r0, r1);
  code.set(r2, -1);
  code.branch("crcTest");
  code.label("crcByte");
  takeByte(code, r4, r0);
  code.eors(r2, r4);
  for (let half = 0; half < 2; half++) {
    code.lsls(r4, r2, 28);
    code.lsrs(r4, r4, 26);
    code.ldrIndexed(r4, r3, r4);
    code.lsrs(r2, r2, 4);
    code.eors(r2, r4);
  }
  code.label("crcTest");
  code.cmp(r0, r1);
  code.branchIf("cc", "crcByte");
  code.mvns(r0, r2);
  code.pop(r4);
  code.return();
}

/** `number`: reads a signed decimal and its separator from r4 into r6, going no further than r5. */
function numberRoutine(code: Thumb): void {
  code.label("number");
  code.set(r6, 0);
  code.set(r1, 10);
  code.set(r2, 1);
  code.label("digit");
  code.cmp(r4, r5);
  code.branchIf("cs", "numberEnds");
  takeByte(code, r0, r4);
  code.cmpImmediate(r0, ascii(SEPARATOR));
  code.branchIf("eq", "numberEnds");
  code.subImmediate(r0, ascii("0"));
  code.branchIf("mi", "minus");
  code.muls(r6, r1);
  code.adds(r6, r6, r0);
  code.branch("digit");
  code.label("minus");
  code.set(r2, -1);
  code.branch("digit");
  code.label("numberEnds");
  code.muls(r6, r2);
  code.return();
}

/** Copies r1 bytes, from place r0 on, out of the ring at r2 to r7. They are then from r4 up to r5, safe from DMA. */
function copyLine(code: Thumb): void {
  code.movs(r4, r7);
  code.movs(r5, r7);
  code.label("copy");
  lowBits(code, r3, r0, RECEIVE_RING_BITS);
  code.ldrbIndexed(r3, r2, r3);
  code.strb(r3, r5, 0);
  code.addImmediate(r0, 1);
  code.addImmediate(r5, 1);
  code.subImmediate(r1, 1);
  code.branchIf("gt", "copy");
  // The line's end is no part of the packet.
  code.subImmediate(r5, 1);
}

/** Moves r4 to the body of the first packet whose CRC holds up to r5, or goes to `none`. */
function findBody(code: Thumb, none: string): void {
  const markWord = [...PACKET_MARK].reduce((word, character) => (word << 8) | ascii(character), 0);
  code.label("search");
  code.set(r1, 0);
  code.set(r2, markWord);
  code.label("searchByte");
  code.cmp(r4, r5);
  code.branchIf("cs", none);
  takeByte(code, r0, r4);
  code.lsls(r1, r1, 8);
  code.orrs(r1, r0);
  code.cmp(r1, r2);
  code.branchIf("ne", "searchByte");
  // A packet that was cut short in its number must not swallow the next one's mark.
  code.push(r4);
  code.call("number");
  code.movs(r0, r4);
  code.subs(r1, r5, r4);
  code.call("crc");
  code.pop(r1);
  // No number reads as 0, which is also the CRC of no body.
  code.cmp(r4, r5);
  code.branchIf("cs", "searchOn");
  code.cmp(r0, r6);
  code.branchIf("eq", "found");
  code.label("searchOn");
  code.movs(r4, r1);
  code.branch("search");
  code.label("found");
}

/** Moves r6 bytes from r4 to r3, going no further than r5. */
function moveJson(code: Thumb): void {
  code.label("json");
  takeByte(code, r0, r4);
  code.strb(r0, r3, 0);
  code.addImmediate(r3, 1);
  code.cmp(r4, r5);
  code.branchIf("cs", "jsonEnds");
  code.subImmediate(r6, 1);
  code.branchIf("gt", "json");
  code.label("jsonEnds");
}

/** Decodes the base64 from r4 up to r5 to r3, which it leaves after the last byte. */
function decodeBase64(code: Thumb): void {
  code.address(r2, BASE64_TABLE);
  code.branch("groupTest");
  code.label("group");
  for (let digit = 0; digit < 4; digit++) {
    code.ldrb(r0, r4, digit);
    code.ldrbIndexed(r0, r2, r0);
    code.lsls(r1, r1, 6);
    code.orrs(r1, r0);
  }
  for (const byte of [2, 1, 0]) {
    code.strb(r1, r3, byte);
    code.lsrs(r1, r1, 8);
  }
  code.addImmediate(r3, 3);
  code.addImmediate(r4, 4);
  code.label("groupTest");
  code.cmp(r4, r5);
  code.branchIf("cc", "group");
  code.label("padding");
  code.subImmediate(r5, 1);
  code.ldrb(r0, r5, 0);
  code.cmpImmediate(r0, ascii("="));
  code.branchIf("ne", "decoded");
  code.subImmediate(r3, 1);
  code.branch("padding");
  code.label("decoded");
}

/**
 * `open(place, length, ring, buffer)`: as `openPacket` and `atob`, for a line in the ring. It leaves the JSON and then
 * the data at the buffer's start, and gives their lengths in the low and the high half of a word; 0 if it is damaged.
 */
function openRoutine(code: Thumb): void {
  code.label("open");
  code.enterHandler();
  code.movs(r7, r3);
  copyLine(code);
  findBody(code, "damaged");
  code.call("number");
  code.movs(r3, r7);
  moveJson(code);
  code.movs(r6, r3);
  decodeBase64(code);
  code.subs(r3, r3, r6);
  code.lsls(r3, r3, 16);
  code.subs(r0, r6, r7);
  code.orrs(r0, r3);
  code.leaveHandler();
  code.label("damaged");
  code.set(r0, 0);
  code.leaveHandler();
}

function crcOfBits(value: number, bits: number): number {
  return bits ? crcOfBits((value >>> 1) ^ (value & 1 ? CRC_POLYNOMIAL : 0), bits - 1) : value;
}

function routines(): Uint8Array {
  const code = new Thumb();
  code.branch("open");
  crcRoutine(code);
  numberRoutine(code);
  openRoutine(code);
  const image = new Uint8Array(LINK_CODE_BYTES + LINK_TABLES_BYTES);
  image.set(code.assemble(LINK_CODE_BYTES));
  new Int32Array(image.buffer, CRC_TABLE).set(Array.from({ length: 16 }, (_, bits) => crcOfBits(bits, 4)));
  for (const [value, digit] of [...BASE64_DIGITS].entries()) image[BASE64_TABLE + ascii(digit)] = value;
  return image;
}

export const LINK_ROUTINES = routines();
/** Where each routine begins. */
export const LinkEntry = { open: 0, crc: 2 };
