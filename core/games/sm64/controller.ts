import { N64Button } from "../../consoles/n64/buttons.ts";
import { f32, inQuadrant, lengthOf, yawOf } from "./arithmetic.ts";

/** What a frame's actions react to, as bits: the game's `INPUT_*`, and the opposites that they test for. */
export enum Input {
  aPressed = 0x1,
  aDown = 0x2,
  aUp = 0x4,
  bPressed = 0x8,
  zPressed = 0x10,
  zDown = 0x20,
  zUp = 0x40,
  stick = 0x80,
  /** The stick is released, and A not pressed. */
  letGo = 0x100,
  offFloor = 0x200,
  aboveSlide = 0x400,
  inGas = 0x800,
  /** Between a floor and a ceiling, one of which moves. */
  squeezed = 0x1000,
}

const A = N64Button.a;
const B = N64Button.b;
const Z = N64Button.z;
const FULL_TILT = 64;
const DEAD_ZONE = 8;
/** Less than the dead zone, so the least tilt that counts is 2. */
const DEAD_ZONE_SHIFT = 6;
const FULL_SPEED = 32;

const pastDeadZone = (raw: number): number =>
  raw >= DEAD_ZONE ? raw - DEAD_ZONE_SHIFT : raw <= -DEAD_ZONE ? raw + DEAD_ZONE_SHIFT : 0;

/** `adjust_analog_stick`. What the game multiplies both axes by. */
const scaleOf = (x: number, y: number): number =>
  x * x + y * y > FULL_TILT * FULL_TILT ? f32(FULL_TILT / f32(Math.sqrt(x * x + y * y))) : 1;

/** One more than the stick's yaw, for one quadrant. Each is worked out when first met. */
const YAWS = new Int16Array(128 * 128);

function addYaw(x: number, y: number): number {
  YAWS[128 * x + y] = 1 + yawOf(f32(y * scaleOf(x, y)), f32(x * scaleOf(x, y)));
  return YAWS[128 * x + y];
}

/** The pad as Mario's code sees it. */
export class Controller {
  /** The square of the share of full tilt, from 0 to 1. A quarter of that while he is flattened. */
  strength = 0;
  /** Where the stick points in the world, or Mario's own yaw when it is released. */
  intendedYaw = 0;
  /** `N64Button` bits. */
  down = 0;
  pressed = 0;
  /** Past the dead zone. */
  private x = 0;
  private y = 0;

  /** `update_mario_joystick_inputs`. */
  read(buttons: number, rawX: number, rawY: number, cameraYaw: number, faceYaw: number): void {
    this.pressed = buttons & ~this.down;
    this.down = buttons & 0xffff;
    const x = pastDeadZone(rawX | 0);
    const y = pastDeadZone(rawY | 0);
    this.x = x;
    this.y = y;
    if ((x | y) === 0) {
      this.strength = 0;
      this.intendedYaw = faceYaw;
      return;
    }
    const across = Math.abs(x);
    const along = Math.abs(y);
    const square = x * x + y * y;
    const share = square >= FULL_TILT * FULL_TILT ? 1 : f32(Math.sqrt(square)) / FULL_TILT;
    this.strength = f32(share * share);
    const acute = (YAWS[128 * across + along] || addYaw(across, along)) - 1;
    this.intendedYaw = (inQuadrant(acute, y > 0, x < 0) + cameraYaw) & 0xffff;
  }

  get stickX(): number {
    return f32(this.x * scaleOf(this.x, this.y));
  }

  get stickY(): number {
    return f32(this.y * scaleOf(this.x, this.y));
  }

  /** From 0 to 64. */
  get tilt(): number {
    return Math.min(lengthOf(this.x, this.y), FULL_TILT);
  }

  /** The walking speed that the stick asks for. */
  get intendedSpeed(): number {
    return FULL_SPEED * this.strength;
  }

  /** `update_mario_button_inputs`. Returns `Input` bits. Flattened by a fall, he heeds only A, and the stick weakly. */
  inputFor(isFlattened: boolean): number {
    if (isFlattened) this.strength /= 4;
    const heeded = isFlattened ? A : -1;
    const pressed = this.pressed & heeded;
    return (
      (pressed & A ? Input.aPressed : 0) |
      (pressed & B ? Input.bPressed : 0) |
      (pressed & Z ? Input.zPressed : 0) |
      (this.down & A ? Input.aDown : Input.aUp) |
      (this.down & heeded & Z ? Input.zDown : Input.zUp) |
      ((this.x | this.y) !== 0 ? Input.stick : pressed & A ? 0 : Input.letGo)
    );
  }
}
