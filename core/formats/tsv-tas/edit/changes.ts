// What an edit asks of each frame. Frames have their new numbers, unless a name says "old".

import type { Gesture } from "../../../consoles/switch/gestures.ts";
import { RESTING_MOTION } from "../../../consoles/switch/motion.ts";
import type { Plan } from "../../../games/index.ts";
import { MOTION_AXES, type SwitchFrames } from "../../../plan/frames.ts";
import type { SwitchPlan } from "../../../plan/plan.ts";
import type { EditJob, PlayerEdit, Splice } from "../../edit/editor.ts";
import { withPieces } from "../../edit/splice.ts";
import { gesturesByFrame } from "../../losses.ts";
import { sameInput } from "../../spans.ts";

export type TsvJob = EditJob<Plan & SwitchPlan>;

/** The parts of a frame's input are bits: those of the buttons, and these. */
export const STICKS = [1 << 28, 1 << 29] as const;
export const MOTION = 1 << 30;
export const BUTTONS = STICKS[0] - 1;
export const BOTH_STICKS = STICKS[0] | STICKS[1];
export const ALL_PARTS = BUTTONS | BOTH_STICKS | MOTION;

const NEUTRAL: SwitchFrames = {
  length: 1,
  buttons: new Uint32Array(1),
  leftStick: new Int16Array(2),
  rightStick: new Int16Array(2),
};

function differingParts(a: SwitchFrames, i: number, b: SwitchFrames, j: number): number {
  let parts = a.buttons[i] ^ b.buttons[j];
  for (let axis = 0; axis < 2; axis++) {
    if (a.leftStick[2 * i + axis] !== b.leftStick[2 * j + axis]) parts |= STICKS[0];
    if (a.rightStick[2 * i + axis] !== b.rightStick[2 * j + axis]) parts |= STICKS[1];
  }
  for (let axis = 0; (a.motion ?? b.motion) && axis < MOTION_AXES; axis++) {
    const rest = RESTING_MOTION[axis];
    if ((a.motion?.[MOTION_AXES * i + axis] ?? rest) !== (b.motion?.[MOTION_AXES * j + axis] ?? rest)) parts |= MOTION;
  }
  return parts;
}

/** One player's frames, and for each some sets of parts. */
class PlayerChanges {
  readonly frames: SwitchFrames;
  readonly gestures: Map<number, Gesture>;
  /** No old cell may give these. An inserted frame is compared with the old frame before it. */
  readonly changed: Uint32Array;
  /** These lost their cell, so they must be written too. */
  readonly orphaned: Uint32Array;
  /** These sticks must be written even if neutral, to overwrite a cell that stays. */
  readonly overwritten: Uint32Array;

  constructor({ before, after }: PlayerEdit<Plan & SwitchPlan>, length: number, splices: readonly Splice[]) {
    this.frames = (
      after.frames.length === length ? after : withPieces(after, [{ plan: after, from: 0, to: length }])
    ).frames;
    this.gestures = gesturesByFrame(after);
    [this.changed, this.orphaned, this.overwritten] = [0, 0, 0].map(() => new Uint32Array(length));
    for (const { from, to, newTo } of splices)
      for (let frame = from; frame < newTo; frame++)
        this.changed[frame] =
          to === 0 ? ALL_PARTS : differingParts(before.frames, Math.min(frame, to - 1), this.frames, frame);
  }

  /** Only parts that are not at rest need a cell. */
  orphan(parts: number, frame: number): void {
    if (parts) this.orphaned[frame] |= parts & differingParts(this.frames, frame, NEUTRAL, 0);
  }

  /** Whether a frame can share a row with the one before it. */
  continuesOn(frame: number): boolean {
    const { changed, orphaned, overwritten, gestures } = this;
    const last = frame - 1;
    if (changed[frame] !== changed[last] || orphaned[frame] !== orphaned[last]) return false;
    return (
      overwritten[frame] === overwritten[last] &&
      sameInput(this.frames, last, frame) &&
      gestures.get(last) === gestures.get(frame)
    );
  }
}

export class Changes {
  /** Player 1, then any second. */
  readonly players: PlayerChanges[];
  readonly length: number;
  readonly oldLength: number;
  /** The insertion or deletion. Without one it is empty, and past the end. */
  readonly shift: Splice;

  constructor(job: TsvJob, editedPlayer: number) {
    const last = job.splices.at(-1) as Splice;
    this.length = job.after.frames.length;
    this.oldLength = job.before.frames.length;
    const beyond = this.oldLength + 2;
    this.shift = last.to === last.newTo ? { from: beyond, to: beyond, newTo: beyond } : last;
    this.players = [new PlayerChanges(job, this.length, job.splices)];
    if (job.other) this.players.push(new PlayerChanges(job.other, this.length, job.splices));
    if (editedPlayer === 2) this.players.reverse();
  }

  isInserted(frame: number): boolean {
    return frame >= this.shift.from && frame < this.shift.newTo;
  }

  /** Where something that started on an old frame starts. Nothing moves for frames that are appended. */
  startOf(old: number): number {
    return this.shift.from === this.oldLength ? old : this.endOf(old, 1);
  }

  /** Where something that ended before an old frame ends. */
  endOf(old: number, ahead = 0): number {
    const { from, to, newTo } = this.shift;
    return old + ahead <= from ? old : newTo + Math.max(0, old - to);
  }

  /** Of an inserted frame, the one before the insertion. */
  oldOf(frame: number): number {
    const { from, to, newTo } = this.shift;
    return frame < from ? frame : frame < newTo ? from - 1 : frame - newTo + to;
  }

  /** Whether frames come or go between old frames that a cell covers, or between those and its row's start. */
  cuts(oldFrom: number, oldTo: number, oldStart: number): boolean {
    const { from, to } = this.shift;
    if (Math.min(oldFrom, oldStart) >= to) return false;
    return from < Math.max(oldTo, oldStart) || (from === to && from === oldStart && from < this.oldLength);
  }

  /** Whether a frame is inserted, or needs a cell written or taken out. */
  isTouched(frame: number): boolean {
    for (const { changed, orphaned } of this.players) if (changed[frame] | orphaned[frame]) return true;
    return this.isInserted(frame);
  }

  touchesAny(from: number, to: number): boolean {
    for (let frame = from; frame < to; frame++) if (this.isTouched(frame)) return true;
    return false;
  }

  /** `parts` has an entry for each player. */
  changesAny(parts: readonly number[], frame: number): boolean {
    return this.players.some(({ changed }, player) => changed[frame] & parts[player]);
  }
}
