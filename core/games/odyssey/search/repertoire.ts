// What runners know: which moves follow which, and the ways to steer each. Tuning finds the numbers.
import { type Random, wholeBetween } from "../../../random.ts";
import { Shake } from "../mario/controls.ts";
import { isGroundMove, isRolling, Move } from "../mario/moves.ts";
import {
  Datum,
  isBounce,
  isPlainJump,
  isThrow,
  type Leg,
  mirrored,
  nextBounce,
  type Route,
  type Stroke,
  stroke,
  withLeg,
} from "./route.ts";

const { run, jump, doubleJump, tripleJump, crouchSlide, crouchStill, rollStart, rollRolling, longJump, spin } = Move;
const { throwAir, throwFall, throwGround, poundStart, poundFall, poundLand, dive, diveBounce, fall, brake } = Move;

const ROLL = [run, crouchSlide, rollStart, rollRolling];
const POUND = [run, jump, poundStart, poundFall, poundLand];
const SPIN_POUND = [run, spin, Move.spinJump, Move.spinPound, Move.spinPoundLand];
const ROLLS = [ROLL, [run, jump, poundStart, dive, rollRolling], [...SPIN_POUND, Move.rollBoost, rollRolling]];

/** From the ground into the air. */
export const TAKE_OFFS: readonly (readonly Move[])[] = [
  [run, jump],
  [run, crouchSlide, longJump],
  [run, jump, doubleJump],
  [run, jump, run, doubleJump, run, tripleJump],
  ...ROLLS.flatMap((roll) => [
    [...roll, Move.rollJump],
    [...roll, throwGround, jump],
  ]),
  [...ROLL, throwGround, jump, doubleJump, tripleJump],
  [run, crouchSlide, longJump, rollRolling, throwGround, jump],
  [crouchSlide, Move.backflip],
  [run, brake, Move.sideflip],
  [...POUND, Move.poundJump],
  [run, spin, Move.spinJump],
  [throwGround, run, Move.vault],
  [run, fall],
];

/** Whole routes that end on the ground. */
export const GROUND_ROUTES: readonly (readonly Move[])[] = [
  [run],
  ...ROLLS,
  [run, Move.idle],
  [run, jump, Move.idle],
  [...ROLL, throwGround, jump, Move.idle],
  [run, crouchSlide, longJump, rollRolling],
  [run, crouchSlide, crouchStill, Move.crouchWalk, Move.crouchStandUp],
  [crouchSlide, rollStart, rollRolling],
  [...ROLL, throwGround, run],
  [...ROLL, Move.rollStandUp, Move.idle],
  [...ROLL, Move.rollJump, Move.rollLand],
  [...POUND, Move.rollBoost, rollRolling],
  [run, brake, Move.turn, Move.runAfterTurn],
  [Move.pivot, run],
  [run, spin, throwGround],
  [throwGround, Move.idle, Move.catchJump],
];

const DIVE = [poundStart, dive];
const THROW_DIVE = [throwAir, throwFall, ...DIVE];
const BOUNCE = [...THROW_DIVE, diveBounce];
const RAINBOW = [Move.rainbowSpin, fall];

/** What can follow in the air. */
export const FLIGHTS: readonly (readonly Move[])[] = [
  [],
  DIVE,
  THROW_DIVE,
  [throwAir, ...DIVE],
  [poundStart, poundFall],
  [throwAir, throwFall],
  BOUNCE,
  [...BOUNCE, ...THROW_DIVE],
  [...BOUNCE, ...RAINBOW, ...THROW_DIVE],
  [throwAir, throwFall, Move.capBounce],
  [throwAir, poundStart, dive, diveBounce],
  [...RAINBOW, ...THROW_DIVE],
  [...RAINBOW, ...BOUNCE, ...THROW_DIVE],
];

/** A rainbow spin needs a catch, so it can come first only after a vault. */
export function flightsAfter(takeOff: readonly Move[]): (readonly Move[])[] {
  return FLIGHTS.filter((flight) => flight[0] !== Move.rainbowSpin || takeOff.at(-1) === Move.vault);
}

