// The rules that no test vector reaches.
import { describe, expect, it } from "vitest";
import { CapPhase } from "../../../../core/games/odyssey/mario/cap.ts";
import { ChainBreak } from "../../../../core/games/odyssey/mario/jump-chain.ts";
import { play, watched } from "./helpers.ts";

const caughtOn = async (lines) =>
  (await watched(lines, ({ cap }) => cap.phase)).findLastIndex((phase) => phase !== CapPhase.worn) + 1;
const peak = ({ mario }) => Math.max(...mario.height);

describe("jumps", () => {
  it.each([
    ["1 b; 40 wait", 105],
    ["start speed 14; 50 b stick 90", 312],
    ["start double-jump speed 14; 50 b", 346.5],
    ["start triple-jump speed 14; 50 b", 550],
    ["start pound-jump; 50 wait", 513.5],
    ["start spin-jump; 60 wait", 490],
    ["start vault; 50 wait", 496],
    ["start backflip; 50 wait", 496],
  ])("%s peaks at %d", async (lines, height) => {
    expect(peak(await play(lines))).toBeCloseTo(height, 2);
  });

  it("chain for 10 frames on the ground, the one that settles included", async () => {
    // He settles on frame 25.
    expect((await play("1 b; 33 wait; 2 b")).at(35).move).toBe("double-jump");
    expect((await play("1 b; 34 wait; 2 b")).at(36).move).toBe("jump");
    expect((await watched("1 b; 34 wait", ({ chain }) => chain.broken)).at(-1)).toBe(ChainBreak.late);
  });

  it("show a landing on the frame after contact, and none on a launch that is cut short", async () => {
    expect((await play("1 b; 30 wait")).column("state", 24, 26)).toEqual(["jump", "land", "idle"]);
    expect((await play("1 b; 2 y")).column("state", 1, 2)).toEqual(["jump", "cap-throw"]);
  });

  it("make no triple jump below 13.86", async () => {
    const third = async (speed) => (await play(`start double-jump speed ${speed}; 27 wait; 4 b; 4 wait`)).at(34).move;
    expect([await third(13.9), await third(13.8)]).toEqual(["triple-jump", "jump"]);
  });

  it("leave a wall at 8.6, with no steering for 25 frames", async () => {
    const { rounded } = await play("start wall-jump height 500; 26 stick 270");
    expect(rounded("speed", 24, 25)).toEqual([8.6, 7.6]);
  });

  it("are a sideflip out of a pivot only just after a run with a deep stick", async () => {
    const movesAfter = async (frames) => (await play(`${frames} stick 90; 2 wait; 3 stick 250; 2 b stick 250`)).moves;
    expect(await movesAfter(14)).toMatch(/pivot \d+, sideflip/);
    expect(await movesAfter(6)).toMatch(/pivot \d+, jump/);
  });
});

describe("the cap", () => {
  it.each([
    ["1 y; 200 wait", 66],
    ["1 shake; 200 wait", 61],
    ["200 y", 166],
  ])("is caught after %s on frame %d", async (lines, frame) => {
    expect(await caughtOn(lines)).toBe(frame);
  });

  it.each([
    ["1 y", 678, 70],
    ["1 shake-down", 678, 72.181],
    ["start next-throw 3; 1 y", 694, 70],
    ["1 shake-both-down", 1155, 60],
  ])("hovers after %s at %d", async (lines, distance, height) => {
    const places = await watched(`${lines}; 70 wait`, ({ cap }) => [cap.phase, cap.position.y, cap.height]);
    const hovering = places.find(([phase]) => phase === CapPhase.hovering);
    expect(hovering.slice(1)).toEqual([expect.closeTo(distance), expect.closeTo(height)]);
  });

  it("makes second and third throws in the catch window, and a first after it", async () => {
    expect((await play("1 y; 76 wait; 1 y; 40 wait")).moves).toMatch(/throw-ground 78, idle 112$/);
    expect((await play("1 y; 77 wait; 1 y; 40 wait")).moves).toMatch(/throw-ground 79, idle 103$/);
    expect((await play("1 y; 59 wait; 1 y; 60 wait; 1 y; 55 wait")).moves).toMatch(/throw-ground 128, idle 172$/);
  });

  it("gives a higher jump in the catch window", async () => {
    expect((await play("1 y; 65 wait; 2 b")).at(67)).toMatchObject({ move: "catch-jump", verticalSpeed: 22 });
  });

  it("gives a vault only with X or Y down", async () => {
    expect((await play("start cap-ahead 100; 1 y")).at(0).move).toBe("vault");
    expect((await play("start cap-ahead 100; 1 wait")).at(0).move).toBe("idle");
    expect((await play("start cap-ahead 151; 1 y")).at(0).move).toBe("idle");
  });

  it("gives a bounce in the air, which slows a rising jump", async () => {
    const { at } = await play("start jump speed 10 height 20 cap-ahead 100; 1 stick 90; 1 y stick 90");
    expect(at(1)).toMatchObject({ move: "cap-bounce", verticalSpeed: 24, speed: expect.closeTo(3.65) });
  });

  it("does nothing by itself when it is manual", async () => {
    const { moves } = await play("cap manual; 1 y; 100 wait; 1 y; 20 wait; cap back; 2 y");
    expect(moves).toBe("idle 0, throw-ground 1, idle 25, throw-ground 123");
  });
});

