// Improves a route's numbers: its angles by line searches, and its durations by walking the whole numbers near them.
import { Move } from "../mario/moves.ts";
import { clamp } from "../mario/vector.ts";
import { type Player, type Result, Score } from "./player.ts";
import { isPlainJump, nextBounce, type Route, withLeg, withStroke } from "./route.ts";

/** Yields often, so that the caller can end a step. */
export type Work<Value> = Generator<void, Value>;

export interface Trial {
  route: Route;
  result: Result;
  /** The score, less what a foul costs. */
  merit: number;
}

enum Foul {
  least = 0.3,
  /** It grows with each round of tuning that leaves a foul. */
  perUnit = 2,
  growth = 4,
  repairs = 3,
  mostDegrees = 12,
  /** A smaller correction would leave nearly all of the foul. */
  leastDegreesPerUnit = 0.005,
}

/** Further rounds for a route that still has a foul. */
const FIXING_ROUNDS = 2;

export interface Tuning {
  /** By the smooth score, with long strides. */
  isRough?: boolean;
  /** Every sweep and tilt too, and to the last hundredth. */
  isFine?: boolean;
  /** The first and the last leg that may change. */
  from?: number;
  to?: number;
  rounds: number;
  /** It gives up once this merit is out of reach. */
  rival?: number;
}

/** One number of a route. */
interface Knob {
  stride: number;
  isWhole: boolean;
  /** Undefined where the number cannot go that far. */
  turn(route: Route, by: number): Route | undefined;
}

/** How routes are compared. */
interface Measure {
  isRough?: boolean;
  foulPerUnit: number;
}

const TRUE_SCORE: Measure = { isRough: false, foulPerUnit: Foul.perUnit };
const SMOOTH_SCORE: Measure = { isRough: true, foulPerUnit: Foul.perUnit };

function trialOf(route: Route, result: Result, { isRough, foulPerUnit }: Measure): Trial {
  const cost = result.foul > 0 ? Foul.least + foulPerUnit * result.foul : 0;
  return { route, result, merit: (isRough ? result.smooth : result.score) - cost };
}

/** Plays a route, and aims its throws anew if a bounce is mistimed. One that cannot beat `rival` is not worth that. */
export function attempt(player: Player, route: Route, measure = TRUE_SCORE, rival = -Infinity): Trial {
  const result = player.play(route);
  const unfouled = measure.isRough ? result.smooth : result.score;
  if (unfouled <= rival) return { route, result, merit: unfouled };
  let trial = trialOf(route, result, measure);
  for (let repair = 0; repair < Foul.repairs && trial.result.foul > 0; repair++) {
    const { foulThrow, correction, foul } = trial.result;
    if (foulThrow < 0 || Math.abs(correction) < Foul.leastDegreesPerUnit * foul) break;
    const angle = trial.route[foulThrow].strokes[0].angle + clamp(correction, -Foul.mostDegrees, Foul.mostDegrees);
    const aimed = withStroke(trial.route, foulThrow, 0, { angle });
    const repaired = trialOf(aimed, player.play(aimed), measure);
    if (repaired.merit <= trial.merit) break;
    trial = repaired;
  }
  return trial;
}

/** Legs that end by themselves, whatever is asked. */
function hasFreeLength(route: Route, index: number): boolean {
  const next = route[index + 1]?.move;
  return next !== undefined && next !== Move.throwFall && next !== Move.dive && route[index].move !== Move.rainbowSpin;
}

/** It counts from the length that the leg really had, which a ledge or a window may have cut short. */
function lengthKnob(index: number, length: number, stride: number): Knob {
  let first: number | undefined;
  const turn = (route: Route, by: number): Route | undefined => {
    first ??= route[index].frames;
    const frames = (route[index].frames === first ? Math.min(first, length) : route[index].frames) + by;
    return frames < 1 ? undefined : withLeg(route, index, { frames });
  };
  return { stride, isWhole: true, turn };
}

