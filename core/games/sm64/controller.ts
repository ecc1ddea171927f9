import { N64Button } from "../../consoles/n64/buttons.ts";
import { f32, lengthOf, yawOf } from "./arithmetic.ts";

const FULL_TILT = 64;
const DEAD_ZONE = 8;
/** Less than the dead zone, so the least tilt that counts is 2. */
const DEAD_ZONE_SHIFT = 6;
const MAX_INTENDED_SPEED = 32;

const pastDeadZone = (raw: number): number =>
  raw >= DEAD_ZONE ? raw - DEAD_ZONE_SHIFT : raw <= -DEAD_ZONE ? raw + DEAD_ZONE_SHIFT : 0;

/** The pad as Mario's code sees it. */
export class Controller {
  stickX = 0;
  stickY = 0;
  /** From 0 to 64. */
  tilt = 0;
  /** The square of the share of full tilt, from 0 to 1. */
  strength = 0;
  /** Where the stick points in the world, or Mario's own yaw when it is released. */
  intendedYaw = 0;
  down = 0;
  pressed = 0;

  /** `adjust_analog_stick`, `update_mario_joystick_inputs`. */
  read(buttons: number, rawX: number, rawY: number, cameraYaw: number, faceYaw: number): void {
    this.pressed = buttons & ~this.down;
    this.down = buttons;
    const x = pastDeadZone(rawX);
    const y = pastDeadZone(rawY);
    const length = lengthOf(x, y);
    const scale = length > FULL_TILT ? f32(FULL_TILT / length) : 1;
    this.stickX = f32(x * scale);
    this.stickY = f32(y * scale);
    this.tilt = Math.min(length, FULL_TILT);
    this.strength = f32((this.tilt / FULL_TILT) * (this.tilt / FULL_TILT));
    this.intendedYaw = (length > 0 ? yawOf(-this.stickY, this.stickX) + cameraYaw : faceYaw) & 0xffff;
  }

  get stickHeld(): boolean {
    return this.strength > 0;
  }

  /** The walking speed that the stick asks for. */
  get intendedSpeed(): number {
    return MAX_INTENDED_SPEED * this.strength;
  }

  get aPressed(): boolean {
    return (this.pressed & N64Button.a) !== 0;
  }

  get bPressed(): boolean {
    return (this.pressed & N64Button.b) !== 0;
  }

  get zPressed(): boolean {
    return (this.pressed & N64Button.z) !== 0;
  }

  get aDown(): boolean {
    return (this.down & N64Button.a) !== 0;
  }

  get zDown(): boolean {
    return (this.down & N64Button.z) !== 0;
  }
}
