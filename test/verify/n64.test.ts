import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { n64Pad } from "../../core/pads/index.ts";
import { neutralN64Frames } from "../../core/plan/frames.ts";
import { sm64Plan } from "../../core/plan/plan.ts";
import { IDLE_FRAME, judge } from "../../core/verify/index.ts";
import { readScript } from "../../host/formats/index.ts";
import { sceneOf } from "../../host/formats/scene.ts";
import { resultText, runPlan } from "../../host/run/index.ts";

const TICK_US = 33367;
const frames = neutralN64Frames(50);
frames.buttons.set(frames.buttons.map((_, frame) => 1 + frame));
const plan = sm64Plan(frames);
const inOrder = (length) => [...Array.from({ length }, (_, frame) => frame), IDLE_FRAME];

/** The trace of a console that was answered with these frames, and lagged before some of its polls. */
function pollTrace({ frames }, answers, lagged = [], faults = []) {
  const states = n64Pad.encode(frames);
  const reports = answers.flatMap((frame) => [
    ...(frame < 0 ? n64Pad.neutralState : states.subarray(4 * frame, 4 * frame + 4)),
  ]);
  const timeUs = Float64Array.from(
    answers,
    (_, poll) => TICK_US * (poll + lagged.filter((at) => at <= poll).length / 2),
  );
  const polls = { timeUs, frame: Int32Array.from(answers) };
  const facts = { board: "pico", evidence: "virtual board", pad: "n64", clock: "poll", observes: "collected" };
  const outputs = { ...polls, reports: Uint8Array.from(reports) };
  return { ...facts, delayUs: 0, connectionId: 0, vsyncUs: new Float64Array(), edges: polls, outputs, faults };
}

test("one sample a poll is a match, and lag is counted", () => {
  const result = judge(plan, pollTrace(plan, inOrder(50), [7, 8, 30]));
  expect(result).toMatchObject({ verdict: "match", timing: { lagFrames: [7, 8, 30] } });
});

test.each([
  ["missed-poll", inOrder(50), [{ kind: "missed-poll", frame: 20, timeUs: 0 }]],
  ["dropped", inOrder(50).toSpliced(20, 1), []],
  ["repeated", inOrder(50).toSpliced(20, 0, 19), []],
  ["underrun", inOrder(20), [{ kind: "underrun", frame: 20, timeUs: 0 }]],
])("%s is a mismatch at its frame", (kind, answers, faults) => {
  expect(judge(plan, pollTrace(plan, answers, [], faults)).problems[0]).toMatchObject({ kind, frame: 20 });
});

test("a movie must begin on the first poll, and one that cannot sync never plays", async () => {
  const movie = { ...plan, movie: { start: "power-on", country: 74, resets: [], header: new Uint8Array() } };
  expect(judge(movie, pollTrace(plan, [IDLE_FRAME, ...inOrder(50)])).verdict).toBe("mismatch");
  await expect(runPlan({ ...movie, movie: { ...movie.movie, start: "savestate" } }, {})).rejects.toThrow(/savestate/);
});

test("on a scene both sides are simulated, and a stuck pad shows in Mario", async () => {
  const names = readdirSync("examples", { recursive: true }).filter((name) => /long-jump.*\.plan$/.test(name));
  const file = `examples/${names.sort()[0]}`;
  const jump = (await readScript(file)).plan;
  const scene = await sceneOf(file, jump);
  const trace = pollTrace(jump, inOrder(jump.frames.length));
  expect(resultText(judge(jump, trace, { scene }), file)).toMatch(/position +(\(.*\)) +\1[\s\S]*\nmatch/);
  trace.outputs.reports.fill(0);
  expect(judge(jump, trace, { scene })).toMatchObject({
    verdict: "mismatch",
    divergence: { frame: expect.any(Number) },
  });
});