/** Frames that a long jump gives each move, with normal gravity and on the Moon. */
const FLIGHT_FRAMES: Partial<Record<Move, [number, number]>> = {
  [jump]: [38, 105],
  [doubleJump]: [40, 110],
  [tripleJump]: [62, 170],
  [Move.catchJump]: [44, 80],
  [Move.poundJump]: [44, 140],
  [Move.vault]: [52, 130],
  [diveBounce]: [42, 70],
  [Move.capBounce]: [44, 110],
  [Move.spinJump]: [60, 140],
  [Move.backflip]: [44, 100],
  [Move.sideflip]: [44, 100],
  [longJump]: [50, 110],
  [Move.rollJump]: [50, 110],
  [dive]: [25, 32],
  [throwAir]: [24, 24],
  [throwFall]: [5, 9],
  [Move.rainbowSpin]: [31, 31],
};
const GROUND_FRAMES: Partial<Record<Move, number>> = { [run]: 40, [rollRolling]: 20, [Move.crouchWalk]: 5 };

/** Just outside the dead zone, under every stick profile. */
const LEAST_TILT = 0.11;
const STRAIGHT = stroke(0, Datum.goal, 0);
const FULL_HOLD = 9;
const NO_BOOST = 1000;
export const SHAKES = [Shake.up, Shake.down, Shake.left, Shake.right, Shake.none];

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  return items[wholeBetween(random, 0, items.length - 1)];
}

/** These gain speed from a stick that is held across their axis. */
function vectors(move: Move): boolean {
  return isPlainJump(move) || isBounce(move) || move === Move.poundJump || move === Move.spinJump || move >= throwAir;
}

/**
 * A stick that is pulled against his facing turns him by 25 degrees, and then by 22.5 and 20 while it keeps moving that
 * way. Barely tilted, it costs next to no speed. `across` is where the stick was.
 */
function flick(frames: number, turn: number, across: number): Stroke[] {
  const start = stroke(-frames, Datum.facing, (frames === 1 ? 165 : 178) * turn, 0, LEAST_TILT);
  return frames === 1 ? [start] : [start, stroke(1 - frames, Datum.axis, across - 3 * turn, 4 * turn)];
}

/** A dive goes the way that he faces, so vectoring a throw to one `side` must not leave him facing there. */
function throwStyles(side: number): { aim: number; throwing: Stroke[]; falling: Stroke[] }[] {
  const across = stroke(1, Datum.axis, 90 * side);
  // A stick that creeps back keeps him from turning at all.
  const creeping = stroke(1, Datum.axis, 92 * side, -0.33 * side);
  const onward = stroke(0, Datum.axis, -20 * side);
  const back = stroke(2, Datum.axis, -70 * side);
  const turnBack = (frames: number): Stroke[] => [
    stroke(-frames, Datum.facing, -137 * side),
    stroke(1 - frames, Datum.axis, -95 * side),
  ];
  const flicked = [across, ...flick(3, -side, 90 * side)];
  return [
    { aim: 90, throwing: [across], falling: [onward, ...turnBack(3)] },
    { aim: 90, throwing: flicked, falling: [onward, back] },
    { aim: 15, throwing: [creeping], falling: [onward, back] },
    { aim: 45, throwing: [creeping, ...flick(1, -side, 0)], falling: [onward, back] },
    { aim: 90, throwing: [across], falling: [onward, back, ...turnBack(2)] },
    { aim: 90, throwing: flicked, falling: [onward, back, ...flick(2, side, -70 * side)] },
  ];
}

/** The side to which a leg is steered; 0 for straight on. */
export function sideOf({ strokes, move }: Leg): number {
  const { angle } = strokes[move === throwAir || strokes[1]?.at > 0 ? Math.min(1, strokes.length - 1) : 0];
  return Math.abs(angle) < 30 ? 0 : Math.sign(angle);
}

/** Every way to vector the throw in the air that is leg `index`, with the dive and the bounce that go with it. */
export function vectoredThrows(route: Route, index: number, side: number): Route[] {
  const bounce = nextBounce(route, index);
  const falls = route[index + 1]?.move === throwFall;
  return throwStyles(side).flatMap(({ aim, throwing, falling }) => {
    if (!falls && throwing.length === 1 && aim === 90 && index < route.length - 1) return [];
    const fallen = falls ? withLeg(route, index + 1, { strokes: falling }) : route;
    const aimed = (degrees: number): Route =>
      withLeg(fallen, index, { strokes: [stroke(0, Datum.axis, degrees * side), ...throwing] });
    if (bounce < 0) return [aimed(aim)];
    // He passes the cap on either hand and curves toward it. The bounce is then vectored the other way.
    return (aim === 90 ? [45, 8] : [Math.min(aim, 45)]).map((degrees) => {
      const curve = degrees > 25 ? side : -side;
      const curved =
        route[bounce - 1].move === dive
          ? withLeg(aimed(degrees), bounce - 1, { strokes: [stroke(0, Datum.facing, 75 * curve)] })
          : aimed(degrees);
      return sideOf(route[bounce]) === curve ? mirrored(curved, bounce) : curved;
    });
  });
}

