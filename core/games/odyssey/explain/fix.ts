// The smallest change that turns a near miss into a spin. A window's area is linear in each frame's stick, so the
// best value for one frame is known outright; frames are changed one at a time, the most useful first.

import { STICK_PROFILES, throughProfile } from "../../../consoles/switch/profiles.ts";
import { windowArea } from "../../../consoles/switch/stick-area.ts";
import type { Stick } from "../../../consoles/switch/stick-profile.ts";
import { STICK_MAX } from "../../../plan/frames.ts";
import { turnBetween, vectorAt } from "../angles.ts";
import { findSpins } from "../spin.ts";
import { MAX_LOOK_BACK, SPIN_ANGLE_DEGREES, SPIN_AREA } from "../spin-rule.ts";
import type { WindowEnds } from "./attempts.ts";
import { stickDegrees } from "./windows.ts";

export interface StickChange {
  frame: number;
  from: Stick;
  to: Stick;
}

export interface Fix {
  changes: StickChange[];
  /** The frame on which the spin then validates. */
  validatesOn: number;
}

/** Tried in turn, until the fixed spin outlasts the rounding of every pad. */
const TARGET_AREAS = [SPIN_AREA, 5.1, 5.2, 5.4];
const MAX_CHANGES = 8;
/** Inside the game's limit by more than an 8-bit pad rounds a slight tilt. */
const SAFE_DEGREES = SPIN_ANGLE_DEGREES - 5;
/** Enough for a direction on any pad, yet inside Mario's dead zone, so that it does not move him. */
const SLIGHT_TILT = 0.09 * STICK_MAX;
const AREA_UNITS = 2 * STICK_MAX ** 2;

function stickAt(sticks: Int16Array, frame: number): Stick {
  return [sticks[2 * frame], sticks[2 * frame + 1]];
}

/** Brings one end of the window to within the safe angle of the other. */
function alignEnd(sticks: Int16Array, end: number, other: number): void {
  const goal = stickDegrees(sticks, other);
  const now = stickDegrees(sticks, end);
  const offset = Number.isNaN(now) ? 0 : Math.max(-SAFE_DEGREES, Math.min(SAFE_DEGREES, turnBetween(goal, now)));
  const radius = Math.min(STICK_MAX, Math.max(SLIGHT_TILT, Math.hypot(...stickAt(sticks, end))));
  sticks.set(vectorAt(goal + offset, radius), 2 * end);
}

/** The nearest value to `from` within the circle that lies `distance` further along the unit vector `along`. */
function pushed([x, y]: Stick, [alongX, alongY]: Stick, distance: number): Stick {
  const forward = Math.min(STICK_MAX, x * alongX + y * alongY + distance);
  const room = Math.sqrt(Math.max(0, STICK_MAX ** 2 - forward ** 2));
  const sideways = Math.max(-room, Math.min(room, y * alongX - x * alongY));
  return [forward * alongX - sideways * alongY, forward * alongY + sideways * alongX];
}

/** Changes the one inner frame that supplies `missing` area with the least movement, or else the most area. */
function addArea(sticks: Int16Array, sign: number, missing: number): void {
  let best: { frame: number; to: Stick; cost: number } | undefined;
  for (let frame = 1; frame < sticks.length / 2 - 1; frame++) {
    const gradientX = sign * (sticks[2 * frame + 3] - sticks[2 * frame - 1]);
    const gradientY = sign * (sticks[2 * frame - 2] - sticks[2 * frame + 2]);
    const slope = Math.sqrt(gradientX ** 2 + gradientY ** 2);
    if (slope === 0) continue;
    const alongX = gradientX / slope;
    const alongY = gradientY / slope;
    const possible = ((STICK_MAX - sticks[2 * frame] * alongX - sticks[2 * frame + 1] * alongY) * slope) / AREA_UNITS;
    const distance = (missing * AREA_UNITS) / slope;
    const leastCost = possible >= missing ? distance / STICK_MAX : 10 - possible;
    if (possible <= 0 || (best && leastCost > best.cost)) continue;
    const from = stickAt(sticks, frame);
    const to = pushed(from, [alongX, alongY], distance + 2);
    const moved = Math.sqrt((to[0] - from[0]) ** 2 + (to[1] - from[1]) ** 2) / STICK_MAX;
    const cost = possible >= missing ? moved : leastCost;
    if (!best || cost < best.cost) best = { frame, to, cost };
  }
  if (best) sticks.set(best.to, 2 * best.frame);
}

