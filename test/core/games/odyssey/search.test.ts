import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { planThroughProfile, stickProfile } from "../../../../core/consoles/switch/profiles.ts";
import { marioAt, moveTimeline, simulateOdyssey } from "../../../../core/games/odyssey/library.ts";
import { MARIO_MOVES } from "../../../../core/games/odyssey/mario/moves.ts";
import { Gauge } from "../../../../core/games/odyssey/search/gauge.ts";
import { runnerAfter } from "../../../../core/games/odyssey/search/runner.ts";
import { stepInputs } from "../../../../core/games/odyssey/track/inputs.ts";
import { problemOf, startLane } from "../../../../core/search/lane.ts";
import { searchWith } from "../../../../host/client/search.ts";
import { planOf } from "../../../support/plans.ts";
import { planned } from "./helpers.ts";
import { DISTANCE_TOLERANCE, JUMP_PROBLEMS, requestOf, startLines } from "./jump-problems.ts";

const GAP = "floor none; platform y -500 to 600; platform y 1800 to 2400";

const isReached = ({ reached }) => reached;
const goesPast = (distance) => (find) => find.reached && find.value > distance;

/** The lanes take turns, a step at a time, until one of them finds something that is good enough. */
function lanesUntil(isEnough) {
  let isDone = false;
  return async (job, lane, onFind) => {
    for await (const find of await startLane(job, lane)) {
      if (find) onFind(find);
      isDone ||= find && isEnough({ ...find.assessment, frames: find.attempt.frames.length });
      if (isDone) return;
    }
  };
}

/** The plan's lines are separated by semicolons. */
async function searched(lines, request, steps = 20, isEnough = () => false) {
  const result = await searchWith(lanesUntil(isEnough), await planned(lines), { steps, ...request });
  const { mario, platform, gaps } = simulateOdyssey(result.plan);
  const moves = moveTimeline(mario).map(({ move }) => move);
  return { ...result, moves, gaps, last: marioAt(mario, result.plan.frames.length - 1), platform: platform?.at(-1) };
}

const jumpNamed = (name) => JUMP_PROBLEMS.find((problem) => problem.name === name);

/** Left to the benchmark, which solves every problem. */
const VARIANTS = ["jump, throw, dive", "triple jump, Spinless, Moon"];

describe("Vector Calculator's problems", () => {
  it.for(JUMP_PROBLEMS.filter(({ name }) => !VARIANTS.includes(name)))("goes as far in $name", async (problem) => {
    const [threads, steps] = problem.moves.length > 2 ? [2, 40] : [1, 10];
    const least = problem.distance - DISTANCE_TOLERANCE;
    const request = { ...requestOf(problem), threads };
    const { last } = await searched(startLines(problem).join(";"), request, steps, goesPast(least));
    expect(last.move).toBe(problem.moves.at(-1));
    expect(last.height).toBeGreaterThanOrEqual(problem.landingHeight - 0.011);
    expect(last.distance).toBeGreaterThanOrEqual(least);
  });

  it("finds a longer sequence of moves when it is given none", async () => {
    const problem = jumpNamed("triple jump, Spinless");
    const [request, least] = [{ ...requestOf(problem), moves: [] }, problem.distance + 50];
    const { last, moves } = await searched(startLines(problem).join(";"), request, 40, goesPast(least));
    expect(moves).toContain("rainbow-spin");
    expect(last.distance).toBeGreaterThan(least);
  });

  it("makes a bounce that every profile of an 8-bit pad keeps, with buttons alone", async () => {
    const problem = jumpNamed("triple jump, Spinless");
    const [request, least] = [{ ...requestOf(problem), exact: false }, 0.99 * problem.distance];
    const result = await searched(
      startLines(problem).join(";"),
      request,
      40,
      (find) => find.reached && find.worstValue > least,
    );
    expect(result.plan.shakes).toEqual([]);
    expect(result.profiles).toHaveLength(3);
    for (const name of result.profiles) {
      const { mario } = simulateOdyssey(planThroughProfile(result.plan, stickProfile(name)));
      expect(marioAt(mario, result.frames - 1).distance, name).toBeGreaterThan(least);
    }
    expect(result.exactBest).toBeGreaterThan(result.worstValue - 0.01);
  });
});

describe("from standing", () => {
  it("crosses a gap, with the run-up", async () => {
    // Running there would take 148.
    const isQuick = ({ reached, frames }) => reached && frames < 115;
    const result = await searched(GAP, { goal: ["platform = 2"], exact: true }, 40, isQuick);
    expect(result.platform).toBe(2);
    expect(result).toSatisfy(isQuick);
  });

  it("climbs by a platform on the way", async () => {
    const stairs = "platform y 300 to 900 height 700; platform y 1300 to 1900 height 1400";
    expect((await searched(stairs, { goal: ["platform = 2"], exact: true }, 180, isReached)).platform).toBe(2);
  });

  it("stops at a point behind him", async () => {
    const goal = ["x = -700 within 10", "y = -300 within 10", "state idle"];
    const { last } = await searched("start idle", { goal, exact: true }, 50, isReached);
    expect(last.state).toBe("idle");
    expect(Math.hypot(last.x + 700, last.y + 300)).toBeLessThan(15);
  });

  it.for(["spin cw", "speed >= 29", "move triple-jump", "move vault", "move sideflip"])("reaches %s", async (goal) => {
    expect((await searched("start idle", { goal: [goal], exact: true, maxFrames: 120 }, 20, isReached)).reached).toBe(
      true,
    );
  });

  it("says how near he came to a platform that is out of reach", async () => {
    const far = "floor none; platform y -500 to 600; platform y 9000 to 9500";
    const { reached, last, notes } = await searched(far, { goal: ["platform = 2"], exact: true }, 40);
    expect(reached).toBe(false);
    expect(last.y).toBeGreaterThan(3500);
    expect(notes[0]).toMatch(new RegExp(`^He ends ${Math.floor(9000 - last.y)}\\S* units from platform 2`));
  });
});

