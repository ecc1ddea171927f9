// One frame, in the game's order [U, G, R].
import { stepCap } from "./cap-contact.ts";
import { InputBit } from "./controls.ts";
import { stepCrouching } from "./crouching.ts";
import { stepDive, stepLongJump } from "./gliding.ts";
import { ChainBreak } from "./jump-chain.ts";
import { stepFall, stepJump, stepPound, stepRainbowSpin, stepSpinPound } from "./jumping.ts";
import { type Mario, Unmodelled } from "./mario.ts";
import { isGroundMove, isJumping, isStandingOrRunning, Move } from "./moves.ts";
import { stepRolling, stepRollJump } from "./rolling.ts";
import { stepRunning } from "./running.ts";
import { Contact } from "./stage.ts";
import { stepPoundLand, stepStanding } from "./standing.ts";
import { releaseCap, releaseStep, stepAirThrow, stepGroundThrow } from "./throwing.ts";
import { beginRainbowSpin } from "./transitions.ts";

enum Landing {
  /** A fall of this height stuns him. */
  stiffDrop = 3000,
}

/** Each runs a move's physics, and then chooses the next move. A family's entry serves the moves that follow it. */
const FAMILIES: Partial<Record<Move, (mario: Mario) => void>> = {
  [Move.unknown]: stepStanding,
  [Move.run]: stepRunning,
  [Move.crouchSlide]: stepCrouching,
  [Move.rollStart]: stepRolling,
  [Move.throwGround]: stepGroundThrow,
  [Move.poundLand]: stepPoundLand,
  [Move.jump]: stepJump,
  [Move.spinPound]: stepSpinPound,
  [Move.backflip]: stepJump,
  [Move.longJump]: stepLongJump,
  [Move.rollJump]: stepRollJump,
  [Move.dive]: stepDive,
  [Move.poundStart]: stepPound,
  [Move.throwAir]: stepAirThrow,
  [Move.throwFall]: stepFall,
  [Move.rainbowSpin]: stepRainbowSpin,
  [Move.wallJump]: stepFall,
};
const STEPS: ((mario: Mario) => void)[] = [];
for (let move = Move.unknown; move <= Move.fall; move++) STEPS.push(FAMILIES[move] ?? STEPS[move - 1]);

/** Contact stops his height, and leaves his velocity as it is. */
function travel(mario: Mario): void {
  mario.position.add(mario.velocity, 1);
  mario.findGround();
  const height = mario.height + mario.verticalSpeed;
  const contact = mario.verticalSpeed < 0 && height <= mario.ground + Contact.tolerance;
  mario.height = contact ? mario.ground : height;
  mario.justLanded = contact && !mario.contact;
  mario.contact = contact;
  if (contact && mario.peak - mario.height >= Landing.stiffDrop) mario.unmodelled = Unmodelled.stiffLanding;
  if (contact || height > mario.peak) mario.peak = mario.height;
}

/** `input` holds `SwitchButton` and `InputBit` bits. */
export function beginFrame(mario: Mario, stickX: number, stickY: number, input: number): void {
  mario.unmodelled = Unmodelled.nothing;
  mario.controls.read(stickX, stickY, input);
  stepCap(mario);
  mario.ran = mario.move;
  mario.step++;
  if (!isGroundMove(mario.move)) return;
  mario.cap.rainbowSpent = false;
  if (mario.contact) mario.cap.bounceSpent = false;
}

export function endFrame(mario: Mario): void {
  if (mario.controls.input & InputBit.rainbowSpin) beginRainbowSpin(mario);
  travel(mario);
  if (isStandingOrRunning(mario.move)) mario.chain.wait();
  else if (!isJumping(mario.move)) mario.chain.clear(ChainBreak.otherMove);
  if (mario.quickTurn > 0) mario.quickTurn--;
}

export function stepMario(mario: Mario, stickX: number, stickY: number, input: number): void {
  beginFrame(mario, stickX, stickY, input);
  const { move, step } = mario;
  const releases = (move === Move.throwGround || move === Move.throwAir) && step === releaseStep(mario);
  STEPS[move](mario);
  endFrame(mario);
  if (releases) releaseCap(mario);
}
