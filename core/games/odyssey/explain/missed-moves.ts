// Why a move did not come out. A press is played again a little sooner or later, so timing is judged by the model itself.
import { Mario } from "../mario/mario.ts";
import { isGroundMove, Move } from "../mario/moves.ts";
import { stepMario } from "../mario/step.ts";
import type { OdysseyPlan } from "../plan.ts";
import type { SpinOptions } from "../spin.ts";
import { Crossings } from "../track/crossings.ts";
import { Director } from "../track/director.ts";
import { stepInputs } from "../track/inputs.ts";
import { CapApproach } from "./cap-approach.ts";
import { type Press, SHAKES, TRICKS, type Trick } from "./tricks.ts";

export interface MissedMove {
  /** Of the press, or of his nearest approach to the cap. */
  frame: number;
  move: string;
  /** The cause, or the rule that the timing misses. */
  reason: string;
  /** The move comes out if the press comes this many frames later, or sooner if it is negative. */
  shift?: number;
  /** How far out of reach the cap was. */
  units?: number;
}

/** More than any trick's reach. */
const KEPT_FRAMES = 16;
const BUFFER_FRAMES = 5;
const SETTLING_FRAMES = 10;
/** So many presses, within so many frames to either side. */
const MASH_PRESSES = 4;
const MASH_FRAMES = 12;
const ANY_TRICK = TRICKS.reduce((all, { inputs }) => all | inputs, 0);
const RESULTS = [Move.rollStart, Move.rollBoost, Move.throwGround];

class PressJudge {
  readonly misses: MissedMove[] = [];
  /** Mario before each of the latest frames. */
  private readonly past: Mario[];
  private readonly trial: Mario;
  private readonly inputs: Int32Array;
  /** No replay begins before this frame, as those are not known. */
  private knownFrom = 0;
  private lastAloft = { move: Move.unknown, frame: -Infinity };

  constructor(
    private readonly plan: OdysseyPlan,
    { stage }: Mario,
  ) {
    this.past = Array.from({ length: KEPT_FRAMES }, () => new Mario(stage));
    this.trial = new Mario(stage);
    this.inputs = stepInputs(plan);
  }

  before(frame: number): Mario {
    return this.past[frame % KEPT_FRAMES];
  }

  /** A world event cuts a frame off from those before it. */
  begin(frame: number, mario: Mario, isPlaced: boolean): void {
    this.before(frame).copy(mario);
    if (isPlaced) this.forget(frame);
  }

  private forget(before: number): void {
    this.knownFrom = before;
    this.lastAloft.frame = -Infinity;
  }

  note(frame: number, after: Mario, isKnown: boolean): void {
    const pressed = this.pressedOn(frame);
    if (!isKnown) this.forget(frame + 1);
    else if (pressed) this.judge(frame, pressed, after);
    if (!isGroundMove(after.ran)) Object.assign(this.lastAloft, { move: after.ran, frame });
  }

  /** Plays on from before `first`, and gives Mario on the first frame on which he chooses a move that `fits`. */
  private replay(
    first: number,
    last: number,
    fits: (mario: Mario) => boolean,
    inputAt: (frame: number) => number,
  ): Mario | undefined {
    const { trial } = this;
    const { leftStick, length } = this.plan.frames;
    trial.copy(this.before(first));
    for (let frame = first; frame <= last; frame++) {
      // Past its end a plan is taken to hold its last input, so that a press near the end can still be judged.
      const at = 2 * Math.min(frame, length - 1);
      stepMario(trial, leftStick[at], leftStick[at + 1], inputAt(frame));
      if (trial.step < 0 && fits(trial)) return trial;
    }
    return undefined;
  }

  private readonly inputAt = (frame: number): number =>
    this.inputs[frame] ?? this.inputs[this.inputs.length - 1] & ~SHAKES;

  private pressOn(frame: number, after: Mario): Press {
    const isResult = ({ move }: Mario): boolean =>
      RESULTS.includes(move) ||
      (!isGroundMove(move) && move !== Move.fall && move !== Move.throwFall && move !== Move.poundFall);
    const chosen = this.replay(frame, frame + BUFFER_FRAMES - 1, isResult, this.inputAt);
    const result = chosen && new Mario(chosen.stage);
    if (chosen) result?.copy(chosen);
    return {
      before: this.before(frame),
      after,
      result,
      lastAloft: { move: this.lastAloft.move, framesAgo: frame - this.lastAloft.frame },
      earlier: (frames) => (frame - frames >= this.knownFrom ? this.before(frame - frames) : undefined),
      isDown: (inputs, from, to) =>
        this.inputs.subarray(Math.max(0, frame + from), frame + to + 1).some((input) => input & inputs),
    };
  }

