// `PlayerContinuousJump` [U, P]: the count that picks a single, double or triple jump.
import { Vector } from "./vector.ts";

export enum Chain {
  /** Frames of standing or running that end it. */
  frames = 10,
  /** 99% of his running speed, along his facing. */
  tripleSpeed = 13.86,
}

/** The dot product at 45 degrees. */
const SAME_WAY = Math.SQRT1_2;

/** Why a chain that had begun was cleared. */
export enum ChainBreak {
  none,
  /** He stayed on the ground too long. */
  late,
  /** The third jump was chosen at too low a speed. */
  slow,
  turned,
  otherMove,
}

export class JumpChain {
  /** Jumps landed in a row: 0, 1 or 2. */
  count = 0;
  /** Frames since the last of them landed. */
  groundFrames = 0;
  /** The direction in which it landed; zero if he came straight down. */
  readonly direction = new Vector();
  /** Whether the jump that he is in counts. */
  counts = false;
  /** Kept until the next jump that counts has landed. */
  broken: ChainBreak = ChainBreak.none;

  clear(why: ChainBreak): void {
    if (this.count > 0) this.broken = why;
    this.count = 0;
  }

  takeOff(velocity: Vector, facing: Vector): void {
    this.counts = true;
    if (this.count < 2) return;
    const ahead = velocity.dot(facing);
    if (Math.abs(ahead) < Chain.tripleSpeed) this.clear(ChainBreak.slow);
    else if (Math.sign(ahead) * facing.dot(this.direction) < SAME_WAY) this.clear(ChainBreak.turned);
    this.counts = this.count > 0;
  }

  /** The game also wants a launch of 19.305, which only a single jump, the first of a chain, can fall short of. */
  land(velocity: Vector): void {
    if (!this.counts) return;
    const { length } = velocity;
    if (this.count > 0 && !(velocity.dot(this.direction) / length >= SAME_WAY)) this.clear(ChainBreak.turned);
    else {
      this.count = (this.count + 1) % 3;
      this.groundFrames = 0;
      this.broken = ChainBreak.none;
      if (!this.direction.aim(velocity)) this.direction.clear();
    }
  }

  /** One frame of standing or running. */
  wait(): void {
    if (this.count > 0 && ++this.groundFrames >= Chain.frames) this.clear(ChainBreak.late);
  }

  copy(other: JumpChain): void {
    this.count = other.count;
    this.groundFrames = other.groundFrames;
    this.direction.copy(other.direction);
    this.counts = other.counts;
    this.broken = other.broken;
  }
}
