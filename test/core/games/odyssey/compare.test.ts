import { expect, it } from "vitest";
import { stickProfile } from "../../../../core/games/odyssey/library.ts";
import { predict, resultJson, resultText, runPlan } from "../../../../host/index.ts";
import { example } from "../../../support/plans.ts";
import { sabotaged } from "../../../support/runs.ts";
import { ModelBoard } from "../../verify/model-board.ts";
import { planned } from "./helpers.ts";

const runWith = (plan, profile) => runPlan(plan, new ModelBoard(), { profile });

/** An 8-bit pad has no step at this angle. */
const JUMP = "start run speed 14;hold stick 80;20 wait;1 a;30 wait";

it("tells how far the pad moves a landing, and still matches", async () => {
  const result = await runWith(await planned(JUMP));
  expect(result.verdict).toBe("match");
  expect(resultText(result, "a")).toMatch(/Mario lands .*\d\.\d units .* on frame \d+/);
  expect(resultJson(result, "a")).toMatchObject({
    padCost: { changes: [{ kind: "landing", assumed: false }] },
    agreement: { known: { frames: 51, otherMoves: 0 }, changes: [] },
  });
  expect(result.agreement.known.position).toBeUndefined();
});

it("calls a landing short when the pad falls short of full tilt", async () => {
  const { padCost } = predict((await example("gap")).plan, { profile: stickProfile("8-bit-128") });
  expect(padCost.changes).toMatchObject([{ text: expect.stringMatching(/^Mario lands \d+\.\d units short/) }]);
});

/** The platform's edge lies between where the script and the pad bring him down. */
async function grazingGap(first = "") {
  const lines = (edge) =>
    `floor none;platform y -200 to 400;platform y ${edge} to 2000 height -10;${first}hold stick 90;47 wait;1 zl;1 zl a;65 wait`;
  const [{ margin }] = predict(await planned(lines(1300))).predicted.simulation.crossings;
  return planned(lines(1300 + margin - 0.5));
}

it("fails a run whose pad misses a platform, but not where Mario is only assumed", async () => {
  const run = async (plan) => runWith(plan, stickProfile("8-bit-128"));
  expect((await run(await grazingGap())).problems).toMatchObject([
    { kind: "pad", message: expect.stringMatching(/Mario misses platform 2 by \d+\.\d units/) },
  ]);
  const assumed = await run(await grazingGap("1 r;"));
  expect(assumed.verdict).toBe("match");
  expect(assumed.padCost.changes).toMatchObject([{ kind: "miss", assumed: true }]);
});

it("fails a run whose pad misses the bounce", async () => {
  // He grazes the cap, and the pad's nearest step throws it a little further aside.
  const plan = await planned("start run speed 14;4 a stick 90;1 y stick 90;1 stick 101.54;12 stick 90;1 zl;50 y");
  expect(resultText(await runWith(plan), "a")).toContain(
    "mismatch on frame 49: at the pad's stick resolution, Mario misses the bounce of frame 49",
  );
});

it("says what a lost frame did to Mario", async () => {
  const result = await sabotaged((await example("gap")).plan, (frame) => (frame === 47 ? { skip: true } : undefined));
  expect(resultText(result, "a")).toMatch(
    /Effect: Mario has the jump of frame \d+ in place of the long-jump of frame 49/,
  );
});
