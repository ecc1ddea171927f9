// How the cap steers back to his head [R]. z is up.
import { easeIn, Geometry, type Vector } from "./vector.ts";

enum Return {
  headHeight = 110,
  /** Nearer than this, across the ground, it slows and leans. */
  near = 200,
  nearSpeedShare = 0.8,
  leanShare = 0.25,
  turnDegrees = 40,
  gain = 18,
  topSpeed = 80,
  /** Frames over which its sideways drift dies away. */
  driftFrames = 10,
  /** Under this a vector's direction is rounding noise. */
  noise = 1e-9,
}

class Vector3 {
  x = -0;
  y = -0;
  z = -0;

  set(x: number, y: number, z: number): void {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  copy(other: Vector3): void {
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
  }

  dot(other: Vector3): number {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  /** Says whether it had a direction. */
  normalize(): boolean {
    const length = Math.sqrt(this.dot(this));
    if (length < Return.noise) return false;
    this.set(this.x / length, this.y / length, this.z / length);
    return true;
  }

  setCross(a: Vector3, b: Vector3): void {
    this.set(0, 0, 0);
    this.addCross(a, b);
  }

  addCross(a: Vector3, b: Vector3): void {
    this.x += a.y * b.z - a.z * b.y;
    this.y += a.z * b.x - a.x * b.z;
    this.z += a.x * b.y - a.y * b.x;
  }

  /** Becomes the nearest direction at a right angle to `front`. */
  squareTo(front: Vector3): void {
    const along = this.dot(front);
    this.set(this.x - along * front.x, this.y - along * front.y, this.z - along * front.z);
    if (!this.normalize()) this.set(1, 0, 0);
  }
}

class Rotation {
  readonly axis = new Vector3();
  radians = -0;

  apply(vector: Vector3): void {
    const { x, y, z } = this.axis;
    const cosine = Math.cos(this.radians);
    const sine = Math.sin(this.radians);
    const along = this.axis.dot(vector) * (1 - cosine);
    vector.set(
      vector.x * cosine + (y * vector.z - z * vector.y) * sine + x * along,
      vector.y * cosine + (z * vector.x - x * vector.z) * sine + y * along,
      vector.z * cosine + (x * vector.y - y * vector.x) * sine + z * along,
    );
  }
}

/** Working space, which no step keeps. */
const toHead = new Vector3();
const top = new Vector3();
const side = new Vector3();
const leanedTop = new Vector3();
const leanedSide = new Vector3();
const rotation = new Rotation();

/** Its top is as upright as its front allows. */
function findTop(front: Vector3): void {
  top.set(0, 0, 1);
  top.squareTo(front);
}

/** Part of the one rotation that would point it at his head with the least change to its top. */
function lean(front: Vector3): void {
  const { axis } = rotation;
  findTop(front);
  leanedTop.copy(top);
  leanedTop.squareTo(toHead);
  side.setCross(front, top);
  leanedSide.setCross(toHead, leanedTop);
  axis.setCross(front, toHead);
  axis.addCross(top, leanedTop);
  axis.addCross(side, leanedSide);
  const trace = front.dot(toHead) + top.dot(leanedTop) + side.dot(leanedSide);
  rotation.radians = Return.leanShare * Math.atan2(Math.sqrt(axis.dot(axis)), trace - 1);
  if (!axis.normalize()) {
    // Half a turn, or none: the axis lies midway between the two tops.
    axis.set(top.x + leanedTop.x, top.y + leanedTop.y, top.z + leanedTop.z);
    axis.normalize();
  }
  rotation.apply(front);
}

function turn(front: Vector3): void {
  rotation.radians = Return.turnDegrees * Geometry.radiansPerDegree;
  if (front.dot(toHead) >= Math.cos(rotation.radians)) {
    front.copy(toHead);
    return;
  }
  rotation.axis.setCross(front, toHead);
  if (!rotation.axis.normalize()) {
    findTop(front);
    rotation.axis.copy(top);
  }
  rotation.apply(front);
}

interface Placed {
  readonly position: Vector;
  height: number;
}

export class CapReturn {
  private readonly front = new Vector3();
  private readonly velocity = new Vector3();
  private speed = -0;

  begin(thrownToward: Vector): void {
    this.front.set(-thrownToward.x, -thrownToward.y, 0);
    this.velocity.set(0, 0, 0);
    this.speed = 0;
  }

  move(cap: Placed, mario: Placed, step: number): void {
    const { front, velocity } = this;
    toHead.x = mario.position.x - cap.position.x;
    toHead.y = mario.position.y - cap.position.y;
    toHead.z = mario.height + Return.headHeight - cap.height;
    const isNear = toHead.x * toHead.x + toHead.y * toHead.y < Return.near * Return.near;
    if (isNear) this.speed = Math.min(this.speed, Return.nearSpeedShare * Math.sqrt(toHead.dot(toHead)));
    if (toHead.normalize()) {
      if (isNear) lean(front);
      turn(front);
    }
    this.speed = Math.min(this.speed + Return.gain, Return.topSpeed);
    const drift = 1 - easeIn(Math.min(1, step / Return.driftFrames));
    const ahead = this.speed - drift * velocity.dot(front);
    velocity.x = drift * velocity.x + ahead * front.x;
    velocity.y = drift * velocity.y + ahead * front.y;
    velocity.z = drift * velocity.z + ahead * front.z;
    cap.position.x += velocity.x;
    cap.position.y += velocity.y;
    cap.height += velocity.z;
  }

  copy(other: CapReturn): void {
    this.front.copy(other.front);
    this.velocity.copy(other.velocity);
    this.speed = other.speed;
  }
}
