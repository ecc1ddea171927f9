// Holds one simulation of Mario against another: the script's against the pad's, or the predicted against the observed.
import type { FrameRange } from "../../plan/range.ts";
import { counted } from "../../wording.ts";
import type { Effect } from "../game.ts";
import { MARIO_MOVES, Move } from "./mario/moves.ts";
import type { OdysseyPlan } from "./plan.ts";
import type { MarioColumns } from "./track/columns.ts";
import type { MarioTrack } from "./track/track.ts";

/** The greatest difference, and the first frame that has it. */
export interface Greatest {
  units: number;
  frame: number;
}

/** How far two simulations are apart, over the frames of one certainty. */
export interface Spread {
  frames: number;
  position?: Greatest;
  speed?: Greatest;
  /** Frames on which the move differs. */
  otherMoves: number;
}

export interface MarioChange extends Effect {
  /** `miss`: a move or a platform that the script aims at is lost. `parting`: any other move differs. */
  kind: "landing" | "parting" | "miss";
  /** For a landing, how far it has moved. */
  units?: number;
  assumed: boolean;
}

export interface MarioComparison {
  known: Spread;
  assumed: Spread;
  changes: MarioChange[];
}

/** The start of a move that an input asked for, or a landing, which has the move `unknown`. */
interface Milestone {
  frame: number;
  move: Move;
  platform?: number;
}

/** No script gets these by accident, so to lose one is to lose the script. */
const AIMED_AT: Partial<Record<Move, string>> = {
  [Move.diveBounce]: "bounce",
  [Move.capBounce]: "bounce",
  [Move.vault]: "vault",
  [Move.rainbowSpin]: "rainbow spin",
  [Move.tripleJump]: "triple jump",
};
const GROUND_MILESTONES = [Move.rollStart, Move.rollBoost, Move.throwGround];
const UNASKED = [Move.fall, Move.throwFall, Move.poundFall];
/** A move that comes this close to its time has not been lost. */
const SLACK_FRAMES = 5;
/** Less would print as 0.0. */
const LEAST_UNITS = 0.05;
/** A move that has no counterpart within a minute is lost or gained. A track looks further ahead than this. */
const PAIRED_WITHIN_FRAMES = 3600;

/** `first` and `end` are indexes in the columns, which begin with frame `origin`. */
function addSpreads(
  spreads: Spread[],
  due: MarioColumns,
  actual: MarioColumns,
  first: number,
  end: number,
  origin: number,
): void {
  for (let frame = first; frame < end; frame++) {
    const spread = spreads.at(Math.max(due.certainty[frame], actual.certainty[frame]));
    if (!spread) continue;
    spread.frames++;
    if (due.move[frame] !== actual.move[frame]) spread.otherMoves++;
    const x = due.x[frame] - actual.x[frame];
    const y = due.y[frame] - actual.y[frame];
    // A height that is unknown leaves the distance over the ground.
    const height = due.height[frame] - actual.height[frame] || 0;
    const apart = Math.sqrt(x * x + y * y + height * height);
    if (apart > (spread.position?.units ?? 0)) spread.position = { units: apart, frame: origin + frame };
    const faster = Math.abs(due.speed[frame] - actual.speed[frame]);
    if (faster > (spread.speed?.units ?? 0)) spread.speed = { units: faster, frame: origin + frame };
  }
}

function milestonesOf({ mario, platform, origin }: MarioTrack, first: number, end: number): Milestone[] {
  const { verticalSpeed, height } = mario;
  const milestones: Milestone[] = [];
  for (let frame = first - origin; frame < end - origin; frame++) {
    const move: Move = mario.move[frame];
    const isAloft = move >= Move.jump;
    if (move !== mario.move[frame - 1] && (isAloft ? !UNASKED.includes(move) : GROUND_MILESTONES.includes(move)))
      milestones.push({ frame: origin + frame, move });
    const stops = verticalSpeed[frame] < 0 && verticalSpeed[frame + 1] === 0 && height[frame + 1] === height[frame];
    if (isAloft && stops && mario.move[frame + 1] !== Move.poundStart)
      milestones.push({ frame: origin + frame, move: Move.unknown, platform: platform?.[frame] });
  }
  return milestones;
}

const isSame = (one: Milestone, other?: Milestone): boolean =>
  one.move === other?.move && one.platform === other.platform;
