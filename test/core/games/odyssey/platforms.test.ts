import { describe, expect, it } from "vitest";
import { writeScript } from "../../../../core/formats/write.ts";
import { crossingText } from "../../../../core/games/odyssey/text/mario.ts";
import { planOf } from "../../../support/plans.ts";
import { play } from "./helpers.ts";

/** He jumps on the last frame but one of his coyote time, and comes back to height 0 on frame 52, at y = 742. */
const gap = (far, rest = "") =>
  play(`floor none; platform y -500 to 100; platform ${far}; start speed 14; 10 stick 90; 60 b stick 90; ${rest}`);

describe("a gap", () => {
  it("is made with so much to spare", async () => {
    const { crossings, outcomes } = await gap("x -50 to 50 y 700 to 2000", "expect platform 2; expect margin 42");
    expect(crossings).toEqual([{ frame: 52, platform: 2, margin: 42, assumed: false }]);
    expect(outcomes).toEqual(["held", "held"]);
  });

  it("is missed by so much, short or long or wide", async () => {
    const margins = [];
    for (const far of ["y 800 to 900", "y 600 to 700", "x 30 to 90 y 700 to 900"])
      margins.push((await gap(far)).crossings.map(({ margin }) => margin));
    expect(margins).toEqual([[-58], [-42], [-30]]);
  });

  it("keeps a known margin when he flies on into the side, where all else is assumed", async () => {
    const { gaps, outcomes } = await gap("y 750 to 2000", "expect margin > 0; expect platform 2");
    expect(gaps).toMatchObject([{ frame: 53, certainty: "assumed", reason: expect.stringMatching(/platform 2/) }]);
    expect(outcomes).toEqual(["failed", "unknown"]);
  });

  it("is missed from his peak when he never reaches the platform's height", async () => {
    const { crossings, outcomes } = await gap("y 600 to 900 height 400", "expect margin < 0");
    // He jumps from 28 below the edge, rises 312, and starts to come down at y = 490.
    expect(crossings).toEqual([{ frame: 34, platform: 2, margin: -Math.hypot(110, 116), tooLow: 116, assumed: false }]);
    expect(crossingText(crossings[0])).toBe(
      "Frame 34: he misses platform 2 by 159.862, peaking 116.000 below its top.",
    );
    expect(outcomes).toEqual(["held"]);
  });

  it("is missed from the nearest peak of a flight, and not at all by a jump away from it", async () => {
    const stage = "platform y 2000 to 2100 height 900; start speed 14";
    const dive = await play(`${stage}; 20 b stick 90; zl; y; 70 stick 90`);
    expect(dive.crossings).toMatchObject([{ platform: 1, tooLow: 900 - Math.max(...dive.mario.height) }]);
    expect((await play(`${stage} facing 270; 60 b stick 270`)).crossings).toEqual([]);
  });

  it("keeps the margin of his landing when a higher platform lies beyond", async () => {
    const { outcomes } = await gap("y 700 to 2000; platform y 2000 to 2100 height 900", "expect margin 42");
    expect(outcomes).toEqual(["held"]);
  });

  it("ends on a lower platform, or on the floor", async () => {
    expect((await gap("y 700 to 2000 height -100")).at(69).height).toBe(-100);
    const off = await play("platform y -50 to 50 height 200; start height 200; 90 stick 90; expect platform 0");
    expect(off.moves).toMatch(/^idle 0, run 1, fall \d+, run/);
    expect(off.outcomes).toEqual(["held"]);
  });
});

describe("the stage's lines", () => {
  it("survive a plan's writing", async () => {
    const lines = ["gravity moon", "floor none", "cap manual", "platform x -1 to 2 y 3 to 4 height 5"];
    const plan = await planOf(
      ...lines,
      "start dive facing 10 speed 3 height 9 next-throw 2",
      "3 wait",
      "cap back",
      "1 a",
    );
    const again = await planOf(...(await writeScript(plan, "plan")).data.split("\n").slice(1));
    expect(again.stage).toEqual(plan.stage);
    expect(again.world).toEqual(plan.world.map((event) => ({ ...event, line: expect.any(Number) })));
  });

  it.each([
    ["1 wait; gravity moon", /:3.*before any input/],
    ["platform", /its edges/],
    ["platform y 5", /expected "to"/],
    ["platform y 0 to 5; 1 wait; land", /:4.*only "start"/],
    ["repeat 201; platform y 0 to 5; end", /200 platforms/],
    ["start flying", /one of facing.*triple-jump/],
    ["start speed 1 speed 2", /already gives the speed/],
  ])("refuse %s", async (lines, message) => {
    await expect(play(lines)).rejects.toThrow(message);
  });
});
