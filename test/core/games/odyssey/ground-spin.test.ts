import { describe, expect, it } from "vitest";
import { summariseSpins } from "../../../../core/games/odyssey/library.ts";
import { play } from "./helpers.ts";

/** Validates on frame 30, so the flag is up on frames 30 to 59. */
const BUFFERED = "airborne; pattern rotate";
/** He lands on frame 31 and first runs on frame 32. */
const landed = (speed = 0) => `${BUFFERED}; land facing 90 speed ${speed}; 1 stick 90`;
const spans = ({ spins }) => spins.map(({ frame, frames }) => [frame, frames]);

describe("the buffer", () => {
  const firstRunOn = (frame) => play(`${BUFFERED}; ${frame - 32} wait; land facing 90 speed 0; 5 stick 90`);

  it("chooses a spin on its 30th frame, and not on the next", async () => {
    expect((await firstRunOn(60)).at(60).state).toBe("spin");
    const late = await firstRunOn(61);
    expect(late.at(61).state).toBe("run");
    expect(summariseSpins(late.plan, late)[0].unused).toBe("expired");
  });

  it("waits while he stands", async () => {
    const { column } = await play(`${BUFFERED}; land facing 90 speed 0; 5 wait; 2 stick 90`);
    expect(column("state", 35, 37)).toEqual(["idle", "idle", "spin"]);
  });

  it("starts it on the frame after the validation when he is running", async () => {
    expect(spans(await play("pattern rotate; 5 stick 90"))).toEqual([[31, 5]]);
  });

  it("goes on with a neutral stick", async () => {
    const { at } = await play(`${BUFFERED}; land facing 90 speed 10; 1 stick 90; 1 wait`);
    expect(at(32)).toMatchObject({ state: "spin", speed: 9.5 });
  });

  it("starts it when he would pivot", async () => {
    expect((await play(`${BUFFERED}; land facing 90 speed 0; 1 wait; 2 stick 270`)).at(33).state).toBe("spin");
  });
});

describe("a ground spin", () => {
  it("lasts 91 frames, and then he runs or stands", async () => {
    const held = await play(`${landed()}; 100 stick 90`);
    expect(spans(held)).toEqual([[32, 91]]);
    expect(held.column("state", 122, 123)).toEqual(["spin", "run"]);
    expect((await play(`${landed()}; 90 stick 90; 2 wait`)).at(123).state).toBe("idle");
  });

  it("gains 0.5 and keeps 95% a frame, up to 8, and moves him by that", async () => {
    const { rounded } = await play(`${landed()}; 40 stick 0`);
    expect(rounded("speed", 32, 34)).toEqual([0.5, 0.98, 1.43]);
    expect(rounded("speed", 62, 64)).toEqual([7.96, 8, 8]);
    expect(rounded("x", 34, 34)).toEqual([2.9]);
    expect(rounded("y", 34, 34)).toEqual([0]);
  });

  it("loses 5% a frame above 8, and 0.5 more against the stick", async () => {
    expect((await play(`${landed(20)}; 2 stick 90`)).rounded("speed", 32, 33)).toEqual([19, 18.05]);
    expect((await play(`${landed(20)}; 1 stick 270`)).at(32).speed).toBe(18.5);
  });

  it("starts afresh from rest after a crouch, while the window is open", async () => {
    const again = await play(`${landed()}; 5 stick 90; 3 zl; 100 stick 90`);
    expect(spans(again)).toEqual([
      [32, 6],
      [42, 91],
    ]);
    expect(again.at(42).speed).toBe(0.5);
    expect(spans(await play(`${landed()}; 5 stick 90; 23 zl; 100 stick 90`))).toEqual([[32, 6]]);
  });

  it("starts afresh after a jump, while the window is open", async () => {
    const again = await play(`${landed()}; 2 stick 90; 10 b; land facing 90 speed 3; 100 stick 90`);
    expect(spans(again)).toEqual([
      [32, 3],
      [45, 91],
    ]);
  });

  it("follows another after one frame of running, and is not restarted by a validation", async () => {
    const twice = await play(`${landed()}; 50 stick 90; pattern rotate 90 cw; 120 stick 90`);
    expect(spans(twice)).toEqual([
      [32, 91],
      [124, 91],
    ]);
    expect(twice.spins[1]).toMatchObject({
      validation: { frame: 112, direction: "cw" },
      entry: { y: expect.closeTo(twice.at(123).velocityY) },
    });
  });
});

describe("moves out of a spin", () => {
  it("spin jumps at 20, with gravity 0.4 and at most 8 across", async () => {
    const { at, rounded } = await play(`${landed(20)}; 1 stick 90; 4 b`);
    expect(at(34)).toMatchObject({ state: "spin-jump", speed: 8 });
    expect(rounded("verticalSpeed", 34, 36)).toEqual([19.6, 19.2, 18.8]);
  });

  it("spin jumps on the frame that would have chosen the spin", async () => {
    const jumped = await play("tap a after 30; pattern rotate; 1 stick 90");
    expect(jumped.at(31).state).toBe("spin-jump");
    expect(spans(jumped)).toEqual([[31, 0]]);
  });

  it("spin pounds at 36.5, gaining 1.5 up to 45", async () => {
    const { at, rounded } = await play(`${landed()}; 1 stick 90; 40 b; 9 zl`);
    expect(at(74).state).toBe("spin-pound");
    expect(rounded("verticalSpeed", 74, 81)).toEqual([-36.5, -38, -39.5, -41, -42.5, -44, -45, -45]);
  });

  it("returns from a released pound to the spin jump only after step 5", async () => {
    const { column } = await play(`${landed()}; 1 stick 90; 40 b; 1 zl; 7 wait`);
    expect(column("state", 79, 80)).toEqual(["spin-pound", "spin-jump"]);
  });

  it("spin throws with a button or a shake, on the ground or in a spin jump", async () => {
    for (const input of ["y", "x", "shake", "b; y"]) {
      const { at, frames } = await play(`${landed()}; 1 stick 90; ${input}; 1 wait`);
      expect(at(frames - 1).state).toBe("spin-throw");
    }
    expect((await play("2 y")).at(1).state).toBe("cap-throw");
  });
});