function strokeKnobs(
  route: Route,
  index: number,
  place: number,
  length: number,
  tuning: Tuning & { mayEase: boolean },
): Knob[] {
  const { strokes, move } = route[index];
  const { at, sweep, tilt } = strokes[place];
  const startOf = (start: number): number => (start < 0 ? route[index].frames + start : start);
  const span = Math.min(length, startOf(strokes[place + 1]?.at ?? length)) - Math.max(0, startOf(at));
  if (span <= 0 && place === 0) return [];
  const knob = (field: "at" | "angle" | "sweep" | "tilt", stride: number, least: number, most: number): Knob => ({
    stride,
    isWhole: field === "at",
    turn(old, by): Route | undefined {
      const before = old[index].strokes[place][field];
      const after = clamp(before + by, least, most);
      return after === before ? undefined : withStroke(old, index, place, { [field]: after });
    },
  });
  const degrees = tuning.isRough ? 8 : tuning.isFine ? 1 : 3;
  const knobs = [knob("angle", degrees, -Infinity, Infinity)];
  if (span > 1 && (sweep !== 0 || tuning.isFine)) knobs.push(knob("sweep", degrees / span, -90, 90));
  // Less tilt is slower, so it helps only to stop short or to turn.
  if (tuning.isFine ? tilt < 1 || move < Move.jump : tuning.mayEase) knobs.push(knob("tilt", 0.03, 0, 1));
  if (at > 1) knobs.push(knob("at", 1, 1, Infinity));
  return knobs;
}

/** The last leg's come first. */
function knobsOf(player: Player, { route, result }: Trial, tuning: Tuning): Knob[] {
  player.play(route);
  const knobs: Knob[] = [];
  const mayEase = !tuning.isRough && result.score < Score.miss && player.gauge.isNarrow;
  for (let index = Math.min(result.leg, tuning.to ?? Infinity); index >= (tuning.from ?? 0); index--) {
    const { move, strokes } = route[index];
    const length = player.lengths[index];
    if (hasFreeLength(route, index)) knobs.push(lengthKnob(index, length, tuning.isRough && length > 8 ? 3 : 1));
    if (move === Move.poundStart) continue;
    for (let place = strokes.length - 1; place >= 0; place--)
      knobs.push(...strokeKnobs(route, index, place, length, { ...tuning, mayEase }));
    if (isPlainJump(move) || (move === Move.rollRolling && !player.goal.moves))
      knobs.push({
        stride: 1,
        isWhole: true,
        turn(old, by): Route | undefined {
          const hold = old[index].hold + by;
          return hold < 0 || (isPlainJump(move) && hold > 9) ? undefined : withLeg(old, index, { hold });
        },
      });
  }
  return knobs;
}

/** Turns one knob for as long as that gains, and sets its stride for the next round. */
function lineSearch(player: Player, start: Trial, knob: Knob, measure: Measure, isFine = false): Trial {
  const turned = (from: Trial, by: number): Trial | undefined => {
    const route = knob.turn(from.route, by);
    return route && attempt(player, route, measure, from.merit);
  };
  const least = isFine ? 1e-4 : 2e-3;
  const gains = (trial: Trial | undefined, on: Trial): trial is Trial => !!trial && trial.merit > on.merit + least / 10;
  const ahead = turned(start, knob.stride);
  const behind = gains(ahead, start) ? undefined : turned(start, -knob.stride);
  let best = gains(ahead, start) ? ahead : gains(behind, start) ? behind : start;
  if (best !== start) {
    if (best === behind) knob.stride = -knob.stride;
    for (let by = knob.stride; ; by *= 2) {
      const further = turned(best, by);
      if (!gains(further, best)) return best;
      best = further;
    }
  }
  const [lossAhead, lossBehind] = [ahead, behind].map((trial) => start.merit - (trial?.merit ?? -Infinity));
  if (knob.isWhole) {
    knob.stride = Math.sign(knob.stride);
    return start;
  }
  const curve = lossAhead + lossBehind;
  // The top of the parabola through the three.
  const share = (lossBehind - lossAhead) / (2 * curve);
  if ((curve * share * share) / 2 > least) {
    const top = turned(start, knob.stride * share);
    if (gains(top, start)) best = top;
  }
  knob.stride = curve < least ? 0 : knob.stride * 0.4;
  return best;
}

