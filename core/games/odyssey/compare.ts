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

function spreadsOf(
  due: MarioColumns,
  actual: MarioColumns,
  first: number,
  end: number,
): [known: Spread, assumed: Spread] {
  const spreads: [Spread, Spread] = [
    { frames: 0, otherMoves: 0 },
    { frames: 0, otherMoves: 0 },
  ];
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
    if (apart > (spread.position?.units ?? 0)) spread.position = { units: apart, frame };
    const faster = Math.abs(due.speed[frame] - actual.speed[frame]);
    if (faster > (spread.speed?.units ?? 0)) spread.speed = { units: faster, frame };
  }
  return spreads;
}

function milestonesOf({ mario, platform }: MarioTrack, first: number, end: number): Milestone[] {
  const { verticalSpeed, height } = mario;
  const milestones: Milestone[] = [];
  for (let frame = first; frame < end; frame++) {
    const move: Move = mario.move[frame];
    const isAloft = move >= Move.jump;
    if (move !== mario.move[frame - 1] && (isAloft ? !UNASKED.includes(move) : GROUND_MILESTONES.includes(move)))
      milestones.push({ frame, move });
    const stops = verticalSpeed[frame] < 0 && verticalSpeed[frame + 1] === 0 && height[frame + 1] === height[frame];
    if (isAloft && stops && mario.move[frame + 1] !== Move.poundStart)
      milestones.push({ frame, move: Move.unknown, platform: platform?.[frame] });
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

class Comparer {
  constructor(
    private readonly due: MarioTrack,
    private readonly actual: MarioTrack,
  ) {}

  /** Once the moves have parted, nothing after them can be paired. */
  changesIn(first: number, end: number): MarioChange[] {
    const [dues, actuals] = [this.due, this.actual].map((track) => milestonesOf(track, first, end));
    const changes: MarioChange[] = [];
    let index = 0;
    for (; index < dues.length && isSame(dues[index], actuals[index]); index++)
      if (dues[index].move === Move.unknown) changes.push(...this.landing(dues[index].frame, actuals[index].frame));
    const [due, actual] = [dues.at(index), actuals.at(index)];
    // The other's may only come after the end.
    if (Math.min(due?.frame ?? end, actual?.frame ?? end) >= end - SLACK_FRAMES) return changes;
    const comesLater =
      due && actuals.some((each) => isSame(due, each) && Math.abs(each.frame - due.frame) <= SLACK_FRAMES);
    return [...changes, (due && !comesLater && this.miss(due)) || this.parting(due, actual)];
  }

  private change(kind: MarioChange["kind"], frame: number, title: string, text: string): MarioChange {
    // What he does on a frame is decided by then, and a miss may itself leave the model.
    const assumed = this.due.mario.certainty[frame] !== 0 || this.actual.mario.certainty[Math.max(0, frame - 1)] !== 0;
    return { kind, frame, title, text: `Mario ${text}${assumed ? " (assumed)" : ""}`, assumed };
  }

  private landing(dueFrame: number, frame: number): MarioChange[] {
    const [due, actual] = [this.due.mario, this.actual.mario];
    const [x, y] = [actual.x[frame] - due.x[dueFrame], actual.y[frame] - due.y[dueFrame]];
    const units = Math.hypot(x, y);
    if (!(units >= LEAST_UNITS)) return [];
    const moves = due.speed[dueFrame] > 0;
    const way = moves
      ? Math.atan2(due.velocityY[dueFrame], due.velocityX[dueFrame])
      : (due.facing[dueFrame] * Math.PI) / 180;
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
    return this.change("parting", Math.min(due?.frame ?? Infinity, actual?.frame ?? Infinity), "The moves part", text);
  }
}

/** Compares position, speed and move on every frame that both have. A `start` line puts both in step again. */
export function compareMario(
  { world }: OdysseyPlan,
  due: MarioTrack,
  actual: MarioTrack,
  [from, last]: FrameRange = [0, Infinity],
): MarioComparison {
  const end = Math.min(due.mario.move.length, actual.mario.move.length, last + 1);
  const [known, assumed] = spreadsOf(due.mario, actual.mario, from, end);
  const isAlike = [known, assumed].every((spread) => !spread.position && spread.otherMoves === 0);
  if (isAlike) return { known, assumed, changes: [] };
  const starts = world.flatMap(({ kind, frame }) => (kind === "start" && frame > from && frame < end ? frame : []));
  const firsts = [from, ...starts.sort((a, b) => a - b)];
  const comparer = new Comparer(due, actual);
  return {
    known,
    assumed,
    changes: firsts.flatMap((first, index) => comparer.changesIn(first, firsts[index + 1] ?? end)),
  };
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
