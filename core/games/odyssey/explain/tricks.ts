// The moves that depend on when a button is pressed: what shows that one was meant, and what it takes.
import { SwitchButton } from "../../../consoles/switch/buttons.ts";
import { decimal, degrees } from "../../../wording.ts";
import { CapPhase } from "../mario/cap.ts";
import { InputBit } from "../mario/controls.ts";
import { Chain, ChainBreak } from "../mario/jump-chain.ts";
import type { Mario } from "../mario/mario.ts";
import { isCrouching, isGroundMove, isJumping, isRolling, isRunning, Move } from "../mario/moves.ts";

export const SHAKES = InputBit.shakeMask << InputBit.shakeShift;
const JUMP = SwitchButton.a | SwitchButton.b;
const ACTION = SwitchButton.x | SwitchButton.y | SHAKES;
const CROUCH = SwitchButton.zl | SwitchButton.zr;

/** A press, with Mario round it. */
export interface Press {
  before: Mario;
  /** After the press's own frame. */
  after: Mario;
  /** Just after he chose a jump, a throw, a dive or a roll, if he did while the press was buffered. */
  result?: Mario;
  /** The latest move in the air, and the frames since it ran. */
  lastAloft: { move: Move; framesAgo: number };
  /** Mario so many frames before `before`. */
  earlier(frames: number): Mario | undefined;
  /** Whether any of these inputs is down on a frame that lies so far from the press. */
  isDown(inputs: number, from: number, to: number): boolean;
}

export interface Trick {
  name: string;
  /** The inputs whose press is to be timed. */
  inputs: number;
  /** A press that is further off than this many frames was meant for something else. */
  reach: number;
  isTried(press: Press): boolean;
  /** Asked of a Mario who has just chosen a move. */
  isChosen(mario: Mario): boolean;
  /** What its timing must meet. */
  rule: string;
  /** A cause other than timing. */
  obstacle?(press: Press): string | undefined;
}

const isPlainJump = (mario?: Mario): boolean => !!mario && mario.move >= Move.jump && mario.move <= Move.catchJump;
const chooses = (move: Move) => (mario: Mario) => mario.move === move;
const POUNDS = [Move.poundFall, Move.poundLand, Move.spinPound, Move.spinPoundLand];
const CHAIN_DEGREES = 45;
const DEEP_TILT = 0.8;
/** A crouch gains a fifth and brakes by a twentieth, and must then be above a crawl's 3.5. */
const SLIDING_SPEED = 3.5 / 1.2 / 0.95;

function tripleJumpObstacle({ result }: Press): string | undefined {
  if (!result || !isPlainJump(result)) return undefined;
  const { chain, velocity, facing } = result;
  if (result.move === Move.catchJump) return "he has just caught the cap, which makes it a jump of its own";
  if (chain.broken === ChainBreak.otherMove) return "a move other than running came after the double jump";
  if (chain.broken === ChainBreak.slow) {
    const speed = Math.abs(velocity.dot(facing));
    return `his speed along his facing is ${decimal(speed)}, which is ${decimal(Chain.tripleSpeed - speed)} short of ${Chain.tripleSpeed}`;
  }
  if (chain.broken !== ChainBreak.turned) return undefined;
  const turn = Math.abs(facing.degreesTo(chain.direction));
  if (!(turn > CHAIN_DEGREES)) return `the first two jumps did not land moving within ${CHAIN_DEGREES}° of each other`;
  return `he faces ${degrees(turn)} from where the chain was heading, which is ${degrees(turn - CHAIN_DEGREES)} too far`;
}

function longJumpObstacle({ before, after, result, earlier }: Press): string | undefined {
  if (isPlainJump(result) && after.controls.crouchPressed)
    return "the crouch must come a frame before the jump, not with it";
  if (result?.move !== Move.backflip || !isCrouching(before.move)) return undefined;
  const entry = [0, 1, 2, 3, 4].map(earlier).find((mario) => mario?.move === Move.crouchSlide && mario.step < 0);
  const speed = entry?.velocity.length ?? 0;
  // A step or two before a backflip only aims it.
  if (speed < SLIDING_SPEED / 2 || speed > SLIDING_SPEED) return undefined;
  return `he crouches at a speed of ${decimal(speed)}, which is ${decimal(SLIDING_SPEED - speed)} too slow to slide`;
}

function rainbowObstacle({ after: { cap } }: Press): string | undefined {
  const isInWindow = cap.catchWindow > 0 && cap.phase === CapPhase.worn;
  return isInWindow && cap.rainbowSpent ? "he has had one since he left the ground" : undefined;
}

