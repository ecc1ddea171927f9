import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Controller } from "../../../../core/games/sm64/controller.ts";
import { SM64_STEERING, withSticks } from "../../../../core/games/sm64/steering.ts";
import {
  encodePlan,
  PADS,
  parseScript,
  predict,
  resolveSteering,
  simulateSm64Plan,
  stickToward,
  withGame,
  writeScript,
} from "../../../../host/client/index.ts";
import { framestick, scratchFile } from "../../../support/cli.ts";
import { scene } from "./scenes.ts";

const pad = new Controller();
function intendedBy({ x, y }, cameraYaw = 0) {
  pad.read(0, x, y, cameraYaw, 0);
  return { yaw: pad.intendedYaw, magnitude: pad.intendedSpeed };
}
const EVERY_STICK = Array.from({ length: 65536 }, (_, at) => intendedBy({ x: (at >> 8) - 128, y: (at & 255) - 128 }));
const turnBetween = (a, b) => Math.abs(((a - b) << 16) >> 16);
const distanceBetween = (a, b) =>
  a.magnitude ** 2 + b.magnitude ** 2 - 2 * a.magnitude * b.magnitude * Math.cos(((a.yaw - b.yaw) * Math.PI) / 32768);
const vectorOf = ({ yaw, magnitude }) => ({
  x: magnitude * Math.sin((yaw * Math.PI) / 32768),
  z: magnitude * Math.cos((yaw * Math.PI) / 32768),
});
const anyYaw = fc.integer({ min: -32768, max: 65535 });

const planOf = async (lines) => (await parseScript(`framestick 1\ngame sm64\n${lines}`, "test.plan")).plan;

describe("stickToward", () => {
  test("gives the full tilt whose yaw is nearest, for any camera", () => {
    const yaws = [...new Set(EVERY_STICK.filter(({ magnitude }) => magnitude === 32).map(({ yaw }) => yaw))];
    const isNearest = (yaw, cameraYaw) => {
      const got = intendedBy(stickToward(yaw, cameraYaw), cameraYaw);
      expect(got.magnitude).toBe(32);
      expect(turnBetween(got.yaw, yaw)).toBe(Math.min(...yaws.map((each) => turnBetween(each + cameraYaw, yaw))));
    };
    fc.assert(fc.property(anyYaw, anyYaw, isNearest), { seed: 1, numRuns: 300, examples: [[65450, 0]] });
  });

  test("gives the nearest of all sticks at part tilt", () => {
    const tilted = EVERY_STICK.filter(({ magnitude }) => magnitude > 0).map(vectorOf);
    const magnitudes = fc.integer({ min: 6, max: 999 }).map((share) => 32 * (share / 1000) ** 2);
    const isNearest = (yaw, magnitude) => {
      const wanted = { yaw, magnitude };
      const { x, z } = vectorOf(wanted);
      let least = Infinity;
      for (const each of tilted) least = Math.min(least, (each.x - x) ** 2 + (each.z - z) ** 2);
      expect(distanceBetween(intendedBy(stickToward(yaw, 0, magnitude)), wanted)).toBeCloseTo(least, 9);
    };
    fc.assert(fc.property(anyYaw, magnitudes, isNearest), { seed: 1, numRuns: 100 });
  });

  test("gives only sticks that a pad can send, and of those with one yaw the least tilted", () => {
    const least = new Map();
    for (const [at, { yaw, magnitude }] of EVERY_STICK.entries()) {
      const tilt = Math.max(Math.abs((at >> 8) - 128), Math.abs((at & 255) - 128));
      if (magnitude === 32) least.set(yaw, Math.min(tilt, least.get(yaw) ?? tilt));
    }
    const isWrong = ([yaw, tilt]) => {
      const { x, y } = stickToward(yaw, 0);
      return Math.max(x, y) > 127 || Math.max(Math.abs(x), Math.abs(y)) !== tilt || intendedBy({ x, y }).yaw !== yaw;
    };
    expect([...least].filter(isWrong)).toEqual([]);
  });

  test("is neutral only at a magnitude of 0", () => {
    expect(stickToward(0, 32768, 0.001)).toMatchObject({ x: 0, y: 8 });
    expect(stickToward(0, 32768, 0)).toMatchObject({ x: 0, y: 0 });
  });
});

