// The coarse word for what Mario does on a frame.
import { Throw } from "../mario/cap.ts";
import type { Mario } from "../mario/mario.ts";
import { isCrouching, isGroundMove, isRolling, MARIO_MOVES, Move } from "../mario/moves.ts";
import { PoundLanding } from "../mario/standing.ts";
import { MARIO_STATES, type MarioState } from "../subjects.ts";

/** Each state's value in the `state` column. */
export const State = Object.fromEntries(MARIO_STATES.map((state, index) => [state, index])) as Record<
  MarioState,
  number
>;

const STATES: Partial<Record<Move, MarioState>> = {
  [Move.idle]: "idle",
  [Move.spinPoundLand]: "land",
  [Move.run]: "run",
  [Move.runAfterTurn]: "run",
  [Move.brake]: "brake",
  [Move.turn]: "brake",
  [Move.pivot]: "pivot",
  [Move.spin]: "spin",
  [Move.throwGround]: "cap-throw",
  [Move.throwAir]: "cap-throw",
  [Move.spinJump]: "spin-jump",
  [Move.spinPound]: "spin-pound",
  [Move.poundStart]: "pound",
  [Move.poundFall]: "pound",
  [Move.poundLand]: "land",
  [Move.dive]: "dive",
  [Move.throwFall]: "airborne",
  [Move.fall]: "airborne",
};

const STATE_OF_MOVE = MARIO_MOVES.map(
  (_, move: Move) => State[STATES[move] ?? (isCrouching(move) ? "crouch" : isRolling(move) ? "roll" : "jump")],
);

/** The frame after contact, on which a move in the air chooses what follows it. */
export function isLanding(mario: Mario, hadContact: boolean): boolean {
  const { step, ran, verticalSpeed } = mario;
  return hadContact && step < 0 && verticalSpeed <= 0 && !isGroundMove(ran);
}

export function stateOf(mario: Mario, hadContact: boolean): number {
  const { ran, move, step } = mario;
  if (isLanding(mario, hadContact)) return State.land;
  if ((ran === Move.throwGround || ran === Move.throwAir) && mario.cap.kind === Throw.spin) return State["spin-throw"];
  if (ran === Move.spinPoundLand && step > PoundLanding.lastCancel) return State.idle;
  if (step >= 0) return STATE_OF_MOVE[ran];
  if (move === Move.pivot) return mario.velocity.length > 0 ? State.brake : State["pivot-wait"];
  const turnsRound = ran === Move.idle && move === Move.run && mario.facing.opposes(mario.controls.direction);
  return turnsRound ? State["pivot-wait"] : STATE_OF_MOVE[ran];
}