const ROLL_CANCEL: Trick = {
  name: "roll cancel",
  inputs: ACTION,
  reach: 4,
  isTried: ({ before, isDown }) =>
    (isRolling(before.move) || (before.move === Move.rollJump && before.step < 4)) && isDown(JUMP, -4, 4),
  isChosen: ({ ran, move }) => isRolling(ran) && move === Move.throwGround,
  rule: "The throw must be waiting when the jump is chosen, and a roll jumps only from the ground.",
  obstacle: ({ after, result }) =>
    result?.move === Move.rollJump && after.cap.phase !== CapPhase.worn ? "the cap is not on his head" : undefined,
};

/** Of two with one name, the first that explains a press is told. */
export const TRICKS: readonly Trick[] = [
  {
    name: "triple jump",
    inputs: JUMP,
    reach: 12,
    isTried: ({ lastAloft, result }) =>
      lastAloft.move === Move.doubleJump &&
      lastAloft.framesAgo <= Chain.frames + 12 &&
      (!result || isPlainJump(result)),
    isChosen: chooses(Move.tripleJump),
    rule: `It must follow the double jump's landing within ${Chain.frames} frames, and a press is buffered for 5.`,
    obstacle: tripleJumpObstacle,
  },
  {
    name: "long jump",
    inputs: JUMP,
    reach: 3,
    isTried: ({ before, result, isDown }) =>
      isGroundMove(before.move) &&
      (result?.move === Move.backflip ||
        (isPlainJump(result) && before.velocity.length > SLIDING_SPEED && isDown(CROUCH, 0, 1))),
    isChosen: chooses(Move.longJump),
    rule: "He must be sliding in a crouch.",
    obstacle: longJumpObstacle,
  },
  {
    name: "sideflip",
    inputs: JUMP,
    reach: 4,
    isTried: ({ before, after, result }) =>
      isPlainJump(result) &&
      (before.move === Move.turn ||
        before.move === Move.runAfterTurn ||
        (isRunning(before.move) && before.facing.opposes(after.controls.direction))),
    isChosen: chooses(Move.sideflip),
    rule: "He must be braking with the stick pulled back, or turning round.",
    obstacle: ({ before, after: { controls } }) =>
      before.move === Move.brake && !controls.deep
        ? `the stick is tilted ${controls.tilt.toFixed(2)}, and it takes over ${DEEP_TILT}`
        : undefined,
  },
  {
    name: "pound jump",
    inputs: JUMP,
    reach: 10,
    isTried: ({ before }) => POUNDS.includes(before.move),
    isChosen: chooses(Move.poundJump),
    rule: "It starts on the 5th to the 30th frame of a pound's landing, and a press is buffered for 5.",
  },
  {
    name: "rainbow spin",
    inputs: JUMP,
    reach: 6,
    isTried: ({ before, result }) => !result && !isGroundMove(before.move),
    isChosen: chooses(Move.rainbowSpin),
    rule: "It takes a new press on the frame of the catch or the 11 after it.",
    obstacle: rainbowObstacle,
  },
  {
    name: "jump off the ledge",
    inputs: JUMP,
    reach: 10,
    isTried: ({ before, result }) => !result && before.move === Move.fall,
    isChosen: ({ ran, move }) => isGroundMove(ran) && (isJumping(move) || move === Move.longJump),
    rule: "He can jump for 5 frames after he runs off, and for 4 in a crouch.",
  },
  {
    name: "roll",
    inputs: ACTION,
    reach: 5,
    isTried: ({ before, isDown }) => before.contact && !isRolling(before.move) && isDown(CROUCH, 0, 1),
    isChosen: ({ ran, move }) => !isRolling(ran) && (move === Move.rollStart || move === Move.rollBoost),
    rule: "He must already be crouching, or be on the 5th to the 30th frame of a pound's landing.",
  },
  ROLL_CANCEL,
  { ...ROLL_CANCEL, inputs: ACTION | JUMP },
  {
    name: "roll boost",
    inputs: ACTION,
    reach: 5,
    isTried: ({ before, after, isDown }) => isRolling(before.move) && after.controls.crouchHeld && !isDown(JUMP, -4, 9),
    // Only a boost that adds speed starts the wait again.
    isChosen: ({ ran, move, rollWait }) => isRolling(ran) && move === Move.rollStart && rollWait === 1,
    rule: "He must be on the ground, 15 frames into the roll. A button adds speed only 40 frames after the last try.",
  },
];
