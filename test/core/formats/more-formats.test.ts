import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkMovieSyncs } from "../../../core/consoles/n64/movie.ts";
import { n64Pad } from "../../../core/consoles/n64/pad.ts";
import { InputError } from "../../../core/errors.ts";
import { parseScript } from "../../../core/formats/read.ts";
import { writeScript } from "../../../core/formats/write.ts";
import { planOf, spelled } from "./helpers.ts";

const runs = (numRuns) => ({ seed: 16, numRuns: numRuns * Number(process.env.FUZZ_FACTOR ?? 1) });
const hex = (digits) => Buffer.from(digits.replaceAll(" ", ""), "hex");
const read = (content, options = {}) => parseScript(content, "script", options);
const written = async (content, format) => {
  const { plan, otherPlayers } = await read(content, { everyPlayer: true });
  return (await writeScript(plan, format, otherPlayers)).data;
};
const samplesOf = async (bytes, options) => Buffer.from(n64Pad.encode((await planOf(bytes, options)).frames));

const TWO_PLAYERS = "$is2p = true\n2\ta\tls(45)\tcb\n1\tm-ll\tcrs(0.5; 10)\n1\tcm-d\tcplus\n1\n";
const YUZU = "0 KEY_A;KEY_L; -0;7.25e-05 -100.9;0\n1 KEY_SL;KEY_B;  0;32767 0;0 \n";
const GLAMS2 = "{A}\n\n[0.5, -1, 0, 0] {L3 h}\n; note\n{B} 30\n";
const STAS_0 = hex(
  `53544153 0000 0100 0000 0000 0040510b10150001 04000000 00000000 01000000 00000000 0100 41 00
  0000 0400 01000000 0100 1c00 00000000 0100010000000000 01800000 00000000 00000000 00000000
  0080 0100 78 000000 0000 0400 02000000`
    .replace("01800000", "0180ffff")
    .replaceAll("\n", ""),
);
const tasd = (packets) => hex(`54415344 0001 02 0001 01 01 03 ${packets}`);
const TASD = tasd("fe01 01 03 01 8000 7777 02 0001 ff fe01 01 05 02 00000102 fe01 01 07 01 7f80 10000000");

describe("yuzu and Eden", () => {
  test("fractions are cut, rail buttons are named, and L is a button", async () => {
    expect(await spelled(YUZU)).toBe("A;L 0;0 -100;0, B 0;32767");
    const { notices, shakeKeyLines } = await read(YUZU);
    expect(notices.join("\n")).toMatch(/fractions.*line 1\b.*\n.*SL and SR.*line 2/);
    expect(shakeKeyLines).toBeUndefined();
  });

  test("a point that may group thousands is refused", () =>
    expect(read("0 KEY_A 32.767;0 0;0")).rejects.toThrow("script:1: a stick such as 1.200"));
});

describe("GLaMS2", () => {
  test("each line but a blank one is a frame, and y is down", async () => {
    expect(await spelled(GLAMS2)).toBe("A, LSTICK 16384;32767, -, B");
    expect((await read(GLAMS2)).notices[0]).toContain("lines 4, 5");
  });

  test("a bracket in a comment leaves SwiCC text what it is", async () =>
    expect((await read("{A} 3 ; [1, 2] L3")).format).toBe("swicc"));

  test.each(["{a} []", "{A,B} []", "{} [0, 0, 0]", "{} [0, 0, 0, 1.5]"])("%s is refused", (line) =>
    expect(read(`{}\n\n${line}`)).rejects.toThrow("script:3:"),
  );
});

test("STAS version 0 holds its input, and keeps a padded comment", async () => {
  expect(await spelled(STAS_0)).toBe("-, A -32767;0, A -32767;0");
  expect((await planOf(STAS_0)).comments).toEqual([{ frame: 1, text: "x" }]);
});

test("a STAS script ends on a neutral frame, whose number is in the header", async () => {
  const bytes = Buffer.from(await written("2\ta\n", "stas"));
  expect(await spelled(bytes)).toBe("A, A, -");
  expect([bytes.readUInt16LE(4), bytes.readUInt32LE(0x14), bytes.readUInt32LE(0x18)]).toEqual([1, 9, 2]);
});

test.each(["tsv-tas", "lunakit", "stas", "nx-tas"])("both players survive %s", async (format) => {
  const data = await written(TWO_PLAYERS, format);
  for (const player of [1, 2]) expect(await spelled(data, { player })).toBe(await spelled(TWO_PLAYERS, { player }));
});

test("a STAS comment of version 0 need not be padded", async () => {
  const unpadded = Buffer.concat([STAS_0.subarray(0, -16), hex("0080 0200 7878 0000 0400 02000000")]);
  expect(await spelled(unpadded)).toBe(await spelled(STAS_0));
});

