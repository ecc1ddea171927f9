import { expect, test } from "vitest";
import { seededRandom } from "../../../../core/random.ts";
import { deadlineBoundUs, timedAnswer } from "../../../../core/verify/calibration/deadline-drift.ts";
import { FRAME_US, wrap } from "../../../../core/verify/time.ts";

/** Each probe's first collection, from the calibrated deadline. Its others follow over 7.33 ms. */
const ROUND_US = [-7000, -7667, 333, -333];
const spins = (firstUs, deadlineUs) => wrap(deadlineUs - firstUs, FRAME_US) > 7333;
const SAFE_US = 3900;

/** A round before the run, and one at each of those seconds after it. `deadlineAt` takes seconds since the run began. */
function boundUs(runSeconds, rounds, deadlineAt = () => 0, wrongAnswer = -1) {
  const starts = [-11, ...rounds.map((seconds) => runSeconds + seconds)];
  const answers = starts
    .flatMap((start) => ROUND_US.map((firstUs, index) => [start + 2.7 * index, firstUs]))
    .map(([seconds, firstUs], index) => {
      const spun = spins(firstUs, deadlineAt(seconds + 0.5)) !== (index === wrongAnswer);
      return timedAnswer({ fromUs: 1e6 * seconds, toUs: 1e6 * (seconds + 1) }, (us) => spins(firstUs, us) === spun);
    });
  return deadlineBoundUs(answers, { fromUs: 0, toUs: 1e6 * runSeconds });
}

const WATCHED_LONG = [0, 12, 35, 80, 200, 215];

test("steady answers settle a short run at once, and a long one only when they go on long enough", () => {
  expect(boundUs(3, [0, 12])).toBeLessThan(SAFE_US);
  expect(boundUs(600, [0, 12])).toBeGreaterThan(SAFE_US);
  expect(boundUs(600, WATCHED_LONG)).toBeLessThan(SAFE_US);
});

test.each([
  ["a drift of one frame", (seconds) => (FRAME_US * seconds) / 611],
  ["a drift of three frames", (seconds) => (-3 * FRAME_US * seconds) / 611],
  ["a drift, and a jump that undoes it", (seconds) => 8 * seconds - (seconds > 599 ? 4800 : 0)],
  ["a jump of half a frame", (seconds) => (seconds > 300 ? FRAME_US / 2 : 0)],
])("%s is not taken for a steady read", (_, deadlineAt) => {
  expect(boundUs(600, [0], deadlineAt)).toBeGreaterThan(SAFE_US);
  expect(boundUs(600, WATCHED_LONG, deadlineAt)).toBeGreaterThan(SAFE_US);
});

test("the bound holds for any slow drift, with a jump and a wrong answer", () => {
  const random = seededRandom(1);
  const about = (size) => size * (2 * random() - 1);
  let useful = 0;
  for (let trial = 0; trial < 60; trial++) {
    const [offsetUs, ppm, jumpUs, jumpAt] = [
      about(300),
      about(100) * random() ** 4,
      about(8000) * random() ** 4,
      about(60),
    ];
    const deadlineAt = (seconds) => offsetUs + ppm * seconds + (seconds > jumpAt ? jumpUs : 0);
    const worstUs = Math.max(...Array.from({ length: 21 }, (_, seconds) => Math.abs(deadlineAt(seconds))));
    const bound = boundUs(20, [0, 12, 26, 41], deadlineAt, Math.floor(40 * random()));
    expect(bound, `trial ${trial}`).toBeGreaterThanOrEqual(Math.min(worstUs, FRAME_US / 2));
    if (bound < SAFE_US) useful++;
  }
  expect(useful).toBeGreaterThan(10);
});
