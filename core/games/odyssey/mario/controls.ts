// What the game makes of the pad: the stick, presses and their buffers [U, G, R].
import { SwitchButton } from "../../../consoles/switch/buttons.ts";
import { SpinAnalyzer } from "../spin.ts";
import { isHeld } from "../spin-speed.ts";
import { Vector } from "./vector.ts";

/** In the order of the console's `GESTURES`. */
export enum Shake {
  none,
  plain,
  up,
  down,
  left,
  right,
  bothUp,
  bothDown,
  bothLeft,
  bothRight,
}

/** What a step takes beside `SwitchButton` bits: a `Shake`, and events that force the cap. */
export enum InputBit {
  shakeShift = 20,
  shakeMask = 15,
  vault = 1 << 24,
  diveBounce = 1 << 25,
  rainbowSpin = 1 << 26,
  capBack = 1 << 27,
}

enum Pad {
  fullTilt = 32767,
  /** Far enough past the dead zone that the game's rounding cannot matter. */
  surelyHeld = 3300,
  jumpBufferFrames = 5,
  throwBufferFrames = 10,
  deep = 0.8,
}

const JUMP_BUTTONS = SwitchButton.a | SwitchButton.b;
const CAP_BUTTONS = SwitchButton.x | SwitchButton.y;
const CROUCH_BUTTONS = SwitchButton.zl | SwitchButton.zr;

export class Controls {
  readonly spin = new SpinAnalyzer();
  /** As the pad gave them. */
  stickX = 0;
  stickY = 0;
  input = 0;
  previousInput = 0;
  /** The stick's length: 0 inside the dead zone, and at most 1. */
  tilt = -0;
  /** Zero inside the dead zone. */
  readonly direction = new Vector();
  /** Frames for which a press can still be used, this one included. */
  jumpBuffer = 0;
  throwBuffer = 0;
  /** What filled the throw buffer: `none` for a button. */
  throwShake: Shake = Shake.none;

  read(stickX: number, stickY: number, input: number): void {
    if (stickX !== this.stickX || stickY !== this.stickY) this.readStick(stickX, stickY);
    this.spin.feed(stickX, stickY);
    this.previousInput = this.input;
    this.input = input;
    if (this.jumpPressed) this.jumpBuffer = Pad.jumpBufferFrames;
    else if (this.jumpBuffer > 0) this.jumpBuffer--;
    if (this.action) {
      this.throwBuffer = Pad.throwBufferFrames;
      this.throwShake = this.shake;
    } else if (this.throwBuffer > 0) this.throwBuffer--;
  }

  private readStick(stickX: number, stickY: number): void {
    this.stickX = stickX;
    this.stickY = stickY;
    const length = Math.sqrt(stickX * stickX + stickY * stickY);
    const held = length > Pad.surelyHeld || isHeld(stickX, stickY);
    this.tilt = held ? Math.min(1, length / Pad.fullTilt) : 0;
    this.direction.x = held ? stickX / length : 0;
    this.direction.y = held ? stickY / length : 0;
  }

  get held(): boolean {
    return this.tilt > 0;
  }

  get deep(): boolean {
    return this.tilt > Pad.deep;
  }

  get jumpHeld(): boolean {
    return (this.input & JUMP_BUTTONS) !== 0;
  }

  get jumpPressed(): boolean {
    return (this.input & ~this.previousInput & JUMP_BUTTONS) !== 0;
  }

  get crouchHeld(): boolean {
    return (this.input & CROUCH_BUTTONS) !== 0;
  }

  get crouchPressed(): boolean {
    return (this.input & ~this.previousInput & CROUCH_BUTTONS) !== 0;
  }

  get capHeld(): boolean {
    return (this.input & CAP_BUTTONS) !== 0;
  }

  get capWasHeld(): boolean {
    return (this.previousInput & CAP_BUTTONS) !== 0;
  }

  get shake(): Shake {
    return (this.input >> InputBit.shakeShift) & InputBit.shakeMask;
  }

  /** A press of X or Y, or a shake. */
  get action(): boolean {
    return (this.input & ~this.previousInput & CAP_BUTTONS) !== 0 || this.shake !== Shake.none;
  }

  /** Uses up a buffered jump, if there is one. */
  takeJump(): boolean {
    const buffered = this.jumpBuffer > 0;
    this.jumpBuffer = 0;
    return buffered;
  }

  copy(other: Controls): void {
    this.spin.copy(other.spin);
    this.stickX = other.stickX;
    this.stickY = other.stickY;
    this.input = other.input;
    this.previousInput = other.previousInput;
    this.tilt = other.tilt;
    this.direction.copy(other.direction);
    this.jumpBuffer = other.jumpBuffer;
    this.throwBuffer = other.throwBuffer;
    this.throwShake = other.throwShake;
  }
}
