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

  it("starts a spin on its 30th frame, and not on the next", async () => {
    expect((await firstRunOn(59)).at(59).state).toBe("spin");
    const late = await firstRunOn(60);
    expect(late.at(60).state).toBe("run");
    expect(summariseSpins(late.plan, late)[0].unused).toBe("expired");
  });

  it("waits while he stands", async () => {
    const { column } = await play(`${BUFFERED}; land facing 90 speed 0; 5 wait; 1 stick 90`);
    expect(column("state", 34, 36)).toEqual(["idle", "idle", "spin"]);
  });

  it("starts it on the validation frame when he is running", async () => {
    expect(spans(await play("pattern rotate; 5 stick 90"))).toEqual([[30, 6]]);
  });

  it("starts it when he would brake", async () => {
    const { at } = await play(`${BUFFERED}; land facing 90 speed 10; 2 wait`);
    expect(at(32)).toMatchObject({ state: "spin", speed: 9.5 });
  });

  it("starts it when he would pivot", async () => {
    expect((await play(`${BUFFERED}; land facing 90 speed 0; 1 wait; 1 stick 270`)).at(32).state).toBe("spin");
  });
});

describe("a ground spin", () => {
  it("lasts 91 frames, and then he runs or stands", async () => {
    const held = await play(`${landed()}; 100 stick 90`);
    expect(spans(held)).toEqual([[32, 91]]);
    expect(held.column("state", 122, 123)).toEqual(["spin", "run"]);
    expect((await play(`${landed()}; 91 stick 90; 1 wait`)).at(123).state).toBe("idle");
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
      [32, 5],
      [40, 91],
    ]);
    expect(again.at(40).speed).toBe(0.5);
    expect(spans(await play(`${landed()}; 5 stick 90; 23 zl; 100 stick 90`))).toEqual([[32, 5]]);
  });

  it("starts afresh after a jump, while the window is open", async () => {
    const again = await play(`${landed()}; 2 stick 90; 10 b; land facing 90 speed 3; 100 stick 90`);
    expect(spans(again)).toEqual([
      [32, 2],
      [45, 91],
    ]);
  });

  it("follows another back to back, keeping its speed, and is not restarted by a validation", async () => {
    const twice = await play(`${landed()}; 50 stick 90; pattern rotate 90 cw; 120 stick 90`);
    expect(spans(twice)).toEqual([
      [32, 91],
      [123, 91],
    ]);
    expect(twice.spins[1]).toMatchObject({
      validation: { frame: 112, direction: "cw" },
      entry: { y: twice.at(122).velocityY },
    });
  });
});

describe("moves out of a spin", () => {
  it("spin jumps at 20, with gravity 0.4 and at most 8 across", async () => {
    const { at, rounded } = await play(`${landed(20)}; 1 stick 90; 3 b`);
    expect(at(33)).toMatchObject({ state: "spin-jump", speed: 8 });
    expect(rounded("verticalSpeed", 33, 35)).toEqual([20, 19.6, 19.2]);
  });

  it("spin jumps on the frame that would have started the spin", async () => {
    expect((await play(`${landed()}; 1 stick 90 a`)).at(32).state).toBe("spin-jump");
  });

  it("spin pounds at 36.5, gaining 1.5 up to 45", async () => {
    const { at, rounded } = await play(`${landed()}; 1 stick 90; 40 b; 8 zl`);
    expect(at(73).state).toBe("spin-pound");
    expect(rounded("verticalSpeed", 73, 80)).toEqual([-36.5, -38, -39.5, -41, -42.5, -44, -45, -45]);
  });

  it("returns from a released pound to the spin jump only after step 5", async () => {
    const { column } = await play(`${landed()}; 1 stick 90; 40 b; 1 zl; 7 wait`);
    expect(column("state", 78, 79)).toEqual(["spin-pound", "spin-jump"]);
  });

  it("spin throws with a button or a shake, on the ground or in a spin jump", async () => {
    for (const input of ["y", "x", "shake", "b; y"]) {
      const { at, frames } = await play(`${landed()}; 1 stick 90; ${input}`);
      expect(at(frames - 1).state).toBe("spin-throw");
    }
    expect((await play("1 y")).at(0).state).toBe("cap-throw");
  });
});

describe("the model's limits", () => {
  it("gives no speed from the frame on which he runs, nor for a spin entered that way", async () => {
    const { gaps, column, spins } = await play("3 wait; pattern rotate; 2 stick 90");
    expect(gaps[0]).toEqual({ frame: 3, quantity: "speed", reason: "running is not modelled" });
    expect(column("speed", 33, 35)).toEqual([NaN, NaN, NaN]);
    expect(spins[0].entry).toBeUndefined();
  });

  it("marks the speeds that assume an entry from rest, and offers none when the plan has world events", async () => {
    const bare = await play("pattern rotate; 1 stick 90");
    expect(summariseSpins(bare.plan, bare)[0].spins[0]).toMatchObject({
      assumed: true,
      speeds: [0.5, expect.closeTo(0.975)],
    });
    const told = await play("start facing 90; pattern rotate; 1 stick 90");
    expect(summariseSpins(told.plan, told)[0].spins[0]).toMatchObject({ assumed: false, speeds: [] });
  });

  it("loses him after a jump that never lands, and finds him again at a world event", async () => {
    expect((await play("1 b; 2 wait")).column("state", 0, 2)).toEqual(["jump", "unknown", "unknown"]);
    const found = await play("1 y; 20 wait; land facing 0 speed 2.8; 4 wait");
    expect(found.column("state", 20, 24)).toEqual(["unknown", "land", "brake", "brake", "idle"]);
    expect(found.rounded("x", 21, 24)).toEqual([2.8, 4.2, 4.2, 4.2]);
  });

  it("forgets directions when the camera moves", async () => {
    const { at } = await play(`${landed()}; 2 stick 90; 1 stick 90 camera 0`);
    expect(at(34)).toMatchObject({ state: "spin", speed: NaN, facing: NaN });
  });

  it("does not judge an expectation on what it does not know", async () => {
    const { expectations } = await play(
      "5 stick 90; expect speed > 1; expect state run; expect state idle; expect facing -270",
    );
    expect(expectations.map(({ outcome }) => outcome)).toEqual(["unknown", "held", "failed", "held"]);
  });
});
