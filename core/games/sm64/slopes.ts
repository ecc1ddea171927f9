// What the slope of an ordinary floor does to Mario.
import { f32, QUARTER_TURN } from "./arithmetic.ts";
import { unmodelled } from "./events.ts";
import type { Mario } from "./mario.ts";
import type { Surface } from "./surface.ts";

/** The cosines of 15, 30, 38 and 73 degrees. */
const SLOPE = f32(0.9659258);
const STEEP = f32(0.8660254);
const SLIPPERY = f32(0.7880108);
const SHEER = f32(0.2923717);

/** `mario_floor_is_slope`. */
export const isSlope = (floor: Surface): boolean => floor.ny <= SLOPE;
/** `mario_floor_is_slippery`. */
export const isSlippery = (floor: Surface): boolean => floor.ny <= SLIPPERY;
export const isSheer = (floor: Surface): boolean => floor.ny < SHEER;

/** `mario_facing_downhill`. */
export const facesDownhill = (mario: Mario): boolean => Math.abs(mario.turnTo(mario.floor.yaw)) < QUARTER_TURN;

export function slide(): never {
  return unmodelled("Mario slides down a steep floor");
}

/** `should_begin_sliding`. */
export function checkFooting(mario: Mario): void {
  if (mario.aboveSlide && (mario.speed <= -1 || facesDownhill(mario))) slide();
}

/** `set_jumping_action`. */
export function takeOff(mario: Mario, action: "jump" | "long_jump"): true {
  if (mario.floor.ny <= STEEP && !facesDownhill(mario)) unmodelled("Mario does a steep jump");
  return mario.enter(action);
}

/** `apply_slope_accel`. Gains speed downhill and loses it uphill, then points the velocity the way that he faces. */
export function applySlope(mario: Mario): void {
  const pull = isSlope(mario.floor) ? f32(f32(1.7) * mario.floor.steepness) : 0;
  mario.setSpeed(f32(pull > 0 && facesDownhill(mario) ? mario.speed + pull : mario.speed - pull));
  mario.velY = 0;
  mario.slideYaw = mario.yaw;
}