export class Repertoire {
  constructor(
    private readonly random: Random,
    private readonly onMoon: boolean,
    private readonly mayShake: boolean,
    private readonly mayBoost: boolean,
  ) {}

  /** Adds moves to a route, or starts one. With a `side` they are vectored, to the left (1) and the right in turn. */
  extend(route: Route, moves: readonly Move[], side: number): Route {
    let longer: Route = [...route];
    for (const move of moves) if (move !== longer.at(-1)?.move) longer = [...longer, this.leg(move)];
    const throws: number[] = [];
    for (let index = Math.max(0, route.length - 1); index < longer.length; index++) {
      const { move } = longer[index];
      if (index >= route.length || move !== Move.idle)
        longer = withLeg(longer, index, { frames: this.framesOf(longer, index) });
      const next = longer[index + 1]?.move;
      const lands = next !== undefined && next !== Move.spinPound && (isGroundMove(next) || isPlainJump(next));
      const joins = move === throwFall || (move === fall && longer[index - 1]?.move === Move.rainbowSpin);
      if (index < route.length || joins || (lands && !isGroundMove(move))) continue;
      longer = withLeg(longer, index, { strokes: this.steering(move, side, index < 3) });
      if (move === throwAir && side !== 0) throws.push(index);
      if (vectors(move)) side = -side;
    }
    for (const index of throws) longer = this.restyle(longer, index, sideOf(longer[index]));
    return longer;
  }

  /** Steers a leg in one of its ways: to a `side`, or with 0 straight for the goal. */
  restyle(route: Route, index: number, side: number): Route {
    const { move } = route[index];
    if (move === throwAir && side !== 0) return pick(this.random, vectoredThrows(route, index, side));
    const steered = withLeg(route, index, { strokes: this.steering(move, side, true) });
    return route[index + 1]?.move === throwFall ? withLeg(steered, index + 1, { strokes: [STRAIGHT] }) : steered;
  }

  private steering(move: Move, side: number, mayBeSlow: boolean): Stroke[] {
    if (isThrow(move)) {
      const rest = move === throwAir && side !== 0 ? stroke(1, Datum.axis, 90 * side) : stroke(1, Datum.goal, 0);
      // A roll cancel that is thrown aside keeps its speed.
      const aside = move === throwGround && !mayBeSlow ? 70 * (side || pick(this.random, [1, -1])) : 0;
      return [stroke(0, Datum.goal, aside), rest];
    }
    if (move === Move.idle || move === crouchStill) return [stroke(0, Datum.goal, 0, 0, 0)];
    if (move === spin) return [stroke(0, Datum.goal, side)];
    if (move === brake || move === Move.turn) return [stroke(0, Datum.axis, 180)];
    if (side === 0 || !(vectors(move) || move === Move.sideflip)) return [STRAIGHT];
    // Below the move's base speed, he gains along the axis and across it at once.
    if (mayBeSlow && this.random() < 0.5)
      return [stroke(0, Datum.axis, 40 * side, side), stroke(12, Datum.axis, 90 * side)];
    return [stroke(0, Datum.axis, 90 * side)];
  }

  private leg(move: Move): Leg {
    const hold = isPlainJump(move) ? FULL_HOLD : !this.mayBoost ? NO_BOOST : this.mayShake ? 15 : 41;
    return { move, frames: 1, hold, shake: this.mayShake ? Shake.up : Shake.none, strokes: [STRAIGHT] };
  }

  private framesOf(route: Route, index: number): number {
    const { move } = route[index];
    const next = route[index + 1]?.move;
    if (next === undefined) return move === Move.idle ? 1 : 12;
    if (next === Move.vault) return 20;
    if (next === Move.catchJump) return 42;
    if (move === run && (next === spin || (index > 0 && isPlainJump(route[index - 1].move)))) return 1;
    if (move === run && route.slice(index + 2, index + 5).some((later) => isRolling(later.move))) return 1;
    if (isGroundMove(move)) return GROUND_FRAMES[move] ?? 1;
    if (isGroundMove(next) || isPlainJump(next) || next === Move.spinPound) return 1;
    // With no cap to come down to, a slow fall is worth vectoring for longer.
    if (move === throwFall && this.onMoon && nextBounce(route, index) < 0) return 24;
    const staysLow = route[index + 2]?.move === poundFall || route[index + 3]?.move === rollRolling;
    return staysLow ? 3 : (FLIGHT_FRAMES[move]?.[+this.onMoon] ?? 1);
  }
}
