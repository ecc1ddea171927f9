import { describe, expect, it } from "vitest";
import { summariseSpins } from "../../../../core/games/odyssey/library.ts";
import { framestick, scratchFile } from "../../../support/cli.ts";
import { play } from "./helpers.ts";

describe("what the model leaves out", () => {
  it.each([
    ["5 wait; camera 0", 5, /camera/],
    ["5 wait; l", 5, /camera/],
    ["5 wait; left", 5, /d-pad/],
    ["5 wait; motion (0, 9000, 0, 0, 0, 0)", 5, /motion/],
    ["y; 19 wait; shake", 20, /homing/],
    ["shake-both-up", 0, /upward throw/],
    ["zl; zl b; 9 wait; y", 11, /skew/],
    ["start pound-land; 5 wait; y", 5, /out of a pound/],
    ["start pound-fall height 500 cap-ahead 10", 0, /onto the cap/],
    ["start fall height 3000; 96 wait", 96, /stiff landing/],
    ["floor none; start throw-ground speed 9; 13 wait; b", 13, /left the ground/],
    ["platform y 300 to 900 height 100; y; 70 wait; y", 71, /where the cap is/],
    ["gravity moon; start wall-jump height 100", 0, /wall jump/],
    ["shake-both-left; 119 wait; y", 120, /where the cap is/],
  ])("makes everything assumed after %s", async (lines, frame, reason) => {
    const { gaps, column, outcomes, at } = await play(`${lines}; 3 wait; expect speed >= 0; expect move idle`);
    expect(gaps).toEqual([{ frame, quantity: "state", certainty: "assumed", reason: expect.stringMatching(reason) }]);
    expect(column("certainty", 0, frame)).toEqual([...Array(frame).fill("known"), "assumed"]);
    expect(at(frame).speed).toBeGreaterThanOrEqual(0);
    expect(outcomes).toEqual(["unknown", "unknown"]);
  });

  it("makes everything unknown after a menu, except the spins", async () => {
    const lost = await play("2 wait; plus; pattern rotate; expect spin; expect state idle at 1; expect state idle");
    expect(lost.at(2)).toMatchObject({ state: "unknown", certainty: "unknown", speed: NaN, height: NaN });
    expect(lost.outcomes).toEqual(["held", "held", "unknown"]);
    expect(summariseSpins(lost.plan, lost)[0]).toMatchObject({ spins: [], unused: "unknown" });
  });

  it("marks a spin that is assumed", async () => {
    const moved = await play("r; pattern rotate; 5 stick 90");
    expect(summariseSpins(moved.plan, moved)[0].spins).toMatchObject([{ assumed: true }]);
  });

  it("leaves a homing throw known when the plan says when it is back", async () => {
    expect((await play("y; 19 wait; shake; 10 wait; cap back; 2 y")).gaps).toEqual([]);
    expect((await play("y; 19 wait; shake; 300 wait; cap back; 2 y")).gaps).toHaveLength(1);
  });

  it("leaves an upward throw known when the plan handles the cap", async () => {
    expect((await play("cap manual; shake-both-up; 30 wait; expect move idle")).outcomes).toEqual(["held"]);
  });

  it("says that it takes a shake as detected", async () => {
    expect((await play("shake")).assumptions.join()).toMatch(/detects each shake/);
    expect((await play("y")).assumptions.join()).not.toMatch(/shake/);
  });

  it("is said in the text and the JSON, with the assumptions", () => {
    const file = scratchFile("moved.plan", "framestick 1\n9 stick 90\n5 stick 90 camera 0\n");
    expect(framestick("simulate", file).stdout).toMatch(/Assumes an endless level floor[\s\S]*9-13 +run.*assumed/);
    const { assumptions, moves } = JSON.parse(framestick("simulate", file, "--json").stdout);
    expect(assumptions).toContain("a still camera");
    expect(moves.at(-1)).toEqual({ move: "run", frame: 9, lastFrame: 13, certainty: "assumed" });
  });
});

describe("world events", () => {
  it("end a doubt, and leave unknown what they do not give", async () => {
    const { at } = await play("5 stick 90 camera 0; land facing 0 speed 5; 1 stick 0; plus; land facing 0; 2 wait");
    expect(at(5)).toMatchObject({ state: "land", certainty: "known", speed: 5, x: 5 });
    expect(at(7)).toMatchObject({ state: "land", certainty: "known", speed: NaN, facing: 0 });
    expect(at(8)).toMatchObject({ state: "idle", speed: 0, x: NaN });
  });

  it("are followed by input that plainly changes his state", async () => {
    const { column } = await play("airborne; 5 wait; 1 zl; 1 zl y; 20 stick 90");
    expect(column("state", 5, 7)).toEqual(["airborne", "pound", "dive"]);
    expect((await play("roll; 80 wait; y; 1 wait")).column("state", 80, 81)).toEqual(["roll", "cap-throw"]);
    expect((await play("moon; y; zl; b; 50 wait")).at(52).state).toBe("moon");
  });

  it("keep his last jump going until a landing", async () => {
    const { moves, at } = await play("b; 60 wait; b; 60 wait; land; 2 wait");
    expect(moves).toBe("idle 0, jump 1, idle 26, jump 62, unknown 122, idle 123");
    expect(at(122)).toMatchObject({ state: "land", height: 0, speed: 0, facing: 90 });
  });

  it("give a spin's speeds without his facing, and no run's", async () => {
    const spun = await play("airborne; pattern rotate; land speed 20 heading 90; 3 stick 90");
    expect(spun.at(33)).toMatchObject({ speed: expect.closeTo(18.05), facing: 90 });
    const ran = await play("airborne; 1 wait; land speed 20 heading 90; 3 stick 90");
    expect(ran.column("state", 1, 3)).toEqual(["land", "run", "unknown"]);
    expect(ran.at(2).speed).toBeNaN();
  });

  it("lose a jump whose height depends on an unknown speed", async () => {
    expect((await play("airborne; 1 wait; land; 3 b")).column("state", 1, 2)).toEqual(["land", "unknown"]);
  });
});
