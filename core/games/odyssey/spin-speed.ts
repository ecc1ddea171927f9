// The game's ground spin (OdysseyDecomp), on flat ground, in float32.
import { tilt } from "../../consoles/switch/stick-area.ts";

const f32 = Math.fround;

/** Updates in a ground spin that nothing interrupts: steps 0 to `PlayerConst::mGroundSpinFrame`. */
export const SPIN_FRAMES = 91;
/** `mGroundSpinMoveSpeedMax`. */
const SPIN_SPEED_CAP = 8;
/** `mGroundSpinBrakeRate`. */
const BRAKE_RATE = f32(0.95);
/** `mGroundSpinAccelRate`. */
const ACCELERATION = 0.5;
const DEAD_ZONE = f32(0.1);

/** Units a frame in the ground plane, in the stick's axes. */
export interface Velocity {
  x: number;
  y: number;
}

export function speedOf(x: number, y: number): number {
  return f32(Math.sqrt(f32(f32(x * x) + f32(y * y))));
}

/** Whether Mario follows this stick value. Validation has no such dead zone. */
export function isHeld(stickX: number, stickY: number): boolean {
  return speedOf(tilt(stickX), tilt(stickY)) >= DEAD_ZONE;
}

/** `PlayerStateGroundSpin::exeGroundSpin`. Advances `velocity` by one update of a ground spin. */
export function stepSpin(velocity: Velocity, stickX: number, stickY: number): void {
  const magnitude = speedOf(tilt(stickX), tilt(stickY));
  const push = magnitude < DEAD_ZONE ? 0 : ACCELERATION / Math.max(1, magnitude);
  const slowedX = f32(velocity.x * BRAKE_RATE);
  const slowedY = f32(velocity.y * BRAKE_RATE);
  const cap = Math.max(SPIN_SPEED_CAP, speedOf(slowedX, slowedY));
  const x = f32(slowedX + f32(push * tilt(stickX)));
  const y = f32(slowedY + f32(push * tilt(stickY)));
  const speed = speedOf(x, y);
  const scale = speed > cap ? f32(cap / speed) : 1;
  velocity.x = f32(x * scale);
  velocity.y = f32(y * scale);
}

/** The speed after each frame of a ground spin that is entered at `entry`. `sticks` holds x, y pairs. */
export function spinSpeeds(entry: readonly [x: number, y: number], sticks: Int16Array): number[] {
  const velocity = { x: f32(entry[0]), y: f32(entry[1]) };
  return Array.from({ length: sticks.length >> 1 }, (_, frame) => {
    stepSpin(velocity, sticks[2 * frame], sticks[2 * frame + 1]);
    return speedOf(velocity.x, velocity.y);
  });
}
