import { describe, expect, it } from "vitest";
import { writeScript } from "../../../../core/formats/write.ts";
import { crossingText } from "../../../../core/games/odyssey/text/mario.ts";
import { Crossings } from "../../../../core/games/odyssey/track/crossings.ts";
import { Knowledge } from "../../../../core/games/odyssey/track/knowledge.ts";
import { planOf } from "../../../support/plans.ts";
import { play, watched } from "./helpers.ts";
import { loses } from "./last-frame.ts";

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

describe("a crossing", () => {
  /** Each as "frame platform margin", with "low" if he stays below it and "side" if he hits that. */
  const briefOf = ({ frame, platform, margin, tooLow, hitsSide }) =>
    [frame, platform, Math.round(margin), tooLow === undefined ? [] : "low", hitsSide ? "side" : []].flat().join(" ");

  it.each([
    [0, "x -500 to 100", "x 700 to 2000 y 0 to 9", "x 800 to 900"],
    [180, "x -100 to 500", "x -2000 to -700 y -9 to 0", "x -900 to -800"],
    [270, "y -100 to 500", "x 0 to 9 y -2000 to -700", "y -900 to -800"],
  ])("toward %d degrees is measured as one ahead is", async (degrees, from, near, far) => {
    const jump = `start speed 14 facing ${degrees}; 10 stick ${degrees}; 43 b stick ${degrees}`;
    const across = async (to) => (await play(`floor none; platform ${from}; platform ${to}; ${jump}`)).crossings;
    expect([...(await across(near)), ...(await across(far))].map(briefOf)).toEqual(["52 2 42", "52 2 -58"]);
  });

  const edge = (...others) =>
    `floor none; platform y -500 to 100; platform ${others.join("; platform ")}; start speed 14; 10 stick 90`;
  const JUMP = "43 b stick 90";
  const HIGH = "platform y 1000 to 1100 height 400";
  // A jump from a run that is not held peaks at 136.5 on frames 12 and 13, and touches the floor on frame 26.
  const HOP = "start jump speed 14";

  it.each([
    ["comes as he runs off an edge", edge("y 800 to 900"), ["7 2 -688"]],
    ["is the nearer of two misses", edge("y 800 to 900", "y 600 to 700", "y 900 to 999"), ["7 3 -488"]],
    ["is the first of two alike", edge("y 800 to 900", "y 800 to 999"), ["7 2 -688"]],
    ["comes at each height", edge("y 800 to 900", "y 600 to 700 height -20"), ["7 2 -688", "9 3 -460"]],
    ["is his last pass, though an earlier was nearer", `${edge("y 420 to 427")}; ${JUMP}`, ["52 2 -315"]],
    [
      "leaves another platform's",
      `${edge("y 700 to 900", "y 600 to 650 height -20")}; ${JUMP}`,
      ["9 3 -460", "52 2 42"],
    ],
    [
      "is of the platform that he lands on",
      `${edge("y 700 to 900", "y 300 to 400")}; ${JUMP}`,
      ["7 3 -188", "52 2 42"],
    ],
    ["is a miss above another platform", `${edge("y 800 to 900", "y 100 to 999 height -900")}`, ["7 2 -688"]],
    [
      "is all his way if he starts above it",
      "platform y -99 to 99 height 50; start fall height 51 speed 5; 1 wait",
      ["0 1 5"],
    ],
    [
      "comes at once if he starts to fall from below",
      `${HIGH}; start fall height 100 speed 10; 1 wait`,
      ["0 1 -1034 low"],
    ],
    [
      "comes again after another start",
      `${HIGH}; repeat 2; start fall height 100 speed 10; 1 wait; end`,
      ["0 1 -1034 low", "1 1 -1034 low"],
    ],
    [
      "is not too low if he peaks at its height",
      `platform y 1000 to 1100 height 136.5; ${HOP}; 20 wait`,
      ["14 1 -790"],
    ],
    [
      "is his first peak if a later is farther",
      `${HIGH}; ${HOP}; 15 wait; 10 stick 270; y stick 270; 30 stick 270`,
      ["14 1 -833 low"],
    ],
    ["is his first peak if a later is as near", `${HIGH}; ${HOP}; 14 wait; zl; 40 wait`, ["14 1 -833 low"]],
    ["is none while he rises or hangs", `${HIGH}; ${HOP}; 3 wait; zl; 9 wait`, []],
    ["is none at a peak above it", `platform y 1000 to 1100 height 50; ${HOP}; 16 wait`, []],
    ["is none for a step down", `${HIGH}; start fall height 1 speed 10; 1 wait`, []],
    ["is none for a jump on the spot", `${HIGH}; b; 30 wait`, []],
    ["is none for a jump away, from beyond it", `${HIGH}; start speed 14; 80 stick 90; b; 30 wait`, []],
    ["is none on the platform that he left", "platform y -999 to 999; start speed 14; b; 30 wait", []],
    ["is none there after a vault on the first frame", "platform y -999 to 999; cap vault; 70 wait", []],
    ["is none on foot", "platform y 50 to 100; platform y 100 to 200; start speed 14; 20 stick 90", []],
    ["is none where he is unknown", `${HIGH}; ${HOP}; plus; 30 wait`, []],
    ["hits the side that it missed", `${edge("y 750 to 900")}; ${JUMP}; 1 stick 90`, ["52 2 -8 side"]],
    ["hits none that is in doubt", `${edge("y 750 to 900")}; ${JUMP}; 1 l stick 90`, ["52 2 -8"]],
    [
      "hits no other platform's",
      `${edge("y 800 to 900", "y 750 to 760 height 100")}; ${JUMP}; 1 stick 90`,
      ["49 3 -50", "52 2 -58"],
    ],
    ["hits none after he has landed", `platform y 500 to 600 height 140; ${HOP}; 50 stick 90`, ["14 1 -290 low"]],
  ])("%s", async (_, lines, crossings) => {
    expect((await play(lines)).crossings.map(briefOf)).toEqual(crossings);
  });

  it("is followed alike by a copy", async () => {
    const [crossings, copy] = [new Crossings(), new Crossings()];
    copy.list.push({ frame: 0 });
    const knowledge = new Knowledge();
    const lines = "platform y 50 to 150 height 9; platform y 900 to 999; start fall height 30 speed 14; 30 stick 90";
    await watched(`floor none; ${lines}`, (mario) => {
      crossings.note(mario, knowledge);
      copy.copy(crossings);
      expect(copy).toEqual(crossings);
    });
    expect(copy.list.map(({ platform }) => platform)).toEqual([1, 2]);
  });
});

it("gives -1 for his platform while he is in the air", async () => {
  expect([...(await play("platform y -9 to 9; 2 b")).platform]).toEqual([1, -1]);
});

describe("a platform's side", () => {
  loses([
    ["platform y 100 to 900 height 149; start speed 14; 9 stick 90", ["7 state: platform 1, 149.000 below"]],
    ["platform y 100 to 900 height 150; start speed 14; 9 stick 90", []],
    // It stops only a cap that is flying out.
    ["platform y 300 to 900 height 60; y; 70 wait; y", []],
    ["platform y 200 to 300 height 150; start cap-ahead 600; 45 wait; y", []],
  ]);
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
