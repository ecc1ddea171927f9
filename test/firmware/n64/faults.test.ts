import { expect, test } from "vitest";
import { MICROSECOND, MILLISECOND } from "../../../host/virtual/clock.ts";
import { n64Bench, randomMovie, statesOf } from "./bench.ts";

const movie = randomMovie(60);
const TICK = 33 * MILLISECOND;

function* wait(nanos) {
  yield nanos;
}

function* pollWhileUnplugged({ n64 }) {
  n64.port.setPlugged(false);
  yield MILLISECOND;
  yield* n64.poll();
  n64.port.setPlugged(true);
  yield TICK;
}

function* garbledPoll({ n64 }, heardAs = 0x11) {
  yield* n64.poll(heardAs);
  yield TICK;
}

const pollHeardAsIdentify = (bench) => garbledPoll(bench, 0x00);

function* spikeAheadOfPoll({ n64 }) {
  yield* n64.port.pulse(MICROSECOND, 3 * MICROSECOND);
  yield* n64.poll();
  yield TICK;
}

function* deadResponder({ n64, pico }) {
  pico.circuit.chip.pio[1].writeUint32(0, 0);
  yield* n64.poll();
  pico.circuit.chip.pio[1].writeUint32(0, 1);
  yield TICK;
}

test.each([pollWhileUnplugged, garbledPoll, pollHeardAsIdentify, spikeAheadOfPoll, deadResponder])(
  "a missed poll is a mismatch at its frame: %o",
  async (fault) => {
    const bench = await n64Bench();
    bench.n64.before(20, () => fault(bench));
    const { verdict, problems } = await bench.run(movie);
    expect(bench.n64.unanswered).toEqual([20]);
    expect(verdict).toBe("mismatch");
    expect(problems[0]).toMatchObject({ kind: "missed-poll", frame: 20 });
  },
);

test("a missed poll after the last sample holds that input a tick too long, and is a mismatch", async () => {
  const bench = await n64Bench();
  bench.n64.before(60, () => garbledPoll(bench));
  expect((await bench.run(movie)).problems[0]).toMatchObject({ kind: "missed-poll", frame: 60 });
});

test("a stuck pad is a mismatch, since the trace is what was on the wire", async () => {
  const bench = await n64Bench();
  bench.n64.before(20, function* () {
    const responder = bench.pico.circuit.chip.pio[1].machines[0];
    const [stuck] = responder.txFIFO.items;
    responder.writeFIFO = responder.writeFIFO.bind(responder, stuck);
    yield 0;
  });
  const { verdict, problems, trace } = await bench.run(movie);
  expect(verdict).toBe("mismatch");
  expect(problems[0]).toMatchObject({ kind: "wrong", frame: 21 });
  expect(problems.map(({ kind }) => kind)).toContain("stuck");
  expect(trace.outputs.reports.subarray(0, 240)).toEqual(bench.n64.statesRead().subarray(0, 240));
});

test("a bit that noise flips on its way shows in the trace", async () => {
  const bench = await n64Bench();
  bench.n64.before(21, function* () {
    bench.n64.port.jammedBits = 0x10000;
    yield 0;
  });
  const { problems, trace } = await bench.run(movie);
  expect(problems).toMatchObject([{ kind: "wrong", frame: 21 }]);
  expect(trace.outputs.reports.subarray(0, 240)).toEqual(bench.n64.statesRead().subarray(0, 240));
});

test("an underrun is a mismatch, leaves the pad neutral, and leaves nothing for the next run", async () => {
  const bench = await n64Bench();
  // The host is cut off while the console takes more samples than the board holds.
  bench.n64.before(20, function* () {
    bench.wire.toBoard.cut = true;
    bench.after(4000, () => Object.assign(bench.wire.toBoard, { cut: false }));
    for (let poll = 0; poll < 5000; poll++) {
      yield* bench.n64.poll();
      yield 500 * MICROSECOND;
    }
  });
  const long = randomMovie(6000);
  const { verdict, problems } = await bench.run(long);
  expect(verdict).toBe("mismatch");
  expect(problems[0].kind).toBe("underrun");
  expect(bench.gameRead(statesOf(long).subarray(0, 4 * problems[0].frame))).toBe(true);
  expect((await bench.run(movie)).verdict).toBe("match");
  expect(bench.gameRead(statesOf(movie)), "the game read the plan").toBe(true);
  expect(bench.complaints()).toEqual([]);
});

function* switchedOff({ n64, after }) {
  after(1, () => n64.switchOff());
  yield TICK;
}

test.each([
  ["console-off", switchedOff],
  ["console-silent", () => wait(60_000 * MILLISECOND)],
  ["console-restarted", ({ n64 }) => n64.boot()],
])("%s ends the run at its frame, and the next run is whole", async (kind, fault) => {
  const bench = await n64Bench();
  bench.n64.before(20, () => fault(bench));
  const { verdict, problems } = await bench.run(movie);
  expect(verdict).toBe("mismatch");
  expect(problems[0]).toMatchObject({ kind, frame: 20 });
  expect(bench.clock.nanos).toBeLessThan(20_000 * MILLISECOND);
  expect((await bench.run(movie)).verdict).toBe("match");
  expect(bench.gameRead(statesOf(movie)), "the game read the plan").toBe(true);
  expect(bench.complaints()).toEqual([]);
});
