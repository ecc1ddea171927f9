// Answers that take no time and say exactly where the deadline was, so that each rule shows by itself.

import { expect, test } from "vitest";
import {
  deadlineBoundUs,
  steadyBoundUs,
  surprisesIn,
  timedAnswer,
} from "../../../../core/verify/calibration/deadline-drift.ts";
import { FRAME_US, wrap } from "../../../../core/verify/time.ts";

const ANYWHERE_US = FRAME_US / 2;

/** At that second, the deadline was within `widthUs` of `atUs`. */
function seen(seconds, atUs = 0, widthUs = 25, lasts = 0) {
  const fits = (us) => Math.abs(wrap(us - atUs + ANYWHERE_US, FRAME_US) - ANYWHERE_US) <= widthUs;
  return timedAnswer({ fromUs: 1e6 * seconds, toUs: 1e6 * (seconds + lasts) }, fits);
}

const times = (count, ...answer) => Array(count).fill(seen(...answer));
const boundOf = (seconds, ...answers) =>
  Math.round(deadlineBoundUs(answers.flat(), { fromUs: 0, toUs: 1e6 * seconds }));

/** A bound is never less than the truth. It adds 100 µs for late stamps, and up to as much for its own steps. */
const justOver = (us) => expect.toSatisfy((boundUs) => boundUs > us + 100 && boundUs < us + 200);

test("an answer is a surprise if the calibrated deadline is over 100 µs from any that gives it, either way", () => {
  expect([99, -99, 149, -149].map((atUs) => surprisesIn([seen(0, atUs)]))).toEqual([0, 0, 1, 1]);
});

test("a deadline that stands still is bounded by all the answers but one, or but as many as surprise", () => {
  const [tight, loose, wrong] = [seen(0), seen(0, 0, 1000), seen(0, 5000)];
  const bound = (...answers) => Math.round(steadyBoundUs(answers));
  expect([bound(tight), bound(tight, loose), bound(tight, tight)]).toEqual([8333, 1091, 99]);
  expect([bound(tight, tight, tight, wrong, wrong), bound(tight, tight, wrong, wrong)]).toEqual([99, 5109]);
  expect(bound(seen(0, -700, 700), seen(0, -700, 700))).toBe(1488);
});

test("a run needs two answers on each side, since one may be wrong and the deadline may jump", () => {
  const bound = (before, after) => boundOf(0.01, times(before, 0), times(after, 0.01));
  expect(bound(2, 2)).toBeLessThan(200);
  expect([bound(1, 9), bound(9, 1)]).toEqual([8333, 8333]);
});

test("a deadline that moved counts at the worse of its two places, before or after", () => {
  for (const [beforeUs, afterUs] of [
    [0, 1000],
    [-1000, 0],
  ])
    expect(boundOf(0.01, times(2, 0, beforeUs / 2, 500), times(2, 0.01, afterUs / 2, 500))).toEqual(justOver(1000));
});

test("answers at one moment on each side leave a drift of 100 ppm, which a jump undoes", () => {
  expect([5, 10].map((seconds) => boundOf(seconds, times(2, 0), times(2, seconds)))).toEqual([500, 1000].map(justOver));
});

test("a drift of whole frames is taken to be at most 1,200 ppm", () => {
  expect([13, 14].map((seconds) => boundOf(seconds, times(2, 0), times(2, seconds)))).toEqual([justOver(1300), 8333]);
});

test("answers that go on after the run rule out drift, the less the longer each took", () => {
  const after = (lasts) => [14, 16, 21, 34].flatMap((seconds) => times(2, seconds, 0, 25, lasts));
  const [sharp, blurred] = [0, 2].map((lasts) => boundOf(14, times(2, 0), after(lasts)));
  expect(sharp).toBeLessThan(250);
  expect(blurred).toBeGreaterThan(sharp);
});

test("a fast drift that fits every answer is believed, but not one that needs a wrong answer", () => {
  const turn = [times(2, 0), times(2, 20)];
  expect(boundOf(20, ...turn, seen(40))).toBe(8333);
  expect(boundOf(20, ...turn, seen(27))).toEqual(justOver(2000));
});

test("a drift one way is bounded as the same drift the other way is", () => {
  const [later, earlier] = [1, -1].map((way) => {
    const drifted = (seconds) => times(2, seconds, 40 * way * seconds, 40 * seconds + 25, 1);
    return boundOf(20, times(2, -1, 0, 25, 1), drifted(20), drifted(27));
  });
  expect(later).toBeGreaterThan(1600);
  expect(earlier).toBe(later);
});
