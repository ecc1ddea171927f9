import { GPIOPinState } from "rp2040js";
import { describe, expect, test } from "vitest";
import { PicoPin } from "../../../core/boards/pico-pins.ts";
import { seededRandom } from "../../../core/random.ts";
import { MICROSECOND } from "../../../host/virtual/clock.ts";
import { readReply } from "../../../host/virtual/n64/waveform.ts";
import { n64Bench, randomMovie, statesOf } from "./bench.ts";

/** From the end of one exchange to the next command: less than any console leaves. */
const SHORTEST_GAP = 10 * MICROSECOND;

describe("the pad", () => {
  test("spells its identity and a sample in pulses of exactly 1, 3 and 2 µs, and never drives the line high", async () => {
    const bench = await n64Bench();
    const movie = randomMovie(1);
    movie.frames.buttons[0] = 0x9030;
    movie.frames.stick.set([-128, 0x35]);
    const drives = new Set();
    let [widths, fellAt] = ["", undefined];
    bench.pico.circuit.watch(PicoPin.joybus, (state) => {
      drives.add(state);
      if (fellAt !== undefined) widths += (bench.clock.nanos - fellAt) / MICROSECOND;
      fellAt = state === GPIOPinState.Low ? bench.clock.nanos : undefined;
    });
    await bench.run(movie);
    const identity = "33333131 33333333 33333313 2";
    const sample = "13313333 33113333 13333333 33113131 2";
    expect(widths).toContain(`${identity} ${sample} ${"3".repeat(32)}2`.replaceAll(" ", ""));
    expect(drives).toEqual(new Set([GPIOPinState.Low, GPIOPinState.InputPullDown]));
  });

  test("answers 00 and FF at any phase of its clock, 2 to 6 µs after the stop bit, and spends no sample on them", async () => {
    const bench = await n64Bench({ n64: { bootQuery: "identify" } });
    const { port } = bench.n64;
    const replies = new Set();
    bench.n64.before(10, function* () {
      for (let shift = 0; shift < 1000; shift += 4) {
        replies.add(yield* port.exchange(shift % 8 ? 0x00 : 0xff));
        yield SHORTEST_GAP + shift;
      }
    });
    bench.n64.before(20, function* () {
      replies.add(yield* port.exchange(0x00));
      yield 10_000 * MICROSECOND;
    });
    const movie = randomMovie(30);
    expect((await bench.run(movie)).verdict).toBe("match");
    expect(replies).toEqual(new Set([0x050002]));
    expect(bench.gameRead(statesOf(movie)), "the game read the plan").toBe(true);
    expect(bench.complaints()).toEqual([]);
    expect(port.replyDelay.least).toBeGreaterThan(3000);
    expect(port.replyDelay.most).toBeLessThan(5500);
  });

  test("gives polls that come back to back a sample each", async () => {
    const bench = await n64Bench();
    bench.n64.before(50, function* () {
      for (let poll = 0; poll < 500; poll++) {
        yield* bench.n64.poll();
        yield SHORTEST_GAP + poll;
      }
    });
    const movie = randomMovie(600);
    expect((await bench.run(movie)).problems).toEqual([]);
    expect(bench.gameRead(statesOf(movie)), "the game read the plan").toBe(true);
    expect(bench.complaints()).toEqual([]);
  });

  test("ignores pak commands, other commands and spikes, whatever they hold", async () => {
    const bench = await n64Bench();
    const random = seededRandom(2);
    const filled = (byte, length) => Array(length).fill(byte);
    const commands = [0x00, 0x01, 0xff].flatMap((byte) => [
      [0x02, 0x80, byte],
      [0x03, 0xc0, 0x1b, ...filled(byte, 32)],
      [0x03, 0x80, 0x01, ...filled(0, 31), byte],
      ...[1, 2, 3, 4].map((length) => [byte, ...filled(byte, length)]),
    ]);
    for (let length = 2; length < 60; length++) commands.push(Array.from({ length }, () => Math.floor(random() * 256)));
    for (const [index, command] of commands.entries())
      bench.n64.before(1 + index, function* () {
        yield* bench.n64.port.pulse(400, 2 * SHORTEST_GAP);
        yield* bench.n64.port.exchange(...command);
        yield SHORTEST_GAP;
      });
    const movie = randomMovie(commands.length + 5);
    expect((await bench.run(movie)).problems).toEqual([]);
    expect(bench.gameRead(statesOf(movie)), "the game read the plan").toBe(true);
    expect(bench.complaints()).toEqual([]);
  });

  test("answers no other command of one byte", async () => {
    const bench = await n64Bench();
    bench.n64.before(1, function* () {
      for (let command = 0x02; command < 0xff; command++) {
        yield* bench.n64.port.exchange(command);
        yield SHORTEST_GAP;
      }
    });
    const movie = randomMovie(5);
    await bench.run(movie);
    expect(bench.gameRead(statesOf(movie)), "the game read the plan").toBe(true);
    expect(bench.complaints()).toEqual([]);
  });
});

describe("the virtual console", () => {
  /** The byte A5, `delay` after a stop bit that ended at time 0. */
  const reply = (delay, lows = [1, 3, 1, 3, 3, 1, 3, 1, 2], bit = 4) =>
    lows.flatMap((low, index) => [delay + bit * index, delay + bit * index + low]).map((us) => us * MICROSECOND);

  test("reads a reply that keeps the protocol", () => {
    expect([2, 6].map((delay) => readReply(reply(delay), 0, 1))).toEqual([0xa5, 0xa5]);
  });

  test.each([
    [reply(-0.5), /before the console's stop bit had ended/],
    [reply(1.9), /began 1.90 µs after/],
    [reply(6.1), /began 6.10 µs after/],
    [reply(4, [1, 3, 1, 3, 3, 1, 3, 1]), /8 pulses in place of 9/],
    [reply(4, [1, 3, 1.25, 3, 3, 1, 3, 1, 2]), /bit 2 is low for 1.25 µs/],
    [reply(4, [1, 3, 1, 3, 3, 1, 3, 1, 1]), /stop bit is low for 1.00 µs/],
    [reply(4, undefined, 4.25), /bit 0 lasts 4.25 µs/],
  ])("refuses one that does not: %#", (edges, error) => {
    expect(readReply(edges, 0, 1)).toMatch(error);
  });

  test.each([
    ["drove the line high", 0x3300],
    ["pulled the line low out of turn", 0x3200],
  ])("notices that the controller %s", async (error, overrides) => {
    const bench = await n64Bench();
    bench.n64.before(3, function* () {
      const pin = bench.pico.circuit.chip.gpio[PicoPin.joybus];
      const { ctrl } = pin;
      for (pin.ctrl of [ctrl | overrides, ctrl]) {
        pin.checkForUpdates();
        yield SHORTEST_GAP;
      }
    });
    await bench.run(randomMovie(5));
    expect(bench.complaints()).toEqual([expect.stringContaining(error)]);
  });
});
