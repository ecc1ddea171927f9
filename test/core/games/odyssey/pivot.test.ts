import { describe, expect, it } from "vitest";
import { play } from "./helpers.ts";

const standing = (lines) => play(`start facing 0; ${lines}`);

describe("a pivot", () => {
  it("needs a stick more than 95 degrees from his facing, on either side", async () => {
    const states = [];
    for (const angle of [94.9, 95.1, -94.9, -95.1]) states.push((await standing(`2 stick ${angle}`)).at(1).state);
    expect(states).toEqual(["run", "pivot-wait", "run", "pivot-wait"]);
  });

  it("waits two frames, turns a growing share of what remains, and snaps within 5 degrees", async () => {
    // 100 degrees leave 90, 72, 50.4, 30.24, 15.12, 6.05 and then 1.81.
    const { rounded, column } = await standing("10 stick 100");
    expect(rounded("facing", 0, 8)).toEqual([0, 0, 10, 28, 49.6, 69.76, 84.88, 93.95, 100]);
    expect(column("state", 1, 9)).toEqual(["pivot-wait", ...Array(7).fill("pivot"), "run"]);
    expect(column("speed", 0, 8)).toEqual(Array(9).fill(0));
  });

  it("turns the shorter way", async () => {
    expect((await standing("3 stick 260")).rounded("facing", 2, 2)).toEqual([350]);
  });

  it("follows a new stick direction", async () => {
    // From 28, three tenths of the 132 degrees to 160.
    expect((await standing("4 stick 100; 1 stick 160")).rounded("facing", 4, 4)).toEqual([67.6]);
  });

  it("ends on its tenth frame, however the stick runs ahead", async () => {
    const { column, rounded } = await standing("2 stick 100; 10 stick 100 step 70; 1 stick 10");
    expect(column("state", 2, 12)).toEqual([...Array(10).fill("pivot"), "run"]);
    expect(rounded("facing", 11, 11)).toEqual([10]);
  });

  it("needs the stick on its third frame, since its target starts as his own facing", async () => {
    expect((await standing("2 stick 100; 9 wait")).at(10).facing).toBe(0);
  });

  it("finishes toward the last direction when the stick is let go, and then stands", async () => {
    const { at, rounded } = await standing("3 stick 100; 7 wait");
    expect(rounded("facing", 8, 9)).toEqual([100, 100]);
    expect(at(9).state).toBe("idle");
  });

  it.each([
    ["zl", "crouch"],
    ["b", "jump"],
    ["y", "cap-throw"],
  ])("is interrupted by %s", async (button, state) => {
    expect((await standing(`4 stick 100; 2 stick 100 ${button}`)).column("state", 4, 5)).toEqual(["pivot", state]);
  });

  it("is interrupted by a spin", async () => {
    const spun = await play(
      "airborne; 1 stick 90; 19 wait; 7 stick 270 step 90; land facing 45 speed 0; 4 stick 180 step 90; 1 wait",
    );
    expect(spun.validations).toEqual([{ frame: 30, direction: "ccw" }]);
    expect(spun.column("state", 29, 31)).toEqual(["pivot", "pivot", "spin"]);
  });
});

describe("a moving pivot", () => {
  const landing = (heading, stick, rest = "11 wait") =>
    play(`land facing 0 speed 20 heading ${heading}; hold stick ${stick}; ${rest}`);

  it("needs him to face away from both his motion and the stick", async () => {
    const outcomes = [];
    for (const [heading, stick] of [
      [96, 96],
      [89, 170],
      [170, 94],
      [180, 260],
    ]) {
      const { at, reversals } = await landing(heading, stick);
      outcomes.push([at(2).state, reversals.some(({ movingPivot }) => movingPivot)]);
    }
    expect(outcomes).toEqual([
      ["pivot", true],
      ["brake", false],
      ["run", false],
      ["pivot", true],
    ]);
  });

  it("loses 1.4 once, keeps its speed and direction, and turns them to the stick at its end", async () => {
    const { column, rounded } = await landing(180, 100);
    expect(column("state", 0, 9)).toEqual(["land", "brake", ...Array(7).fill("pivot"), "run"]);
    expect(rounded("speed", 0, 8)).toEqual([20, ...Array(8).fill(18.6)]);
    expect(rounded("heading", 0, 8)).toEqual([...Array(8).fill(180), 100]);
    expect(rounded("x", 7, 7)).toEqual([-150.2]);
  });

  it("saves the 14 that turning round costs", async () => {
    const kept = { speedWithPivot: 18.6, speedWithoutPivot: 6 };
    expect((await landing(180, 180)).reversals).toMatchObject([{ movingPivot: true, ...kept }]);
    expect((await landing(0, 180)).reversals).toMatchObject([
      { movingPivot: false, facingToHeadingDegrees: 0, ...kept },
    ]);
  });

  it("gives a sideways roll when a crouch interrupts it", async () => {
    // 170 degrees leave 153, 122.4 and 85.68.
    const { sidewaysRolls, at } = await landing(170, 170, "4 wait; zl; zl y; zl");
    expect(at(6).state).toBe("roll");
    const close = (value) => expect.closeTo(value, 2);
    expect(sidewaysRolls).toEqual([
      { frame: 6, facingDegrees: close(84.32), headingDegrees: close(170), speed: close(18.6) },
    ]);
    expect((await play("zl; zl y")).sidewaysRolls).toEqual([]);
  });
});
