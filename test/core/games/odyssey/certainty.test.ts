import { describe, expect, it } from "vitest";
import { simulateOdyssey, summariseSpins } from "../../../../core/games/odyssey/library.ts";
import { framestick, scratchFile } from "../../../support/cli.ts";
import { play } from "./helpers.ts";
import { loses, shows } from "./last-frame.ts";

describe("what the model leaves out", () => {
  it.each([
    ["5 wait; camera 0", 5, /camera/],
    ["5 wait; camera 90", 5, /camera/],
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
    ["shake-both-left; 112 wait; y; 5 wait", 118, /where the cap is/],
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

  it("takes a homing cap away from the shake until then", async () => {
    const { gaps, cap, at } = await play("y; 19 wait; shake; 100 wait; 2 y; cap back; 1 wait");
    expect([gaps, cap.y[20], at(122).move]).toEqual([[], NaN, "idle"]);
    expect((await play("y; 19 wait; shake; cap back; 1 wait")).gaps).toEqual([]);
    expect((await play("cap back; 1 wait; start cap-ahead 500; shake")).gaps).toHaveLength(1);
  });

  it("makes everything assumed in a script with a second player", async () => {
    const { plan } = await play("3 wait");
    expect(simulateOdyssey({ ...plan, hasOtherPlayers: true }).gaps).toMatchObject([
      { frame: 0, certainty: "assumed" },
    ]);
  });

  loses([
    ["camera (0, 3276)", []],
    ["l; r; plus; minus", ["0 state: camera", "2 state: menu"]],
  ]);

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

describe("a cap whose place is not known", () => {
  const doubt = (frame) => [`${frame} state: where the cap is`];
  /** In the model it flies until frame 35, hovers until 57 and is caught on 66. */
  const WALL = "platform y 300 to 900 height 100";
  loses([
    [`${WALL}; y; 29 wait; b`, []],
    [`${WALL}; y; 49 wait; b`, []],
    [`${WALL}; y; 59 wait; b`, doubt(60)],
    [`${WALL}; 40 y`, doubt(35)],
    ["start vault cap-ahead 100; 1 wait; land facing 90 speed 0; y", doubt(1)],
    [
      "airborne; 1 wait; land facing 90; 1 wait; y; 70 wait; y",
      ["0 facing: airborne", "0 speed: airborne", ...doubt(73)],
    ],
    // A spin throw is caught on frame 118.
    ["shake-both-left; 176 wait; b", doubt(177)],
    ["shake-both-left; 177 wait; b", []],
    ["shake-both-left; 125 wait; 5 stick 90", []],
    ["shake-both-left; 125 wait; zl; zl y", doubt(127)],
    ["floor none; start fall; shake-both-left; 109 wait; y; 9 wait", doubt(114)],
    ["shake-both-left; 108 wait; y; 10 wait", doubt(118)],
    ["shake-both-left; 100 wait; cap rainbow-spin; 8 wait; y; 10 wait", doubt(118)],
    ["shake-both-left; 107 wait; y; 11 wait", []],
    ["shake-both-left; 60 wait; start idle; y", []],
    ["airborne; y; 9 wait; cap back; 1 wait", ["0 facing: airborne", "0 speed: airborne"]],
    ["cap manual; shake-both-left; 60 wait; cap back; y", []],
    // A downward throw stops on frame 58.
    [`${WALL}; shake-both-down; 56 wait; b`, []],
    ["shake-both-down; 57 wait; b", doubt(58)],
  ]);
});

describe("what follows from an unknown speed or facing", () => {
  const spin = (motion) => `airborne; pattern rotate; land ${motion}; 1 stick 90`;
  /** Out of a spin jump whose speed is not known. */
  const DIVE = `${spin("")}; 1 b; 5 wait; y; 9 wait; zl; zl x`;
  shows([
    ["airborne; 1 wait; land; 5 wait", { certainty: "known", speed: 0, facing: NaN }],
    [`${spin("speed 0")}; 2 wait`, { state: "spin", speed: 0, facing: NaN }],
    [`${spin("speed 0")}; 1 stick 0`, { speed: 0.5, facing: 0 }],
    [`${spin("facing 90")}; 5 stick 90`, { certainty: "known", state: "spin", speed: NaN, facing: NaN }],
    ["airborne; 1 wait; zl; 2 wait", { speed: 0, verticalSpeed: 0 }],
    ["airborne; 1 wait; land; 1 wait; 3 zl", { certainty: "unknown" }],
    ["airborne; 1 wait; land; 2 stick 90; land facing 90 speed 0; 2 wait", { certainty: "known" }],
    ["roll; 1 zl; zl b; 51 zl", { certainty: "known", move: "roll-land" }],
    ["roll; 1 zl; zl b; 52 zl", { certainty: "unknown" }],
    // Whether a glide lands in a roll depends on his speed.
    [`${DIVE}; 20 zl`, { certainty: "known", move: "dive" }],
    [`${DIVE}; 60 wait`, { certainty: "known", move: "idle" }],
    ["dive; 1 wait; land; 2 zl stick 90", { certainty: "unknown" }],
    ["start long-jump; l; land; 2 zl stick 90", { certainty: "unknown" }],
    ["dive; 1 wait; land speed 20 heading 90; 2 zl", { move: "roll-rolling" }],
  ]);

  describe("whether he turns round", () =>
    shows([
      ["airborne; 1 wait; land; 2 wait; 1 stick 90", { certainty: "unknown" }],
      ["airborne; pattern rotate; land; 1 wait; 1 stick 90", { certainty: "known", state: "idle" }],
      ["airborne; 1 wait; land; 1 stick 90; 1 wait", { certainty: "known", state: "run" }],
      ["airborne; 1 wait; land facing 90; 1 wait; 1 stick 270", { certainty: "known", state: "pivot-wait" }],
      ["airborne; 1 wait; land facing 90; 2 stick 270", { certainty: "unknown" }],
      ["airborne; 1 wait; land facing 90; 2 stick 90", { certainty: "known", state: "run", speed: NaN }],
    ]));

  describe("the third jump of a row", () => {
    const KNOWN = "facing 90 speed 14";
    it.for([
      [KNOWN, KNOWN, "triple-jump"],
      ["", KNOWN, "unknown"],
      [KNOWN, "", "unknown"],
      ["", "", "unknown"],
      ["speed 14 heading 90", "speed 14 heading 90", "unknown"],
    ])("after landings with '%s' and '%s' is %s", async ([first, second, move]) => {
      const { at } = await play(`start jump; l; land ${first}; 3 b; l; land ${second}; 2 a; land; 1 wait`);
      expect([at(2).move, at(6).move]).toEqual(["double-jump", move]);
    });

    shows([
      [`start jump; l; land facing 90; 20 wait; 3 b; land ${KNOWN}; 3 a; land ${KNOWN}; 2 b`, { move: "triple-jump" }],
      [`start jump; l; land; 1 wait; start double-jump speed 14; 1 wait; land ${KNOWN}; 2 b`, { move: "triple-jump" }],
      ["start jump; l; land; 3 b; land; 1 wait; start fall; l; land facing 90; 1 wait; 2 b", { move: "jump" }],
    ]);

    it("is a single one once he has stood too long for a triple", async () => {
      const jumpAfter = async (first, wait) =>
        (await play(`${first}; 3 b; land facing 90; ${wait} wait; 2 b`)).at(wait + 5).move;
      const [second, third] = ["1 wait", "start jump; l; land"];
      expect([await jumpAfter(second, 9), await jumpAfter(second, 10)]).toEqual(["double-jump", "jump"]);
      expect([await jumpAfter(third, 9), await jumpAfter(third, 10)]).toEqual(["unknown", "jump"]);
    });
  });

  it("loses him as a dive reaches the floor with ZL held", async () => {
    expect((await play(`${DIVE}; 60 zl`)).moves).toMatch(/dive \d+, unknown \d+$/);
  });

  const left = ["0 facing: gives no facing", "0 speed: gives no speed"];
  loses([
    [`${spin("")}; 5 stick 90`, left],
    ["airborne; 1 wait; land speed 0; 1 stick 90; plus stick 90", [...left, "2 state: menu"]],
  ]);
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
    expect(ran.column("state", 1, 3)).toEqual(["land", "unknown", "unknown"]);
  });

  it("lose a jump whose height depends on an unknown speed", async () => {
    expect((await play("airborne; 1 wait; land; 3 b")).column("state", 1, 2)).toEqual(["land", "unknown"]);
  });
});