export function* tune(player: Player, route: Route, tuning: Tuning): Work<Trial> {
  const { isRough = false, isFine, rounds, rival = -Infinity } = tuning;
  const measure = { isRough, foulPerUnit: Foul.perUnit };
  let best = attempt(player, route, measure);
  let knobs = knobsOf(player, best, tuning);
  for (let round = 0; round < rounds + (best.result.foul > 0 && rounds > 1 ? FIXING_ROUNDS : 0); round++) {
    const before = best;
    for (const knob of knobs) {
      // What was changed on purpose gets a round to be made good, before durations may undo it.
      const waits = knob.isWhole && round === 0 && !isRough;
      if (knob.stride !== 0 && !waits) best = lineSearch(player, best, knob, measure, isFine);
      yield;
    }
    const gain = best.merit - before.merit;
    const hope = best.merit + 3 * gain + 0.1;
    const mayArrive = best.merit < Score.miss && hope > Score.miss;
    if (hope < rival && !mayArrive) break;
    if (best.result.foul > 0) {
      measure.foulPerUnit *= Foul.growth;
      best = trialOf(best.route, best.result, measure);
    } else if (round > 0 && gain < (isFine ? 1e-3 : 0.02)) break;
    if (best.result.leg !== before.result.leg || best.result.foul > 0) knobs = knobsOf(player, best, tuning);
  }
  return trialOf(best.route, best.result, isRough ? SMOOTH_SCORE : TRUE_SCORE);
}

/** The best of a few lengths for the moves in the air from leg `from` on, which all shrink alike. */
export function scanFlight(player: Player, route: Route, from: number): Trial {
  const flown = [...route.keys()].filter(
    (index) => index >= from && route[index].move >= Move.jump && route[index].frames > 3,
  );
  let best = attempt(player, route, SMOOTH_SCORE);
  for (const share of flown.some((index) => hasFreeLength(route, index)) ? [0.55, 0.2] : []) {
    let shrunk = route;
    for (const index of flown)
      if (hasFreeLength(route, index) && nextBounce(route, index) !== index + 1)
        shrunk = withLeg(shrunk, index, { frames: Math.ceil(share * route[index].frames) });
    const trial = attempt(player, shrunk, SMOOTH_SCORE, best.merit);
    if (trial.merit > best.merit) best = trial;
  }
  return best;
}

/** The best of a few lengths for one leg, which lie too far apart for tuning to pass from one to the next. */
export function scan(player: Player, route: Route, index: number): Trial {
  // Nothing fixes a foul here, so it counts as any miss does.
  const measure = { isRough: true, foulPerUnit: Score.missedUnit };
  let best = attempt(player, route, measure);
  let last = -Infinity;
  for (let frames = 1, losses = 0; losses < 3; frames = Math.ceil(1.35 * frames + 4)) {
    const trial = attempt(player, withLeg(route, index, { frames }), measure, best.merit);
    if (trial.merit > best.merit) best = trial;
    losses = trial.merit < last ? losses + 1 : 0;
    last = trial.merit;
    // A longer leg would be cut short too.
    if (trial.result.leg <= index || player.lengths[index] < frames) break;
  }
  return trialOf(best.route, best.result, SMOOTH_SCORE);
}

/**
 * Routes that differ from this one only in their durations, the best first. The score jumps with each frame that the
 * last move gains or loses, so the walk follows the smooth score, and notes the true one wherever it passes.
 */
export function* retime(player: Player, start: Route, visits: number): Work<Trial[]> {
  const first = attempt(player, start, SMOOTH_SCORE);
  player.play(first.route);
  const free = [...start.keys()].filter((index) => index <= first.result.leg && hasFreeLength(start, index)).reverse();
  let route = first.route;
  for (const index of free)
    route = withLeg(route, index, { frames: Math.min(route[index].frames, player.lengths[index]) });
  const keyOf = (legs: Route): string => free.map((index) => legs[index].frames).join();
  const seen = new Set([keyOf(route)]);
  const open: Trial[] = [{ ...first, route }];
  const found: Trial[] = [];
  for (let visit = 0; visit < visits && open.length > 0; visit++) {
    const from = open.sort((one, other) => one.merit - other.merit).pop() as Trial;
    for (const index of free)
      for (const by of [1, -1]) {
        const frames = from.route[index].frames + by;
        const near = withLeg(from.route, index, { frames });
        if (frames < 1 || seen.has(keyOf(near))) continue;
        seen.add(keyOf(near));
        const trial = attempt(player, near, SMOOTH_SCORE);
        if (trial.result.smooth === from.result.smooth) continue;
        // Other angles may well fix a small foul.
        const cost = Math.min(trial.result.smooth - trial.merit, trial.result.foul);
        open.push({ ...trial, merit: trial.result.smooth - cost });
        found.push({ ...trial, merit: trial.result.score - cost });
        yield;
      }
  }
  return found.sort((one, other) => other.merit - one.merit);
}