describe("after a plan's own frames", () => {
  it("goes on from the middle of a jump, and leaves them as they are", async () => {
    const lines = "40 stick 90; 10 b stick 90";
    const { plan, moves } = await searched(lines, { moves: ["pound-start", "dive"], exact: true }, 2);
    expect(plan.frames.buttons.slice(0, 50)).toEqual((await planned(lines)).frames.buttons);
    expect(moves.slice(-3)).toEqual(["jump", "pound-start", "dive"]);
    expect(plan.frames.length).toBe(53);
  });

  it("refuses where the model no longer knows what he does", async () => {
    await expect(searched("5 wait; 1 plus", { goal: ["y > 100"] })).rejects.toThrow(
      /on frame 5, a button opens a menu/,
    );
  });

  it("leaves out a move that the model only guesses at", async () => {
    const request = { moves: ["sideflip", "throw-air"], exact: true };
    const { reached, last } = await searched("start sideflip", request, 3);
    expect(reached).toBe(false);
    expect(last.certainty).toBe("known");
  });
});

describe("under random goals", () => {
  const limit = (subject, least, most) =>
    fc
      .tuple(
        fc.constantFrom("", "no "),
        fc.constantFrom("<", "<=", ">", ">=", "!="),
        fc.integer({ min: least, max: most }),
      )
      .map(([negation, comparison, value]) => `${negation}${subject} ${comparison} ${value}`);
  const condition = fc.oneof(
    ...["x", "y", "height", "distance", "margin"].map((subject) => limit(subject, -300, 600)),
    ...["speed", "vertical-speed"].map((subject) => limit(subject, 0, 25)),
    limit("platform", 0, 2),
    fc
      .integer({ min: 0, max: 359 })
      .chain((degrees) => fc.constantFrom(`facing = ${degrees} within 10`, `heading = ${degrees} within 10`)),
    fc.constantFrom(...MARIO_MOVES.slice(1)).map((move) => `move ${move}`),
    fc.constantFrom("platform = 1", "state jump", "no state run", "buffer", "no spin"),
  );

  const stage = fc.constantFrom("gravity normal", "gravity moon", "floor none", "platform y 400 to 900 height 200");

  it("measures a condition as met just when `expect` holds", async () => {
    const inputs = [
      "25 stick 90",
      "1 zl stick 90",
      "1 zl b stick 90",
      "30 stick 120",
      "1 y",
      "20 stick 300",
      "1 zl",
      "1 y",
      "50 wait",
    ];
    const check = async (stageLine, lines, text) => {
      const plan = await planOf(stageLine, ...inputs.slice(0, lines), `expect ${text}`);
      const empty = await planOf(stageLine);
      const runner = runnerAfter(empty, {});
      const gauge = new Gauge(problemOf({ plan: empty, request: { goal: [text] }, options: {} }).goal, runner.mario);
      const { leftStick } = plan.frames;
      for (const [frame, input] of stepInputs(plan).entries())
        runner.step(leftStick[2 * frame], leftStick[2 * frame + 1], input);
      const [{ outcome }] = simulateOdyssey(plan).expectations;
      fc.pre(outcome !== "unknown");
      expect(gauge.gap(runner) <= 0).toBe(outcome === "held");
    };
    const lines = fc.integer({ min: 1, max: inputs.length });
    await fc.assert(fc.asyncProperty(stage, lines, condition, check), { seed: 1, numRuns: 400 });
  });

  it("gives answers that hold in a replay under each profile, and never leaves what the model knows", async () => {
    const start = fc.constantFrom("start idle", "start triple-jump speed 20", "30 stick 45", "20 stick 90; 1 y; 5 zl");
    const request = fc.record({
      goal: fc.array(condition, { minLength: 1, maxLength: 2 }),
      maximize: fc.constantFrom(undefined, undefined, "distance", "speed"),
      exact: fc.boolean(),
      maxFrames: fc.constant(100),
      seed: fc.nat(1000),
    });
    let successes = 0;
    const check = async (stageLine, startLine, given) => {
      const { reached, plan, gaps, profiles } = await searched(`${stageLine};${startLine}`, given, 5);
      expect(gaps).toEqual([]);
      if (!given.exact) expect(plan.shakes).toEqual([]);
      if (!reached) return;
      successes++;
      const { expectations } = await planOf(
        `${plan.frames.length} wait`,
        ...given.goal.map((text) => `expect ${text}`),
      );
      for (const played of [plan, ...profiles.map((name) => planThroughProfile(plan, stickProfile(name)))])
        for (const { outcome } of simulateOdyssey({ ...played, expectations }).expectations)
          expect(outcome).toBe("held");
    };
    await fc.assert(fc.asyncProperty(stage, start, request, check), { seed: 1, numRuns: 20, endOnFailure: true });
    expect(successes).toBeGreaterThan(7);
  });
});
