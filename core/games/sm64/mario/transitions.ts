// How one action leads to another. Mostly after src/game/mario.c in n64decomp/sm64.

import { cos, f32, HALF_TURN, lengthOf, sin, yawOf } from "../arithmetic.ts";
import { Input } from "../controller.ts";
import { unmodelled } from "../events.ts";
import { Action, isAirborne, SM64_ACTIONS } from "./action.ts";
import { UNTIMED } from "./animations.ts";
import { facesDownhill, gripOf, isSteep, VERY_SLIPPERY } from "./floors.ts";
import type { Mario } from "./mario.ts";

/** Runs an action for a frame. Returns true if it switched to another, which then runs on the same frame. */
export type Rule = (mario: Mario) => boolean;

/** Data for some actions. */
export type ByAction<Value> = Record<number, Value>;

/** How an action leaves the ground. */
interface Launch {
  rise: number;
  /** The share of his speed that adds to the rise. */
  risePerSpeed: number;
  /** His speed is scaled, and then held between `least` and `most`. */
  scale: number;
  least: number;
  most: number;
  /** Quicksand, or being flattened, halves it. */
  needsLegs: boolean;
  restartsAnimation: boolean;
}

const launch = (rise: number, rest: Partial<Launch> = {}): Launch => ({
  rise,
  risePerSpeed: 0,
  scale: 1,
  least: -Infinity,
  most: Infinity,
  needsLegs: true,
  restartsAnimation: false,
  ...rest,
});

/** `set_mario_action_airborne`. */
const LAUNCHES: ByAction<Launch | undefined> = {
  [Action.jump]: launch(42, { risePerSpeed: 0.25, scale: f32(0.8), restartsAnimation: true }),
  [Action.double_jump]: launch(52, { risePerSpeed: 0.25, scale: f32(0.8) }),
  [Action.triple_jump]: launch(69, { scale: f32(0.8) }),
  [Action.backflip]: launch(62, { least: -16, most: -16, restartsAnimation: true }),
  [Action.side_flip]: launch(62, { least: 8, most: 8 }),
  // Nothing limits a negative speed: this is the backwards long jump.
  [Action.long_jump]: launch(30, { scale: 1.5, most: 48, restartsAnimation: true }),
  [Action.steep_jump]: launch(42, { risePerSpeed: 0.25, restartsAnimation: true }),
  [Action.water_jump]: launch(42),
  [Action.wall_kick_air]: launch(62, { least: 24 }),
  [Action.jump_kick]: launch(20, { needsLegs: false }),
  [Action.slide_kick]: launch(12, { least: 32, needsLegs: false }),
  [Action.lava_boost]: launch(84, { needsLegs: false }),
};

/** From this depth, a jump only pulls him up a little. */
const QUICKSAND_HOLDS = 11;
const STEEP_JUMP_PITCH = -0x2000;

const isWeighedDown = (mario: Mario): boolean => mario.flattenedTimer > 0 || mario.quicksandDepth > 1;

function leaveGround(mario: Mario, action: Action): void {
  mario.peakHeight = mario.y;
  if (action === Action.dive) mario.setSpeed(Math.min(f32(mario.speed + 15), 48));
  else if (action === Action.side_flip) mario.face(mario.pad.intendedYaw);
  else if (action === Action.long_jump) mario.isLongJumpSlow = mario.speed <= 16;
  const launch = LAUNCHES[action];
  if (launch === undefined) return;
  mario.velY = f32(launch.rise + mario.speed * launch.risePerSpeed);
  if (launch.needsLegs && isWeighedDown(mario)) mario.velY /= 2;
  mario.speed = Math.min(Math.max(f32(mario.speed * launch.scale), launch.least), launch.most);
  if (launch.restartsAnimation) mario.play(UNTIMED);
}

/** `set_mario_action_moving`. */
function setOff(mario: Mario): void {
  if (mario.speed >= 0 && gripOf(mario) !== VERY_SLIPPERY)
    mario.speed = Math.max(mario.speed, Math.min(mario.pad.intendedSpeed, 8));
}

/** Changes the action alone, as the game does in two places: its counters run on. */
export function continueAs(mario: Mario, action: Action): void {
  mario.action = action;
  mario.probe.details?.push({ kind: "action", action: SM64_ACTIONS[action] });
}

/** `set_mario_action`. Returns true, so that a rule can switch actions by returning the call. */
export function enter(mario: Mario, action: Action, argument = 0): true {
  if (action === Action.double_jump && isWeighedDown(mario)) return enter(mario, Action.jump);
  if (isAirborne(action)) leaveGround(mario, action);
  else if (action === Action.walking) setOff(mario);
  mario.previousAction = mario.action;
  mario.timer = mario.phase = 0;
  mario.argument = argument;
  continueAs(mario, action);
  return true;
}