describe("a plan that steers", () => {
  test("takes Mario the same way under any camera", async () => {
    const plan = await planOf("30 toward 16384");
    const turning = Array.from({ length: 30 }, (_, frame) => 2048 * frame);
    for (const cameraYaw of [0, 49152, turning]) {
      const { yaw, x } = simulateSm64Plan(plan, scene("walking", { faceYaw: 16384 }, { cameraYaw }));
      expect(turnBetween(yaw[29], 16384)).toBeLessThan(16);
      expect(x[29]).toBeGreaterThan(400);
    }
  });

  test.each(["49152", "-16384", "0xC000", "270 degrees", "49152 magnitude 32"])("reads toward %s", async (words) => {
    const { frames } = resolveSteering(await planOf(`toward ${words}`), { scene: scene("walking") });
    expect([...frames.stick]).toEqual([70, 0]);
  });

  test.each([
    ["toward", "expected a yaw"],
    ["toward 22.5", 'followed by "degrees"'],
    ["toward 0 magnitude 33", "expected a magnitude"],
    ["toward 0 magnitude 0", "from 0.001 to 32"],
    ["toward 0 radius 1", "not a radius"],
    ["toward 0 stick 90", "already sets this stick"],
    ["tap toward 0", "no stick"],
  ])("refuses %s", async (line, cause) => {
    await expect(planOf(line)).rejects.toThrow(cause);
  });

  test("is held like a stick, and is written as it was read", async () => {
    const plan = await planOf("hold toward 100 magnitude 12.5\n2 a\n1 stick (1, 2)\n1\n1 toward 0\nrelease stick\n1");
    const { data } = await writeScript(plan, "plan");
    expect(data).toContain(
      "2 a toward 100 magnitude 12.5\n1 stick (1, 2)\n1 toward 100 magnitude 12.5\n1 toward 0\n1 wait",
    );
    expect((await parseScript(data, "copy.plan")).plan.frames).toEqual(plan.frames);
  });

  test("keeps an odd yaw, and a magnitude to the nearest thousandth", async () => {
    const { data } = await writeScript(await planOf("1 toward 101 magnitude 1.0006"), "plan");
    expect(data).toContain("toward 101 magnitude 1.001");
  });

  test("leaves the sticks of other frames alone", async () => {
    const { frames } = resolveSteering(await planOf("1 stick (1, 2)\n1 toward 0"), { scene: scene("walking") });
    expect([...frames.stick]).toEqual([1, 2, 0, 70]);
  });

  test("needs a camera yaw from its start on, and says if a list of them ends early", async () => {
    const plan = await planOf("3 toward 0");
    const cameraFile = { file: "yaws.csv", spans: [[2, 2]] };
    const late = scene("walking", {}, { cameraYaw: [0, 0, 0], cameraFile });
    expect(() => withSticks(plan, late)).toThrow("on frame 0, but the camera yaws in yaws.csv begin on frame 2");
    expect(() => withSticks({ ...plan, start: { frame: 1 } }, late)).toThrow("on frame 1");
    expect([...withSticks({ ...plan, start: { frame: 2 } }, late).stick.slice(4)]).toEqual([0, -70]);

    const textFor = (cameraYaw) => SM64_STEERING.cameraText(plan, { scene: scene("walking", {}, { cameraYaw }) });
    expect(textFor([0, 0])).toContain("the last holds");
    expect(textFor([0, 0, 0])).not.toContain("the last holds");
  });

  test("is refused, and never neutral, where no camera is known", async () => {
    const plan = await planOf("5 toward 0");
    expect(() => predict(plan)).toThrow("no scene");
    expect(() => encodePlan(plan, PADS.n64)).toThrow("resolveSteering");
    expect(() => withGame(plan, "none")).toThrow("steers by world direction");
    await expect(writeScript(plan, "m64")).rejects.toThrow("resolveSteering");
  });

  test("gives the same sticks to a movie, a run and a comparison", () => {
    const file = scratchFile("east.plan", "framestick 1\ngame sm64\n3 toward 16384");
    const [movie, trace] = ["east.m64", "east.trace"].map((name) => join(dirname(file), name));
    const camera = ["--scene", scratchFile("scene.json", JSON.stringify(scene("walking", {}, { cameraYaw: 0 })))];
    expect(framestick("convert", file, "--to", "m64", "-o", movie).stderr).toContain("--scene");
    expect(framestick("convert", file, "--to", "m64", "-o", movie, ...camera).stderr).toContain("fixed at yaw 0");
    expect([...readFileSync(movie).subarray(1024, 1028)]).toEqual([0, 0, 70, 0]);
    expect(framestick("run", file, "--trace", trace, ...camera).status).toBe(0);
    expect(framestick("compare", file, trace, ...camera).status).toBe(0);
    const other = framestick("compare", file, trace, "--scene", "examples/sm64/scenes/open-ground.json");
    expect(other.stdout).toContain("stick (70, 0) instead of (-70, 0)");
  });
});