  /** The least shift of the press that brings the move. It is 0 if the move comes anyway, by this press or another. */
  private shiftFor({ reach, isChosen }: Trick, frame: number, pressed: number): number | undefined {
    const first = Math.max(this.knownFrom, frame - reach);
    const last = frame + reach + BUFFER_FRAMES;
    let end = frame + 1;
    while (end <= last + reach && !(pressed & SHAKES) && (this.inputAt(end) & pressed) === pressed) end++;
    for (let count = 0; count <= 2 * reach; count++) {
      const shift = count % 2 === 1 ? (count + 1) / 2 : 0 - count / 2;
      const shifted = (at: number): number =>
        (this.inputAt(at) & ~(at >= frame && at < end ? pressed : 0)) |
        (at >= frame + shift && at < end + shift ? pressed : 0);
      if (frame + shift >= first && this.replay(first, last, isChosen, shifted)) return shift;
    }
    return undefined;
  }

  /** Mashing, as through a dialogue, aims at no one frame. */
  private isMashed(frame: number, pressed: number): boolean {
    let presses = 0;
    for (let at = frame - MASH_FRAMES; at <= frame + MASH_FRAMES; at++) if (this.pressedOn(at) & pressed) presses++;
    return presses >= MASH_PRESSES;
  }

  private pressedOn(frame: number): number {
    return this.inputs[frame] & (~this.inputs[frame - 1] | SHAKES) & ANY_TRICK;
  }

  private judge(frame: number, pressed: number, after: Mario): void {
    if (this.isMashed(frame, pressed)) return;
    const press = this.pressOn(frame, after);
    for (const trick of TRICKS) {
      if (!(pressed & trick.inputs) || !trick.isTried(press)) continue;
      const latest = this.misses.at(-1);
      if (latest?.move === trick.name && frame - latest.frame <= trick.reach) continue;
      const shift = this.shiftFor(trick, frame, pressed & trick.inputs);
      if (shift === 0) continue;
      const reason = trick.obstacle?.(press) ?? (shift === undefined ? undefined : trick.rule);
      if (reason !== undefined) this.misses.push({ frame, move: trick.name, reason, shift });
    }
  }
}

/** The moves that a plan seems to try and does not get. Only frames that are known are judged. */
export function explainMoves(plan: OdysseyPlan, options: SpinOptions = {}): MissedMove[] {
  const director = new Director(plan, options);
  const { mario, knowledge } = director;
  const presses = new PressJudge(plan, mario);
  const cap = new CapApproach(mario);
  const crossings = new Crossings();
  const { length } = plan.frames;
  /** For each frame, the latest on which he was in a state that owes nothing to what came before. */
  const settledOn = new Int32Array(length);
  for (let frame = 0; frame < length; frame++) {
    director.prepare(frame);
    presses.begin(frame, mario, director.event !== undefined);
    director.play(frame);
    crossings.note(mario, knowledge);
    const isFollowed = director.placement === undefined && director.event?.kind !== "land";
    const isKnown =
      isFollowed &&
      knowledge.certainty === "known" &&
      knowledge.knowsSpeed &&
      knowledge.knowsFacing &&
      knowledge.knowsHeight;
    presses.note(frame, mario, isKnown);
    cap.note(frame, presses.before(frame), mario, isKnown && knowledge.knowsCap);
    const isSettled =
      director.event || mario.ran === Move.idle || (mario.ran === Move.run && mario.step >= SETTLING_FRAMES);
    settledOn[frame] = isSettled ? frame : (settledOn[frame - 1] ?? 0);
  }
  cap.finish(length - 1);
  // One miss puts what follows out of time, so only the first of a sequence is a cause.
  return [...presses.misses, ...cap.misses]
    .sort((a, b) => a.frame - b.frame)
    .filter(({ frame }, index, all) => index === 0 || all[index - 1].frame < settledOn[frame]);
}
