import { GPIOPinState } from "rp2040js";
import { describe, expect, test } from "vitest";
import { PicoPin } from "../../../core/boards/pico-pins.ts";
import { seededRandom } from "../../../core/random.ts";
import { MICROSECOND, MILLISECOND } from "../../../host/virtual/clock.ts";
import { CONSOLE_BIT, PAD_BIT, readWire } from "../../../host/virtual/n64/waveform.ts";
import { n64Bench, randomMovie, statesOf } from "./bench.ts";

const movie = randomMovie(6);
const TICK = 33 * MILLISECOND;
const SPIKE = 700;

const spike = ({ clock, n64 }, after, width = SPIKE) => clock.after(after, () => n64.port.spike(width));

/** Each makes the pad take 01 for 00. The second leaves a 00 as clean as a console's own. */
const SPOILERS = {
  "a spike of its own": (bench) => spike(bench, 7 * CONSOLE_BIT + 1700),
  "a stretched pulse": (bench) => spike(bench, 7 * CONSOLE_BIT + 500, 2572),
};

function atPoll({ n64 }, poll, action) {
  n64.before(poll, function* () {
    action();
    yield 0;
  });
}

/** Runs `action` as the game's next boot query begins. */
function atBootQuery({ n64: { port } }, action) {
  const { exchange } = port;
  port.exchange = (command) => {
    if (command !== 0x01) {
      port.exchange = exchange;
      action();
    }
    return exchange.call(port, command);
  };
}

function spikesAllAlong(bench, width) {
  for (let ms = 50; ms < 2500; ms += 90) spike(bench, ms * MILLISECOND, width);
}

describe.each(Object.entries(SPOILERS))("a poll that %s turns into 00", (_name, spoil) => {
  test.each([0, 3, 6])("is missed at frame %i, whatever noise comes around it", async (frame) => {
    for (const [seed, idleSpikeMs] of [undefined, 0.3, 5, 20].entries()) {
      const bench = await n64Bench({ seed, n64: { lag: 0 } });
      if (frame > 0) atPoll(bench, frame - 1, () => spike(bench, TICK - 5 * MILLISECOND));
      atPoll(bench, frame, () => {
        spoil(bench);
        if (idleSpikeMs) spike(bench, idleSpikeMs * MILLISECOND);
      });
      const { problems } = await bench.run(movie);
      expect(bench.n64.unanswered).toEqual([frame]);
      expect(problems[0]).toMatchObject({ kind: "missed-poll", frame });
    }
  });
});

test("a poll that noise makes as long as a command of two bytes is missed", async () => {
  const bench = await n64Bench();
  atPoll(bench, 3, () => {
    for (let bit = 9; bit < 17; bit++) spike(bench, bit * CONSOLE_BIT);
  });
  expect((await bench.run(movie)).problems[0]).toMatchObject({ kind: "missed-poll", frame: 3 });
  expect(bench.n64.unanswered).toEqual([3]);
});

test.each(["reset", "identify"])("spikes on the idle line spoil no run, with the boot query %s", async (bootQuery) => {
  const bench = await n64Bench({ n64: { bootQuery, attended: false } });
  for (const width of [20, 100, 1500]) {
    bench.after(2000, () => {
      bench.n64.switchOn();
      spikesAllAlong(bench, width);
    });
    expect((await bench.run(movie)).problems).toEqual([]);
    expect(bench.gameRead(statesOf(movie))).toBe(true);
    bench.n64.switchOff();
    bench.simulation.runFor(2500);
  }
});

test.each([
  [6, 3],
  [1, 1],
])("spikes in the boot pause do not hide Reset in a movie of %i at frame %i", async (length, frame) => {
  const bench = await n64Bench();
  bench.n64.before(frame, () => {
    spikesAllAlong(bench, SPIKE);
    return bench.n64.boot();
  });
  expect((await bench.run(randomMovie(length))).problems[0]).toMatchObject({ kind: "console-restarted", frame });
});

