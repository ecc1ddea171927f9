import { degreesApart, degreesOf, FORWARD, vectorAt } from "../angles.ts";
import type { Validation } from "../spin.ts";
import { speedOf, type Velocity } from "../spin-speed.ts";
import type { MarioState } from "../subjects.ts";

/** A quantity that the model stops knowing on a frame. Without the state it knows nothing. */
export interface ModelGap {
  frame: number;
  quantity: "state" | "speed" | "facing";
  reason: string;
}

export interface GroundSpin {
  validation: Validation;
  frame: number;
  /** 91 unless something interrupts it. 0 when he jumps or throws on the frame that would have been its first. */
  frames: number;
  /** The velocity before its first update. Absent when unknown. */
  entry?: Velocity;
}

/** A landing with the stick held against his facing or his motion. */
export interface Reversal {
  frame: number;
  speed: number;
  facingToHeadingDegrees: number;
  facingToStickDegrees: number;
  movingPivot: boolean;
  /** The speed that a moving pivot keeps, or would have kept. */
  speedWithPivot: number;
  /** The speed that turning round without one leaves. */
  speedWithoutPivot: number;
}

/** A roll out of a crouch that interrupted a moving pivot. */
export interface SidewaysRoll {
  frame: number;
  facingDegrees: number;
  /** His motion when he crouched. */
  headingDegrees: number;
  speed: number;
}

/** Two angles closer than a stick value can tell apart. */
const SAME_DEGREES = 0.005;

/** Mario as far as the model knows him. NaN stands for an unknown number. */
export class Mario {
  frame = 0;
  state: MarioState = "idle";
  /** Frames since he entered the state. */
  step = 0;
  facing = FORWARD;
  readonly velocity: Velocity = { x: 0, y: 0 };
  /** What his speed cannot exceed while it is unknown. */
  speedLimit = 0;
  verticalSpeed = 0;
  /** Above the start of a spin jump. */
  height = 0;
  /** Where a pivot turns to. NaN outside one. */
  pivotTarget = NaN;
  /** His motion when a crouch interrupted a moving pivot. */
  slide?: Pick<SidewaysRoll, "headingDegrees" | "speed">;
  /** The plan itself put him in this state, so it lasts until the plan's next world event. */
  placed = false;
  /** A later world event will say when he leaves the air. */
  eventAhead = false;

  readonly gaps: ModelGap[] = [];
  readonly spins: GroundSpin[] = [];
  readonly reversals: Reversal[] = [];
  readonly sidewaysRolls: SidewaysRoll[] = [];

  get speed(): number {
    return speedOf(this.velocity.x, this.velocity.y);
  }

  get heading(): number {
    return degreesOf(this.velocity.x, this.velocity.y);
  }

  enter(state: MarioState): void {
    this.state = state;
    this.step = 0;
    this.placed = false;
  }

  move(degrees: number, speed: number): void {
    [this.velocity.x, this.velocity.y] = speed === 0 ? [0, 0] : vectorAt(degrees, speed).map(Math.fround);
  }

  /** He turns toward `degrees` at a rate that is not modelled, so his facing stays known only if he is there already. */
  turnToward(degrees: number, reason: string): void {
    if (!(degreesApart(this.facing, degrees) < SAME_DEGREES)) this.forgetFacing(reason);
  }

  forgetFacing(reason: string): void {
    if (!Number.isNaN(this.facing)) this.gaps.push({ frame: this.frame, quantity: "facing", reason });
    this.facing = NaN;
  }

  /** `limit` is the most that the unknown motion can speed him up to. */
  forgetSpeed(reason: string, limit = Infinity): void {
    const known = !Number.isNaN(this.speed);
    if (known) this.gaps.push({ frame: this.frame, quantity: "speed", reason });
    this.speedLimit = Math.max(known ? this.speed : this.speedLimit, limit);
    this.move(NaN, NaN);
  }

  /** Nothing is known from here to the next world event. */
  lose(reason: string): void {
    if (this.state !== "unknown") this.gaps.push({ frame: this.frame, quantity: "state", reason });
    this.enter("unknown");
    this.move(NaN, NaN);
    this.facing = NaN;
    this.verticalSpeed = NaN;
    this.speedLimit = Infinity;
  }
}
