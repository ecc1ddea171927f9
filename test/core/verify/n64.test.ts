import { expect, test } from "vitest";
import { sm64Plan } from "../../../core/games/sm64/plan.ts";
import { neutralN64Frames } from "../../../core/plan/frames.ts";
import { IDLE_FRAME, judge } from "../../../core/verify/index.ts";
import { resultText, runPlan } from "../../../host/client/index.ts";
import { example } from "../../support/plans.ts";
import { inOrder, pollTrace } from "./poll-trace.ts";

const frames = neutralN64Frames(50);
frames.buttons.set(frames.buttons.map((_, frame) => 1 + frame));
const plan = sm64Plan(frames);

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
  const movie = {
    ...plan,
    movie: { start: "power-on", romName: "", checksum: 0, country: 74, resets: [], header: new Uint8Array() },
  };
  expect(judge(movie, pollTrace(plan, [IDLE_FRAME, ...inOrder(50)])).verdict).toBe("mismatch");
  await expect(runPlan({ ...movie, movie: { ...movie.movie, start: "savestate" } }, {})).rejects.toThrow(/savestate/);
});

test("on a scene both sides are simulated, and a stuck pad shows in Mario", async () => {
  const { plan: jump, scene } = await example("sm64/backwards-long-jump-stairs");
  const trace = pollTrace(jump, inOrder(jump.frames.length));
  expect(resultText(judge(jump, trace, { scene }), "jump.plan")).toMatch(/position +(\(.*\)) +\1[\s\S]*\nmatch/);
  trace.outputs.reports.fill(0);
  expect(judge(jump, trace, { scene })).toMatchObject({
    verdict: "mismatch",
    divergence: { frame: expect.any(Number) },
  });
});
