// The buttons that keep a leg's move going, and those that ask for the next.
import { SwitchButton } from "../../../consoles/switch/buttons.ts";
import { CapPhase } from "../mario/cap.ts";
import { InputBit, Shake } from "../mario/controls.ts";
import type { Mario } from "../mario/mario.ts";
import { isCrouching, isGroundMove, isRolling, Move } from "../mario/moves.ts";
import { Roll } from "../mario/rolling.ts";
import { releaseStep } from "../mario/throwing.ts";
import { Foot, PoundRule } from "../mario/transitions.ts";
import { isBounce, isPlainJump, type Leg } from "./route.ts";

const { a, b, y, zl, zr } = SwitchButton;

function isStartedByJump(move: Move): boolean {
  return move >= Move.jump && move <= Move.rollJump && !isBounce(move) && move !== Move.spinPound;
}

function needsCrouch(move: Move): boolean {
  return (isCrouching(move) && move !== Move.crouchStandUp) || (isRolling(move) && move !== Move.rollStandUp);
}

/** A button that is still down cannot be pressed, but its twin can. */
function press({ controls }: Mario, button: number, twin: number): number {
  return controls.input & button ? twin : button;
}

function act(mario: Mario, { shake }: Leg): number {
  if (shake !== Shake.none && mario.cap.phase === CapPhase.worn) return shake << InputBit.shakeShift;
  return press(mario, y, 0);
}

function jump(mario: Mario): number {
  return mario.controls.jumpBuffer > 1 ? 0 : press(mario, b, a);
}

/** Whether the next move would be lost by waiting another frame. */
export function isLastChance(mario: Mario, next: Move): boolean {
  if (next === Move.rainbowSpin) return mario.cap.catchWindow === 2;
  const leaves = isStartedByJump(next) || next === Move.throwAir;
  const spare = mario.move >= Move.run && mario.move <= Move.spin ? 1 : 2;
  return leaves && !mario.contact && mario.move < Move.rollStart && mario.coyoteFrames >= Foot.coyoteFrames - spare;
}

/** `frame` counts from the leg's start. */
export function keepingButtons(mario: Mario, leg: Leg, frame: number): number {
  const { move, controls } = mario;
  if (isPlainJump(move)) {
    const extends_ = (mario.step < 0 || mario.extending) && frame < leg.hold;
    return extends_ ? controls.input & (a | b) || b : 0;
  }
  if (move === Move.spinPound) return controls.input & (zl | zr);
  if (!needsCrouch(leg.move)) return 0;
  const boosts = isRolling(move) && mario.contact && mario.rollAge >= Math.max(leg.hold, Roll.boostAge);
  return boosts && move !== Move.rollStart && move !== Move.rollBoost ? zl | act(mario, leg) : zl;
}

/** What replaces the `kept` buttons once the next leg is due. */
export function askingButtons(mario: Mario, next: Leg, kept: number): number {
  const { move, cap, contact } = mario;
  const unboosted = kept & (a | b | zl | zr);
  const released = kept & (a | b);
  switch (next.move) {
    case Move.rollStart:
    case Move.rollBoost:
      return contact && (!isRolling(move) || mario.rollAge >= Roll.boostAge) ? zl | act(mario, next) : zl;
    case Move.throwGround:
      if (cap.phase !== CapPhase.worn || !contact) return unboosted;
      // Out of a roll it takes a jump too: the roll cancel.
      return isRolling(move) ? unboosted | jump(mario) | act(mario, next) : act(mario, next);
    case Move.throwAir:
      return cap.phase === CapPhase.worn && move !== Move.rainbowSpin ? released | act(mario, next) : kept;
    case Move.poundStart: {
      const hasCap = move === Move.throwAir && (mario.step < 0 || mario.step + 1 < releaseStep(mario));
      return hasCap || mario.height - mario.ground < PoundRule.clearance ? kept : released | press(mario, zl, zr);
    }
    case Move.spinPound:
      return press(mario, zl, zr);
    case Move.dive:
      return press(mario, y, 0);
    case Move.rainbowSpin:
      return cap.catchWindow > 1 ? press(mario, b, a) : kept;
    case Move.spinPoundLand:
      return kept;
  }
  if (isStartedByJump(next.move)) return contact || isGroundMove(move) ? (unboosted & zl) | jump(mario) : kept;
  // In a jump, an early press would be a pound.
  return needsCrouch(next.move) && (contact || isGroundMove(move)) ? zl : released;
}
