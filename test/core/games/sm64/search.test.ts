import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseScript } from "../../../../core/formats/read.ts";
import { Sm64Flag } from "../../../../core/games/sm64/events.ts";
import { simulateSm64 } from "../../../../core/games/sm64/simulate.ts";
import { search } from "../../../../host/client/search.ts";
import { goalText, mirrored, NO_FRAMES, PROBLEMS } from "./problems.ts";
import { floor, scene as standing, wall } from "./scenes.ts";

const OPEN = standing("idle", {}, { triangles: floor(1500) });
const problem = (name) => PROBLEMS.find((each) => each.name === name);

/** The answer, and its replay by the plainest simulator. */
async function found(scene, options, from = NO_FRAMES) {
  const result = await search(from, { scene, steps: 25, ...options });
  const { buttons, stick } = result.plan.frames;
  const inputs = Array.from(buttons, (down, frame) => [stick[2 * frame], stick[2 * frame + 1], down]);
  const { frames: states, stop, met } = simulateSm64(scene, inputs);
  return { ...result, inputs, states, last: states.at(-1), stop, met };
}

const actionsOf = ({ states }) => [...new Set(states.map(({ action }) => action))];

describe("Super Mario 64's search", () => {
  it.each([
    ["corner", 30, 1.1],
    ["gap", 30, 1.1],
    ["high-ledge", 60, 1.5],
    ["water", 50, 1.15],
  ])("solves %s, mirrored, from its goal alone", async (name, steps, slack) => {
    const { scene, goal, best } = mirrored(problem(name));
    const { reached, frames } = await found(scene, { goal: goalText(goal), steps });
    expect(reached).toBe(true);
    expect(frames).toBeLessThanOrEqual(slack * best);
  });

  it("kicks up a shaft", async () => {
    const { scene, goal } = problem("wall-kicks");
    const answer = await found(scene, { goal: goalText(goal), steps: 60 });
    expect(answer.last.pos[1]).toBeGreaterThanOrEqual(1300);
    expect(actionsOf(answer)).toContain("wall_kick_air");
  });

  it("finds the backwards long jump", async () => {
    const { last } = await found(problem("stairs-blj").scene, { goal: ["speed <= -200"], steps: 100 });
    expect(last.forwardVel).toBeLessThanOrEqual(-200);
    expect(last.action).toMatch(/^long_jump/);
  });

  it("goes round a wall that stands between him and the goal", async () => {
    const scene = { ...OPEN, triangles: [...floor(1500), ...wall(300, 5000)] };
    const { reached, states } = await found(scene, { goal: ["x = 0 within 50", "z = 600 within 50"], steps: 60 });
    expect(reached).toBe(true);
    expect(Math.max(...states.map(({ pos }) => Math.abs(pos[0])))).toBeGreaterThan(950);
  });

  it("keeps to the moves, in order", async () => {
    const moves = ["walking", "jump", "dive"];
    expect(actionsOf(await found(OPEN, { goal: ["z >= 700"], moves }))).toEqual(moves);
  });

  it("maximizes within the conditions and the frames", async () => {
    const { value, last, frames } = await found(OPEN, { maximize: "y", goal: ["action backflip"], maxFrames: 40 });
    expect(last.action).toBe("backflip");
    expect(frames).toBeLessThanOrEqual(40);
    // 62 + 58 + ... + 2.
    expect(value).toBe(512);
  });

  it("goes on from the plan's last frame, under each frame's camera", async () => {
    const scene = { ...OPEN, cameraYaw: Array.from({ length: 80 }, (_, frame) => (5000 * frame) & 0xffff) };
    const { plan: from } = await parseScript("framestick 1\ngame sm64\n5 a stick (0, 70)\n", "from.plan");
    const { inputs, last, frames } = await found(scene, { goal: ["x <= -800"] }, from);
    expect(inputs.slice(0, 5)).toEqual(Array(5).fill([0, 70, from.frames.buttons[0]]));
    expect(last.pos[0]).toBeLessThanOrEqual(-800);
    expect(frames).toBeLessThan(50);
  });

  it("steers clear of an object", async () => {
    const scene = { ...OPEN, objects: [{ name: "tree", pos: [0, 0, 500], radius: 200, height: 2000 }] };
    const { reached, met } = await found(scene, { goal: ["z >= 1000"] });
    expect(reached).toBe(true);
    expect(met).toBeUndefined();
  });

  it("gives the closest attempt at a goal that is out of bounds", async () => {
    const { reached, misses, stop } = await found(OPEN, { goal: ["z >= 2000"], steps: 40 });
    expect(reached).toBe(false);
    expect(misses[0].by).toBeCloseTo(500, -1);
    expect(stop).toBeUndefined();
  });

  it("crashes only when asked to", async () => {
    const scene = standing("walking", { forwardVel: -1e6 });
    const crashes = ({ states, stop }) => stop?.kind === "crash" || states.some(({ flags }) => flags & Sm64Flag.crash);
    expect(crashes(await found(scene, { goal: ["crash"], steps: 5 }))).toBe(true);
    expect(crashes(await found(scene, { maximize: "speed", maxFrames: 10, steps: 5 }))).toBe(false);
  });

  it("repeats its answer for a seed", async () => {
    const again = async (seed) => (await found(OPEN, { goal: ["x >= 900", "z <= -300"], steps: 12, seed })).inputs;
    expect(await again(3)).toEqual(await again(3));
    expect(await again(3)).not.toEqual(await again(4));
  });

  it("says why it cannot start", async () => {
    const goal = ["z >= 100"];
    await expect(search(NO_FRAMES, { goal, steps: 1 })).rejects.toThrow(/needs a scene/);
    const { plan: from } = await parseScript("framestick 1\ngame sm64\n1 start\n", "from.plan");
    await expect(found(OPEN, { goal }, from)).rejects.toThrow(/cannot go on from frame 0: Start pauses/);
  });

  it("gives answers that a replay bears out, under random goals", async () => {
    const numeric = (subject, read, min, max) =>
      fc.tuple(fc.constantFrom(">=", "<=", "<", ">"), fc.integer({ min, max })).map(([comparison, value]) => ({
        text: `${subject} ${comparison} ${value}.25`,
        holds: (state) => Math.sign(read(state) - Number(`${value}.25`)) === (comparison[0] === ">" ? 1 : -1),
      }));
    const condition = fc.oneof(
      numeric("x", ({ pos }) => pos[0], -250, 250),
      numeric("y", ({ pos }) => pos[1], 0, 300),
      numeric("z", ({ pos }) => pos[2], -200, 500),
      numeric("speed", ({ forwardVel }) => forwardVel, -10, 40),
      numeric("vertical-speed", ({ velY }) => velY, -40, 40),
      numeric("yaw", ({ faceYaw }) => faceYaw, 2000, 60_000),
      fc.tuple(fc.boolean(), fc.constantFrom("dive", "walking", "double_jump")).map(([negated, name]) => ({
        text: `${negated ? "no " : ""}action ${name}`,
        holds: ({ action }) => (action === name) !== negated,
      })),
    );
    const scenes = fc.constantFrom(...["wall-kicks", "slope", "stairs-blj"].map((name) => problem(name).scene));
    let reachedCount = 0;
    await fc.assert(
      fc.asyncProperty(scenes, fc.array(condition, { minLength: 1, maxLength: 3 }), async (scene, conditions) => {
        const goal = conditions.map(({ text }) => text);
        const { reached, last, stop } = await found(scene, { goal, maxFrames: 50, steps: 20 });
        expect(stop).toBeUndefined();
        expect(conditions.every(({ holds }) => holds(last))).toBe(reached);
        reachedCount += Number(reached);
      }),
      { seed: 64, numRuns: 20 },
    );
    expect(reachedCount).toBeGreaterThanOrEqual(15);
  });
});
