// Integers only: the boards run this file too.
import { stickSine } from "../../consoles/switch/sine.ts";

export const PATTERN_NAMES = ["rotate", "sweep", "two-angle"] as const;

export type PatternName = (typeof PATTERN_NAMES)[number];

interface Pattern {
  /** Degrees from the pattern's angle, counting back from its last frame and repeating. `null` is neutral. */
  cycle: (number | null)[];
  /** Frames of motion that sweep an area of exactly 5, which only values on the axes reach. */
  framesOnAxes: number;
  framesOffAxes: number;
  /** For a stick that already points at the pattern's angle: it goes on from there, and ends near there. */
  anchored: { cycle: (number | null)[]; frames: number };
}

/**
 * `classic`, the default, is the shortest, which on the axes has no area to spare. `safe` and `anchored` hold under every stick
 * profile. `anchored` is the motion alone, for frames before it that point at its angle.
 */
export type PatternForm = "classic" | "safe" | "anchored";

const PATTERNS: Record<PatternName, Pattern> = {
  rotate: {
    cycle: [0, -90, -180, -270],
    framesOnAxes: 11,
    framesOffAxes: 12,
    anchored: { cycle: [0, -90, -180, -270], frames: 12 },
  },
  sweep: { cycle: [90, 0, -90], framesOnAxes: 15, framesOffAxes: 17, anchored: { cycle: [0, -90, 90], frames: 18 } },
  "two-angle": {
    cycle: [45, -45, null],
    framesOnAxes: 29,
    framesOffAxes: 32,
    anchored: { cycle: [45, -45, null], frames: 31 },
  },
};

/** The shortest window that the game looks at. */
const WINDOW_FRAMES = 31;

/**
 * x, y game values that validate a spin on their last frame: an anchor, a neutral wait, then the motion.
 * `rotate` ends on `angleDegrees`; the other two swing to either side of it. 90 is forward.
 */
export function spinPattern(
  name: PatternName,
  angleDegrees: number,
  direction: "cw" | "ccw",
  form?: PatternForm,
): number[] {
  const pattern = PATTERNS[name];
  const sign = direction === "cw" ? -1 : 1;
  const onAxes = (angleDegrees + (pattern.cycle[0] as number)) % 90 === 0;
  const isAnchored = form === "anchored";
  const cycle = isAnchored ? pattern.anchored.cycle : pattern.cycle;
  let motion = onAxes && form !== "safe" ? pattern.framesOnAxes : pattern.framesOffAxes;
  if (isAnchored) motion = pattern.anchored.frames;
  const last = (isAnchored ? motion : Math.max(WINDOW_FRAMES, motion + 2)) - 1;
  const sticks: number[] = [];
  for (let frame = 0; frame <= last; frame++) {
    const back = frame === 0 && !isAnchored ? 0 : last - frame;
    const offset = back < motion ? cycle[back % cycle.length] : null;
    if (offset === null) sticks.push(0, 0);
    else sticks.push(stickSine(angleDegrees + sign * offset + 90), stickSine(angleDegrees + sign * offset));
  }
  return sticks;
}
