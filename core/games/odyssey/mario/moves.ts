// The game's states. Each file of this folder holds one family of them, and tags each rule with its source:
//   [U] MonsterDruide1/OdysseyDecomp at c9f862f3     [P] its pull request 1324
//   [G] GRAnimated/OdysseyDecomp at 92b6f954         [D] MonsterDruide1/OdysseyPhysicsDecomp
//   [R] OpenGameRewrite/plumber-jump-voyage          [V] xiivler/vector-calculator at 5dfa6d9
// Constants are enums, which the bundler inlines: reading module constants would slow every step.

/** Each family is one range. */
export enum Move {
  unknown,

  idle,
  spinPoundLand,

  run,
  runAfterTurn,
  brake,
  turn,
  pivot,
  spin,

  crouchSlide,
  crouchStill,
  crouchWalk,
  crouchStandUp,

  rollStart,
  rollBoost,
  rollRolling,
  rollLand,
  rollUnroll,
  rollBrake,
  rollStandUp,

  throwGround,
  poundLand,

  jump,
  doubleJump,
  tripleJump,
  catchJump,
  poundJump,
  vault,
  diveBounce,
  capBounce,
  spinJump,
  spinPound,
  backflip,
  sideflip,

  longJump,
  rollJump,
  dive,

  poundStart,
  poundFall,

  throwAir,
  throwFall,
  rainbowSpin,
  wallJump,
  fall,
}

type Hyphenated<Name> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `-${Lowercase<First>}`}${Hyphenated<Rest>}`
  : Name;

export type MoveName = Hyphenated<keyof typeof Move>;

/** A move's index here is its value in a simulation's `move` column. */
export const MARIO_MOVES = Object.values(Move)
  .filter((name) => typeof name === "string")
  .map((name) => name.replace(/[A-Z]/g, "-$&").toLowerCase()) as readonly MoveName[];

export function isGroundMove(move: Move): boolean {
  return move <= Move.poundLand;
}

export function isStandingOrRunning(move: Move): boolean {
  return move <= Move.spin;
}

export function isRunning(move: Move): boolean {
  return move >= Move.run && move <= Move.spin;
}

export function isCrouching(move: Move): boolean {
  return move >= Move.crouchSlide && move <= Move.crouchStandUp;
}

export function isRolling(move: Move): boolean {
  return move >= Move.rollStart && move <= Move.rollStandUp;
}

/** The moves of `PlayerStateJump`, which take part in the jump chain. */
export function isJumping(move: Move): boolean {
  return move >= Move.jump && move <= Move.sideflip;
}
