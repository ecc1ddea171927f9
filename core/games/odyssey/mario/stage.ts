// Where he plays: the ground, gravity, and who decides what the cap does.

/** A level rectangle. x runs to the right of his start and y forward; a range that is left out is endless. */
export interface Platform {
  x?: readonly [from: number, to: number];
  y?: readonly [from: number, to: number];
  /** Default: 0. */
  height?: number;
}

export interface StageOptions {
  gravity?: "normal" | "moon";
  /** Default: one endless floor at height 0. */
  floor?: "endless" | "none";
  platforms?: readonly Platform[];
  /** With `manual`, a thrown cap is gone until an event says what it does. */
  cap?: "auto" | "manual";
}

export enum Contact {
  /** A move that ends this close above the ground touches it. No source says whether an exact tie does. */
  tolerance = 0.001,
}

export class Rectangle {
  readonly left: number;
  readonly right: number;
  readonly near: number;
  readonly far: number;
  readonly height: number;

  constructor({ x = [-Infinity, Infinity], y = [-Infinity, Infinity], height = 0 }: Platform) {
    [this.left, this.right] = [Math.min(...x), Math.max(...x)];
    [this.near, this.far] = [Math.min(...y), Math.max(...y)];
    this.height = height;
  }

  covers({ x, y }: { x: number; y: number }): boolean {
    return x >= this.left && x <= this.right && y >= this.near && y <= this.far;
  }

  distanceTo({ x, y }: { x: number; y: number }): number {
    return Math.hypot(Math.max(this.left - x, 0, x - this.right), Math.max(this.near - y, 0, y - this.far));
  }
}

export class Stage {
  readonly onMoon: boolean;
  readonly manualCap: boolean;
  readonly platforms: readonly Rectangle[];

  constructor({ gravity, platforms = [], cap }: StageOptions) {
    this.onMoon = gravity === "moon";
    this.manualCap = cap === "manual";
    this.platforms = platforms.map((platform) => new Rectangle(platform));
  }
}
