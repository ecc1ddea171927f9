// The compiled firmware on the virtual Pico, through the serial link.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../../core/random.ts";
import { openBoard } from "../../../host/client/boards/open.ts";
import { runPlan } from "../../../host/client/index.ts";
import { createRig } from "../../../host/virtual/rig.ts";
import { framestick, scratchFile, scratchFolder } from "../../support/cli.ts";
import { countingPlan, gameReadEveryFrame } from "./model-board.ts";

const SPIN = "examples/spin-rotate.plan";

describe("run", () => {
  test("matches, and saves a trace that compare judges alike", () => {
    const file = join(scratchFolder(), "spin.trace");
    const run = framestick("run", SPIN, "--json", "--trace", file);
    const { upload, ...result } = JSON.parse(run.stdout);
    expect(run.status).toBe(0);
    expect(result.observed.validations).toEqual([{ frame: 30, direction: "ccw" }]);
    expect(upload.framesPerSecond).toBeGreaterThan(0);
    expect(JSON.parse(framestick("compare", SPIN, file, "--json").stdout)).toEqual(result);
  });

  test("slow polls are a mismatch, and no VSYNC is unverified", () => {
    expect(framestick("run", SPIN, "--console-poll", "24").status).toBe(1);
    expect(framestick("run", SPIN, "--no-vsync").status).toBe(3);
  });

  test("shakes need the Pro Controller, and are unverified on it", () => {
    const file = scratchFile("shake.plan", "framestick 1\n5 stick 90\n1 shake\n5 wait\n");
    expect(framestick("run", file).stderr).toContain("--pad pro");
    const { verdict, doubts } = JSON.parse(framestick("run", file, "--pad", "pro", "--json").stdout);
    expect(verdict).toBe("unverified");
    expect(doubts).toMatchObject([{ kind: "shakes" }]);
  });

  test("a trace that could not be saved is refused before play", () => {
    const file = scratchFile("a.plan", "framestick 1\n1 a\n");
    for (const target of [file, join(file, "..", "missing", "a.trace")])
      expect(framestick("run", file, "--trace", target)).toMatchObject({ status: 2, stdout: "" });
    expect(readFileSync(file, "utf8")).toBe("framestick 1\n1 a\n");
  });
});

test("press plays each input, and names a wrong one", () => {
  const { status, stdout } = framestick("press", "--pair", "l+r", "30 stick 90");
  expect(status).toBe(0);
  expect(stdout).toMatch(/^pairing.*\nl\+r: 6 frames.*\n30 stick 90: 30 frames/);
  expect(framestick("press", "a", "q")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining('"q"'),
  });
});

test("doctor passes the default set-up, and fails 16 ms polls", () => {
  expect(framestick("doctor")).toMatchObject({ status: 0, stdout: expect.stringContaining("every 8.00 ms") });
  expect(framestick("doctor", "--console-poll", "16").status).toBe(1);
});

test("calibrate finds the console's hidden deadline", () => {
  const { calibration, probes } = JSON.parse(framestick("calibrate", "--json", "--seed", "5").stdout);
  const { delayUs } = createRig({ seed: 5 }).console.idealCalibration();
  // The ideal one knows nothing of the refresh's phase, which is worth 2 ms either way.
  const apartUs = Math.abs(calibration.delayUs - delayUs);
  expect(Math.min(apartUs, 16667 - apartUs)).toBeLessThan(2400);
  expect(probes).toBeLessThanOrEqual(20);
});

async function runOn(rig, plan, options) {
  const board = await openBoard(rig.connection);
  try {
    return await runPlan(plan, board, options);
  } finally {
    await board.close();
  }
}

test.each([
  ["vsync-lost", (gameConsole) => gameConsole.dropVsyncEdges(30)],
  ["vsync-extra", (gameConsole) => gameConsole.addVsyncEdge(2000)],
  ["poll-rate", (gameConsole) => gameConsole.setPollMs(16)],
  ["dropped", (gameConsole) => gameConsole.setPollMs(40)],
  ["bus-reset", (gameConsole) => gameConsole.busReset()],
])("%s during play fails the run from about that frame", async (kind, fault) => {
  const rig = createRig();
  const strike = () => {
    if (rig.console.framesRead().buttons.at(-1) >= 50) fault(rig.console);
    else rig.clock.after(8e6, strike);
  };
  strike();
  const { problems } = await runOn(rig, countingPlan(120));
  expect(problems.map((problem) => problem.kind)).toContain(kind);
  expect(problems[0].frame).toBeGreaterThanOrEqual(49);
  expect(problems[0].frame).toBeLessThan(66);
});

test("no match on the firmware differs from the console's own record", async () => {
  const random = seededRandom(11);
  const plan = countingPlan(40);
  const verdicts = new Set();
  for (let seed = 1; seed <= 16; seed++) {
    const rig = createRig({ seed, console: { pollMs: [8, 8, 4, 12][seed % 4] } });
    const { verdict } = await runOn(rig, plan, { delayUs: seed % 3 ? 200 + 16200 * random() : undefined });
    expect(verdict === "match" && !gameReadEveryFrame(rig.console, 0, plan), `seed ${seed}`).toBe(false);
    verdicts.add(verdict);
  }
  expect(verdicts.size).toBe(3);
});