const unitsText = (units: number): string => `${Math.abs(units).toFixed(1)} units`;

function milestoneText({ frame, move, platform }: Milestone): string {
  const landing = platform ? `landing on platform ${platform}` : "landing";
  return `${move === Move.unknown ? landing : MARIO_MOVES[move]} of frame ${frame}`;
}

/** The frames from one `start` line to the next, and the milestones in them that are not yet paired. */
interface Leg {
  first: number;
  end: number;
  /** The frame up to which milestones have been sought. */
  sought: number;
  dues: Milestone[];
  actuals: Milestone[];
  /** The latest few of the actual ones that have been paired. */
  paired: Milestone[];
}

/**
 * Compares position, speed and move on every frame that both tracks have, a window at a time. A `start` line puts both in
 * step again.
 */
export class MarioComparer {
  private readonly spreads: Spread[] = [0, 1].map(() => ({ frames: 0, otherMoves: 0 }));
  private readonly changes: MarioChange[] = [];
  /** The next is the last. */
  private readonly legs: Leg[];
  private readonly from: number;
  private readonly end: number;

  constructor(
    { world }: OdysseyPlan,
    private readonly due: MarioTrack,
    private readonly actual: MarioTrack,
    [from, last]: FrameRange = [0, Infinity],
  ) {
    const end = Math.min(due.frames, actual.frames, last + 1);
    const starts = world.flatMap(({ kind, frame }) => (kind === "start" && frame > from && frame < end ? frame : []));
    this.legs = [from, ...starts.sort((a, b) => a - b)]
      .map((first, index, all) => ({
        first,
        end: all[index + 1] ?? end,
        sought: first,
        dues: [],
        actuals: [],
        paired: [],
      }))
      .reverse();
    [this.from, this.end] = [from, end];
  }

  get comparison(): MarioComparison {
    const [known, assumed] = this.spreads;
    return { known, assumed, changes: this.isAlike ? [] : this.changes };
  }

  private get isAlike(): boolean {
    return this.spreads.every((spread) => !spread.position && spread.otherMoves === 0);
  }

  /** Takes the next frames. */
  add(first: number, end: number): this {
    const { due, actual, legs } = this;
    const { origin } = due;
    const [from, until] = [Math.max(first, this.from), Math.min(end, this.end)];
    if (from >= until) return this;
    addSpreads(this.spreads, due.mario, actual.mario, from - origin, until - origin, origin);
    if (due === actual || (until === this.end && this.isAlike)) return this;
    for (let leg = legs.at(-1); leg && leg.first < until; leg = legs.at(-1)) {
      if (this.pair(leg, until) && leg.end > until) break;
      legs.pop();
    }
    return this;
  }

  /** Pairs the milestones before `until`. Returns false once the moves have parted, since nothing after can be paired. */
  private pair(leg: Leg, until: number): boolean {
    const { end, sought } = leg;
    leg.sought = Math.min(end, until + PAIRED_WITHIN_FRAMES + SLACK_FRAMES);
    const dues = leg.dues.concat(milestonesOf(this.due, sought, leg.sought));
    const actuals = leg.actuals.concat(milestonesOf(this.actual, sought, leg.sought));
    for (let index = 0; ; index++) {
      const first = Math.min(dues[index]?.frame ?? end, actuals[index]?.frame ?? end);
      const near = (each?: Milestone): Milestone | undefined =>
        each && each.frame <= first + PAIRED_WITHIN_FRAMES ? each : undefined;
      const [due, actual] = [near(dues[index]), near(actuals[index])];
      if (first >= Math.min(until, end)) {
        leg.paired = [...leg.paired, ...actuals.slice(0, index)].filter(({ frame }) => frame >= until - SLACK_FRAMES);
        [leg.dues, leg.actuals] = [dues.slice(index), actuals.slice(index)];
        return true;
      }
      if (due && actual && isSame(due, actual)) {
        if (due.move === Move.unknown) this.changes.push(...this.landing(due.frame, actual.frame));
        continue;
      }
      const comesLater =
        due &&
        [...leg.paired, ...actuals].some(
          (each) => isSame(due, each) && Math.abs(each.frame - due.frame) <= SLACK_FRAMES,
        );
      // The other's may only come after the end.
      if (first < end - SLACK_FRAMES)
        this.changes.push((due && !comesLater && this.miss(due)) || this.parting(due, actual));
      return false;
    }
  }

