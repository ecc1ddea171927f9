import { describe, expect, test } from "vitest";
import {
  amplitudeOf,
  applySample,
  formOf,
  hertzOf,
  silentMotor,
} from "../../../core/consoles/switch/pads/rumble-codes.ts";
import { rumbleEvents } from "../../../core/verify/rumble/events.ts";
import { FRAME_US } from "../../../core/verify/time.ts";

const wordOf = (bytes) => Buffer.from(bytes.replaceAll(" ", ""), "hex").readInt32LE();

/** The last word's samples, each as the low and the high band's [log2 of the amplitude, octaves from the middle]. */
function decode(...words) {
  const motor = silentMotor();
  const samplesOf = (word) =>
    formOf(word).samples.map((sample) => {
      applySample(motor, word, sample);
      return motor.map(({ level, pitch }) => [level / 32 - 8, pitch / 32 - 2]);
    });
  return words.map(samplesOf).at(-1);
}

const pair = (at, low, high) => (high << at) | (low << (at + 5));
const outright = (low, high) => (1 << 30) | (high[1] << 2) | (high[0] << 9) | (low[1] << 16) | (low[0] << 23);
const [SILENT, KEEP] = [[-8, 0], 24];

describe("a motor's word", () => {
  // From dekuNukem's capture of a Joy-Con.
  test.each([
    ["C2 12 CB 41", [-7, -6.875, -6.75]],
    ["00 01 C0 45", [-5]],
    ["C2 18 03 44", [-5.75, -8, -8]],
    ["00 01 40 40", [-8]],
    ["00 00 00 00", []],
  ])("%s gives the low band the levels %j", (bytes, levels) => {
    expect(decode(wordOf(bytes))).toEqual(levels.map((level) => [[level, 0], SILENT]));
  });

  // biome-ignore format: a table
  test.each([
    ["one pair", (1 << 30) | pair(20, 1, 11), [[[0, 0], [-5, 0]]]],
    ["both bands outright", outright([127, 0], [16, 96]), [[[0, -2], [-3.9375, 1]]]],
    ["the high band's level, then two pairs", (1 << 30) | (32 << 23) | 1 | pair(13, KEEP, 18) | pair(3, 16, 28), [[SILENT, [-2.96875, 0]], [SILENT, [-2.84375, 0]], [[-8, 0.375], [-2.875, -0.03125]]]],
    ["the low band's pitch, then two pairs", (1 << 30) | (80 << 23) | 6 | pair(13, 3, KEEP) | pair(3, 0, KEEP), [[[-8, 0.5], SILENT], [[-1, 0.5], SILENT], [SILENT, SILENT]]],
    ["two pairs", (2 << 30) | pair(20, 2, 12) | pair(10, 20, KEEP), [[[-0.5, 0], [-8, -0.375]], [[-0.46875, 0.03125], [-8, -0.375]]]],
    ["one band outright, then a pair", (2 << 30) | (15 << 23) | (32 << 1) | 1 | (5 << 18) | pair(8, 30, KEEP), [[[-2, 0], [-4, -1]], [[-2.125, 0], [-4, -1]]]],
    ["three pairs, which stop at either end", (3 << 30) | pair(20, 1, 30) | pair(10, 18, KEEP) | pair(0, 30, 18), [[[0, 0], SILENT], [[0, 0], SILENT], [[-0.125, 0], [-7.875, 0]]]],
  ])("packs %s", (_name, word, samples) => {
    expect(decode(word)).toEqual(samples);
  });

  test("builds on the word before", () => {
    expect(decode(outright([127, 127], [0, 0]), 0, (1 << 30) | pair(20, 29, 25))).toEqual([
      [
        [-0.125, 2],
        [-8, -2],
      ],
    ]);
  });

  test("is silent below a level of -7.9375, and its bands centre on 160 and 320 Hz", () => {
    expect([1, 2, 256].map(amplitudeOf)).toEqual([0, 2 ** -7.9375, 1]);
    expect([hertzOf(0, 64), hertzOf(1, 96)]).toEqual([160, 640]);
  });
});

describe("rumble events", () => {
  const level = (code, pitch = 64) => outright([code, pitch], [0, 64]);

  /** Each report is [ms after frame 0's edge, left word, right word]. The plan has 10 frames. */
  function eventsOf(...reports) {
    const bytes = Buffer.alloc(12 * reports.length);
    for (const [index, [, left, right = 0]] of reports.entries()) {
      bytes.writeInt32LE(left, 12 * index + 2);
      bytes.writeInt32LE(right, 12 * index + 6);
    }
    const frame = Int32Array.from({ length: 30 }, (_, edge) => (edge >= 10 && edge < 20 ? edge - 10 : -1));
    return rumbleEvents({
      edges: { frame, timeUs: Float64Array.from(frame, (_, edge) => (edge - 10) * FRAME_US) },
      rumble: { timeUs: Float64Array.from(reports, ([ms]) => 1000 * ms), reports: bytes },
    });
  }

  test("idle words and words that hold are no rumble", () => {
    expect(eventsOf([0, wordOf("00 01 40 40")], [100, 0, wordOf("00 01 40 40")])).toEqual([]);
  });

  test("one lasts until silence, and has its peak's strength and pitch, from either motor", () => {
    expect(eventsOf([45, level(95)], [60, 0, level(127, 96)], [75, 0], [200, level(0), level(0)])).toEqual([
      { frame: 3, startUs: 45_000, endUs: 200_000, strength: 1, pitchHz: 320 },
    ]);
  });

  test("a sharp rise over a hum begins another, and a short silence does not", () => {
    const events = eventsOf([0, level(20)], [100, level(127)], [150, level(0)], [165, level(127)], [180, level(0)]);
    expect(events.map(({ startUs, endUs }) => [startUs, endUs])).toEqual([
      [0, 100_000],
      [100_000, 180_000],
    ]);
  });

  test("frames count on before the plan and after it", () => {
    const events = eventsOf([-100, level(99)], [-90, level(0)], [250, level(99)]);
    expect(events.map(({ frame }) => frame)).toEqual([-6, 15]);
  });
});
