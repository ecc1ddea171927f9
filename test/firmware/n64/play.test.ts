import { expect, test } from "vitest";
import { n64Pad } from "../../../core/consoles/n64/pad.ts";
import { runStoredPlan } from "../../../host/client/stored-plans.ts";
import { readScript } from "../../../host/node/scripts.ts";
import { MILLISECOND } from "../../../host/virtual/clock.ts";
import { n64Bench, randomMovie, statesOf } from "./bench.ts";

const movie = randomMovie(60);
const ALONE = { n64: { attended: false } };

test("power-up noise consumes nothing, and a second run equals the first", async () => {
  const bench = await n64Bench();
  for (let run = 0; run < 10; run++) {
    expect((await bench.run(movie)).verdict).toBe("match");
    expect(bench.gameRead(statesOf(movie))).toBe(true);
  }
  expect(bench.complaints()).toEqual([]);
});

test("noise that spells a boot query at the very first rise, and then a poll, consumes nothing", async () => {
  const bench = await n64Bench(ALONE);
  const { port } = bench.n64;
  function* noise() {
    // The unpowered line has been the low of a first 0 all along.
    port.setPower(true);
    yield 1024;
    for (let bit = 1; bit < 8; bit++) yield* port.pulse(3072, 1024);
    yield* port.pulse(1024, MILLISECOND);
    yield* port.send([0x01]);
    yield MILLISECOND;
    bench.after(1, () => bench.n64.switchOn());
  }
  bench.after(5000, () => bench.clock.spawn(port.deafTo(noise())));
  expect((await bench.run(movie)).verdict).toBe("match");
  expect(bench.gameRead(statesOf(movie)), "the game read the plan").toBe(true);
});

test("the user is told when to switch on, and may take minutes", async () => {
  const bench = await n64Bench(ALONE);
  bench.after(120_000, () => bench.n64.switchOn());
  expect((await bench.run(movie)).verdict).toBe("match");
  expect(bench.phases.slice(-2)).toEqual(["switch-on", "play"]);
  expect(bench.phases).not.toContain("switch-off");
});

test("a movie asks for a console that is already on to be switched off, and gives it nothing meanwhile", async () => {
  const bench = await n64Bench(ALONE);
  bench.after(20_000, () => bench.n64.switchOn());
  await bench.run(movie);
  let meanwhile = false;
  bench.after(15_000, () => {
    meanwhile = bench.gameRead(statesOf(movie));
    bench.n64.switchOff();
    bench.after(2000, () => bench.n64.switchOn());
  });
  expect((await bench.run(movie)).verdict).toBe("match");
  expect(bench.phases.slice(-3)).toEqual(["switch-off", "switch-on", "play"]);
  expect(meanwhile, "meanwhile").toBe(true);
  expect(bench.gameRead(statesOf(movie)), "the game read the plan").toBe(true);
  expect(bench.complaints()).toEqual([]);
});

test("a plan that is no movie joins a game that is under way", async () => {
  const bench = await n64Bench(ALONE);
  const plan = { ...movie, movie: undefined };
  bench.after(2000, () => bench.n64.switchOn());
  for (let run = 0; run < 2; run++) expect((await bench.run(plan)).verdict).toBe("match");
  const [read, states] = [Buffer.from(bench.n64.statesRead()), statesOf(plan)];
  expect(read.lastIndexOf(states)).toBeGreaterThan(read.indexOf(states));
  expect(bench.phases).not.toContain("switch-off");
});

test("a load just after the last sample is no fault", async () => {
  const bench = await n64Bench();
  bench.n64.before(60, function* () {
    yield 3000 * MILLISECOND;
  });
  expect((await bench.run(movie)).verdict).toBe("match");
});

test("a console that has power and runs no game ends the run", async () => {
  const bench = await n64Bench(ALONE);
  bench.after(2000, () => bench.n64.port.setPower(true));
  expect((await bench.run(movie)).problems[0]).toMatchObject({ kind: "console-silent", frame: 0 });
});

test("Ctrl-C ends a run that still waits for the console", async () => {
  const bench = await n64Bench(ALONE);
  const stopper = new AbortController();
  bench.after(3000, () => stopper.abort());
  expect((await bench.run(movie, { signal: stopper.signal })).problems[0]).toMatchObject({ kind: "stopped", frame: 0 });
  bench.n64.switchOn();
  bench.simulation.runFor(2000);
  expect(bench.gameRead(new Uint8Array())).toBe(true);
});

test("Ctrl-C while no polls come takes back the sample that was ready", async () => {
  const bench = await n64Bench(ALONE);
  const stopper = new AbortController();
  bench.after(2000, () => bench.n64.switchOn());
  bench.n64.before(20, function* () {
    stopper.abort();
    yield 5000 * MILLISECOND;
  });
  expect((await bench.run(movie, { signal: stopper.signal })).problems[0]).toMatchObject({
    kind: "stopped",
    frame: 20,
  });
  expect(bench.n64.polledAtUs).toHaveLength(20);
  bench.simulation.runFor(6000);
  expect(bench.gameRead(statesOf(movie).subarray(0, 80)), "the game read the plan").toBe(true);
  expect(bench.complaints()).toEqual([]);
});

test("the board changes between the consoles, both ways, and leaves the other one alone", async () => {
  const bench = await n64Bench({ pad: "hori" });
  const { circuit } = bench.pico;
  const { plan } = await readScript("examples/spin-rotate.plan");
  for (let round = 0; round < 2; round++) {
    expect((await bench.run(movie)).verdict).toBe("match");
    expect(circuit.attached).toBe(false);
    expect((await bench.run(plan)).verdict).toBe("match");
  }
  bench.n64.switchOn();
  bench.simulation.runFor(1500);
  expect(bench.n64.unanswered).toHaveLength(bench.n64.polledAtUs.length);
  expect([...bench.complaints(), ...bench.console.errors]).toEqual([]);
});

test("a stored movie plays from power-on", async () => {
  const bench = await n64Bench();
  await bench.board.storage.save("movie", n64Pad, statesOf(movie));
  await bench.board.storage.play("movie");
  expect(bench.gameRead(statesOf(movie))).toBe(true);
});

test("a plan is stored while the game polls, and its lead-in lets it join", async () => {
  const bench = await n64Bench(ALONE);
  bench.after(2000, () => bench.n64.switchOn());
  await bench.run(movie);
  // Flash writes keep the handler waiting for longer than a poll.
  await bench.board.storage.save("filler", n64Pad, statesOf(randomMovie(5000)));
  await bench.board.storage.save("plan", n64Pad, statesOf(movie), { leadInFrames: 1 });
  expect((await runStoredPlan(bench.board)).verdict).toBe("match");
  expect(bench.n64.unanswered).toEqual([]);
  expect(bench.complaints()).toEqual([]);
});
