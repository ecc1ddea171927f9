import { Cap } from "./cap.ts";
import { Controls } from "./controls.ts";
import { JumpChain } from "./jump-chain.ts";
import { Move } from "./moves.ts";
import { Contact, type Stage } from "./stage.ts";
import { Turning } from "./turning.ts";
import { Vector } from "./vector.ts";

/** What the game does, and no source has the rule for. The model carries on as if it made no difference. */
export enum Unmodelled {
  nothing,
  homing,
  poundOntoCap,
  upThrow,
  poundThrow,
  skew,
  stiffLanding,
  throwJump,
}

export enum Falling {
  topSpeed = 35,
}

/** Everything that one frame hands to the next. A field that is added here must be added to `copy`. */
export class Mario {
  readonly controls = new Controls();
  readonly cap = new Cap();
  readonly chain = new JumpChain();
  readonly turning = new Turning();

  /** The move whose physics ran on the latest frame. */
  ran: Move = Move.unknown;
  /** The move that runs on the next. */
  move: Move = Move.idle;
  /** Frames of `move` that have run, less one. */
  step = -1;
  /** What the latest frame did that is not modelled. */
  unmodelled: Unmodelled = Unmodelled.nothing;

  /** Of his feet. */
  readonly position = new Vector();
  height = -0;
  readonly velocity = new Vector();
  /** Upward. On the ground it is the game's push into the floor. */
  verticalSpeed = -0;
  readonly facing = new Vector();

  /** The height of the endless floor; -Infinity for none. */
  floor = -0;
  /** The height of what is under him, as `findGround` last saw it. */
  ground = -0;
  /** The number of that platform, from 1; 0 for the floor or nothing. */
  platform = 0;
  /** The latest frame's motion ended on the ground. */
  contact = true;
  /** The one before it did not. */
  justLanded = false;
  /** His greatest height since he last had contact. */
  peak = -0;
  /** Frames on foot with nothing under him. */
  coyoteFrames = 0;

  /** Counts frames at speed; when it is full, letting go skids. */
  skid = 0;
  /** A smoothed measure of how hard he turns. */
  drift = -0;
  /** The top speed of the run that follows a turn-around. */
  turnSpeed = -0;
  /** The latest frame of braking saw the stick pulled back. */
  pulledBack = false;
  /** Counts frames with a deep stick. */
  deepFrames = 0;
  /** Frames left in which a jump out of a pivot is a sideflip. */
  quickTurn = 0;
  /** Where a pivot or a sideflip will face him. */
  readonly target = new Vector();
  readonly facingBeforePivot = new Vector();

  /** The upward speed with which the chosen jump starts. */
  launch = -0;
  /** Gravity still waits for the button's release. */
  extending = false;
  /** In the air, his speeds along and across this axis are each limited to `airLimit`. */
  readonly airAxis = new Vector();
  airLimit = -0;

  /** Frames since the roll's start or latest boost. */
  rollAge = 0;
  /** Frames since the latest try at a boost. */
  rollCharge = 0;
  /** Frames since the latest boost that added speed. */
  rollWait = 0;
  rollLevel = 0;

  constructor(readonly stage: Stage) {}

  get onGround(): boolean {
    return this.contact && this.verticalSpeed <= 0;
  }

  /** Its step 0 runs on the next frame. */
  enter(move: Move): void {
    this.move = move;
    this.step = -1;
  }

  fallBy(gravity: number): void {
    this.verticalSpeed = Math.max(this.verticalSpeed - gravity, -Falling.topSpeed);
  }

  /** Finds the highest ground that is under his feet. */
  findGround(): void {
    const { platforms } = this.stage;
    const reach = this.height + Contact.tolerance;
    this.ground = this.floor <= reach ? this.floor : -Infinity;
    this.platform = 0;
    for (let index = 0; index < platforms.length; index++) {
      const platform = platforms[index];
      if (platform.height > reach || platform.height < this.ground || !platform.covers(this.position)) continue;
      this.ground = platform.height;
      this.platform = index + 1;
    }
  }

  /** Takes on the state of one who plays on the same stage. */
  copy(other: Mario): void {
    this.controls.copy(other.controls);
    this.cap.copy(other.cap);
    this.chain.copy(other.chain);
    this.turning.copy(other.turning);
    this.ran = other.ran;
    this.move = other.move;
    this.step = other.step;
    this.unmodelled = other.unmodelled;
    this.position.copy(other.position);
    this.height = other.height;
    this.velocity.copy(other.velocity);
    this.verticalSpeed = other.verticalSpeed;
    this.facing.copy(other.facing);
    this.floor = other.floor;
    this.ground = other.ground;
    this.platform = other.platform;
    this.contact = other.contact;
    this.justLanded = other.justLanded;
    this.peak = other.peak;
    this.coyoteFrames = other.coyoteFrames;
    this.skid = other.skid;
    this.drift = other.drift;
    this.turnSpeed = other.turnSpeed;
    this.pulledBack = other.pulledBack;
    this.deepFrames = other.deepFrames;
    this.quickTurn = other.quickTurn;
    this.target.copy(other.target);
    this.facingBeforePivot.copy(other.facingBeforePivot);
    this.launch = other.launch;
    this.extending = other.extending;
    this.airAxis.copy(other.airAxis);
    this.airLimit = other.airLimit;
    this.rollAge = other.rollAge;
    this.rollCharge = other.rollCharge;
    this.rollWait = other.rollWait;
    this.rollLevel = other.rollLevel;
  }
}
