import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { n64Pad } from "../../../core/consoles/n64/pad.ts";
import { progressDisplay } from "../../../host/cli/shared/terminal.ts";
import { diagnose } from "../../../host/client/index.ts";
import { MILLISECOND } from "../../../host/virtual/clock.ts";
import { n64Bench } from "../../firmware/n64/bench.ts";
import { framestick, scratchFile, scratchFolder } from "../../support/cli.ts";

const PLAN = "examples/sm64/long-jump.plan";

test("run plays a movie, and compare judges its saved trace", () => {
  const [movie, trace] = ["jump.m64", "jump.trace"].map((name) => join(scratchFolder(), name));
  framestick("convert", PLAN, "--to", "m64", "-o", movie);
  expect(JSON.parse(framestick("run", movie, "--json", "--trace", trace).stdout).verdict).toBe("match");
  expect(JSON.parse(framestick("compare", movie, trace, "--json").stdout).verdict).toBe("match");
});

test("press takes N64 buttons", () => {
  const { status, stdout } = framestick("press", "--pad", "n64", "start", "a+z");
  expect(status).toBe(0);
  expect(stdout).toBe("start: 6 frames (virtual board)\na+z: 6 frames (virtual board)\n");
});

test.each([
  [["calibrate", "--pad", "n64"], /needs no calibration/],
  [["press", "--pair", "--pad", "n64"], /needs no pairing/],
  [["run", "examples/spin-rotate.plan", "--pad", "n64"], /Switch/],
  [["run", PLAN, "--board", "swicc"], /cannot be the n64 pad/],
])("%j is refused", (args, reason) => {
  expect(framestick(...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(reason) });
});

test("the user is asked once to switch the console on", () => {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const { show } = progressDisplay();
  for (let again = 0; again < 3; again++) show({ phase: "switch-on", done: 0, total: 100 });
  const lines = write.mock.calls.map(([text]) => text);
  write.mockRestore();
  expect(lines).toEqual([expect.stringContaining("Switch the console on")]);
});

function garbleAPoll({ n64 }) {
  n64.before(10, function* () {
    yield* n64.poll(0x41);
    yield 33 * MILLISECOND;
  });
  n64.switchOn();
}

test.each([
  ["ok", /polls answered, 2\d\.\d a second/, ({ n64 }) => n64.switchOn()],
  ["fault", /garbled/, garbleAPoll],
  ["fault", /does not poll/, ({ n64 }) => n64.port.setPower(true)],
  ["fault", /no power/, () => undefined],
])("doctor finds the console %s: %s", async (status, found, act) => {
  const bench = await n64Bench({ n64: { attended: false } });
  const stopper = new AbortController();
  bench.after(2000, () => act(bench));
  bench.after(20_000, () => stopper.abort());
  const checks = await diagnose(bench.board, { pad: n64Pad, signal: stopper.signal });
  expect(checks.at(-1)).toMatchObject({ name: "Console", status, found: expect.stringMatching(found) });
});

test("a simulation that stops on frame 0 says so in a run, and is told apart from a plan that has ended", () => {
  const plan = scratchFile("idle.plan", "framestick 1\ngame sm64\n5 start");
  const scene = ["--scene", "examples/sm64/scenes/open-ground.json"];
  expect(framestick("run", plan, ...scene).stdout).toMatch(/^Stopped on frame 0: /m);
  const expecting = scratchFile("late.plan", "framestick 1\ngame sm64\n5 start\nexpect speed 0\nexpect speed 0 at 5");
  expect(framestick("simulate", expecting, ...scene).stdout).toMatch(/does not know.*\n.*the plan has only 5 frames/);
});
