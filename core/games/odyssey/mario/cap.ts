// The cap's own motion [R; V agrees on where it stops]. What it does to Mario is in cap-contact.ts.
import { CapReturn } from "./cap-return.ts";
import { Shake } from "./controls.ts";
import { Vector } from "./vector.ts";

export enum CapPhase {
  worn,
  flying,
  hovering,
  /** He has jumped off it, and it waits to return. */
  bounced,
  /** A spin throw. */
  circling,
  returning,
  /** Only an event brings it back. */
  gone,
}

export enum Throw {
  first,
  second,
  third,
  up,
  down,
  spin,
}

export enum CapRule {
  /** The frame of a catch and the 11 after it [G; V agrees]. */
  catchWindow = 12,
  flightHeight = 70,
  /** Frames after it has stopped, before the return is chosen: with X and Y released, and with one held. */
  hoverFrames = 22,
  heldHoverFrames = 122,
  bouncedFrames = 16,
  circlingFrames = 105,
  longestReturn = 181,
}

interface Flight {
  height: number;
  /** From the origin, on its first frame. */
  distance: number;
  speed: number;
  /** Further frames at that speed, and then frames in which it brakes evenly to a stop. */
  cruise: number;
  braking: number;
}

const FLIGHT: Flight = { height: CapRule.flightHeight, distance: 182, speed: 32, cruise: 11, braking: 10 };
const THIRD_FLIGHT: Flight = { height: CapRule.flightHeight, distance: 214, speed: 64, cruise: 3, braking: 10 };
const DOWN_FLIGHT: Flight = { height: 60, distance: 150, speed: 30, cruise: 19, braking: 30 };

/** A shaken throw curves, and hovers this far to the left and up [V]. By `Shake`; a plain one is an upward one. */
const CURVES = [
  [0, 0],
  [10.332, -2.181],
  [10.332, -2.181],
  [10.332, 2.181],
  [6.988, 0],
  [-6.988, 0],
];
const THIRD_CURVES = [
  [0, 0],
  [6.447, -8.78],
  [6.447, -8.78],
  [6.447, 8.78],
  [10.641, 0],
  [-10.641, 0],
];

export class Cap {
  phase: CapPhase = CapPhase.worn;
  /** Frames of the phase that it has run, less one. */
  step = -1;
  readonly position = new Vector();
  height = -0;
  /** Of the latest throw. */
  readonly direction = new Vector();
  kind: Throw = Throw.first;
  shake: Shake = Shake.none;
  /** Frames of the catch window that are left, this one included. */
  catchWindow = 0;
  /** What a throw in the catch window is. */
  nextInRow: Throw = Throw.first;
  /** What the next throw outside it is. Only a starting state changes this. */
  forcedThrow: Throw = Throw.first;
  /** Each is restored when he is next in a ground move; the bounce only if he has contact too [G]. */
  bounceSpent = false;
  rainbowSpent = false;
  readonly homeward = new CapReturn();

  enter(phase: CapPhase): void {
    this.phase = phase;
    this.step = -1;
    if (phase === CapPhase.returning) this.homeward.begin(this.direction);
  }

  /** Runs one frame of a cap that is out, except for its motion on the way back. */
  update(buttonWasHeld: boolean): void {
    const step = ++this.step;
    switch (this.phase) {
      case CapPhase.flying:
        this.fly();
        break;
      case CapPhase.hovering:
        if (step + 1 >= (buttonWasHeld ? CapRule.heldHoverFrames : CapRule.hoverFrames)) this.enter(CapPhase.returning);
        break;
      case CapPhase.bounced:
        if (step + 1 >= CapRule.bouncedFrames) this.enter(CapPhase.returning);
        break;
      case CapPhase.circling:
        if (step + 1 >= CapRule.circlingFrames) this.enter(CapPhase.returning);
    }
  }

  private fly(): void {
    const { step, kind, position, direction } = this;
    const flight = kind === Throw.third ? THIRD_FLIGHT : kind === Throw.down ? DOWN_FLIGHT : FLIGHT;
    const last = flight.cruise + flight.braking;
    if (step === 0) this.height += flight.height;
    position.add(direction, step === 0 ? flight.distance : flight.speed * Math.min(1, (last - step) / flight.braking));
    if (step < last) return;
    const curve = (kind === Throw.third ? THIRD_CURVES : CURVES)[kind <= Throw.third ? this.shake : Shake.none];
    position.x -= direction.y * curve[0];
    position.y += direction.x * curve[0];
    this.height += curve[1];
    this.enter(CapPhase.hovering);
  }

  copy(other: Cap): void {
    this.phase = other.phase;
    this.step = other.step;
    this.position.copy(other.position);
    this.height = other.height;
    this.direction.copy(other.direction);
    this.kind = other.kind;
    this.shake = other.shake;
    this.catchWindow = other.catchWindow;
    this.nextInRow = other.nextInRow;
    this.forcedThrow = other.forcedThrow;
    this.bounceSpent = other.bounceSpent;
    this.rainbowSpent = other.rainbowSpent;
    this.homeward.copy(other.homeward);
  }
}
