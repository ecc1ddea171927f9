// Holding a ledge, and climbing it. He is on its floor throughout: only his model hangs.
// Mostly after src/game/mario_actions_automatic.c in n64decomp/sm64.

import { cos, f32, QUARTER_TURN, sin } from "../../arithmetic.ts";
import { Input } from "../../controller.ts";
import { Action } from "../action.ts";
import { Anim, type Animation, UNTIMED } from "../animations.ts";
import { findFloorBehind } from "../floors.ts";
import { pinToFloor } from "../ground-step.ts";
import { MARIO_HEIGHT, type Mario } from "../mario.ts";
import { COMMON_EXITS, continueAs, enter, type Rule, takesExit } from "../transitions.ts";

/** The cosine of 25 degrees. */
const STEEPEST_LEDGE = f32(0.9063078);
/** The stick does nothing for this long after a grab. */
const SETTLING_FRAMES = 10;
/** How far below the ledge he hangs. He climbs any lower one at once. */
const HANGING_DROP = 100;
/** A slow climb changes its name on this frame of its animation, and can be cut short from that one of its timer. */
const SECOND_HALF = 17;
const EARLIEST_EXIT = 28;
const LEAVES_CLIMB = Input.stick | Input.aPressed | Input.aboveSlide;

function moveForward(mario: Mario, distance: number): void {
  mario.x = f32(mario.x + f32(distance * sin(mario.yaw)));
  mario.z = f32(mario.z + f32(distance * cos(mario.yaw)));
}

/** `let_go_of_ledge`. */
function letGo(mario: Mario): true {
  mario.velY = 0;
  mario.speed = -8;
  moveForward(mario, -60);
  mario.probe.findFloor(mario.x, mario.y, mario.z);
  mario.y = Math.max(f32(mario.y - HANGING_DROP), mario.probe.floorHeight);
  return enter(mario, Action.soft_bonk);
}

/** `climb_up_ledge`. */
function stepUp(mario: Mario): void {
  mario.play(Anim.idleHeadLeft);
  moveForward(mario, 14);
  mario.draw();
}

/** `act_ledge_grab`. */
function hold(mario: Mario): boolean {
  const { input } = mario;
  const hasRoom = f32(mario.ceilingHeight - mario.floorHeight) >= MARIO_HEIGHT;
  if (mario.timer < SETTLING_FRAMES) mario.timer++;
  if (mario.floor.ny < STEEPEST_LEDGE || input & (Input.zPressed | Input.offFloor)) return letGo(mario);
  if (input & Input.aPressed && hasRoom) return enter(mario, Action.ledge_climb_fast);
  if (mario.timer === SETTLING_FRAMES && input & Input.stick) {
    if (Math.abs(mario.turnTo(mario.pad.intendedYaw)) > QUARTER_TURN) return letGo(mario);
    if (hasRoom) return enter(mario, Action.ledge_climb_slow_1);
  }
  findFloorBehind(mario, 30);
  if (hasRoom && f32(mario.y - mario.probe.floorHeight) < HANGING_DROP) return enter(mario, Action.ledge_climb_fast);
  pinToFloor(mario);
  mario.play(UNTIMED);
  return false;
}

/** `update_ledge_climb`. */
function climb(mario: Mario, animation: Animation, next: Action): false {
  pinToFloor(mario);
  mario.play(animation);
  if (mario.isAnimationOver) enter(mario, next);
  if (mario.action === Action.idle) stepUp(mario);
  // After the switch, so that he starts to idle with one round of looking about already counted.
  if (next === Action.idle) mario.timer++;
  return false;
}

/** `act_ledge_climb_slow`. */
function climbSlowly(mario: Mario): boolean {
  if (mario.input & Input.offFloor) return letGo(mario);
  if (mario.timer >= EARLIEST_EXIT && mario.input & LEAVES_CLIMB) {
    stepUp(mario);
    return takesExit(mario, COMMON_EXITS);
  }
  climb(mario, Anim.slowLedgeGrab, Action.idle);
  if (mario.animationFrame === SECOND_HALF) continueAs(mario, Action.ledge_climb_slow_2);
  return false;
}

/** `act_ledge_climb_fast`, `act_ledge_climb_down`. */
const unbrokenClimb =
  (animation: Animation, next: Action): Rule =>
  (mario) =>
    mario.input & Input.offFloor ? letGo(mario) : climb(mario, animation, next);

export const LEDGES = {
  ledge_grab: hold,
  ledge_climb_slow_1: climbSlowly,
  ledge_climb_slow_2: climbSlowly,
  ledge_climb_fast: unbrokenClimb(Anim.fastLedgeGrab, Action.idle),
  ledge_climb_down: unbrokenClimb(Anim.climbDownLedge, Action.ledge_grab),
} satisfies Record<string, Rule>;
