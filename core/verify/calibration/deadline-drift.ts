// How far the game's read may have moved against the USB clock during a run, from probes before and after it.
// Probes that agree do not show that it stood still: it may have drifted by whole frames, or drifted and jumped back.
// So this looks at every history that could have given the answers, and takes the worst. A history is a steady drift
// and at most one jump. No probe can see a jump and a jump back, or a jump of whole frames, which is the game's lag.

import { FRAME_US, wrap } from "../time.ts";

/** Beyond the 1,000 ppm between 60 Hz and 59.94 Hz. A faster drift is taken not to happen. */
const MAX_DRIFT_PPM = 1200;
/**
 * A faster drift spoils the probes themselves. To pass them all with the help of a jump or a wrong answer, it would have
 * to fit the very moments at which they played, and ruling out each such coincidence would take dozens more.
 */
const SLOW_DRIFT_PPM = 100;
/** Candidate deadlines in a frame: about 50 µs apart. */
const CANDIDATES = 336;
const STEP_US = FRAME_US / CANDIDATES;
/** For late stamps, and for rounding to candidates. */
const SLACK_US = 100;
/** The deadline may be anywhere. */
const UNKNOWN_US = FRAME_US / 2;

/** Times are on any one clock. */
export interface Period {
  fromUs: number;
  toUs: number;
}

export interface TimedAnswer extends Period {
  /** For each candidate, from the calibrated deadline on, the distance to the nearest that would give this answer. */
  missesUs: Float64Array;
}

/** `fits` says whether the answer is right for a deadline that much later than the calibrated one. */
export function timedAnswer({ fromUs, toUs }: Period, fits: (laterUs: number) => boolean): TimedAnswer {
  const missesUs = Float64Array.from({ length: CANDIDATES }, (_, at) => (fits(at * STEP_US) ? 0 : Infinity));
  for (const step of [1, CANDIDATES - 1])
    for (let left = 2 * CANDIDATES, at = 0; left > 0; left--) {
      const next = (at + step) % CANDIDATES;
      missesUs[next] = Math.min(missesUs[next], missesUs[at] + STEP_US);
      at = next;
    }
  return { fromUs, toUs, missesUs };
}

/** How many of the answers the calibration did not foresee. */
export function surprisesIn(answers: readonly TimedAnswer[]): number {
  return answers.filter(({ missesUs }) => missesUs[0] > SLACK_US).length;
}

const mostWrongOf = (answers: readonly TimedAnswer[]): number => Math.max(1, surprisesIn(answers));
const middleOf = ({ fromUs, toUs }: Period): number => (fromUs + toUs) / 2;
const halfOf = ({ fromUs, toUs }: Period): number => (toUs - fromUs) / 2;

/** The drifts within `spread` of `rate`, in microseconds a microsecond. */
interface Drifts {
  rate: number;
  spread: number;
}

/** Row n: for each deadline in the middle of the run, how many of the first n answers none of these drifts can give. */
function contradictions(answers: readonly TimedAnswer[], run: Period, { rate, spread }: Drifts): Int32Array[] {
  const rows = [new Int32Array(CANDIDATES)];
  for (const answer of answers) {
    const sinceUs = middleOf(answer) - middleOf(run);
    const shift = wrap(Math.round((rate * sinceUs) / STEP_US), CANDIDATES);
    const slackUs = SLACK_US + spread * Math.abs(sinceUs) + (Math.abs(rate) + spread) * halfOf(answer);
    const row = rows[rows.length - 1].slice();
    for (let at = 0; at < CANDIDATES; at++) if (answer.missesUs[(at + shift) % CANDIDATES] > slackUs) row[at]++;
    rows.push(row);
  }
  return rows;
}

/** The furthest that such a drift and a jump can take the deadline during the run; -Infinity if none fits the answers. */
function furthestUs(answers: readonly TimedAnswer[], run: Period, drifts: Drifts, wrongAnswers: number): number {
  const rows = contradictions(answers, run, drifts);
  const all = rows[answers.length];
  const probesBefore = answers.filter(({ toUs }) => toUs <= run.fromUs).length;
  const isSlow = Math.abs(drifts.rate) - drifts.spread <= SLOW_DRIFT_PPM / 1e6;
  const mostWrong = isSlow ? wrongAnswers : 0;
  let furthest = -Infinity;
  // The answers on each side of a jump share the drift, and nothing else.
  for (const [jump, earlier] of rows.slice(0, isSlow ? undefined : 1).entries()) {
    let [leastEarlier, leastLater] = [jump, answers.length];
    for (let at = 0; at < CANDIDATES; at++) {
      leastEarlier = Math.min(leastEarlier, earlier[at]);
      leastLater = Math.min(leastLater, all[at] - earlier[at]);
    }
    for (let at = 0; at < CANDIDATES; at++)
      if (
        (jump >= probesBefore && earlier[at] + leastLater <= mostWrong) ||
        (jump <= probesBefore && all[at] - earlier[at] + leastEarlier <= mostWrong)
      )
        furthest = Math.max(furthest, Math.min(at, CANDIDATES - at));
  }
  return (furthest + 0.5) * STEP_US + (Math.abs(drifts.rate) + drifts.spread) * halfOf(run);
}

/**
 * The most that the deadline was off the calibrated one during the run, or half a frame if it may have been anywhere.
 * It allows for one wrong answer, or as many as the calibration itself needs. The answers are in order.
 */
export function deadlineBoundUs(answers: readonly TimedAnswer[], run: Period): number {
  const wrongAnswers = mostWrongOf(answers);
  const reachUs = Math.max(halfOf(run), ...answers.map((answer) => Math.abs(middleOf(answer) - middleOf(run))));
  const open: Drifts[] = [{ rate: 0, spread: MAX_DRIFT_PPM / 1e6 }];
  const after = answers.filter(({ fromUs }) => fromUs >= run.toUs);
  let boundUs = 0;
  for (let drifts = open.pop(); drifts && boundUs < UNKNOWN_US; drifts = open.pop()) {
    // Seen from the middle of a long run, no answer rules out a wide range of drifts. From its end, the nearest do.
    if (furthestUs(after, { fromUs: run.toUs, toUs: run.toUs }, drifts, wrongAnswers) < 0) continue;
    const atMostUs = furthestUs(answers, run, drifts, wrongAnswers);
    if (atMostUs <= boundUs) continue;
    const spread = drifts.spread / 2;
    if (spread * reachUs < STEP_US / 2) boundUs = atMostUs;
    else open.push({ rate: drifts.rate - spread, spread }, { rate: drifts.rate + spread, spread });
  }
  return Math.min(boundUs, UNKNOWN_US);
}

/** The same for a deadline that stood still while they were given. Answers after a run cannot make up for these. */
export function steadyBoundUs(answers: readonly TimedAnswer[]): number {
  const mostWrong = mostWrongOf(answers);
  const counts = contradictions(answers, answers[0], { rate: 0, spread: 0 })[answers.length];
  return STEP_US * Math.max(...counts.map((count, at) => (count <= mostWrong ? Math.min(at, CANDIDATES - at) : 0)));
}
