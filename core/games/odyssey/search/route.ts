// What the search varies. A route gives its sticks beside Mario's own motion, so a change to one move spoils no other.
import type { Shake } from "../mario/controls.ts";
import { Move } from "../mario/moves.ts";

/** What a stroke's angle counts from. */
export enum Datum {
  /** The way that he moved when the leg began, or faced if he was at rest. */
  axis,
  /** The way that he faces now. */
  facing,
  /** The way to the place that the goal names. With none, it is the axis. */
  goal,
}

/** The stick, from one frame of a leg until a later stroke takes over. */
export interface Stroke {
  /** From the leg's start, or if negative from its end. */
  at: number;
  datum: Datum;
  /** Degrees counter-clockwise, and what they gain on each frame. */
  angle: number;
  sweep: number;
  tilt: number;
}

/** One move, and any that he falls into by himself before the next leg. */
export interface Leg {
  move: Move;
  /** After this many the next leg's move is asked for, until it comes. */
  frames: number;
  /** Frames for which a jump's button is held, or the age at which a roll is boosted. */
  hold: number;
  /** What starts a throw, a roll or a boost. `none` is a button. */
  shake: Shake;
  /** A throw's first stroke aims it. */
  strokes: readonly Stroke[];
}

/** The first leg is the move that he is already in. Legs are never changed in place, so routes share them. */
export type Route = readonly Leg[];

export function isBounce(move: Move): boolean {
  return move === Move.vault || move === Move.diveBounce || move === Move.capBounce;
}

export function isThrow(move: Move): boolean {
  return move === Move.throwAir || move === Move.throwGround;
}

/** The game picks among these, so asking for one may give another. */
export function isPlainJump(move: Move): boolean {
  return move >= Move.jump && move <= Move.catchJump;
}

export function stroke(at: number, datum: Datum, angle: number, sweep = 0, tilt = 1): Stroke {
  return { at, datum, angle, sweep, tilt };
}

export function withLeg(route: Route, index: number, change: Partial<Leg>): Route {
  const leg = route[index];
  const { move = leg.move, frames = leg.frames, hold = leg.hold, shake = leg.shake, strokes = leg.strokes } = change;
  return route.with(index, { move, frames, hold, shake, strokes });
}

/** With left and right swapped, from one leg on. */
export function mirrored(route: Route, from: number): Route {
  const mirror = ({ at, datum, angle, sweep, tilt }: Stroke): Stroke => stroke(at, datum, -angle, -sweep, tilt);
  return route.map((leg, index) => (index < from ? leg : { ...leg, strokes: leg.strokes.map(mirror) }));
}

/** The leg that bounces on a cap which is out during this one; -1 for none. */
export function nextBounce(route: Route, index: number): number {
  for (let later = index + 1; later < route.length; later++) {
    const { move } = route[later];
    if (isBounce(move)) return later;
    if (isThrow(move)) break;
  }
  return -1;
}

export function withStroke(route: Route, index: number, place: number, change: Partial<Stroke>): Route {
  const { strokes } = route[index];
  const old = strokes[place];
  const { at = old.at, datum = old.datum, angle = old.angle, sweep = old.sweep, tilt = old.tilt } = change;
  return withLeg(route, index, { strokes: strokes.with(place, stroke(at, datum, angle, sweep, tilt)) });
}
