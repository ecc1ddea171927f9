import { expect, it } from "vitest";
import { SwitchButton } from "../../../../core/consoles/switch/buttons.ts";
import { createOdyssey, OdysseyInput } from "../../../../core/games/odyssey/library.ts";
import { seededRandom } from "../../../../core/random.ts";
import { stickAt } from "./helpers.ts";

const { b, y, zl } = SwitchButton;

/** Held, steered and spun sticks, with presses over them. */
function randomInput(random, frames) {
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const input = [];
  while (input.length < frames) {
    const [angle, turn, radius] = [360 * random(), pick([0, 0, 2.3, -7.1, 83]), pick([0, 0.5, 1, 1])];
    const buttons = pick([0, 0, b, y, zl, zl | y, zl | b]);
    for (let step = 0, count = 25 * random(); step < count; step++)
      input.push([...stickAt(angle + turn * step, radius), buttons]);
  }
  return input;
}

// Whole stick values survive these exactly. A shaken throw curves to one side, so only a turn may have one.
it.each([
  ["a quarter turn", (x, y) => [-y, x], 127, OdysseyInput.shake],
  ["a mirror", (x, y) => [-x, y], 143, 0],
])("moves alike under %s", (_, map, facingDegrees, shake) => {
  const random = seededRandom(13);
  const parted = [];
  for (let trial = 0; trial < 120; trial++) {
    const gravity = trial % 4 ? "normal" : "moon";
    const [game, image] = [37, facingDegrees].map((facingDegrees) =>
      createOdyssey({ gravity, start: { facingDegrees } }),
    );
    for (const [frame, [stickX, stickY, held]] of randomInput(random, 300).entries()) {
      const buttons = held | (random() < 0.02 ? shake : 0);
      // With the stick straight behind him, the game always turns clockwise.
      const { facing } = game.mario;
      const isBehind = facing.x * stickX + facing.y * stickY < -0.9999 * Math.hypot(stickX, stickY);
      if (isBehind && !shake) break;
      game.step(stickX, stickY, buttons);
      image.step(...map(stickX, stickY), buttons);
      const [one, other] = [game.state(), image.state()];
      const [x, y] = map(one.x, one.y);
      if (one.move === other.move && Math.hypot(x - other.x, y - other.y, one.height - other.height) < 0.01) continue;
      parted.push({ trial, frame, moves: [one.move, other.move] });
      break;
    }
  }
  expect(parted).toEqual([]);
});