/** Copies of a window whose ends agree: one for each end that could be the one to change. */
function withEndsAligned(window: Int16Array): Int16Array[] {
  const last = window.length / 2 - 1;
  const [anchorDegrees, lastDegrees] = [stickDegrees(window, 0), stickDegrees(window, last)];
  if (Math.abs(turnBetween(anchorDegrees, lastDegrees)) < SPIN_ANGLE_DEGREES - 1) return [window];
  const seeded = window.slice();
  if (Number.isNaN(anchorDegrees) && Number.isNaN(lastDegrees)) seeded.set([0, SLIGHT_TILT], 0);
  const ends = [0, last].filter((end) => !Number.isNaN(stickDegrees(seeded, last - end)));
  return ends.map((end) => {
    const copy = seeded.slice();
    alignEnd(copy, end, last - end);
    return copy;
  });
}

function spinsOnEveryPad(window: Int16Array): boolean {
  if (findSpins(window).length === 0) return false;
  return STICK_PROFILES.every((profile) => findSpins(throughProfile(window, profile)).length > 0);
}

function fixAligned(aligned: Int16Array, sign: number): Int16Array | undefined {
  const last = aligned.length / 2 - 1;
  for (const target of TARGET_AREAS) {
    const window = aligned.slice();
    const missing = (): number => target - sign * windowArea(window, 0, last);
    for (let count = 0; count < MAX_CHANGES && missing() > 0; count++) addArea(window, sign, missing());
    if (missing() > 0) return undefined;
    if (spinsOnEveryPad(window)) return window;
  }
  return undefined;
}

function sizeOf({ changes }: Fix): number {
  const moved = changes.reduce((sum, { from, to }) => sum + Math.hypot(to[0] - from[0], to[1] - from[1]), 0);
  return changes.length + moved / (4 * MAX_CHANGES * STICK_MAX);
}

/** Of the fixes found, the one with the fewest frames, and then the least movement. It holds under every profile. */
export function smallestFix(sticks: Int16Array, windows: readonly WindowEnds[], oldest: number): Fix | undefined {
  let best: Fix | undefined;
  for (const { anchor, frame } of windows) {
    const original = sticks.slice(2 * anchor, 2 * frame + 2);
    const sign = Math.sign(windowArea(sticks, anchor, frame));
    for (const aligned of withEndsAligned(original)) {
      const fixed = fixAligned(aligned, sign);
      if (!fixed) continue;
      // With the frames before the window in view, the spin may validate sooner.
      const start = Math.max(oldest, anchor - MAX_LOOK_BACK);
      const context = sticks.slice(2 * start, 2 * frame + 2);
      context.set(fixed, 2 * (anchor - start));
      const validatesOn = start + findSpins(context)[0].frame;
      // Changes after that frame are then needless, unless some pad validates later.
      const isSoonEnough = spinsOnEveryPad(context.subarray(0, 2 * (validatesOn - start + 1)));
      const changes: StickChange[] = [];
      for (let index = 0; index <= (isSoonEnough ? validatesOn : frame) - anchor; index++)
        if (fixed[2 * index] !== original[2 * index] || fixed[2 * index + 1] !== original[2 * index + 1])
          changes.push({ frame: anchor + index, from: stickAt(original, index), to: stickAt(fixed, index) });
      if (!best || sizeOf({ changes, validatesOn }) < sizeOf(best)) best = { changes, validatesOn };
    }
  }
  return best;
}
