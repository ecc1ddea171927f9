// movement.jsonl comes from the decompiled game, compiled and run; jumps.jsonl from xiivler/vector-calculator.
import { describe, expect, it } from "vitest";
import { MARIO_MOVES } from "../../../../core/games/odyssey/library.ts";
import { play, vectors } from "./helpers.ts";

const CAP_EVENTS = ["vault", "dive-bounce", "rainbow-spin"];
const expand = (spans) => spans.flatMap(([count, value]) => Array(count).fill(value));

function planOf({ start, gravity = "normal", inputs, given = [] }, setting) {
  const { state, facing, speed, heading, height, capAhead, nextThrow } = start;
  const cap = `${capAhead ? `cap-ahead ${capAhead}` : ""} ${nextThrow ? `next-throw ${nextThrow}` : ""}`;
  const frames = inputs.flatMap(([count, buttons, x, y]) => {
    const words = buttons.replace("shake-u", "shake-up").replace("shake-d", "shake-down").split(" ");
    const events = words.filter((word) => CAP_EVENTS.includes(word)).map((word) => `cap ${word};`);
    const pressed = words.filter((word) => !CAP_EVENTS.includes(word));
    return Array(count).fill(`${events.join("")} 1 ${pressed.join(" ")} stick (${x}, ${y})`);
  });
  for (const [frame] of given) frames[frame] = `cap back; ${frames[frame]}`;
  const first = `start ${state} facing ${facing} speed ${speed} heading ${heading} height ${height} ${cap}`;
  return [setting, `gravity ${gravity}`, first, ...frames].join(";");
}

const within = (value, tolerance) => expect.toSatisfy((actual) => Math.abs(actual - value) <= tolerance);

describe("movement", () => {
  const cases = vectors("movement");

  it("has cases for every move that the decompiled code was run for", () => {
    const covered = new Set(cases.flatMap(({ states }) => states.map(([, move]) => move)));
    const rest = MARIO_MOVES.filter((move) => !covered.has(move));
    expect(rest).toEqual(["unknown", "catch-jump", "cap-bounce", "wall-jump"]);
  });

  it.each(cases)("$name, $gravity", async (vector) => {
    const { at, column, frames } = await play(planOf(vector, "cap manual"));
    expect(column("move", 0, frames - 1)).toEqual(expand(vector.states));
    for (const [frame, x, y, height, velocityX, velocityY, , facing] of vector.frames) {
      const mario = at(frame);
      expect({ ...mario, turn: ((mario.facing - facing + 540) % 360) - 180 }, `frame ${frame}`).toMatchObject({
        x: within(x, 0.05),
        y: within(y, 0.05),
        height: within(height, 0.05),
        velocityX: within(velocityX, 0.005),
        velocityY: within(velocityY, 0.005),
        turn: within(0, 0.02),
      });
    }
  });
});

describe("the calculator's jumps, with the cap's events derived", () => {
  it.each(vectors("jumps"))("$name", async (jump) => {
    const { at, column, frames, gaps } = await play(planOf(jump, "floor none"));
    const [x, y, height] = jump.final.map((value) => within(value, 0.05));
    expect(column("move", 0, frames - 1)).toEqual(expand(jump.states));
    expect(at(frames - 1)).toMatchObject({ x, y, height });
    expect(gaps).toEqual([]);
  });
});