  private change(kind: MarioChange["kind"], frame: number, title: string, text: string): MarioChange {
    // What he does on a frame is decided by then, and a miss may itself leave the model.
    const at = frame - this.due.origin;
    const assumed = this.due.mario.certainty[at] !== 0 || this.actual.mario.certainty[Math.max(0, at - 1)] !== 0;
    return { kind, frame, title, text: `Mario ${text}${assumed ? " (assumed)" : ""}`, assumed };
  }

  private landing(dueFrame: number, frame: number): MarioChange[] {
    const [due, actual] = [this.due.mario, this.actual.mario];
    const [dueAt, at] = [dueFrame - this.due.origin, frame - this.due.origin];
    const [x, y] = [actual.x[at] - due.x[dueAt], actual.y[at] - due.y[dueAt]];
    const units = Math.hypot(x, y);
    if (!(units >= LEAST_UNITS)) return [];
    const moves = due.speed[dueAt] > 0;
    const way = moves ? Math.atan2(due.velocityY[dueAt], due.velocityX[dueAt]) : (due.facing[dueAt] * Math.PI) / 180;
    const [ahead, left] = [x * Math.cos(way) + y * Math.sin(way), y * Math.cos(way) - x * Math.sin(way)];
    const parts = [
      Math.abs(ahead) >= LEAST_UNITS && `${unitsText(ahead)} ${ahead < 0 ? "short" : "long"}`,
      Math.abs(left) >= LEAST_UNITS && `${unitsText(left)} to the ${left < 0 ? "right" : "left"}`,
    ].filter(Boolean);
    const delay =
      frame === dueFrame
        ? ""
        : `, ${counted(Math.abs(frame - dueFrame), "frame")} ${frame < dueFrame ? "early" : "late"}`;
    const text = `lands ${parts.join(" and ") || `${unitsText(units)} off`} on frame ${frame}${delay}`;
    return [{ ...this.change("landing", frame, "A landing moves", text), units }];
  }

  private miss({ frame, move, platform }: Milestone): MarioChange | undefined {
    const aim = AIMED_AT[move];
    if (aim) return this.change("miss", frame, `The ${aim} is missed`, `misses the ${aim} of frame ${frame}`);
    if (!this.due.crossings.some((each) => each.frame === frame && each.platform === platform)) return undefined;
    const short = this.actual.crossings.find(
      (each) => each.platform === platform && Math.abs(each.frame - frame) <= SLACK_FRAMES,
    );
    const by = short ? ` by ${unitsText(short.margin)}` : "";
    return this.change("miss", frame, "A platform is missed", `misses platform ${platform}${by} on frame ${frame}`);
  }

  private parting(due?: Milestone, actual?: Milestone): MarioChange {
    const [lost, gained] = [due && milestoneText(due), actual && milestoneText(actual)];
    const text =
      lost && gained ? `has the ${gained} in place of the ${lost}` : lost ? `loses the ${lost}` : `gains the ${gained}`;
    return this.change(
      "parting",
      Math.min(due?.frame ?? Infinity, actual?.frame ?? Infinity),
      "The moves differ",
      text,
    );
  }
}

/** Of tracks that keep all their frames. */
export function compareMario(plan: OdysseyPlan, due: MarioTrack, actual: MarioTrack): MarioComparison {
  return new MarioComparer(plan, due, actual).add(0, Infinity).comparison;
}

/** Only these can make a run a mismatch. */
export function knownMisses(comparison: MarioComparison | undefined): MarioChange[] {
  return comparison?.changes.filter(({ kind, assumed }) => kind === "miss" && !assumed) ?? [];
}

/** Enough for a summary: the landing that moves most, a known one if there is any, and where the moves first part. */
export function mainChanges(comparison: MarioComparison | undefined): MarioChange[] {
  const changes = comparison?.changes ?? [];
  const [worst] = changes
    .filter(({ kind }) => kind === "landing")
    .sort((a, b) => Number(a.assumed) - Number(b.assumed) || (b.units ?? 0) - (a.units ?? 0));
  const parting = changes.find(({ kind }) => kind !== "landing");
  return changes.filter((change) => change === worst || change === parting);
}