test.each([
  ["a poll", () => undefined],
  ["a poll that reads as 00", SPOILERS["a stretched pulse"]],
])("a boot query that noise covers is missed, when %s comes next", async (_name, spoil) => {
  const bench = await n64Bench();
  atBootQuery(bench, () => spike(bench, 0, 50 * MICROSECOND));
  atPoll(bench, 0, () => spoil(bench));
  expect((await bench.run(movie)).problems[0]).toMatchObject({ kind: "missed-poll", frame: 0 });
  expect(bench.gameRead(statesOf(movie))).toBe(false);
});

test("a spike just after the stop bit of a neutral reply is seen", async () => {
  const bench = await n64Bench();
  atPoll(bench, 6, () => {
    let releases = 0;
    bench.pico.circuit.watch(PicoPin.joybus, (state) => {
      if (state !== GPIOPinState.Low && ++releases === 33) spike(bench, 70, 300);
    });
  });
  expect((await bench.run(movie)).problems[0]).toMatchObject({ kind: "missed-poll", frame: 6 });
  expect(bench.n64.unanswered).toEqual([6]);
});

const SWEPT_POLLS = 400 * Number(process.env.FUZZ_FACTOR ?? 1);

// The middle two can just fill the gap after a zero, and after a one.
test.each([
  [20, 800],
  [950, 1100],
  [2000, 3100],
  [800, 9000],
])(
  "no reply is traced that a spike of %i to %i ns kept from the game",
  { timeout: 100 * SWEPT_POLLS },
  async (least, most) => {
    const random = seededRandom(least);
    const bench = await n64Bench({ n64: { lag: 0 } });
    for (let poll = 0; poll < SWEPT_POLLS; poll++)
      atPoll(bench, poll, () => spike(bench, 180 * MICROSECOND * random(), least + (most - least) * random()));
    const long = randomMovie(SWEPT_POLLS);
    const { outputs } = (await bench.run(long)).trace;

    const { polledAtUs, unanswered } = bench.n64;
    const [read, reports, states] = [bench.n64.statesRead(), outputs.reports, statesOf(long)].map((bytes) =>
      Buffer.from(bytes),
    );
    const vouchedFor = [];
    for (const [index, frame] of outputs.frame.entries()) {
      if (frame < 0 || reports.readUInt32BE(4 * index) !== states.readUInt32BE(4 * frame)) continue;
      const poll = polledAtUs.findIndex((us) => Math.abs(outputs.timeUs[index] - us) < 1000);
      vouchedFor.push({ poll, frame });
    }
    const isLost = ({ poll, frame }) =>
      unanswered.includes(poll) || read.readUInt32BE(4 * poll) !== states.readUInt32BE(4 * frame);
    expect(vouchedFor.filter(isLost)).toEqual([]);
    expect(vouchedFor.length).toBeGreaterThan(0);
    expect(unanswered.length).toBeGreaterThan(SWEPT_POLLS / 10);
  },
);

describe("the virtual console reads from the wire", () => {
  const pulses = [1, 3, 1, 3, 3, 1, 3, 1, 2].map((low, bit) => [bit * PAD_BIT, bit * PAD_BIT + low * MICROSECOND]);

  test.each([
    ["a clean reply", pulses, 0xa5],
    ["a zero for a one that is stretched", pulses.with(0, [0, 2100]), 0x25],
    ["a zero for a one, when the next bit falls before it is read", pulses.with(1, [1300, 7000]), 0x25],
    ["nothing with a spike before a bit is read", pulses.toSpliced(1, 0, [1300, 1400]), undefined],
    ["nothing with two pulses joined", pulses.toSpliced(1, 2, [4000, 9000]), undefined],
    ["past a spike that no input follows", pulses.toSpliced(1, 0, [1300, 1320]), 0xa5],
  ])("%s", (_name, wire, value) => {
    expect(readWire(wire.flat(), -1, 1)).toBe(value);
  });
});
