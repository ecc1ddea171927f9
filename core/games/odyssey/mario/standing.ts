// Standing [G, D, R], and getting up from either pound [U, P, G].
import { Throw } from "./cap.ts";
import { type Mario, Unmodelled } from "./mario.ts";
import { Move } from "./moves.ts";
import {
  beginAirMove,
  Foot,
  runsOutOfGround,
  settle,
  tryCrouch,
  tryJump,
  tryRoll,
  tryRun,
  tryThrow,
} from "./transitions.ts";

/** Steps of a pound's landing. */
export enum PoundLanding {
  firstCancel = 4,
  lastCancel = 29,
  free = 23,
  last = 44,
}

/** `rs::waitGround`: contact stops him at once. */
export function standStill(mario: Mario, gravity: Foot): void {
  if (mario.contact && mario.verticalSpeed < 0) {
    mario.velocity.clear();
    mario.verticalSpeed = 0;
  }
  mario.fallBy(gravity);
}

function isInCancelWindow({ step }: Mario): boolean {
  return step >= PoundLanding.firstCancel && step <= PoundLanding.lastCancel;
}

function tryPoundCancel(mario: Mario): boolean {
  return isInCancelWindow(mario) && (tryJump(mario, Move.poundJump) || tryRoll(mario, Move.rollBoost));
}

/** `idle` and `spin-pound-land`. */
export function stepStanding(mario: Mario): void {
  standStill(mario, Foot.standingGravity);
  const afterPound = mario.move === Move.spinPoundLand;
  const isFree = !afterPound || mario.step >= PoundLanding.free;
  if (runsOutOfGround(mario)) beginAirMove(mario, Move.fall);
  else if (isFree && (tryThrow(mario) || tryRun(mario))) return;
  else if (afterPound && tryPoundCancel(mario)) return;
  else if (isFree && !tryJump(mario, Move.jump)) tryCrouch(mario);
}

export function stepPoundLand(mario: Mario): void {
  standStill(mario, Foot.movingGravity);
  if (!mario.onGround || mario.step >= PoundLanding.last) settle(mario);
  else if (tryPoundCancel(mario)) return;
  else if (isInCancelWindow(mario) && tryThrow(mario)) {
    mario.cap.kind = Throw.down;
    mario.unmodelled = Unmodelled.poundThrow;
  } else if (mario.step >= PoundLanding.free && !tryThrow(mario) && !tryRun(mario)) tryJump(mario, Move.jump);
}