describe("ledges", () => {
  it("let a run jump up to frame 5, when it has dropped 42", async () => {
    const late = await play("floor none; start speed 14; 5 stick 90; 2 b stick 90");
    expect(late.moves).toBe("run 0, jump 6");
    expect(late.at(5).height).toBe(-42);
    expect((await play("floor none; start speed 14; 6 stick 90; 2 b stick 90")).moves).toBe("run 0, fall 6");
  });

  it("let a moonwalk keep its speed and jump up to frame 4", async () => {
    // Contact comes on frame 0 at y = 10, and frame 1 chooses to stand and carries him off.
    const landing = "floor none; platform y 0 to 15; start fall speed 10 height 1; 1 wait";
    const late = await play(`${landing}; 4 wait; 2 b`);
    expect(late.moves).toBe("fall 0, idle 2, jump 6");
    expect(late.at(5)).toMatchObject({ height: -45, speed: 10 });
    expect((await play(`${landing}; 5 wait; 2 b`)).moves).toBe("fall 0, idle 2, fall 7");
  });

  it("end a roll in the air only by standing up", async () => {
    expect((await play("floor none; start roll-start; 60 wait")).moves).toMatch(/roll-stand-up 46, fall 56$/);
    expect((await play("floor none; start roll-boost; 60 wait")).moves).toMatch(/roll-stand-up 32, fall 42$/);
    expect((await play("floor none; start roll-rolling; 5 zl; 60 zl b")).moves).toBe("roll-rolling 0");
  });

  it("allow a pound over a pit, and not within 40 of the ground", async () => {
    expect((await play("floor none; start fall height 5; 2 zl")).at(1).move).toBe("pound-start");
    expect((await play("start fall height 39; 2 zl")).at(1).move).toBe("fall");
  });
});

describe("a spin jump that goes on after its pound", () => {
  it("keeps a buffered jump, which he makes as he lands", async () => {
    const { moves } = await play("start spin-jump height 300; zl; 5 wait; b; 9 wait");
    expect(moves).toMatch(/^spin-jump 0, spin-pound 1, spin-jump 7, double-jump \d+$/);
  });

  it("counts toward a triple jump by its first launch", async () => {
    const jumps = "start jump speed 14; hold stick 90; pattern rotate; 1 wait; b; 40 wait; zl; 20 wait";
    const counts = await watched(jumps, ({ chain }) => chain.count);
    expect(counts).toContain(2);
  });
});

describe("the game's order", () => {
  it("ends a roll in the air 56 frames after a crouch, 55 after a boost and 42 after a pound", async () => {
    const fallsOn = async (lines) => Number(/fall (\d+)/.exec((await play(`floor none; ${lines}; 70 wait`)).moves)[1]);
    expect(await fallsOn("start roll-start")).toBe(56);
    expect(await fallsOn("start roll-boost")).toBe(42);
    // The game ages a roll after the frame's choice, so the boost's own frame counts.
    expect(await fallsOn("start roll-rolling; zl shake")).toBe(1 + 55);
  });

  it("runs for one frame between two spins", async () => {
    const { moves } = await play("start spin; 50 stick 90; pattern rotate; 20 stick 90");
    expect(moves).toBe("spin 0, run 91, spin 92");
  });
});
