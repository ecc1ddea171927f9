import { N64Button } from "../../consoles/n64/buttons.ts";
import { f32, lengthOf, yawOf } from "./arithmetic.ts";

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

const FULL_TILT = 64;
const DEAD_ZONE = 8;
/** Less than the dead zone, so the least tilt that counts is 2. */
const DEAD_ZONE_SHIFT = 6;
const FULL_SPEED = 32;

const pastDeadZone = (raw: number): number =>
  raw >= DEAD_ZONE ? raw - DEAD_ZONE_SHIFT : raw <= -DEAD_ZONE ? raw + DEAD_ZONE_SHIFT : 0;

/** The pad as Mario's code sees it. */
export class Controller {
  stickX = 0;
  stickY = 0;
  /** From 0 to 64. */
  tilt = 0;
  /** The square of the share of full tilt, from 0 to 1. A quarter of that while he is flattened. */
  strength = 0;
  /** Where the stick points in the world, or Mario's own yaw when it is released. */
  intendedYaw = 0;
  /** `N64Button` bits. */
  down = 0;
  pressed = 0;

  /** `adjust_analog_stick`, `update_mario_joystick_inputs`. */
  read(buttons: number, rawX: number, rawY: number, cameraYaw: number, faceYaw: number): void {
    this.pressed = buttons & ~this.down;
    this.down = buttons & 0xffff;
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

  /** The walking speed that the stick asks for. */
  get intendedSpeed(): number {
    return FULL_SPEED * this.strength;
  }

  /** `update_mario_button_inputs`. Returns `Input` bits. Flattened by a fall, he heeds only A, and the stick weakly. */
  inputFor(isFlattened: boolean): number {
    if (isFlattened) this.strength /= 4;
    const heeded = isFlattened ? N64Button.a : -1;
    const pressed = this.pressed & heeded;
    return (
      (pressed & N64Button.a ? Input.aPressed : 0) |
      (pressed & N64Button.b ? Input.bPressed : 0) |
      (pressed & N64Button.z ? Input.zPressed : 0) |
      (this.down & N64Button.a ? Input.aDown : Input.aUp) |
      (this.down & heeded & N64Button.z ? Input.zDown : Input.zUp) |
      (this.tilt > 0 ? Input.stick : pressed & N64Button.a ? 0 : Input.letGo)
    );
  }
}
