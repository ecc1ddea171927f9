// Touching and catching the cap [R, G; V uses the same distances]. Both use where he stood after the frame before.
import { CapPhase, CapRule } from "./cap.ts";
import { InputBit, Shake } from "./controls.ts";
import { type Mario, Unmodelled } from "./mario.ts";
import { isCrouching, isRolling, Move } from "./moves.ts";
import { ThrowRule } from "./throwing.ts";
import { beginJump } from "./transitions.ts";

/** Heights are above his feet. The low figures are for a crouch or a roll. */
enum Reach {
  bodyHeight = 75,
  body = 150,
  headHeight = 110,
  head = 140,
  lowBodyHeight = 40,
  lowBody = 140,
  lowHeadHeight = 50,
  lowHead = 130,
  /** His foot sensor is 40 above his feet, and is measured from 20 above the cap. */
  footOffset = 20,
  footAbove = 70,
  footAway = 200,
  /** It must be more than 20 degrees above the level. */
  footSine = 0.3420201433256687,
  footCosine = 0.9396926207859084,
}

enum Bounce {
  /** `mTrampleRisingBrakeVelH` [P]. */
  risingBrake = 0.3,
}

/** The latest test's result. Returned as a number, it would be allocated on every frame. */
const tested = { clearance: -0 };

function isInReach({ cap, position, height, move }: Mario, withFoot: boolean): boolean {
  const isLow = isCrouching(move) || isRolling(move);
  const x = position.x - cap.position.x;
  const y = position.y - cap.position.y;
  const squared = x * x + y * y;
  const above = height - cap.height;
  const body = above + (isLow ? Reach.lowBodyHeight : Reach.bodyHeight);
  const head = above + (isLow ? Reach.lowHeadHeight : Reach.headHeight);
  tested.clearance = Math.min(
    Math.sqrt(squared + body * body) - (isLow ? Reach.lowBody : Reach.body),
    Math.sqrt(squared + head * head) - (isLow ? Reach.lowHead : Reach.head),
  );
  if (withFoot) {
    const away = Math.sqrt(squared);
    const foot = above + Reach.footOffset;
    const underCone = away * Reach.footSine - foot * Reach.footCosine;
    tested.clearance = Math.min(tested.clearance, Math.max(foot - Reach.footAbove, away - Reach.footAway, underCone));
  }
  return tested.clearance < 0;
}

/** How far the cap is out of the reach of his body and head and, if asked, his foot. Negative when it is in reach. */
export function capClearance(mario: Mario, withFoot: boolean): number {
  isInReach(mario, withFoot);
  return tested.clearance;
}

/** Whether he would jump off a hovering cap that is in reach, with X or Y down. */
export function isReadyToBounce({ cap, move, step }: Mario): boolean {
  return !cap.bounceSpent && !(move === Move.throwAir && step < ThrowRule.freeAirStep);
}

/** Its step 0 runs on this same frame. */
export function jumpOffCap(mario: Mario, move: Move): void {
  const { cap, velocity } = mario;
  if (!mario.controls.held) velocity.clear();
  else if (move === Move.capBounce && mario.verticalSpeed > 0) velocity.scale(Bounce.risingBrake);
  if (move !== Move.vault) cap.bounceSpent = true;
  if (cap.phase !== CapPhase.worn && cap.phase !== CapPhase.gone) cap.enter(CapPhase.bounced);
  beginJump(mario, move);
}

function catchCap({ cap, stage }: Mario): void {
  cap.enter(CapPhase.worn);
  cap.catchWindow = stage.manualCap ? 0 : CapRule.catchWindow;
}

function touchCap(mario: Mario): void {
  const { move } = mario;
  const isPounding = move === Move.poundFall || move === Move.spinPound;
  const bounces = mario.controls.capHeld && isReadyToBounce(mario);
  if (!(bounces || isPounding) || !isInReach(mario, true)) return;
  if (isPounding) mario.unmodelled = Unmodelled.poundOntoCap;
  if (bounces) jumpOffCap(mario, mario.contact ? Move.vault : move === Move.dive ? Move.diveBounce : Move.capBounce);
}

function moveThrownCap(mario: Mario): void {
  const { cap, controls } = mario;
  if (controls.shake !== Shake.none && cap.phase < CapPhase.circling) mario.unmodelled = Unmodelled.homing;
  if (cap.phase === CapPhase.returning) cap.homeward.move(cap, mario, cap.step + 1);
  if (cap.phase === CapPhase.circling) {
    // No source gives the circle, so its return is taken to start where he is.
    cap.position.copy(mario.position);
    cap.height = mario.height;
  }
  cap.update(controls.capWasHeld);
  if (cap.phase === CapPhase.hovering) touchCap(mario);
  else if (cap.phase === CapPhase.returning && (cap.step >= CapRule.longestReturn || isInReach(mario, false)))
    catchCap(mario);
}

/** The cap's part of a frame, which comes before Mario's physics. */
export function stepCap(mario: Mario): void {
  const { cap } = mario;
  const { input } = mario.controls;
  if (cap.catchWindow > 0) cap.catchWindow--;
  if (input & InputBit.capBack) catchCap(mario);
  if (cap.phase !== CapPhase.worn && cap.phase !== CapPhase.gone) moveThrownCap(mario);
  if (input & InputBit.vault) jumpOffCap(mario, Move.vault);
  else if (input & InputBit.diveBounce) jumpOffCap(mario, Move.diveBounce);
}
