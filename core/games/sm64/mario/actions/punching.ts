// Punches and kicks on the ground. Mostly after src/game/mario_actions_object.c in n64decomp/sm64.

import { cos, f32, sin } from "../../arithmetic.ts";
import { Input } from "../../controller.ts";
import { Action } from "../action.ts";
import { Anim, type Animation } from "../animations.ts";
import { applySlope, Brake, brake } from "../ground-speed.ts";
import { groundStep, groundStepOrFall } from "../ground-step.ts";
import type { Mario } from "../mario.ts";
import { beginSliding, COMMON_EXITS, continueAs, enter, losesFooting, type Rule, takesExit } from "../transitions.ts";

/** The parts of the sequence, in order. The action's argument is the one that is playing. */
export enum Strike {
  firstPunch,
  firstWithdrawal,
  secondPunch,
  secondWithdrawal,
  kick,
  sweep,
}

/** Each part's animation, the frames of it on which a wall throws him back, and what starts the next part. */
const STRIKES: { animation: Animation; from: number; to: number; next: "end" | "B" | "nothing" }[] = [
  { animation: Anim.firstPunch, from: 2, to: 4, next: "end" },
  { animation: Anim.firstPunchFast, from: -1, to: 0, next: "B" },
  { animation: Anim.secondPunch, from: 1, to: 3, next: "end" },
  { animation: Anim.secondPunchFast, from: -1, to: 0, next: "B" },
  { animation: Anim.groundKick, from: 0, to: 7, next: "nothing" },
  { animation: Anim.breakdance, from: 2, to: 7, next: "nothing" },
];

/** A standing punch carries him forward, at the last of these speeds first. */
const LUNGE_SPEEDS = [0, 1, 1, 2, 3, 5, 7, 10];
const REACH = 50;
const RECOIL_SPEED = -48;

/** `mario_update_punch_sequence`. */
function strike(mario: Mario, upright: Action, crouched: Action): void {
  const part = mario.argument;
  const { animation, from, to, next } = STRIKES[part];
  mario.play(animation);
  mario.isStriking = mario.animationFrame >= from && mario.animationFrame <= to;
  if (next === "end") {
    if (mario.isAnimationEnding) mario.argument++;
  } else if (mario.isAnimationOver) enter(mario, part === Strike.sweep ? crouched : upright);
  else if (next === "B" && mario.input & Input.bPressed) mario.argument++;
}

/** With A already down, the first frame of a punch is a kick in the air. */
const kicksInstead = (mario: Mario): boolean =>
  mario.phase === 0 && (mario.input & Input.aDown) !== 0 && enter(mario, Action.jump_kick);

/** `act_punching`. He does not fall if it takes him over an edge, until the next frame. */
function punchStanding(mario: Mario): boolean {
  if (takesExit(mario, COMMON_EXITS) || kicksInstead(mario)) return true;
  if (mario.phase === 0 && mario.argument === Strike.firstPunch) mario.timer = LUNGE_SPEEDS.length - 1;
  mario.phase = 1;
  mario.setSpeed(LUNGE_SPEEDS[mario.timer]);
  if (mario.timer > 0) mario.timer--;
  strike(mario, Action.idle, Action.crouching);
  groundStep(mario);
  return false;
}

/** `act_move_punching`. */
function punchMoving(mario: Mario): boolean {
  if (losesFooting(mario)) return beginSliding(mario);
  if (kicksInstead(mario)) return true;
  mario.phase = 1;
  strike(mario, Action.walking, Action.crouch_slide);
  if (mario.speed >= 0) brake(mario, Brake.lightly);
  else {
    mario.speed = Math.min(f32(mario.speed + 8), 0);
    applySlope(mario);
  }
  groundStepOrFall(mario);
  return false;
}

/** `check_kick_or_punch_wall`. For the start of the frame after a fist or foot was out. */
export function recoilFromWall(mario: Mario): void {
  const { probe, x, y, z, yaw, action } = mario;
  mario.isStriking = false;
  probe.x = f32(x + f32(REACH * sin(yaw)));
  probe.y = y;
  probe.z = f32(z + f32(REACH * cos(yaw)));
  probe.locate();
  if (!mario.feelForWall(80, 5) || (action === Action.move_punching && mario.speed < 0)) return;
  if (action === Action.punching) continueAs(mario, Action.move_punching);
  mario.setSpeed(RECOIL_SPEED);
}

export const PUNCHING = { punching: punchStanding, move_punching: punchMoving } satisfies Record<string, Rule>;
