import { describe, expect, test } from "vitest";
import { parseScript } from "../../../core/formats/read.ts";
import { shortfall } from "../../../core/search/goal.ts";
import { isBetter, problemOf } from "../../../core/search/lane.ts";
import { assess } from "../../../core/search/replay.ts";
import { pressWindows } from "../../../core/search/windows.ts";

const planOf = async (lines) => (await parseScript(`framestick 1\n${lines}`, "a.plan")).plan;
const problem = async (request, lines = "") => problemOf({ plan: await planOf(lines), request, options: {} });
const assessed = async (request, added, lines) => assess(await problem(request, lines), await planOf(added));

describe("a goal", () => {
  test.each([
    [{}, "nothing to search for"],
    [{ goal: ["hight > 3"] }, 'in the goal "hight > 3", expected one of'],
    [{ goal: ["x > 3 by 10"] }, 'takes no "at" or "by"'],
    [{ maximize: "move" }, "subject to maximize"],
    [{ moves: ["jump", "fly"] }, 'in the move "fly"'],
    [{ goal: ["x > 3"], maxFrames: 1e6 }, "from 1 to 3600 frames"],
    [{ goal: ["x > 3"], pad: "n64" }, "the n64 pad is for the N64"],
    [{ goal: ["x > 3"], shakes: true }, "cannot shake"],
  ])("%j is refused", async (request, message) => {
    await expect(problem(request)).rejects.toThrow(message);
  });

  test("needs a game", async () => {
    await expect(problem({ goal: ["x > 3"] }, "game none")).rejects.toThrow("needs a game");
  });

  test.each([
    [{}, ["8-bit", "8-bit-127", "8-bit-128"], false],
    [{ pad: "pro" }, ["pro", "pro-linear"], true],
    [{ pad: "pro", shakes: false }, ["pro", "pro-linear"], false],
    [{ exact: true }, [], true],
    [{ exact: true, pad: "hori" }, [], false],
  ])("%j holds under the pad's profiles, and shakes only where it can", async (request, profiles, shakes) => {
    const { goal } = await problem({ goal: ["x > 3"], ...request });
    expect(goal.profiles.map(({ name }) => name)).toEqual(profiles);
    expect(goal.shakes).toBe(shakes);
  });

  test.each([
    [{ comparison: ">=", value: 10 }, 10, 0],
    [{ comparison: ">=", value: 10 }, 7, 3],
    [{ comparison: "=", value: 10, tolerance: 2 }, 15, 3],
    [{ comparison: "!=", value: 10, tolerance: 2 }, 10.5, 1.5],
    [{ comparison: ">", value: 10 }, 10, 0.001],
    [{ comparison: ">", value: 10 }, undefined, Infinity],
  ])("%j is missed by the right amount at %d", (test, value, by) => {
    expect(shortfall({ subject: "x", negated: false, test }, value)).toBe(by);
  });
});

describe("a replay", () => {
  test("judges the last frame alone, after the plan's own frames", async () => {
    expect(await assessed({ goal: ["height > 50"] }, "10 b")).toMatchObject({ reached: true });
    expect(await assessed({ goal: ["height > 50"] }, "90 wait", "10 b")).toMatchObject({
      reached: false,
      misses: [{ condition: "height > 50", actual: 0, by: 50 }],
    });
  });

  test("refuses what only exact sticks reach", async () => {
    const request = { goal: ["speed >= 14"] };
    expect(await assessed({ ...request, exact: true }, "60 stick 90")).toMatchObject({ reached: true });
    expect(await assessed(request, "60 stick 90")).toMatchObject({
      reached: false,
      misses: [{ profile: "8-bit-128" }],
    });
  });

  test("gives the least value under any profile", async () => {
    const { value, worstValue } = await assessed({ maximize: "distance" }, "60 stick 90");
    expect(worstValue).toBeLessThan(value);
    expect(worstValue).toBeGreaterThan(0.98 * value);
  });

  test("takes no assumed value for the goal", async () => {
    const { reached, misses } = await assessed({ goal: ["y > 1"] }, "30 stick 90 camera 0");
    expect(reached).toBe(false);
    expect(misses[0].actual).toBeUndefined();
  });

  test.each([
    ["jump,pound-start,dive", true],
    ["run,jump,throw-air,pound-start,dive", true],
    ["jump,dive", false],
    ["pound-start,jump,dive", false],
    ["jump,pound-start,dive,idle", false],
  ])("holds a jump, a pound and a dive against the moves %s", async (moves, reached) => {
    expect(await assessed({ moves: moves.split(",") }, "10 b\n1 zl\n1 zl y\n3 wait")).toMatchObject({ reached });
  });
});

test("finds rank by the goal, the value and the length, and never by when they were reported", () => {
  const find = (reached, shortfall, worstValue, length, step = 1) => ({
    attempt: { frames: { length } },
    assessment: { reached, shortfall, worstValue },
    step,
    lane: 0,
  });
  const bestFirst = [
    find(true, 0, 9, 50),
    find(true, 0, 8, 10),
    find(true, 0, 8, 11),
    find(true, 0, 8, 11, 2),
    find(false, 1, 99, 5),
    find(false, Infinity, 99, 5),
  ];
  for (const [index, one] of bestFirst.entries())
    for (const [place, other] of bestFirst.entries())
      expect(isBetter(one, other), `${index} and ${place}`).toBe(index < place);
});

describe("a press's window", () => {
  const windowsOf = async (request, added, lines) => pressWindows(await problem(request, lines), await planOf(added));

  test("ends where the move no longer comes out, and counts frames in the whole plan", async () => {
    const [crouch, jump] = await windowsOf(
      { goal: ["move long-jump"] },
      "20 stick 90\n2 zl stick 90\n1 zl b stick 90\n3 stick 90",
      "30 stick 90",
    );
    expect(crouch).toEqual({ input: "zl", frame: 50, earliest: 42, latest: 51 });
    expect(jump).toMatchObject({ input: "b", frame: 52, earliest: 51 });
    expect(jump.latest).toBeLessThan(54);
  });

  test("is found for a shake too", async () => {
    const [, shake] = await windowsOf({ moves: ["jump", "throw-air"], exact: true }, "3 b\n1 shake\n2 wait");
    expect(shake).toEqual({ input: "shake", frame: 3, earliest: 1, latest: 11 });
  });
});
