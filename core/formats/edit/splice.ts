// Frames after a change, and the frames in which two plans differ.

import { consoleOf } from "../../consoles/index.ts";
import { hasSample, RESTING_MOTION, restingMotion } from "../../consoles/switch/motion.ts";
import { bytesOfSticks, DEFAULT_PROFILES } from "../../consoles/switch/profiles.ts";
import type { Plan } from "../../games/index.ts";
import { MOTION_AXES, neutralSwitchFrames, STICK_BYTE_CENTRE, type SwitchFrames } from "../../plan/frames.ts";
import { type Shake, switchPlan } from "../../plan/plan.ts";
import type { Splice } from "./editor.ts";

/** The frames of a plan from `from` up to `to`, which are neutral past its end or without one. */
export interface Piece {
  plan?: Pick<Plan, "console" | "frames" | "shakes">;
  from: number;
  to: number;
}

const widened = (plan: Pick<Plan, "console" | "frames">): SwitchFrames => consoleOf(plan).widen(plan.frames);

/** `plan` with the pieces, end to end, as its frames. */
export function withPieces<Edited extends Plan>(plan: Edited, pieces: readonly Piece[]): Edited {
  const frames = neutralSwitchFrames(pieces.reduce((sum, { from, to }) => sum + to - from, 0));
  const shakes: Shake[] = [];
  let at = 0;
  for (const { plan: source, from, to } of pieces) {
    const part = source ? widened(source) : neutralSwitchFrames(0);
    if (part.stickBytes) frames.stickBytes ??= new Uint8Array(4 * frames.length).fill(STICK_BYTE_CENTRE);
    if (part.motion) frames.motion ??= restingMotion(frames.length);
    if (part.aims) frames.aims ??= new Uint32Array(frames.length);
    const widths = { buttons: 1, aims: 1, leftStick: 2, rightStick: 2, stickBytes: 4, motion: MOTION_AXES };
    for (const [column, width] of Object.entries(widths) as [keyof typeof widths, number][]) {
      const values = part[column]?.subarray(width * from, width * to);
      if (values) frames[column]?.set(values, width * at);
    }
    for (const shake of source?.shakes ?? [])
      if (shake.frame >= from && shake.frame < to) shakes.push({ ...shake, frame: shake.frame - from + at });
    at += to - from;
  }
  return { ...plan, frames: consoleOf(plan).narrow(switchPlan(frames)).frames, shakes };
}

/** The frames from `from` up to `to` on which the plans give a pad different things to send. Both must have them. */
export function differingFrames(one: Plan, other: Plan, from: number, to: number): number[] {
  const [a, b] = [widened(one), widened(other)];
  const sticks = ["leftStick", "rightStick"] as const;
  const differs = new Uint8Array(to);
  for (let frame = from; frame < to; frame++) if (a.buttons[frame] !== b.buttons[frame]) differs[frame] = 1;
  if (a.aims ?? b.aims)
    for (let frame = from; frame < to; frame++)
      if ((a.aims?.[frame] ?? 0) !== (b.aims?.[frame] ?? 0)) differs[frame] = 1;
  const comparePairs = (one: Int16Array, other: Int16Array): void => {
    for (let at = 2 * from; at < 2 * to; at++) if (one[at] !== other[at]) differs[at >> 1] = 1;
  };
  for (const stick of sticks) comparePairs(a[stick], b[stick]);
  // Working out the bytes that are sent is slow, and seldom tells more frames apart.
  let bytesMayDiffer = false;
  for (let at = 4 * from; (a.stickBytes ?? b.stickBytes) && at < 4 * to && !bytesMayDiffer; at++)
    bytesMayDiffer = !differs[at >> 2] && a.stickBytes?.[at] !== b.stickBytes?.[at];
  for (const stick of bytesMayDiffer ? sticks : [])
    comparePairs(bytesOfSticks(a, stick, DEFAULT_PROFILES[8]), bytesOfSticks(b, stick, DEFAULT_PROFILES[8]));
  const motion = a.motion ?? b.motion;
  if (a.motion && b.motion) {
    for (let at = MOTION_AXES * from; at < MOTION_AXES * to; at++)
      if (a.motion[at] !== b.motion[at]) differs[Math.floor(at / MOTION_AXES)] = 1;
  } else if (motion)
    for (let frame = from; frame < to; frame++) if (!hasSample(motion, frame, RESTING_MOTION)) differs[frame] = 1;
  const frames: number[] = [];
  for (let frame = differs.indexOf(1); frame >= 0; frame = differs.indexOf(1, frame + 1)) frames.push(frame);
  return frames;
}

/** Replacements for the frames that really differ, then an insertion or deletion for the change in length. */
export function splicesOf(before: Plan, after: Plan, { from, to, newTo }: Splice): Splice[] {
  const splices: Splice[] = [];
  const common = Math.min(to, newTo);
  for (const frame of differingFrames(before, after, from, common)) {
    const last = splices.at(-1);
    if (last?.to === frame) last.to = last.newTo = frame + 1;
    else splices.push({ from: frame, to: frame + 1, newTo: frame + 1 });
  }
  if (to !== newTo) splices.push({ from: common, to, newTo });
  return splices;
}
