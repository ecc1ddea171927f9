import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { n64Pad } from "../../../core/consoles/n64/pad.ts";
import { horiPad } from "../../../core/consoles/switch/pads/hori.ts";
import { proPad } from "../../../core/consoles/switch/pads/pro.ts";
import { encodePlan, judge, readSavedRun, runStoredPlan, storageOf, storePlan } from "../../../host/index.ts";
import { framestick, scratchFolder } from "../../support/cli.ts";
import { example, planOf } from "../../support/plans.ts";
import { picoRig } from "../../support/rig.ts";
import { n64Bench, randomMovie } from "../n64/bench.ts";

const LOSES_A_SPIN = "1 stick (40, 0)\n19 wait\n11 stick 180 step 90";

const brief = ({ verdict, problems, doubts }) => ({ verdict, first: (problems[0] ?? doubts[0])?.message });

function press(rig, ms) {
  for (const held of [true, false]) {
    rig.pico.holdButton(held);
    rig.simulation.runFor(held ? ms : 9000);
  }
}

it.each([
  ["an expectation that holds", "match", "pattern rotate\nexpect spin", horiPad],
  ["an expectation that fails", "mismatch", "40 stick 90\nexpect spin", horiPad],
  ["an expectation that the model cannot judge", "unverified", "4 a\nexpect no spin by 900", horiPad],
  ["a spin that the pad loses", "mismatch", LOSES_A_SPIN, horiPad],
  ["buttons that the pad cannot press", "mismatch", "1 up down", horiPad],
  ["an expectation that fails on the other pad", "mismatch", "40 stick 90\nexpect spin", proPad],
])("with %s, run, play and the button all give %s", async (_, verdict, text, pad) => {
  const [rig, plan] = [await picoRig(), await planOf(text)];
  const streamed = brief(await rig.run(plan, { pad }));
  expect(streamed.verdict).toBe(verdict);
  await storePlan(plan, rig.board, "plan", { pad, force: true });
  rig.pico.cutPower();
  rig.pico.restorePower();
  rig.simulation.runFor(3000);
  rig.recalibrate();
  expect(brief(await runStoredPlan(rig.board))).toEqual(streamed);
  press(rig, 100);
  expect(brief((await readSavedRun(rig.board)).result)).toEqual(streamed);
});

it("notes a stored plan's short lead-in in its traces, so that they are no match by themselves", async () => {
  const [rig, plan] = [await picoRig(), await planOf("pattern rotate")];
  await storePlan(plan, rig.board, "plan", { leadInFrames: 10 });
  const played = await runStoredPlan(rig.board);
  press(rig, 100);
  for (const { trace } of [played, await readSavedRun(rig.board)]) {
    expect(trace.leadInFrames).toBe(10);
    expect(judge(plan, trace).doubts).toMatchObject([{ kind: "lead-in" }]);
  }
});

it("guards both of the library's ways to store a plan", async () => {
  const { board } = await picoRig();
  const lossy = await planOf(LOSES_A_SPIN);
  const save = (plan) => storageOf(board).save("plan", horiPad, encodePlan(plan, horiPad));
  await expect(storePlan(lossy, board, "plan")).rejects.toThrow(/at the pad's stick resolution/);
  await expect(save(lossy)).rejects.toThrow(/at the pad's stick resolution/);
  expect((await board.storage.list()).plans).toEqual([]);
  await save(await planOf("40 stick 90\nexpect spin"));
  expect((await runStoredPlan(board)).verdict).toBe("mismatch");
});

it("keeps a plan through a power cut, however long and odd the text of its finding", async () => {
  const rig = await picoRig();
  const test = { comparison: "=", value: '月"'.repeat(2000) };
  const expectations = [{ subject: "state", negated: false, test, when: "at", frame: 0 }];
  await storePlan({ ...(await planOf("1 a")), expectations }, rig.board, "x".repeat(40));
  rig.pico.cutPower();
  rig.pico.restorePower();
  rig.simulation.runFor(2000);
  expect((await runStoredPlan(rig.board)).problems).toMatchObject([{ kind: "expectation" }]);
});

it("judges an N64 plan's expectations as run does, with a scene and without", async () => {
  const { plan, scene } = await example("sm64/ledge-grab");
  const failing = { ...plan, expectations: plan.expectations.map((each) => ({ ...each, negated: true })) };
  const bench = await n64Bench();
  for (const [script, options, verdict] of [
    [plan, { scene }, "match"],
    [plan, {}, "unverified"],
    [failing, { scene }, "mismatch"],
  ]) {
    const streamed = brief(await bench.run(script, options));
    expect(streamed.verdict).toBe(verdict);
    await storePlan(script, bench.board, "plan", options);
    expect(brief(await runStoredPlan(bench.board))).toEqual(streamed);
  }
});

it("gives a movie no match when it joins a running game, and refuses one that cannot sync", async () => {
  const bench = await n64Bench({ n64: { attended: false } });
  const movie = randomMovie(30);
  await storePlan(movie, bench.board, "movie");
  bench.pico.cutPower();
  bench.pico.restorePower();
  bench.simulation.runFor(2000);
  bench.n64.switchOn();
  press(bench, 1200);
  expect((await readSavedRun(bench.board)).result).toMatchObject({
    verdict: "mismatch",
    problems: [{ kind: "extra" }],
  });
  const fromSavestate = { ...movie, movie: { ...movie.movie, start: "savestate" } };
  await expect(bench.board.storage.save("a", n64Pad, encodePlan(fromSavestate, n64Pad))).rejects.toThrow(/savestate/);
});

it("says at upload that an expectation fails, and again at play", () => {
  const folder = scratchFolder();
  vi.stubEnv("FRAMESTICK_VIRTUAL_FLASH", join(folder, "flash.bin"));
  onTestFinished(() => vi.unstubAllEnvs());
  writeFileSync(join(folder, "a.plan"), "framestick 1\n40 stick 90\nexpect spin\n");
  const failure = expect.stringMatching(/mismatch.*`expect spin at 39` on line 3 fails/s);
  expect(framestick("upload", join(folder, "a.plan"))).toMatchObject({ status: 0, stderr: failure });
  expect(framestick("play")).toMatchObject({ status: 1, stdout: failure });
});
