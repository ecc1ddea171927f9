// Improves a route's numbers: its angles by line searches, and its durations by walking the whole numbers near them.
import { Move } from "../mario/moves.ts";
import { clamp } from "../mario/vector.ts";
import { type Player, type Result, Score } from "./player.ts";
import { isPlainJump } from "./presses.ts";
import { type Route, withLeg, withStroke } from "./route.ts";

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
  perUnit = 2,
  repairs = 3,
  mostDegrees = 8,
}

export interface Tuning {
  /** By the smooth score, with long strides. */
  isRough?: boolean;
  /** Every sweep and tilt too, and to the last hundredth. */
  isFine?: boolean;
  /** Legs before this one stay as they are. */
  from?: number;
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

function trialOf(player: Player, route: Route, isRough: boolean): Trial {
  const result = player.play(route);
  const cost = result.foul > 0 ? Foul.least + Foul.perUnit * result.foul : 0;
  return { route, result, merit: (isRough ? result.smooth : result.score) - cost };
}

/** Plays a route, and aims its throws anew if a bounce is mistimed. One that cannot beat `rival` is not worth that. */
export function attempt(player: Player, route: Route, isRough = false, rival = -Infinity): Trial {
  let trial = trialOf(player, route, isRough);
  const unfouled = isRough ? trial.result.smooth : trial.result.score;
  if (unfouled <= rival) return { ...trial, merit: unfouled };
  for (let repair = 0; repair < Foul.repairs && trial.result.foul > 0 && trial.result.foulThrow >= 0; repair++) {
    const { foulThrow, correction, foul } = trial.result;
    const by = clamp(1.1 * correction + 0.003 * Math.sign(correction), -Foul.mostDegrees, Foul.mostDegrees);
    const angle = trial.route[foulThrow].strokes[0].angle + by;
    const repaired = trialOf(player, withStroke(trial.route, foulThrow, 0, { angle }), isRough);
    if (repaired.result.foul >= foul || repaired.merit < trial.merit) break;
    trial = repaired;
  }
  return trial;
}

/** Legs that end by themselves, whatever is asked. */
function hasFreeLength(route: Route, index: number): boolean {
  const next = route[index + 1]?.move;
  return next !== undefined && next !== Move.throwFall && route[index].move !== Move.rainbowSpin;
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

function strokeKnobs(route: Route, index: number, place: number, length: number, tuning: Tuning): Knob[] {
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
  if (tuning.isFine && (tilt < 1 || move < Move.jump)) knobs.push(knob("tilt", 0.02, 0, 1));
  if (at > 1) knobs.push(knob("at", 1, 1, Infinity));
  return knobs;
}

/** The last leg's come first. */
function knobsOf(player: Player, { route, result }: Trial, tuning: Tuning): Knob[] {
  player.play(route);
  const knobs: Knob[] = [];
  for (let index = result.leg; index >= (tuning.from ?? 0); index--) {
    const { move, strokes } = route[index];
    const length = player.lengths[index];
    if (hasFreeLength(route, index)) knobs.push(lengthKnob(index, length, tuning.isRough && length > 8 ? 3 : 1));
    if (move === Move.poundStart) continue;
    for (let place = strokes.length - 1; place >= 0; place--)
      knobs.push(...strokeKnobs(route, index, place, length, tuning));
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
function lineSearch(player: Player, start: Trial, knob: Knob, { isRough, isFine }: Tuning): Trial {
  const turned = (from: Trial, by: number): Trial | undefined => {
    const route = knob.turn(from.route, by);
    return route && attempt(player, route, isRough, from.merit);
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
  let best = attempt(player, route, tuning.isRough);
  let knobs = knobsOf(player, best, tuning);
  for (let round = 0; round < tuning.rounds; round++) {
    const before = best;
    for (const knob of knobs) {
      // What was changed on purpose gets a round to be made good, before durations may undo it.
      const waits = knob.isWhole && round === 0 && !tuning.isRough;
      if (knob.stride !== 0 && !waits) best = lineSearch(player, best, knob, tuning);
      yield;
    }
    const gain = best.merit - before.merit;
    const isHopeless = best.merit + 3 * gain + 0.1 < (tuning.rival ?? -Infinity);
    const stillMisses = best.merit < Score.miss && best.merit + 3 * gain > Score.miss;
    if ((round > 0 && gain < (tuning.isFine ? 1e-3 : 0.02)) || (isHopeless && !stillMisses)) break;
    if (best.result.leg !== before.result.leg) knobs = knobsOf(player, best, tuning);
  }
  return tuning.isRough ? attempt(player, best.route) : best;
}

/**
 * Routes that differ from this one only in their durations, the best first. The score jumps with each frame that the
 * last move gains or loses, so the walk follows the smooth score, and notes the true one wherever it passes.
 */
export function* retime(player: Player, start: Route, visits: number): Work<Trial[]> {
  const first = attempt(player, start, true);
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
        const trial = attempt(player, near, true);
        if (trial.result.smooth === from.result.smooth) continue;
        // Other angles may well mend a small foul.
        const cost = Math.min(trial.result.smooth - trial.merit, 0.2 * trial.result.foul);
        open.push({ ...trial, merit: trial.result.smooth - cost });
        found.push({ ...trial, merit: trial.result.score - cost });
        yield;
      }
  }
  return found.sort((one, other) => other.merit - one.merit);
}
