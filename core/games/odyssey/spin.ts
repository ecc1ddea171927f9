// Integer running sums decide nearly every frame. The float32 rule judges those that are too close to call.
import { STICK_MAX } from "../../plan/frames.ts";
import {
  BUFFER_FRAMES,
  directionOf,
  MAX_LOOK_BACK,
  MIN_LOOK_BACK,
  SPIN_AREA,
  type SpinDirection,
  validatingWindow,
} from "./spin-rule.ts";

export type { SpinDirection };

export interface Validation {
  frame: number;
  direction: SpinDirection;
}

export interface SpinOptions {
  /** Start a new analyzer, whose frame 0 is never an anchor. The default is a running game with a neutral stick. */
  fresh?: boolean;
}

/** The first frame that can be an anchor. */
export function firstAnchor({ fresh }: SpinOptions): number {
  return fresh ? 1 : 0;
}

/** An enum is inlined when bundled. Module constants are not, and reading them halves the speed of these loops. */
enum Scan {
  /** Cross products lose this many bits, so that a chunk's sums fit 32. */
  sumShift = 16,
  blockShift = 3,
  block = 1 << blockShift,
  /** The anchors of a block's frames lie this many blocks back. */
  nearestBlock = 30 >> blockShift,
  farthestBlock = (69 + block - 1) >> blockShift,
  history = farthestBlock * block,
  /** Small enough that the sums stay in the processor's cache. */
  chunk = 4096,
}

const SUM_NEEDED = Math.round((SPIN_AREA * 2 * STICK_MAX ** 2) / 2 ** Scan.sumShift);
/** The shift loses under 1 a step, and the game's float32 sum is off by under 10 in all. */
const SUM_ERROR = MAX_LOOK_BACK + 32;
/** To either side of the square of the game's dot product threshold. */
const DOT_SQUARED_POSSIBLE = 0.4899;
const DOT_SQUARED_CERTAIN = 0.4901;
/** A stick this long has a direction. */
const LENGTH_SQUARED_CERTAIN = 34 ** 2;

/** The running sum on each frame of a chunk and its history, and each block's least and greatest. */
const scratch = {
  sums: new Int32Array(Scan.history + Scan.chunk),
  lows: new Int32Array((Scan.history + Scan.chunk) / Scan.block),
  highs: new Int32Array((Scan.history + Scan.chunk) / Scan.block),
};

/** Branch-free, because a wandering stick defeats the branch predictor. */
function negativePart(value: number): number {
  return value & (value >> 31);
}

/** Fills the scratch for the frames from `base` to before `end`. */
function sumChunk(sticks: Int16Array, base: number, end: number): void {
  const { sums, lows, highs } = scratch;
  let sum = 0;
  let lastX = 0;
  let lastY = 0;
  for (let frame = base; frame < end; ) {
    const block = (frame - base) >> Scan.blockShift;
    const blockEnd = Math.min(frame + Scan.block, end);
    let low = sum;
    let high = sum;
    if (frame < 0) frame = blockEnd;
    for (; frame < blockEnd; frame++) {
      const x = sticks[frame << 1];
      const y = sticks[(frame << 1) | 1];
      sum = (sum + ((Math.imul(lastX, y) - Math.imul(lastY, x)) >> Scan.sumShift)) | 0;
      lastX = x;
      lastY = y;
      sums[(frame - base) | 0] = sum;
      low = (low + negativePart(sum - low)) | 0;
      high = (high - negativePart(high - sum)) | 0;
    }
    lows[block] = low;
    highs[block] = high;
  }
}

/** The direction of the spin that validates on `frame`, if one does. `sums` starts at frame `base`. */
function validatedOn(
  sticks: Int16Array,
  sums: Int32Array,
  base: number,
  frame: number,
  oldest: number,
): SpinDirection | undefined {
  const x = sticks[2 * frame];
  const y = sticks[2 * frame + 1];
  if (x === 0 && y === 0) return undefined;
  const possible = (SUM_NEEDED - SUM_ERROR) | 0;
  const sum = sums[frame - base];
  const squared = x * x + y * y;
  const first = Math.max(oldest, frame - MAX_LOOK_BACK);
  for (let anchor = frame - MIN_LOOK_BACK; anchor >= first; anchor--) {
    const swept = sum - sums[anchor - base];
    const missing = possible - Math.abs(swept);
    if (missing > 0) {
      // No step adds more than 2 ** 15.
      anchor -= (missing - 1) >> (31 - Scan.sumShift);
      continue;
    }
    const anchorX = sticks[2 * anchor];
    const anchorY = sticks[2 * anchor + 1];
    const anchorSquared = anchorX * anchorX + anchorY * anchorY;
    const dot = anchorX * x + anchorY * y;
    const signedDotSquared = dot * Math.abs(dot);
    if (signedDotSquared <= DOT_SQUARED_POSSIBLE * squared * anchorSquared) continue;
    const certain =
      Math.abs(swept) >= SUM_NEEDED + SUM_ERROR &&
      signedDotSquared > DOT_SQUARED_CERTAIN * squared * anchorSquared &&
      Math.min(squared, anchorSquared) >= LENGTH_SQUARED_CERTAIN;
    const area = certain ? swept : validatingWindow(sticks, frame, oldest)?.area;
    return area === undefined ? undefined : directionOf(area);
  }
  return undefined;
}

