import { beforeAll, expect, it } from "vitest";
import { resultJson } from "../../../../core/results/json.ts";
import { Judge, judge } from "../../../../core/verify/judge.ts";
import { planOf } from "../../../support/plans.ts";
import { picoRig } from "../../../support/rig.ts";

// Each wait has neutral frames on both sides, so only the record tells where it is. The first outlasts a batch.
const linesWith = (first, last) => ["1 b", "5 wait", first, "5 wait", "expect height 0", "2 a", "1 wait", last];
const KEY = "wait for key";
const parts = [];
const run = {};

beforeAll(async () => {
  const rig = await picoRig();
  run.plan = await planOf(...linesWith(KEY, KEY));
  const onWait = ({ frame, resume }) => rig.after(frame < 10 ? 80_000 : 0, resume);
  run.result = await rig.run(run.plan, { onWait, onTrace: (part) => void parts.push(part) });
});

it("holds expectations against the real length, however the trace is parted", () => {
  const { plan, result } = run;
  expect(result.verdict).toBe("match");
  expect(result.trace.waits[0].frames).toBeGreaterThan(4800);
  expect(result.observed.simulation.expectations[0].frame).toBe(10 + result.trace.waits[0].frames);
  const { upload, ...parted } = resultJson(result, "");
  expect(resultJson(judge(plan, result.trace), "")).toEqual(parted);
});

it.each([
  ["is missing", () => undefined],
  ["is a frame late", (wait) => ({ ...wait, frame: wait.frame + 1, frames: wait.frames - 1 })],
  ["is a frame early", (wait) => ({ ...wait, frame: wait.frame - 1, frames: wait.frames + 1 })],
  ["is a frame too long", (wait) => ({ ...wait, frames: wait.frames + 1 })],
  ["is a frame too short", (wait) => ({ ...wait, frames: wait.frames - 1 })],
  ["is for something else", (wait) => ({ ...wait, until: "rumble", endedBy: "rumble" })],
  ["was ended by something else", (wait) => ({ ...wait, endedBy: "pin high" })],
  ["never ended", (wait) => ({ ...wait, endedBy: undefined })],
  ["ran out", (wait) => ({ ...wait, endedBy: "limit" })],
])("is a mismatch when the record of either wait %s", (_, change) => {
  for (const { frame } of run.result.trace.waits) {
    const parted = new Judge(run.plan);
    for (const part of parts)
      parted.add({
        ...part,
        waits: part.waits?.flatMap((wait) => (wait.frame === frame ? (change(wait) ?? []) : wait)),
      });
    expect(parted.finish().verdict, `the wait on frame ${frame}`).toBe("mismatch");
  }
});

it("is a mismatch against a plan with a shorter limit, or with plain frames in a wait's place", async () => {
  const { trace } = run.result;
  for (const first of [`${KEY} limit 100`, `${trace.waits[0].frames} wait`])
    expect(judge(await planOf(...linesWith(first, KEY)), trace).problems[0], first).toMatchObject({ kind: "wait" });
});