describe("TASD", () => {
  test.each([
    ["0004", "baserom.us.z64"],
    ["0003", "Super_Mario_64"],
    ["0003", "スーパーマリオ64"],
  ])("packet %s with %s is no sign of another game", async (key, name) => {
    const body = Buffer.from(name);
    const bytes = Buffer.concat([TASD, hex(`${key} 01`), Buffer.of(body.length), body]);
    expect((await read(bytes)).plan.game).toBe("sm64");
  });

  test("a port's chunks are joined before they are cut, and both ports survive a movie", async () => {
    for (const bytes of [TASD, await written(TASD, "m64")]) {
      expect(await samplesOf(bytes)).toEqual(hex("80007f80 10000000"));
      expect(await samplesOf(bytes, { player: 2 })).toEqual(hex("00000102"));
    }
  });

  test.each([
    ["0001", "00000000 80000000 40000000"],
    ["ffff", "40000000"],
  ])("blank frames of %s", async (count, due) =>
    expect(await samplesOf(tasd(`0010 01 02 ${count} fe01 01 09 01 80000000 40000000`))).toEqual(hex(due)),
  );

  test.each([
    ["byte 12: it is a transition", "fe03 01 00"],
    ["byte 12: it sets an input by the clock", "fe02 01 00"],
    ["cut off at 17", "fe01 01 05 01"],
    ["last sample", "fe01 01 02 01 80"],
    ["device 0305", "00f0 01 03 01 0305 fe01 01 01 01"],
  ])("is refused: %s", (words, packets) => expect(read(tasd(packets))).rejects.toThrow(words));
});

test("a BizHawk movie is told from a workbook", async () => {
  await expect(read(Buffer.from("PK\x03\x04\0Input Log.txt"))).rejects.toThrow(/BizHawk.*non-lag/);
  await expect(read(Buffer.from("PK\x03\x04\0xl/workbook.xml"))).rejects.toThrow("workbook");
});

describe("a movie's header in a plan", () => {
  const planText = (...lines) => `framestick 1\nconsole n64\n${lines.map((line) => `movie ${line}\n`).join("")}1 a\n`;
  const needs = async (...lines) =>
    checkMovieSyncs(await planOf(await written(planText(...lines), "m64")), "movie").join("\n");

  test("every byte survives", () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(fc.integer({ min: 0x24, max: 0x3ff }), fc.nat(255))),
        fc.string({ unit: "binary" }),
        async (changes, author) => {
          const movie = Buffer.from(await written(planText("start existing-savestate", "port-flags 0x22"), "m64"));
          movie.write(`#$x "${author}`, 0x222);
          for (const [at, byte] of changes) movie[at] = byte;
          expect(Buffer.from(await written(await written(movie, "plan"), "m64"))).toEqual(movie);
        },
      ),
      runs(100),
    ));

  test.each([
    ["Shindou", ["checksum 0xD6FBA4A8"]],
    ["ROM hack", ["checksum 1", 'rom "SUPER MARIO 64"']],
    ["another game", ["checksum 1", 'rom "OTHER"']],
    ['"OTHER", and a console', ['rom "OTHER"']],
    ["is of another game", ["checksum 1", 'rom "DR.MARIO 64"']],
    ["Wii VC", ["extended-version 1", "extended-flags 1"]],
    ["Controller Pak", ["port-flags 0x11"]],
    ["Rumble Pak", ["port-flags 0x101"]],
  ])("%s is named", async (words, lines) => expect(await needs(...lines)).toContain(words));

  test("flags that do not count raise no doubt", async () =>
    expect(await needs("extended-flags 1", "port-flags 0xEE1")).not.toContain("may not sync"));

  test.each([
    ["start existing-savestate", "savestate"],
    ["reset 0", "resets the console"],
    ["start soon", "script:3: expected power-on"],
  ])("movie %s is refused", (line, words) => expect(needs(line)).rejects.toThrow(words));
});

test.each(["yuzu", "glams2", "stas 0", "stas 1", "tasd", "movie lines"])(
  "damaged %s is read, or refused by name",
  async (name) => {
    const samples = {
      yuzu: YUZU,
      glams2: GLAMS2,
      "stas 0": STAS_0,
      "stas 1": await written(TWO_PLAYERS, "stas"),
      tasd: TASD,
      "movie lines": await written(TASD, "plan"),
    };
    const byte = fc.oneof(fc.nat(4), fc.nat(255));
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(fc.noBias(fc.nat(9999)), byte), { maxLength: 3 }),
        fc.nat(30),
        async (changes, cut) => {
          const bytes = Buffer.from(samples[name]);
          for (const [at, value] of changes) bytes[at % bytes.length] = value;
          const result = await planOf(bytes.subarray(0, cut < 10 ? bytes.length - cut : undefined)).catch(
            (error) => error,
          );
          if (result instanceof Error) expect(result).toBeInstanceOf(InputError);
          else if (result.frames.length < 1000)
            expect((await planOf((await writeScript(result, "plan")).data)).frames).toEqual(result.frames);
        },
      ),
      runs(200),
    );
  },
);
