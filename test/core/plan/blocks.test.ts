import { crc32 } from "node:zlib";
import fc from "fast-check";
import { expect, it } from "vitest";
import { openPacket, sealPacket } from "../../../core/link/packet.ts";
import { isPlainBlock } from "../../../core/link/tape.ts";
import { decodeTape, encodeBlocks } from "../../../core/plan/blocks.ts";
import { compress, decompress } from "../../../core/plan/heatshrink.ts";

const seeded = { seed: 7, numRuns: 200 };
const open = (text) => openPacket(text, text.length - 1, crc32);

it("gives back any bytes, and never grows them by more than an eighth", () => {
  const repetitive = fc.array(fc.constantFrom(0, 0, 1, 128), { size: "large" }).map((bytes) => Uint8Array.from(bytes));
  fc.assert(
    fc.property(fc.oneof(fc.uint8Array({ size: "large" }), repetitive), (data) => {
      const packed = compress(data);
      expect(decompress(packed)).toEqual(data);
      expect(packed.length).toBeLessThanOrEqual(Math.ceil((9 * data.length) / 8));
    }),
    seeded,
  );
});

it("gives back any plan from its blocks, each of which fits the board", () => {
  const spans = fc.array(
    fc.tuple(fc.uint8Array({ minLength: 7, maxLength: 7 }), fc.constantFrom(1, 1, 2, 255, 256, 600)),
  );
  fc.assert(
    fc.property(spans, fc.integer({ min: 8, max: 100 }), (parts, blockBytes) => {
      const states = Buffer.concat(parts.flatMap(([state, count]) => Array(count).fill(state)));
      const blocks = [...encodeBlocks(states, 7, blockBytes)];
      const tape = Buffer.concat(blocks.map(({ bytes }) => bytes));
      expect(states.equals(decodeTape(tape, 7, states.length / 7).states)).toBe(true);
      expect(blocks.reduce((sum, { frames }) => sum + frames, 0)).toBe(states.length / 7);
      for (const { bytes } of blocks) {
        const spans = isPlainBlock(bytes[1]) ? bytes.subarray(2) : decompress(bytes.subarray(2));
        expect(spans.length).toBeLessThanOrEqual(blockBytes);
        expect(bytes.length - 2, "packing never adds to a block").toBeLessThanOrEqual(spans.length);
      }
    }),
    seeded,
  );
});

it("opens a packet after any noise, and none with a character changed or lost", () => {
  const fields = { number: 5, error: 'a|b "c"' };
  const line = sealPacket(fields, "//fsAA+=", crc32);
  for (const noise of ["", "\x03\xff|", line.slice(0, 30), line.slice(0, -3)])
    expect(open(noise + line)).toEqual({ fields, base64: "//fsAA+=" });
  for (let at = 0; at < line.length - 1; at++)
    for (const other of ["", String.fromCharCode(line.charCodeAt(at) ^ 1)])
      expect(open(line.slice(0, at) + other + line.slice(at + 1))).toBeUndefined();
});