/** `drop_and_set_mario_action`. */
export function dropAndEnter(mario: Mario, action: Action): true {
  mario.dropHeldObject();
  return enter(mario, action);
}

/** For where the game would go on in an action that carries an object. */
export function needsEmptyHands(mario: Mario, deed: string): void {
  if (mario.isHolding) unmodelled(`Mario ${deed} with an object in his hands`);
}

/** `ACT_BEGIN_SLIDING`. */
export const beginSliding = (mario: Mario): true =>
  enter(mario, facesDownhill(mario) ? Action.butt_slide : Action.stomach_slide);

/** `should_begin_sliding`. Only going forward and uphill keeps him on his feet, and never on a slide. */
export const losesFooting = (mario: Mario): boolean =>
  (mario.input & Input.aboveSlide) !== 0 && (mario.terrain === "slide" || mario.speed <= -1 || facesDownhill(mario));

/** `mario_push_off_steep_floor`. */
export function fallOffSheerFloor(mario: Mario): true {
  const downhill = facesDownhill(mario);
  mario.speed = downhill ? 16 : -16;
  mario.face(mario.floorYaw + (downhill ? 0 : HALF_TURN));
  return enter(mario, Action.freefall);
}

/** `set_steep_jump_action`. He loses a quarter of the speed that goes uphill. */
function steepJump(mario: Mario): true {
  if (mario.speed > 0) {
    const uphill = mario.floorYaw + HALF_TURN;
    const across = f32(sin(mario.yaw - uphill) * mario.speed);
    const up = f32(f32(cos(mario.yaw - uphill) * mario.speed) * 0.75);
    mario.speed = lengthOf(across, up);
    mario.face(yawOf(up, across) + uphill);
  }
  mario.pitch = STEEP_JUMP_PITCH;
  return dropAndEnter(mario, Action.steep_jump);
}

/** `set_jumping_action`. A jump, unless quicksand or a steep floor spoils it. */
export function takeOff(mario: Mario, action: Action): true {
  if (mario.quicksandDepth >= QUICKSAND_HOLDS) {
    needsEmptyHands(mario, "jumps in quicksand");
    return enter(mario, Action.quicksand_jump_land);
  }
  return isSteep(mario) ? steepJump(mario) : enter(mario, action);
}

/** `set_triple_jump_action`. */
export const thirdJump = (mario: Mario): Action => (mario.speed > 20 ? Action.triple_jump : Action.jump);

function nextInChain(mario: Mario): Action {
  if (mario.chainTimer === 0 || mario.flattenedTimer > 0) return Action.jump;
  const from = mario.previousAction;
  if (from === Action.double_jump_land) return thirdJump(mario);
  const isSecond = from === Action.jump_land || from === Action.freefall_land || from === Action.side_flip_land_stop;
  return isSecond ? Action.double_jump : Action.jump;
}

/** `set_jump_from_landing`. */
const chainJump = (mario: Mario): true => takeOff(mario, nextInChain(mario));

/** A way out of an action, taken when the frame has any of these `Input` bits. */
export interface Exit {
  when: number;
  take: Rule;
}

export const exit = (when: number, take: Rule): Exit => ({ when, take });
export const exitTo = (when: number, action: Action, argument = 0): Exit =>
  exit(when, (mario) => enter(mario, action, argument));
export const jumpTo = (action: Action): Exit => exit(Input.aPressed, (mario) => takeOff(mario, action));

/** Takes the first exit that applies. Returns whether there was one. */
export function takesExit(mario: Mario, exits: readonly Exit[]): boolean {
  const { input } = mario;
  for (let index = 0; index < exits.length; index++) if (input & exits[index].when) return exits[index].take(mario);
  return false;
}

export const FALL = exitTo(Input.offFloor, Action.freefall);
export const SLIP = exit(Input.aboveSlide, beginSliding);
export const WALK = exitTo(Input.stick, Action.walking);
export const PUNCH = exitTo(Input.bPressed, Action.punching);
export const POUND = exitTo(Input.zPressed, Action.ground_pound);
export const CHAIN_JUMP = exit(Input.aPressed, chainJump);
/** `check_common_action_exits`. This jump minds neither quicksand nor a steep floor. */
export const COMMON_EXITS = [exitTo(Input.aPressed, Action.jump), FALL, WALK, SLIP];
