// Hanging from a ceiling. Mostly after src/game/mario_actions_automatic.c in n64decomp/sm64.

import { f32 } from "../../arithmetic.ts";
import { Input } from "../../controller.ts";
import { Halt } from "../../events.ts";
import type { Surface } from "../../surface.ts";
import { Action } from "../action.ts";
import { Anim, type Animation, UNTIMED } from "../animations.ts";
import { isHangable } from "../floors.ts";
import { MARIO_HEIGHT, type Mario } from "../mario.ts";
import { Step } from "../step.ts";
import { enter, exitTo, POUND, type Rule, takesExit } from "../transitions.ts";

const EXITS = [exitTo(Input.aUp, Action.freefall), POUND];
/** The stick does nothing for this long after he catches hold. */
const SETTLING_FRAMES = 30;
const MAX_SPEED = 4;
/** How much higher or lower than this one the next ceiling may be. */
const REACH = 30;
/** The argument of these actions is the hand that moves next. */
const HANDS = [Anim.moveOnWireNetLeft, Anim.moveOnWireNetRight];

function ceilingOf({ ceiling }: Mario): Surface {
  if (!ceiling) throw new Halt("crash", "Mario hangs with no ceiling over him, which crashes the game");
  return ceiling;
}

const losesHold = (mario: Mario): boolean =>
  takesExit(mario, EXITS) || (!isHangable(ceilingOf(mario)) && enter(mario, Action.freefall));

/** `update_hang_stationary`. */
function hangStill(mario: Mario, animation: Animation): false {
  mario.play(animation);
  mario.setSpeed(0);
  mario.velY = 0;
  mario.y = f32(mario.ceilingHeight - MARIO_HEIGHT);
  mario.draw();
  return false;
}

/** `act_start_hanging`. */
function catchHold(mario: Mario): boolean {
  if (++mario.timer > SETTLING_FRAMES && mario.input & Input.stick) return enter(mario, Action.hanging);
  if (losesHold(mario)) return true;
  hangStill(mario, Anim.hangOnCeiling);
  if (mario.isAnimationOver) enter(mario, Action.hanging);
  return false;
}

/** `act_hanging`. */
function hang(mario: Mario): boolean {
  if (mario.input & Input.stick) return enter(mario, Action.hang_moving, mario.argument);
  return losesHold(mario) || hangStill(mario, UNTIMED);
}

/** `perform_hanging_step`. One whole step. He takes his height from the ceiling that he leaves. */
function hangingStep(mario: Mario): Step {
  const { probe } = mario;
  probe.checkWalls(50, 50);
  const floor = probe.findFloorAndCeiling();
  if (!floor) return Step.blocked;
  if (!probe.ceiling) return Step.lostTheCeiling;
  const rise = f32(probe.ceilingHeight - f32(probe.y + MARIO_HEIGHT));
  const hasRoom = f32(probe.ceilingHeight - probe.floorHeight) > MARIO_HEIGHT;
  if (hasRoom && (!isHangable(probe.ceiling) || rise > REACH)) return Step.lostTheCeiling;
  if (!hasRoom || rise < -REACH) {
    probe.flagCeiling();
    return Step.blocked;
  }
  mario.accept(floor);
  mario.y = f32(mario.ceilingHeight - MARIO_HEIGHT);
  return Step.moved;
}

/** `act_hang_moving`, `update_hang_moving`. He stops only as he changes hands. */
function swingAlong(mario: Mario): boolean {
  if (losesHold(mario)) return true;
  mario.play(HANDS[mario.argument]);
  if (mario.isAnimationEnding) {
    mario.argument ^= 1;
    if (mario.input & Input.letGo) return enter(mario, Action.hanging, mario.argument);
  }
  mario.turnToStick();
  mario.setSpeed(Math.min(f32(mario.speed + 1), MAX_SPEED));
  mario.slideYaw = mario.yaw;
  mario.velY = 0;

  const { probe } = mario;
  const { ny } = ceilingOf(mario);
  probe.x = f32(mario.x - f32(ny * mario.velX));
  probe.y = mario.y;
  probe.z = f32(mario.z - f32(ny * mario.velZ));
  probe.locate();
  if (probe.details !== undefined) mario.noteStep("hanging step");
  const outcome = hangingStep(mario);
  if (probe.details !== undefined) mario.noteOutcome(outcome);
  mario.draw();
  if (outcome === Step.lostTheCeiling) enter(mario, Action.freefall);
  return false;
}

export const HANGING = {
  start_hanging: catchHold,
  hanging: hang,
  hang_moving: swingAlong,
} satisfies Record<string, Rule>;
