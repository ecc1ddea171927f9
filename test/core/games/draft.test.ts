import { expect, test } from "vitest";
import { predict } from "../../../core/games/predict.ts";
import { seededRandom } from "../../../core/random.ts";
import { contentsOf } from "../../../core/results/page/contents.ts";
import { example, planOf } from "../../support/plans.ts";

const ROUNDS = Number(process.env.RUNS ?? 16);
const random = seededRandom(Number(process.env.SEED ?? 18));
const below = (count) => Math.floor(random() * count);
const pick = (choices) => choices[below(choices.length)];

const held = (buttons) => () => `${1 + below(25)} ${pick(buttons)} stick ${pick([90, 90, 270, below(360)])}`;
const MOVES = [
  ...Array(9).fill(held(["", "", "", "b", "y", "zl", "zl y"])),
  () => "pattern rotate 90 ccw",
  () => "20 wait",
];
const START = () => pick(["start run facing 90 speed 14", "start idle"]);
const EVENTS = () =>
  pick([
    "land facing 0 speed 5",
    "airborne",
    "roll facing 90 speed 20",
    "cap back",
    "1 shake",
    "1 plus",
    "expect move run",
  ]);

// biome-ignore format: a table
const CASES = {
  "Odyssey on level ground": { head: [], lines: [...MOVES, ...MOVES, START] },
  "Odyssey with world events": { head: ["1 wait"], lines: [...MOVES, START, EVENTS] },
  "Odyssey on platforms": { head: ["platform y 300 to 900 height 100", "platform y -2000 to -400 height 150"], lines: [...MOVES, START] },
  "Super Mario 64": { head: ["game sm64"], scene: "sm64/wall-kick", lines: [held(["", "a", "b", "z"]), () => `${1 + below(20)} toward ${pick([0, 32768])}`, () => "9 wait"] },
};

function shown(prediction) {
  const { quantities, ...data } = contentsOf(prediction, []);
  const { checkpoints, sweptArea, ...simulation } = prediction.predicted.simulation;
  const bytes = (_, value) =>
    ArrayBuffer.isView(value)
      ? Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString("base64")
      : value;
  return JSON.parse(JSON.stringify({ data, quantities, simulation }, bytes));
}

test.each(Object.entries(CASES))("a draft of %s equals a fresh prediction", async (_, { head, lines, scene }) => {
  const setting = scene ? { scene: (await example(scene)).scene } : {};
  const some = (count) => Array.from({ length: count }, () => pick(lines)());
  let [body, before, resumed] = [[], undefined, 0];
  for (let round = 0; round < ROUNDS; round++) {
    body = round % 8 === 0 ? some(200) : body.toSpliced(below(body.length), below(3), ...some(below(3)));
    const plan = await planOf(...head, ...body);
    // One that ends early must still be a sound start for the next.
    if (round % 3 === 0)
      before = predict(plan, { ...setting, range: [0, below(plan.frames.length)], draft: { before } });
    const draft = predict(plan, { ...setting, draft: { before } });
    expect(shown(draft), `round ${round}`).toEqual(shown(predict(plan, setting)));
    const [first] = draft.predicted.simulation.checkpoints;
    resumed += Number(first !== undefined && first === before?.predicted.simulation.checkpoints[0]);
    before = draft;
  }
  expect(resumed).toBeGreaterThan(ROUNDS / 3);
});
