// The inputs that are worth trying from a state. Each is one number: the buttons, then the raw stick's two bytes.

import { N64Button } from "../../../consoles/n64/buttons.ts";
import { type N64Frames, neutralN64Frames } from "../../../plan/frames.ts";
import type { Random } from "../../../random.ts";
import { clamp, HALF_TURN, QUARTER_TURN } from "../arithmetic.ts";
import { Action, isAirborne, isSwimming } from "../mario/action.ts";
import { risesWhileAIsDown } from "../mario/air-step.ts";
import type { Mario } from "../mario/mario.ts";
import { FULL_MAGNITUDE, stickToward } from "../sticks.ts";
import type { Guide } from "./guide.ts";

export const MOST_CHOICES = 10;

const { a: A, b: B, z: Z } = N64Button;
/** A jump that rises faster than this is cut short if A is let go. */
const CUT_SPEED = 20;
const STICK_BITS = 0xffff;
/** Raw values past this tilt no further. */
const FULL_AXIS = 70;

const stickOf = (x: number, y: number): number => ((x & 0xff) << 8) | (y & 0xff);
export const buttonsIn = (input: number): number => input >>> 16;
export const stickXIn = (input: number): number => (input << 16) >> 24;
export const stickYIn = (input: number): number => (input << 24) >> 24;

export function framesOf(inputs: Int32Array): N64Frames {
  const frames = neutralN64Frames(inputs.length);
  for (const [frame, input] of inputs.entries()) {
    frames.buttons[frame] = buttonsIn(input);
    frames.stick.set([stickXIn(input), stickYIn(input)], 2 * frame);
  }
  return frames;
}

export class Choices {
  readonly inputs = new Int32Array(MOST_CHOICES);
  count = 0;
  private cameraYaw = 0;

  constructor(
    private readonly guide: Guide,
    private readonly random: Random,
  ) {}

  /** Lists a few sticks with no new press, then each press with one of them. `last` is the input that led here. */
  list(mario: Mario, cameraYaw: number, last: number): void {
    const { random } = this;
    const { action, pad } = mario;
    const way = this.guide.yawFor(mario);
    const swims = isSwimming(action);
    const flies = isAirborne(action);
    this.count = 0;
    this.cameraYaw = cameraYaw | 0;
    // To let go of A cuts a jump short, and to let go of Z ends a crouch.
    const held = pad.down & (flies ? (mario.velY > CUT_SPEED && risesWhileAIsDown(action) ? A : 0) : swims ? 0 : Z);
    // The first of equals is kept, so the stick stays put while it does not matter.
    this.add(held, last & STICK_BITS);
    this.add(held, swims ? this.swimToward(mario, way) : this.toward(way, FULL_MAGNITUDE));
    if (!swims) this.add(held, this.toward(mario.yaw, FULL_MAGNITUDE));
    this.add(held, swims ? this.anySwim() : this.anyStick(mario, way));
    if (Number.isNaN(cameraYaw)) {
      this.count = 0;
      this.add(held, 0);
    }

    const stick = this.inputs[(random() * this.count) | 0] & STICK_BITS;
    if (flies) {
      const mayKick = action === Action.air_hit_wall || mario.kickTimer > 0;
      if (pad.down & A || mayKick) this.add(held ^ A, stick);
      if (action !== Action.long_jump && action !== Action.dive) this.add(held | B, stick);
      if (random() < 0.1) this.add(Z, stick);
      return;
    }
    this.add(A, stick);
    if (!swims || random() < 0.2) this.add(B, stick);
    if (swims) return;
    this.add(held ^ Z, stick);
    this.add(A | Z, stick);
    if (pad.down & A || random() < 0.2) this.add(A | B, stick);
  }

  private add(buttons: number, stick: number): void {
    const input = (buttons << 16) | stick;
    for (let index = 0; index < this.count; index++) if (this.inputs[index] === input) return;
    this.inputs[this.count++] = input;
  }

  private toward(yaw: number, magnitude: number): number {
    const { x, y } = stickToward(yaw, this.cameraYaw, magnitude);
    return stickOf(x, y);
  }

  private anyStick(mario: Mario, way: number): number {
    const { random } = this;
    const kind = random();
    const spread = 2 * random() - 1;
    if (kind < 0.4) return this.toward((way + QUARTER_TURN * spread * Math.abs(spread)) | 0, FULL_MAGNITUDE);
    if (kind < 0.7) return this.toward((HALF_TURN * spread) | 0, FULL_MAGNITUDE);
    if (kind < 0.85) return this.toward(mario.yaw + HALF_TURN, FULL_MAGNITUDE);
    if (kind < 0.93) return 0;
    return this.toward((way + HALF_TURN * spread ** 3) | 0, 1 + ((FULL_MAGNITUDE * random()) | 0));
  }

  /** In water the stick ignores the camera: x turns him, and y up dives. */
  private swimToward(mario: Mario, way: number): number {
    const { wayX, wayY, wayZ } = this.guide;
    const x = clamp(-mario.turnTo(way) >> 6, -FULL_AXIS, FULL_AXIS);
    const y = (-FULL_AXIS * Math.atan2(wayY, Math.sqrt(wayX * wayX + wayZ * wayZ))) / (Math.PI / 2);
    return stickOf(x, y | 0);
  }

  private anySwim(): number {
    const axis = (): number => clamp(3 * FULL_AXIS * (this.random() - 0.5), -FULL_AXIS, FULL_AXIS) | 0;
    return stickOf(this.random() < 0.6 ? 0 : axis(), axis());
  }
}
