import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { N64Button } from "../../../core/consoles/n64/buttons.ts";
import { checkMovieSyncs } from "../../../core/consoles/n64/movie.ts";
import { n64Pad } from "../../../core/consoles/n64/pad.ts";
import { InputError } from "../../../core/errors.ts";
import { isM64, readM64, writeM64 } from "../../../core/formats/m64.ts";
import { sm64Plan } from "../../../core/games/sm64/plan.ts";

function movie(hex, { stated, version = 3, controllers = 1, ports = 1, start = 2, country = 0x4a } = {}) {
  const body = Buffer.from(hex.replaceAll(" ", ""), "hex");
  const header = Buffer.alloc(version < 3 ? 512 : 1024);
  header.write("M64\x1a");
  header.writeUInt32LE(version, 4);
  header[0x15] = controllers;
  header.writeUInt32LE(stated ?? body.length >> 2, 0x18);
  header[0x1c] = start;
  header[0x20] = ports;
  header[0xe8] = country;
  header.write("Author é", version < 3 ? 0x44 : 0x222);
  return Buffer.concat([header, body]);
}

const read = (bytes, options) => readM64(bytes, "run.m64", options);
const samplesOf = ({ plan }) => Buffer.from(n64Pad.encode(plan.frames)).toString("hex");

describe("reading", () => {
  test("a sample is the four Joybus bytes, and -128 is kept", () => {
    const { frames } = read(movie("10000000 8021807f")).plan;
    expect([...frames.buttons]).toEqual([N64Button.start, N64Button.a | N64Button.l | N64Button["c-right"]]);
    expect([...frames.stick]).toEqual([0, 0, -128, 127]);
  });

  test("a stale tail is left out, with any reset in it", () => {
    const reading = read(movie("80000000 00c00000", { stated: 1 }));
    expect(samplesOf(reading)).toBe("80000000");
    expect(reading.notices).toEqual([]);
    expect(reading.plan.movie.resets).toEqual([]);
  });

  test("a short body is read as far as it has whole samples, with a notice", () => {
    const reading = read(movie("80000000 4000", { stated: 0xffffffff }));
    expect(samplesOf(reading)).toBe("80000000");
    expect(reading.notices[0]).toContain("holds only 1");
  });

  test("controllers are interleaved in port order", () => {
    const bytes = movie("00000001 00000003 00000101 00000103", { controllers: 2, ports: 0b101 });
    expect(samplesOf(read(bytes))).toBe("0000000100000101");
    expect(read(bytes).notices[0]).toContain("controllers 1 and 3; reading 1");
    expect(samplesOf(read(bytes, { player: 3 }))).toBe("0000000300000103");
    expect(() => read(bytes, { player: 2 })).toThrow("no controller 2");
  });

  test("pak bits for absent ports add no controller", () => {
    expect(read(movie("00000001 00000002", { ports: 0xa1 })).plan.frames.length).toBe(2);
  });

  test("only the exact reset sample is a reset", () => {
    expect(read(movie("80c00000 00c00100 10300000 00c00000")).plan.movie.resets).toEqual([3]);
  });

  test.each([
    ["version 4", movie("", { version: 4 })],
    ["at 600 of 1024", movie("").subarray(0, 600)],
    ["at 5 of 1024", movie("").subarray(0, 5)],
    ["5 controllers", movie("", { controllers: 5 })],
    ["start type is 0", movie("", { start: 0 })],
  ])("a bad header is refused: %s", (words, bytes) => {
    expect(() => read(bytes)).toThrow(words);
  });

  test("any damage gives a plan or a named error", () => {
    const changes = fc.array(fc.tuple(fc.nat(0x24), fc.nat(255)), { maxLength: 4 });
    fc.assert(
      fc.property(changes, fc.oneof(fc.nat(80), fc.nat(1100)), (bytes, cut) => {
        const damaged = movie("01020304".repeat(9));
        for (const [at, byte] of bytes) damaged[at] = byte;
        try {
          return read(damaged.subarray(0, 1100 - cut)).plan.frames.length * 4 < damaged.length;
        } catch (error) {
          return error instanceof InputError;
        }
      }),
      { seed: 64, numRuns: 500 },
    );
  });
});

describe("writing", () => {
  test("a clean movie is copied byte for byte", () => {
    const bytes = movie("10c0807f 00c00000 ffffffff");
    expect(Buffer.from(writeM64(read(bytes).plan))).toEqual(bytes);
  });

  test("an old header is brought up to date, with its author", () => {
    expect(Buffer.from(writeM64(read(movie("80000102", { version: 1 })).plan))).toEqual(movie("80000102"));
  });

  test("one of several controllers becomes port 1, and keeps another's reset", () => {
    const { plan } = read(movie("00000001 00000002 00c00000 00000000", { controllers: 2, ports: 3 }), { player: 2 });
    expect(Buffer.from(writeM64(plan))).toEqual(movie("00000002 00c00000"));
  });

  test("any frames survive a round trip", () => {
    fc.assert(
      fc.property(fc.uint8Array({ maxLength: 400 }), (states) => {
        const frames = n64Pad.decode(states);
        const bytes = writeM64(sm64Plan(frames));
        expect(isM64(bytes)).toBe(true);
        expect(read(bytes).plan.frames).toEqual(frames);
      }),
      { seed: 64 },
    );
  });
});

describe("syncing on a console", () => {
  const check = (...given) => checkMovieSyncs(read(movie(...given)).plan, "run.m64").join("\n");

  test("a savestate start and a reset are refused", () => {
    expect(() => check("", { start: 1 })).toThrow("savestate");
    expect(() => check("00000000 00c00000")).toThrow("resets the console on frame 1");
  });

  test("a reset spelled out in a plan is refused too", () => {
    const plan = sm64Plan(n64Pad.decode(Uint8Array.of(0, 0xc0, 1, 0, 0, 0xc0, 0, 0)));
    expect(() => checkMovieSyncs(plan, "run.plan")).toThrow("on frame 1");
  });

  test("any other names its region and save data", () => {
    expect(check("")).toMatch(/Japanese.*blank save data/s);
    expect(check("", { start: 4, country: 0x50 })).toMatch(/European.*recorded with/s);
    expect(check("", { country: 0 })).toContain("no known region");
  });
});
