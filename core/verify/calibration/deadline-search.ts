// A Bayesian search for the game's read deadline, from answers to "did he spin?" of which some may be wrong.
// A hypothesis is a range of deadlines, because a console's read may wander: a probe must be clean for all of it.

import { STAMP_LAG_US } from "../checks/window.ts";
import { wrap } from "../time.ts";

/** Candidate deadlines in a frame: about 50 µs apart. */
const CANDIDATES = 336;
/** The widest range, in candidates: about 5 ms, which covers a refresh that keeps no step with the polls. */
const MAX_SPREAD = 100;
/** Ranges this narrow are about as likely as a single deadline; wider ones are less so. */
const LIKELY_SPREAD = 3;
/** The odds that an answer is wrong. */
const WRONG_ODDS = 0.05;
/** A hypothesis that contradicts this many more answers than the best one has no say in the next probe. */
const NEGLIGIBLE = 4;

export interface DeadlineEstimate {
  /** After VSYNC, within one period. */
  deadlineUs: number;
  uncertaintyUs: number;
}

/** What one delay would show: the least and the greatest time from VSYNC to a collection. */
export interface ProbeChoice {
  delayUs: number;
  earliestUs: number;
  latestUs: number;
}

interface Hypothesis {
  first: number;
  spread: number;
  contradictions: number;
}

/** For each candidate, how many in a row from it on pass, round the circle. */
function runLengths(passes: (candidate: number) => boolean): Int32Array {
  const lengths = new Int32Array(CANDIDATES);
  for (let candidate = 0; candidate < CANDIDATES; candidate++) if (passes(candidate)) lengths[candidate] = 1;
  for (let at = 2 * CANDIDATES - 1, run = 0; at >= 0; at--) {
    run = lengths[at % CANDIDATES] > 0 ? run + 1 : 0;
    lengths[at % CANDIDATES] = run;
  }
  return lengths;
}

export class DeadlineSearch {
  private readonly hypotheses: Hypothesis[] = [];
  private readonly stepUs: number;
  /** The fewest answers that any hypothesis contradicts. */
  wrongAnswers = 0;

  constructor(private readonly periodUs: number) {
    this.stepUs = periodUs / CANDIDATES;
    for (let first = 0; first < CANDIDATES; first++)
      for (let spread = 0; spread <= MAX_SPREAD; spread += spread < 16 ? 1 : 4)
        this.hypotheses.push({ first, spread, contradictions: 0 });
  }

  /** Takes an answer. `spinsAt` says whether that probe spins under a deadline within one period of VSYNC. */
  answer(spinsAt: (deadlineUs: number) => boolean, spun: boolean): void {
    const clean = runLengths((candidate) => spinsAt(candidate * this.stepUs));
    this.wrongAnswers = Infinity;
    for (const hypothesis of this.hypotheses) {
      if (clean[hypothesis.first] > hypothesis.spread !== spun) hypothesis.contradictions++;
      this.wrongAnswers = Math.min(this.wrongAnswers, hypothesis.contradictions);
    }
  }

  /** The choice whose answer is hardest to foresee; undefined when none can tell the likely hypotheses apart. */
  bestChoice(choices: readonly ProbeChoice[]): ProbeChoice | undefined {
    const live = this.within(this.wrongAnswers + NEGLIGIBLE - 1);
    const weights = live.map(({ spread, contradictions }) => WRONG_ODDS ** contradictions / (spread + LIKELY_SPREAD));
    const total = weights.reduce((sum, weight) => sum + weight);
    let best: ProbeChoice | undefined;
    let bestShare = 0;
    for (const choice of choices) {
      const clean = runLengths((candidate) => this.isClean(choice, candidate * this.stepUs));
      let spinning = 0;
      let likelyAnswers = 0;
      for (let index = 0; index < live.length; index++) {
        const { first, spread, contradictions } = live[index];
        const spins = clean[first] > spread;
        if (spins) spinning += weights[index];
        if (contradictions <= this.wrongAnswers + 1) likelyAnswers |= spins ? 1 : 2;
      }
      const share = Math.min(spinning, total - spinning);
      if (likelyAnswers === 3 && share > bestShare) [best, bestShare] = [choice, share];
    }
    return best;
  }

  /** The shortest arc that holds every deadline which is possible if at most that many answers were wrong. */
  estimate(mostWrong: number): DeadlineEstimate {
    const ruledOut = new Array<boolean>(CANDIDATES).fill(true);
    for (const { first, spread } of this.within(mostWrong))
      for (let at = first; at <= first + spread; at++) ruledOut[at % CANDIDATES] = false;
    const gaps = runLengths((candidate) => ruledOut[candidate]);
    const gap = Math.max(...gaps);
    // The arc runs between the two candidates that end the longest gap, since the truth may lie short of either.
    const widthUs = (CANDIDATES - gap + 1) * this.stepUs + STAMP_LAG_US;
    const endUs = gaps.indexOf(gap) * this.stepUs;
    return { deadlineUs: wrap(endUs - widthUs / 2, this.periodUs), uncertaintyUs: widthUs / 2 };
  }

  private within(contradictions: number): Hypothesis[] {
    return this.hypotheses.filter((hypothesis) => hypothesis.contradictions <= contradictions);
  }

  private isClean({ earliestUs, latestUs }: ProbeChoice, deadlineUs: number): boolean {
    return latestUs + wrap(deadlineUs - latestUs, this.periodUs) - this.periodUs < earliestUs;
  }
}
