// The stick values that the search may use. Area is linear in each frame's stick, so the best value lies on the rim
// of what is allowed: at full tilt, or neutral.

import type { Stick } from "../../../consoles/switch/stick-profile.ts";
import { FramestickError } from "../../../errors.ts";
import { STICK_MAX } from "../../../plan/frames.ts";
import { degreesApart, degreesOf, FORWARD, vectorAt, wrapDegrees } from "../angles.ts";
import type { Sector, SpinRequest } from "./request.ts";

export interface StickChoices {
  /** In counter-clockwise order. */
  degrees: number[];
  /** One for each angle, then neutral. */
  sticks: Stick[];
  /** Whether the last angle is next to the first. */
  wraps: boolean;
  /** The choice that the motion must end on. */
  final?: number;
  /** The most area a step can gain from angles and radii that are allowed but not listed. */
  slackPerStep: number;
}

/** Whole values lie up to 1.5 inside the circle or 1 outside it, and a little off their angle. */
const ROUNDING_SLACK = 1.5e-4;
const EDGE_DEGREES = 0.003;
const HAIR = 1e-9;
/** Whole values at full tilt point less than this far from the angle that they stand for. */
export const SAME_DEGREES = 0.01;

function isInside(degrees: number, sector: Sector | undefined): boolean {
  if (!sector) return true;
  const [from, to] = sector;
  return wrapDegrees(degrees - from + HAIR) <= (to - from >= 360 ? 360 : wrapDegrees(to - from)) + 2 * HAIR;
}

/** Whether sticks that the planner did not choose keep to the request's sector and angles. */
export function obeysAngles({ sector, angles }: SpinRequest, sticks: readonly Stick[]): boolean {
  const used = sticks.map((stick) => degreesOf(...stick)).filter((degrees) => !Number.isNaN(degrees));
  const isAmong = (degrees: number, list: readonly number[]): boolean =>
    list.some((angle) => degreesApart(angle, degrees) < SAME_DEGREES);
  const allowed = angles === "two" ? [used[0], used.find((degrees) => !isAmong(degrees, [used[0]])) ?? NaN] : angles;
  return used.every((degrees) => isInside(degrees, sector) && (!allowed || isAmong(degrees, allowed)));
}

function cutStick(degrees: number): Stick {
  const [x, y] = vectorAt(degrees, STICK_MAX);
  return [Math.trunc(x) + 0, Math.trunc(y) + 0];
}

/** With exact values a spin may have no area to spare, so `outermost` takes the longest value under radius 32768. */
function stickAt(degrees: number, sector: Sector | undefined, outermost: boolean): Stick {
  const [x, y] = vectorAt(degrees, STICK_MAX);
  const around = (value: number): number[] => [Math.floor(value), Math.ceil(value) + 0];
  const corners = (outermost ? around(x) : [])
    .flatMap((nearX) => around(y).map((nearY): Stick => [nearX, nearY]))
    .filter((corner) => Math.hypot(...corner) < STICK_MAX + 1)
    .sort((a, b) => Math.hypot(...b) - Math.hypot(...a));
  // On a sector's edge, whole values may fall outside it.
  const cut = [0, EDGE_DEGREES, -EDGE_DEGREES].map((nudge) => cutStick(degrees + nudge));
  return [...corners, ...cut].find((stick) => isInside(degreesOf(...stick), sector)) ?? cut[0];
}

/** The pair that sweeps most in one step of the given sign, ending on `finalDegrees` if it can. */
function bestPair(angles: readonly number[], sign: number, finalDegrees: number | undefined): number[] {
  let best = { pair: [angles[0]], score: 0 };
  for (const last of finalDegrees === undefined ? angles : [finalDegrees])
    for (const other of angles) {
      const sweep = sign * Math.sin(((last - other) * Math.PI) / 180);
      const taste = (sweep > 0 ? 1000 : 0) - Math.max(degreesApart(last, FORWARD), degreesApart(other, FORWARD));
      const score = Math.abs(sweep) + taste * HAIR;
      if (score > best.score) best = { pair: [other, last], score };
    }
  return best.pair;
}

function allowedAngles({ finalDegrees, sector, angles }: SpinRequest, sign: number, gridDegrees: number): number[] {
  const listed = typeof angles === "object" ? angles : undefined;
  const final = finalDegrees === undefined ? [] : [finalDegrees];
  for (const angle of [...final, ...(listed ?? [])])
    if (!isInside(angle, sector))
      throw new FramestickError(`The angle ${angle} is outside the allowed sector, ${sector?.join(" to ")}.`);
  if (listed?.length && final.length > 0 && !listed.some((angle) => degreesApart(angle, final[0]) < HAIR))
    throw new FramestickError(
      `The final angle ${finalDegrees} is not one of the allowed angles, ${listed.join(", ")}.`,
    );
  if (listed) return [...listed];

  const grid = Array.from({ length: 360 / gridDegrees }, (_, index) => index * gridDegrees);
  const squared = [...final, ...(sector ?? [])].flatMap((angle) => [0, 90, 180, 270].map((turn) => angle + turn));
  const all = [...grid, ...squared].filter((angle) => isInside(angle, sector));
  return angles === "two" ? bestPair(all, sign, finalDegrees) : all;
}

/** `sign` is 1 for counter-clockwise. `gridDegrees` divides 90. */
export function stickChoices(request: SpinRequest, sign: number, gridDegrees: number): StickChoices {
  const { sector, angles, finalDegrees, profiles, script } = request;
  const mayLeaveAxes = [finalDegrees ?? 0, ...(sector ?? [])].some((angle) => angle % 90 !== 0) || angles || script;
  const outermost = profiles?.length === 0 && Boolean(mayLeaveAxes);
  const along = (angle: number): number => wrapDegrees(angle - (sector?.[0] ?? 0) + HAIR);
  const degrees = allowedAngles(request, sign, gridDegrees)
    .sort((a, b) => along(a) - along(b))
    .filter((angle, index, sorted) => index === 0 || degreesApart(angle, sorted[index - 1]) > HAIR);
  const final = degrees.findIndex((angle) => degreesApart(angle, finalDegrees ?? NaN) <= HAIR);
  // At the best plan the area is flat in every free angle, so moving each to the grid costs only a second-order term.
  const gridSlack = angles ? 0 : ((gridDegrees * Math.PI) / 180) ** 2 / 4;
  return {
    degrees,
    sticks: [...degrees.map((angle) => stickAt(angle, sector, outermost)), [0, 0]],
    wraps: !sector,
    final: final < 0 ? undefined : final,
    slackPerStep: gridSlack + ROUNDING_SLACK,
  };
}
