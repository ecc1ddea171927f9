export enum Geometry {
  radiansPerDegree = 0.017453292519943295,
  /** A shorter vector has no direction, and a smaller sine no side. */
  tiny = 0.001,
  /** `isOppositeDir` [U]: directions with this dot product or less, a hair past 95 degrees, are opposed. */
  opposed = -0.087156,
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** From 0 at `from` to 1 at `to`, and level beyond them. */
export function progress(value: number, from: number, to: number): number {
  return clamp((value - from) / (to - from), 0, 1);
}

/** `al::easeIn`. */
export function easeIn(share: number): number {
  return (share * share * (3 - share)) / 2;
}

/** In the ground plane: x to the right, y forward. It changes in place, so that a step creates no objects. */
export class Vector {
  // -0, here and in the other classes, makes the engine store a field as a double from the start.
  x = -0;
  y = -0;

  get length(): number {
    return Math.sqrt(this.x * this.x + this.y * this.y);
  }

  set(x: number, y: number): void {
    this.x = x;
    this.y = y;
  }

  clear(): void {
    this.x = 0;
    this.y = 0;
  }

  copy(other: Vector): void {
    this.x = other.x;
    this.y = other.y;
  }

  setAlong(direction: Vector, length: number): void {
    this.x = direction.x * length;
    this.y = direction.y * length;
  }

  /** From its parts along a direction and to the left of it. */
  setParts(direction: Vector, along: number, left: number): void {
    const { x, y } = direction;
    this.x = x * along - y * left;
    this.y = y * along + x * left;
  }

  /** Takes the direction of `other`. Where that has none, it stays as it is and says so. */
  aim(other: Vector): boolean {
    const { length } = other;
    if (length < Geometry.tiny) return false;
    this.x = other.x / length;
    this.y = other.y / length;
    return true;
  }

  scale(factor: number): void {
    this.x *= factor;
    this.y *= factor;
  }

  add(other: Vector, factor: number): void {
    this.x += other.x * factor;
    this.y += other.y * factor;
  }

  limit(most: number): void {
    const { length } = this;
    if (length > most) this.scale(most / length);
  }

  dot(other: Vector): number {
    return this.x * other.x + this.y * other.y;
  }

  /** For a direction: the part of `other` that lies to its left. */
  cross(other: Vector): number {
    return this.x * other.y - this.y * other.x;
  }

  opposes(other: Vector): boolean {
    return this.x * other.x + this.y * other.y <= Geometry.opposed;
  }

  /** The shorter turn, counter-clockwise being positive. */
  degreesTo(other: Vector): number {
    return Math.atan2(this.cross(other), this.dot(other)) / Geometry.radiansPerDegree;
  }

  rotate(degrees: number): void {
    const radians = degrees * Geometry.radiansPerDegree;
    this.setParts(this, Math.cos(radians), Math.sin(radians));
  }
}
