import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseScript, predict, reportCsv, sm64RowAt } from "../../../../host/client/index.ts";
import { framestick, scratchFile, scratchFolder } from "../../../support/cli.ts";
import { scene } from "./scenes.ts";

const OPEN_GROUND = ["--scene", "examples/sm64/scenes/open-ground.json"];
const OVERFLOW = ["--scene", "examples/sm64/scenes/overflow.json"];

const planText = (lines) => `framestick 1\ngame sm64\n${lines}`;
const planFile = (lines) => scratchFile("test.plan", planText(lines));
const predicted = async (lines, options) => predict((await parseScript(planText(lines), "test.plan")).plan, options);

describe("a simulation that stops early", () => {
  const PAUSES = "3 stick 90\n1 start\n3 stick 90";

  test.each(["simulate", "explain", "run"])("makes %s say where and why, and exit with 3", (command) => {
    const { status, stdout } = framestick(command, planFile(PAUSES), ...OPEN_GROUND);
    expect(stdout).toMatch(/Stopped on frame 3: Start pauses/);
    expect(status).toBe(3);
  });

  test("leaves the input to be verified with no game", () => {
    expect(framestick("run", planFile(PAUSES), ...OPEN_GROUND).stdout).toContain("add --game none");
    expect(framestick("run", planFile(PAUSES), ...OPEN_GROUND, "--game", "none").status).toBe(0);
  });

  test.each([
    ["2 wait\nexpect crash", 0],
    ["2 wait", 3],
    ["3 wait\nexpect crash at 1", 3],
    ["2 wait\nexpect no crash", 1],
  ])("at a crash is a success only as the end that the plan expects: %j", (lines, status) => {
    expect(framestick("simulate", planFile(lines), ...OVERFLOW).status).toBe(status);
  });

  test("does not count against a range that ends before it", () => {
    expect(framestick("simulate", planFile(PAUSES), ...OPEN_GROUND, "--range", "0-2").status).toBe(0);
    const later = framestick("simulate", planFile(PAUSES), ...OPEN_GROUND, "--range", "5-6");
    expect(later).toMatchObject({ status: 3, stdout: expect.stringContaining("--start") });
  });
});

test.each(["simulate", "explain", "run"])("%s states the camera, and that there are no objects", (command) => {
  const file = planFile("3 stick 90");
  const report = join(scratchFolder(), "report.html");
  const words = "a camera fixed at yaw 32768 (behind Mario as he starts), and no objects";
  const wantsReport = command === "explain" ? [] : ["--report", report];
  expect(framestick(command, file, ...OPEN_GROUND, ...wantsReport).stdout).toContain(words);
  if (wantsReport.length > 0) expect(readFileSync(report, "utf8")).toContain(words);
  const { assumed } = JSON.parse(framestick(command, file, ...OPEN_GROUND, "--json").stdout);
  expect(assumed).toMatchObject({ camera: { source: "default", yaw: 32768 }, objects: "none" });
});

test("a result points out a camera button under a fixed camera, and a movie of another release", async () => {
  const { plan } = await parseScript(planText("2 wait\n1 c-left"), "test.plan");
  const notesOf = (changes, rest) => predict({ ...plan, ...changes }, { scene: scene("idle", {}, rest) }).assumed.notes;
  expect(notesOf({})).toEqual([expect.stringContaining("C button on frame 2")]);
  expect(notesOf({}, { cameraYaw: [0, 0, 1] })).toBeUndefined();
  expect(notesOf({ movie: { checksum: 0x4eaa3d0e } })[1]).toContain("not for the North American release");
});

test("a start out of bounds is simulated for the frame on which he dies", async () => {
  const { simulation } = (await predicted("2 wait", { scene: scene("idle", { pos: [9000, 0, 0] }) })).predicted;
  expect(sm64RowAt(simulation, 0)).toMatchObject({ action: "dead", floorHeight: -11000 });
});

describe("health, water and surfaces", () => {
  const outcomesOf = async (lines, given) =>
    (await predicted(lines, { scene: given })).predicted.simulation.expectations.map(({ outcome }) => outcome);

  test.each([
    [
      "a long fall",
      "60 wait\nexpect no damage by 20\nexpect damage by now\nexpect health 1664",
      scene("freefall", { pos: [0, 1500, 0] }),
    ],
    [
      "a dive in water",
      "9 a stick 90\nexpect water\nexpect pitch < 0\nexpect no damage by now",
      scene("water_idle", { pos: [0, 500, 0] }, { waterLevel: 2000 }),
    ],
    [
      "gas",
      "2 wait\nexpect gas\nexpect health 2168\nexpect no water",
      scene("idle", {}, { gasBoxes: [[-99, -99, 99, 99, 500]] }),
    ],
  ])("show %s", async (_, lines, given) => {
    expect(await outcomesOf(lines, given)).toEqual(["held", "held", "held"]);
  });

  test("are in the table only where they tell something, and explain names a surface", () => {
    const file = "examples/sm64/ice-and-lava.plan";
    expect(framestick("simulate", file).stdout).toMatch(/Yaw +Health +Floor +Events/);
    expect(framestick("simulate", file, "--range", "0-5").stdout).toMatch(/Yaw +Floor +Events/);
    expect(framestick("explain", file).stdout).toContain("floor at 0.000 (burning triangle 3)");
  });
});

describe("a range with a starting state", () => {
  const running = scene("walking", { forwardVel: 20 });

  test("goes on as the whole plan does from that state", async () => {
    const lines = "5 stick 90\n1 a stick 90\n12 a stick 60";
    const whole = (await predicted(lines, { scene: running })).predicted.simulation;
    const { action, position, speed, verticalSpeed, yaw } = sm64RowAt(whole, 7);
    const start = `${action} at (${position}) speed ${speed} vertical-speed ${verticalSpeed} yaw ${yaw}`;
    const part = (await predicted(lines, { scene: running, range: [8, 15], start })).predicted.simulation;
    expect(part).toMatchObject({ first: 8, length: 16 });
    expect(sm64RowAt(part, 15)).toEqual(sm64RowAt(whole, 15));
  });

  test("takes a button that was already down for no new press", async () => {
    const actionOf = async (lines) =>
      sm64RowAt((await predicted(lines, { scene: running, range: [1, 1], start: "scene" })).predicted.simulation, 1)
        .action;
    expect(await actionOf("2 a stick 90")).toBe("walking");
    expect(await actionOf("1 wait\n1 a stick 90")).toBe("jump");
  });

  test("steers under the camera that is behind that state", async () => {
    const { plan } = await predicted("1 toward 16384", { scene: running, start: "yaw 0x4000" });
    expect([...plan.frames.stick]).toEqual([0, 70]);
  });

  test("is judged and written from its first frame", async () => {
    const lines = "10 start\n5 stick 90\nexpect no wall by now\nexpect no z < 0 by now";
    const prediction = await predicted(lines, { scene: running, range: [10, 14], start: "scene" });
    expect(prediction.predicted.simulation.expectations.map(({ outcome }) => outcome)).toEqual(["held", "held"]);
    expect([...reportCsv(prediction)].join("").split("\n")[1]).toMatch(/^10,.*,walking,/);
  });

  test.each([
    ["run", "expected an action"],
    ["walking speed 1 speed 2", "given twice"],
    ["walking at (1, 2)", 'expected ","'],
    ["walking health 9999", "from 0 to 2176"],
    ["flutter_kick", "water"],
  ])("refuses %j", async (start, cause) => {
    await expect(predicted("1", { scene: running, start })).rejects.toThrow(cause);
  });
});
