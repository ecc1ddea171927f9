import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { simulateSm64Plan } from "../../../../core/games/sm64/library.ts";
import { SM64_SUBJECTS } from "../../../../core/games/sm64/subjects.ts";
import { readScript } from "../../../../host/node/scripts.ts";
import { framestick, scratchFile } from "../../../support/cli.ts";
import { sceneOf } from "./scenes.ts";

const example = (name) => join("examples/sm64", name);
const OPEN_GROUND = ["--scene", example("scenes/open-ground.json")];

const planFile = (text) => scratchFile("test.plan", `framestick 1\ngame sm64\n${text}`);

async function simulateExample(name, changes = {}) {
  const { plan } = await readScript(example(name));
  return simulateSm64Plan({ ...plan, ...changes }, await sceneOf(example(name), plan));
}

test.each(readdirSync(example("")).filter((name) => name.endsWith(".plan")))("%s holds", async (name) => {
  const { expectations, stop } = await simulateExample(name);
  expect(new Set(expectations.map(({ outcome }) => outcome))).toEqual(new Set(["held"]));
  expect(stop?.kind).toBe(name === "overflow.plan" ? "crash" : undefined);
});

test("every subject that a plan may name can be judged", async () => {
  const expectations = Object.keys(SM64_SUBJECTS).map((subject) => ({ subject, when: "at", frame: 0 }));
  const results = (await simulateExample("held-object.plan", { expectations })).expectations;
  expect(results.filter(({ outcome }) => outcome === "unknown")).toEqual([]);
});

test("a failed expectation exits with 1, and one past the stop with 3", () => {
  const failed = framestick("simulate", planFile("5 stick 90\nexpect speed 99"), ...OPEN_GROUND);
  expect([failed.status, failed.stdout]).toEqual([1, expect.stringContaining("FAILED")]);
  const stopped = framestick("simulate", planFile("5 stick 90\n5 start\nexpect no wall by now"), ...OPEN_GROUND);
  expect([stopped.status, stopped.stdout]).toEqual([3, expect.stringContaining("Stopped on frame 5")]);
});

test("a long plan is listed by its first changes and its last frame", () => {
  const file = planFile("repeat 100\n1 a stick 90 radius 0.3\n39 stick 90 radius 0.3\nend");
  const { stdout } = framestick("simulate", file, ...OPEN_GROUND);
  const { timeline } = JSON.parse(framestick("simulate", file, "--json", ...OPEN_GROUND).stdout);
  expect(timeline.length).toBeGreaterThan(300);
  expect(stdout).toContain(`less ${timeline.length - 60} before the last`);
  expect(stdout).toMatch(/^3999 +walking/m);
});

test("without a scene, simulate predicts nothing and explain asks for one", () => {
  const file = planFile("5 a");
  expect(JSON.parse(framestick("simulate", file, "--json").stdout)).toMatchObject({ frames: 5, simulated: 0 });
  expect(framestick("explain", file)).toMatchObject({ status: 2, stderr: expect.stringContaining("--scene") });
});

test("explain lists each wall check and quarter step", () => {
  const { explained } = JSON.parse(framestick("explain", example("door-clip.plan"), "--frame", "0", "--json").stdout);
  const of = (kind) => explained[0].details.filter((detail) => detail.kind === kind);
  expect(of("walls").map(({ radius }) => radius)).toEqual([50, 24, ...Array(8).fill(50)]);
  expect(of("walls")[2].walls).toHaveLength(2);
  expect(of("outcome").map(({ outcome }) => outcome)).toEqual(["placed", "hit", "hit", "moved", "moved"]);
});

test("explain picks the frame on which something happens", () => {
  const { stdout } = framestick("explain", example("quarter-steps.plan"));
  expect(stdout).toContain("Frame 3: wall");
  expect(stdout).toContain("walls within 50, 150 up: triangle 3 at 41.800, pushed to (0.000, 161.000, 150.000)");
});
