// Mostly after src/game/mario_actions_moving.c in n64decomp/sm64.

import { N64Button } from "../../consoles/n64/buttons.ts";
import { f32, HALF_TURN } from "./arithmetic.ts";
import { unmodelled } from "./events.ts";
import { groundStep } from "./ground-step.ts";
import type { Mario } from "./mario.ts";
import { applySlope, checkFooting, facesDownhill, isSheer, isSlope, takeOff } from "./slopes.ts";

/** `mario_push_off_steep_floor`. */
function pushOffSheerFloor(mario: Mario): true {
  const downhill = facesDownhill(mario);
  mario.speed = downhill ? 16 : -16;
  mario.face(mario.floor.yaw + (downhill ? 0 : HALF_TURN));
  return mario.enter("freefall");
}

/** `apply_landing_accel`, `apply_slope_decel`. */
function applyFriction(mario: Mario): void {
  if (mario.pad.stickHeld) {
    applySlope(mario);
    if (isSlope(mario.floor)) return;
    // The velocity is already set, so this slows only the next frame.
    mario.speed = f32(mario.speed * f32(0.98));
    if (f32(mario.speed * mario.speed) < 1) mario.setSpeed(0);
  } else if (mario.speed >= 16) {
    mario.speed = f32(mario.speed - 4);
    applySlope(mario);
  } else mario.velY = 0;
}

/** `common_landing_cancels`, `common_landing_action`. The frames after a jump, a free fall or a long jump. */
export function land(mario: Mario): boolean {
  const { pad } = mario;
  const fromLongJump = mario.action === "long_jump_land";
  if (fromLongJump && !pad.zDown) pad.pressed &= ~N64Button.a;
  if (isSheer(mario.floor)) return pushOffSheerFloor(mario);
  checkFooting(mario);

  const isOver = ++mario.timer >= (fromLongJump ? 6 : 4);
  if (isOver && fromLongJump) pad.pressed &= ~N64Button.b;
  if (pad.aPressed) {
    if (!fromLongJump) unmodelled("Mario jumps again as he lands, for a double jump");
    return takeOff(mario, isOver ? "jump" : "long_jump");
  }
  if (mario.offFloor) return mario.enter("freefall");
  if (isOver) return pad.stickHeld ? mario.enter("walking") : unmodelled("Mario comes to rest after landing");

  applyFriction(mario);
  groundStep(mario);
  return false;
}
