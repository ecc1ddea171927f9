import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { findSpins } from "../../../../core/games/odyssey/spin.ts";
import { BOARD_NAMES } from "../../../../core/verify/trace.ts";
import { encodePlan } from "../../../../host/client/encode-plan.ts";
import { runPlan } from "../../../../host/client/run-plan.ts";
import { readScript } from "../../../../host/node/scripts.ts";
import { from, hex, playedStates } from "../../../support/playback.ts";
import { busyFrames, openRig } from "./rigs.ts";

/** Other people's scripts are not ours to ship, so a folder of them can be named. */
const folder = process.env.FRAMESTICK_NX_TAS_SCRIPTS;
const SCRIPTS = [
  ...["rotate", "sweep", "two-angle"].map((pattern) => `examples/spin-${pattern}.plan`),
  "test/fixtures/boards/spin-jump.txt",
  ...(folder ? readdirSync(folder).flatMap((name) => (name.endsWith(".txt") ? join(folder, name) : [])) : []),
];

const planOf = async (file) => (await readScript(file, { shakeKeys: "buttons" })).plan;
const busyPlan = async (length) => ({ ...(await planOf(SCRIPTS[0])), frames: busyFrames(length), expectations: [] });
const kinds = (list) => list.map(({ kind }) => kind);

describe.each(BOARD_NAMES)("the %s board", (name) => {
  // A SwiCC cannot be calibrated, so it is given a delay that suits the console.
  const isSwicc = name.includes("wicc");
  const open = () => openRig(name, isSwicc ? { console: { readOffsetUs: 15_000 } } : {});
  const run = (rig, plan, options) => runPlan(plan, rig.board, { delayUs: isSwicc ? 9300 : undefined, ...options });

  async function expectPlayed(rig, plan) {
    const { pad } = rig;
    const startUs = rig.nowUs();
    const result = await run(rig, plan);
    const states = encodePlan(plan, pad);
    expect(result.problems.filter(({ kind }) => kind !== "pad")).toEqual([]);
    if (result.problems.length === 0) expect(result.verdict).toBe(name === "pico" ? "match" : "unverified");
    if (name !== "pico") expect(kinds(result.doubts)).toContain("unobserved");
    expect(hex(playedStates(pad, result.trace))).toBe(hex(states));

    const given = rig.statesGiven(result.trace, startUs);
    // A voltage has fewer steps than a stick's byte.
    if (name === "esp32") {
      const errors = Array.from(states, (byte, at) => Math.abs(byte - given[at]) - (at % pad.stateBytes < 3 ? 0 : 1));
      expect(errors.filter((error) => !(error <= 0))).toEqual([]);
    } else expect(hex(given).includes(hex(states))).toBe(true);
    expect(rig.isNeutral()).toBe(true);
    return { ...result, given, spins: findSpins(pad.decode(given, pad.defaultProfile).leftStick) };
  }

  test.each(SCRIPTS)("plays %s", async (file) => {
    const plan = await planOf(file);
    const { spins, problems } = await expectPlayed(await open(), plan);
    if (folder && file.startsWith(folder)) return;
    expect(problems).toEqual([]);
    expect(spins.map(({ direction }) => direction)).toEqual([findSpins(plan.frames.leftStick)[0].direction]);
  });

  test("streams a plan that it cannot hold, and plays it alike a second time", async () => {
    const [rig, plan] = [await open(), await busyPlan(name === "pico" ? 6000 : 2400)];
    const first = await expectPlayed(rig, plan);
    expect(first.upload.frames).toBeLessThan(plan.frames.length);
    expect((await expectPlayed(rig, plan)).spins.length).toBe(first.spins.length);
  });

  test("goes neutral when it is stopped, and plays again", async () => {
    const [rig, stopper] = [await open(), new AbortController()];
    const result = await run(rig, await busyPlan(2000), {
      signal: stopper.signal,
      ...from(100, () => stopper.abort()),
    });
    const stopped = result.problems.find(({ kind }) => kind === "stopped");
    expect(result.verdict).toBe("mismatch");
    expect(stopped.frame).toBeGreaterThanOrEqual(100);
    expect(stopped.frame).toBeLessThan(220);
    expect(Math.max(...result.trace.outputs.frame)).toBe(stopped.frame - 1);
    expect(rig.isNeutral()).toBe(true);
    await expectPlayed(rig, await planOf(SCRIPTS[0]));
  });

  test("goes neutral at an underrun, names its frame, and plays again", async () => {
    const rig = await open();
    // Our boards end a run whose host is silent, so this one goes on asking, and only the frames fail to come.
    const starve = () => {
      const link = rig.board.link;
      const request = link.request.bind(link);
      link.request = async (...call) => ({ ...(await request(...call)), room: 0 });
    };
    const result = await run(
      rig,
      await busyPlan(9000),
      from(50, isSwicc ? () => rig.simulation.runFor(20_000) : starve),
    );
    const underrun = result.problems.find(({ kind }) => kind === "underrun");
    expect(result.verdict).toBe("mismatch");
    expect(Math.max(...result.trace.outputs.frame)).toBe(underrun.frame - 1);
    expect(rig.isNeutral()).toBe(true);
    if (!isSwicc) delete rig.board.link.request;
    await expectPlayed(rig, await planOf(SCRIPTS[0]));
  });
});