/** Adds the chunk's validations to `found`, and returns the oldest anchor that they leave. */
function scanChunk(sticks: Int16Array, base: number, end: number, oldestBefore: number, found: Validation[]): number {
  const { sums, lows, highs } = scratch;
  const possible = (SUM_NEEDED - SUM_ERROR) | 0;
  let oldest = oldestBefore;
  for (let block: number = Scan.farthestBlock, start = base + Scan.history; start < end; block++, start += Scan.block) {
    let low = lows[block - Scan.nearestBlock];
    let high = highs[block - Scan.nearestBlock];
    for (let earlier = block - Scan.farthestBlock; earlier < block - Scan.nearestBlock; earlier++) {
      low = (low + negativePart(lows[earlier] - low)) | 0;
      high = (high - negativePart(high - highs[earlier])) | 0;
    }
    if (highs[block] - low < possible && high - lows[block] < possible) continue;
    for (let frame = Math.max(start, oldest + MIN_LOOK_BACK); frame < Math.min(start + Scan.block, end); frame++) {
      const sum = sums[frame - base];
      if (sum - low < possible && high - sum < possible) continue;
      const direction = validatedOn(sticks, sums, base, frame, oldest);
      if (!direction) continue;
      found.push({ frame, direction });
      oldest = frame + 1;
      break;
    }
  }
  return oldest;
}

/** The frames on which the game validates a spin, float32-exact. `sticks` holds the left stick's x, y pairs. */
export function findSpins(sticks: Int16Array, options: SpinOptions = {}): Validation[] {
  const found: Validation[] = [];
  const frameCount = sticks.length >> 1;
  let oldest = firstAnchor(options);
  for (let start = 0; start < frameCount; start += Scan.chunk) {
    const end = Math.min(start + Scan.chunk, frameCount);
    sumChunk(sticks, start - Scan.history, end);
    oldest = scanChunk(sticks, start - Scan.history, end, oldest, found);
  }
  return found;
}

/**
 * The direction of the first spin in a stretch that is about one window long, and that probably ends with a spin.
 * Where only one direction sweeps enough, any validation will do, and the last frames are the likeliest to have one.
 */
export function firstSpinDirection(sticks: Int16Array): SpinDirection | undefined {
  const { sums } = scratch;
  const frameCount = sticks.length >> 1;
  let sum = 0;
  let low = 0;
  let high = 0;
  let rise = 0;
  let fall = 0;
  sums[0] = 0;
  for (let frame = 1; frame < frameCount; frame++) {
    const at = frame << 1;
    const cross = Math.imul(sticks[at - 2], sticks[at + 1]) - Math.imul(sticks[at - 1], sticks[at]);
    sum = (sum + (cross >> Scan.sumShift)) | 0;
    sums[frame] = sum;
    low = (low + negativePart(sum - low)) | 0;
    high = (high - negativePart(high - sum)) | 0;
    rise = (rise - negativePart(rise - sum + low)) | 0;
    fall = (fall - negativePart(fall - high + sum)) | 0;
  }
  const possible = (SUM_NEEDED - SUM_ERROR) | 0;
  if (rise < possible && fall < possible) return undefined;
  if (rise >= possible && fall >= possible) return findSpins(sticks)[0]?.direction;
  for (let frame = frameCount - 1; frame >= MIN_LOOK_BACK; frame--) {
    if ((rise > fall ? sums[frame] - low : high - sums[frame]) < possible) continue;
    const direction = validatedOn(sticks, sums, 0, frame, 0);
    if (direction) return direction;
  }
  return undefined;
}

enum Recent {
  /** The frames that the longest window needs before its last. */
  kept = 69,
  room = 96,
}

/** The same rule a frame at a time, for a game that is stepped. It starts with a neutral history. */
export class SpinAnalyzer {
  /** Frames for which the latest validation can still start a spin, this one included. */
  buffer = 0;
  /** The spin that validated on the latest frame. */
  validated: SpinDirection | undefined;
  /** The running sums and then the sticks, in one block so that a copy is one call. */
  private readonly block = new Int32Array(2 * Recent.room);
  private readonly sticks = new Int16Array(this.block.buffer, 4 * Recent.room);
  /** Indexes into those: the latest frame, and the first that can be an anchor. */
  private at = 0;
  private oldest = 1;

  /** As in a new analyzer, the next frame cannot start a window. */
  skipAnchor(): void {
    this.oldest = this.at + 2;
  }

  feed(x: number, y: number): void {
    if (this.at === Recent.room - 1) this.dropOldFrames();
    const { block: sums, sticks } = this;
    const at = ++this.at;
    sums[at] = sums[at - 1] + ((Math.imul(sticks[2 * at - 2], y) - Math.imul(sticks[2 * at - 1], x)) >> Scan.sumShift);
    sticks[2 * at] = x;
    sticks[2 * at + 1] = y;
    if (this.buffer > 0) this.buffer--;
    // A stick that has not moved makes only the shortest window new.
    const isSteady = x === sticks[2 * at - 2] && y === sticks[2 * at - 1];
    const oldest = isSteady ? Math.max(this.oldest, at - MIN_LOOK_BACK) : this.oldest;
    this.validated = isSteady && sums[at] === sums[oldest] ? undefined : validatedOn(sticks, sums, 0, at, oldest);
    if (!this.validated) return;
    this.buffer = BUFFER_FRAMES;
    this.oldest = at + 1;
  }

  private dropOldFrames(): void {
    const { block } = this;
    const dropped = Recent.room - Recent.kept;
    const base = block[dropped];
    for (let at = 0; at < Recent.kept; at++) {
      block[at] = block[at + dropped] - base;
      block[Recent.room + at] = block[Recent.room + at + dropped];
    }
    this.at -= dropped;
    this.oldest = Math.max(0, this.oldest - dropped);
  }

  copy(other: SpinAnalyzer): void {
    this.buffer = other.buffer;
    this.validated = other.validated;
    this.block.set(other.block);
    this.at = other.at;
    this.oldest = other.oldest;
  }
}
