// A long run is simulated a window at a time. Its result must be that of simulating it whole.

import { expect, test } from "vitest";
import { framesThroughProfile, stickProfile } from "../../../core/consoles/switch/profiles.ts";
import { parseScript } from "../../../core/formats/read.ts";
import { WINDOW_FRAMES } from "../../../core/games/game.ts";
import { gameOf } from "../../../core/games/index.ts";
import { slicedFrames } from "../../../core/plan/sliced.ts";
import { seededRandom, wholeBetween } from "../../../core/random.ts";
import { resultJson } from "../../../core/results/json.ts";
import { resultText } from "../../../core/results/text.ts";
import { Findings } from "../../../core/verify/findings.ts";
import { conclude } from "../../../core/verify/judgement.ts";
import { readScene } from "../../../host/node/scripts.ts";

const SEEDS = Number(process.env.SEEDS ?? 2);

function expectAlike(plan, predicted, observed, options = {}) {
  const [whole, windowed] = [(frames) => frames, slicedFrames].map((given) => {
    const outcome = gameOf(plan).outcome(plan, { predicted: given(predicted), observed: given(observed) }, options);
    const findings = new Findings();
    findings.doubt("no-vsync", "", "");
    const result = conclude(outcome, { timing: {} }, findings);
    const { brief } = gameOf(plan).text;
    return {
      json: JSON.stringify(resultJson(result, "a"), null, 1),
      text: resultText(result, "a"),
      brief: brief(result),
    };
  });
  expect(windowed).toEqual(whole);
  return JSON.parse(whole.json);
}

/** The frames with a few near the end of a window left out, or with all from there on cut off. */
function spoiled(frames, random) {
  const at = WINDOW_FRAMES + wholeBetween(random, -40, 2);
  const copy = structuredClone(frames);
  if (random() < 0.25) return slicedFrames(copy).slice(0, at + 20);
  for (const column of Object.values(copy).filter(ArrayBuffer.isView)) {
    const width = column.length / frames.length;
    column.copyWithin(at * width, (at + 3) * width, (at + 300) * width);
  }
  return copy;
}

const MOVES = [
  "pattern rotate 90 ccw\n100 stick 90\n20 wait",
  "30 stick 33\n20 b stick 33\n40 stick 41",
  "5 b\n3 y\n20 wait\n1 zl\n5 zl y\n60 stick 90",
  "start idle facing 10",
  "10 b stick 70\n70 stick 70\nland speed 5 facing 90\n9 stick 90",
];

test.each(Array.from({ length: SEEDS }, (_, seed) => seed + 1))("Odyssey, seed %d", async (seed) => {
  const random = seededRandom(seed);
  const moves = Array.from({ length: 900 }, () => MOVES[wholeBetween(random, 0, MOVES.length - 1)]);
  const expectations = [-1, 0, 1, 20_000, 900_000].flatMap((after) =>
    ["spin at", "no buffer at", "speed > 3 at", "x > 90000 by", "no height > 900 by", "distance > 300 by"].map(
      (claim) => `expect ${claim} ${WINDOW_FRAMES + after}`,
    ),
  );
  const { plan } = await parseScript(
    ["framestick 1", ...moves, ...(seed % 2 ? expectations : [])].join("\n"),
    "a.plan",
  );
  const predicted = framesThroughProfile(plan.frames, stickProfile("8-bit"));
  const json = expectAlike(plan, predicted, spoiled(predicted, random));
  expect(json.frames).toBeGreaterThan(2 * WINDOW_FRAMES);
  expect(json.padCost.changes.length).toBeGreaterThan(50);
});

test.each(Array.from({ length: SEEDS / 2 }, (_, seed) => seed + 1))("Super Mario 64, seed %d", async (seed) => {
  const random = seededRandom(seed);
  const text = `framestick 1\ngame sm64\nrepeat 1800\n9 stick 90\n1 a\n9 stick 270\n20 wait\nend
    expect speed > 3 at ${WINDOW_FRAMES}\nexpect no y > 9000 by ${2 * WINDOW_FRAMES}\nexpect y > 50 by 50000`;
  const { plan } = await parseScript(text, "a.plan");
  const scene = await readScene("test/fixtures/release/wall.json");
  const json = expectAlike(plan, plan.frames, spoiled(plan.frames, random), { scene });
  expect(json.predicted.simulated).toBeGreaterThan(WINDOW_FRAMES);
});
