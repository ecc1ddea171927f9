// Plays routes, with exact sticks and under each stick profile side by side, and scores them.
import { SwitchButton } from "../../../consoles/switch/buttons.ts";
import type { StickProfile } from "../../../consoles/switch/stick-profile.ts";
import { STICK_MAX } from "../../../plan/frames.ts";
import type { Goal } from "../../../search/goal.ts";
import { CapPhase, CapRule } from "../mario/cap.ts";
import { capClearance, isReadyToBounce } from "../mario/cap-contact.ts";
import type { Mario } from "../mario/mario.ts";
import { isRunning, MARIO_MOVES, Move, type MoveName } from "../mario/moves.ts";
import { clamp, Geometry, Vector } from "../mario/vector.ts";
import { Gap, Gauge } from "./gauge.ts";
import { PadSticks } from "./pad-sticks.ts";
import { askingButtons, isLastChance, keepingButtons } from "./presses.ts";
import { Datum, isBounce, isPlainJump, isThrow, type Leg, nextBounce, type Route } from "./route.ts";
import { Runner } from "./runner.ts";

export enum Score {
  /** Every miss scores below this, and every success above. */
  miss = -1e8,
  /** No frame was played. */
  none = -1e10,
  /** Where the fewest frames are sought. */
  frame = 20,
  /** Elsewhere fewer frames only settle a tie. */
  spareFrame = 0.001,
  /** Where the fewest frames are sought, what the smooth score takes off for a miss and for each unit of it. */
  nearMiss = 30,
  missedUnit = 10,
  /** For each of the goal's moves that is still to come. */
  move = 1e5,
}

enum Patience {
  /** Frames of asking for a move, not counting a flight with ground below. */
  asking = 60,
  /** Frames for which the last leg goes on without gain. */
  ending = 4,
}

enum Touch {
  /** Units by which a pad's bounce must touch the cap, and the frames before it must not. */
  padMargin = 1,
  exactMargin = 0.002,
  /** Near its edge, the most that the clearance changes for each degree of a throw's aim. */
  perDegree = 11.8,
  reach = 150,
}

/** What a route came to. */
export class Result {
  /** Higher is better. It is that of the best frame to stop on. */
  score: number = Score.none;
  /** Without the score's cliffs: as if he could stop between frames, or buy the last few units with time. */
  smooth: number = Score.none;
  /** Up to that frame. */
  frames = 0;
  /** The leg that it is in. */
  leg = 0;
  /** The same, unless an earlier leg did better and reached the goal. */
  peakLeg = 0;
  /** The leg and the frame in which he came down on his latest platform; -1 if he is still on the first. */
  landingLeg = -1;
  landingFrame = -1;
  /** By then, the model had lost sight of the cap. */
  lostCap = false;
  /** Units by which bounces were mistimed. They are made to happen anyway, so that the rest can be judged. */
  foul = 0;
  /** The leg of the throw that the worst of those needs, and the degrees that should fix its aim. */
  foulThrow = -1;
  correction = 0;

  copy(other: Result): Result {
    this.score = other.score;
    this.smooth = other.smooth;
    this.frames = other.frames;
    this.leg = other.leg;
    this.landingLeg = other.landingLeg;
    this.landingFrame = other.landingFrame;
    this.lostCap = other.lostCap;
    this.foul = other.foul;
    this.foulThrow = other.foulThrow;
    this.correction = other.correction;
    return this;
  }
}

/** A play in progress. */
class Progress {
  readonly runners: Runner[];
  /** For the latest frame, the best of this leg, and the best with no foul of those before. */
  readonly now = new Result();
  readonly best = new Result();
  readonly earlier = new Result();
  /** The most by which the cap was in his reach too soon, and out of it when he was to bounce. */
  early = -Infinity;
  late = -Infinity;
  gap: number = Gap.wrong;
  value = -0;
  /** In the goal's moves; -1 until he has left the move that he began in. */
  place = -1;
  throwLeg = -1;

  constructor(starts: readonly Runner[]) {
    this.runners = starts.map((start) => new Runner(start.mario.stage));
    for (const [index, start] of starts.entries()) this.runners[index].copy(start);
  }

  endLeg(): void {
    const { best, earlier } = this;
    if (best.foul === 0 && best.score > earlier.score) earlier.copy(best);
    best.score = best.smooth = Score.none;
  }

  copy(other: Progress): void {
    for (let index = 0; index < this.runners.length; index++) this.runners[index].copy(other.runners[index]);
    this.best.copy(other.best);
    this.now.copy(other.now);
    this.earlier.copy(other.earlier);
    this.early = other.early;
    this.late = other.late;
    this.gap = other.gap;
    this.value = other.value;
    this.place = other.place;
    this.throwLeg = other.throwLeg;
  }
}

/** What `step` takes on each frame. */
export interface Recording {
  score: number;
  sticks: Int16Array;
  inputs: Int32Array;
}

export class Player {
  /** Frames that have been stepped, which is the measure of work. */
  work = 0;
  /** The best of all plays with no foul. */
  record?: Recording;
  /** How long each leg of the latest play lasted. */
  readonly lengths: number[] = [];
  readonly gauge: Gauge;

  private readonly moves?: Move[];
  private readonly pad?: PadSticks;
  private readonly sticks: Int16Array;
  private readonly inputs: Int32Array;
  private readonly live: Progress;
  /** As each leg of the latest route began, for as many legs as it reached. */
  private readonly checkpoints: Progress[];
  private reached = 0;
  private latest: Route = [];
  private readonly lowestGround: number;
  private readonly axis = new Vector();
  private readonly stick = new Vector();
  private readonly capPlace = new Vector();

  /** `starts` has Mario with exact sticks, and then under each profile. */
  constructor(
    readonly goal: Goal,
    readonly starts: readonly Runner[],
    profiles: readonly StickProfile[],
  ) {
    const { stage, floor } = starts[0].mario;
    this.gauge = new Gauge(goal, starts[0].mario);
    this.moves = goal.moves?.map((name) => MARIO_MOVES.indexOf(name as MoveName));
    this.pad = profiles.length > 0 ? new PadSticks(profiles) : undefined;
    this.sticks = new Int16Array(2 * goal.maxFrames);
    this.inputs = new Int32Array(goal.maxFrames);
    this.live = new Progress(starts);
    this.checkpoints = [new Progress(starts)];
    this.lowestGround = Math.min(...[floor, ...stage.platforms.map(({ height }) => height)].filter(Number.isFinite));
  }

  /** Only the legs that differ from the latest route's are played again, so it pays to vary the last legs first. */
  play(route: Route): Result {
    const { live, checkpoints } = this;
    let index = this.sharedLegs(route);
    this.latest = route;
    live.copy(checkpoints[index]);
    for (; this.playLeg(route, index); index++) {
      checkpoints[index + 1] ??= new Progress(this.starts);
      checkpoints[index + 1].copy(live);
    }
    this.reached = index;
    const result = new Result().copy(live.best);
    live.endLeg();
    const { score, frames, leg } = live.earlier;
    result.peakLeg = score > Math.max(result.score, Score.miss) ? leg : result.leg;
    if (score > (this.record?.score ?? Score.none))
      this.record = { score, sticks: this.sticks.slice(0, 2 * frames), inputs: this.inputs.slice(0, frames) };
    return result;
  }

  private sharedLegs(route: Route): number {
    const { latest } = this;
    const most = Math.min(this.reached, route.length - 1);
    let shared = 0;
    while (shared < most && route[shared] === latest[shared] && endAlike(route, latest, shared)) shared++;
    return shared;
  }

  /** Says whether the next leg has begun. */
  private playLeg(route: Route, index: number): boolean {
    const { live, axis } = this;
    const { mario } = live.runners[0];
    const leg = route[index];
    const next = index + 1 < route.length ? route[index + 1] : undefined;
    const bounceLeg = nextBounce(route, index);
    if (!axis.aim(mario.velocity)) axis.copy(mario.facing);
    if (isThrow(leg.move)) live.throwLeg = index;
    live.now.leg = index;
    // A route is judged by how it ends, or a good start would hide all that its later legs could gain.
    live.endLeg();
    let waited = 0;
    for (let frame = 0; live.now.frames < this.goal.maxFrames; frame++) {
      const isHovering = mario.cap.phase === CapPhase.hovering;
      const touches = frame === 0 && index > 0 && isBounce(leg.move);
      if (next && isBounce(next.move) && frame >= leg.frames && isHovering && isReadyToBounce(mario)) return true;
      this.lengths[index] = frame + 1;

      const asks = next !== undefined && (frame + 1 >= leg.frames || isLastChance(mario, next.move));
      let input = keepingButtons(mario, leg, frame);
      this.steer(mario, leg, frame);
      if (asks) {
        input = askingButtons(mario, next, input);
        this.steerInto(mario, next, frame);
      }
      // It stays past its time only while X or Y is down, and then he bounces as soon as he can reach it.
      const holdsCap = isHovering && (touches || (bounceLeg > 0 && mario.cap.step >= CapRule.hoverFrames - 3));
      const before = live.now.score;
      if (!this.step(holdsCap ? input | SwitchButton.x : input, holdsCap, touches)) return false;

      if (next && mario.step < 0 && isAskedFor(mario.move, next.move)) return true;
      const mayLand = !mario.contact && mario.height > this.lowestGround;
      if (next ? asks && !mayLand : frame >= leg.frames && !mayLand && live.now.score <= before) waited++;
      else if (!next) waited = 0;
      if (waited > (next ? Patience.asking : Patience.ending)) return false;
    }
    return false;
  }

  private steer(mario: Mario, { strokes, frames }: Leg, frame: number): void {
    const { stick } = this;
    let place = strokes.length - 1;
    while (place > 0 && (strokes[place].at < 0 ? frames : 0) + strokes[place].at > frame) place--;
    const { at, datum, angle, sweep, tilt } = strokes[place];
    stick.copy(datum === Datum.facing ? mario.facing : this.axis);
    const target = datum === Datum.goal && this.gauge.placeFor(this.live.runners[0]);
    if (target) {
      const { x, y } = mario.position;
      const towardX = clamp(x, target.left, target.right) - x;
      const towardY = clamp(y, target.near, target.far) - y;
      const length = Math.sqrt(towardX * towardX + towardY * towardY);
      if (length > Geometry.tiny) stick.set(towardX / length, towardY / length);
    }
    const degrees = angle + sweep * (frame - at - (at < 0 ? frames : 0));
    if (degrees !== 0) stick.rotate(degrees);
    stick.scale(tilt * STICK_MAX);
  }

  /** Some moves are asked for with the stick. */
  private steerInto(mario: Mario, next: Leg, frame: number): void {
    const { stick } = this;
    const { move } = next;
    if (stick.length === 0 && isOnFoot(move)) this.steer(mario, next, 0);
    if (move === Move.spin) stick.rotate((next.strokes[0].angle < 0 ? -90 : 90) * (frame % 4));
    else if (!mario.contact) return;
    else if (move === Move.idle || move === Move.crouchStill) stick.clear();
    else if (mario.move === Move.idle && !isRunning(move)) stick.clear();
    else if (move === Move.brake || move === Move.turn || move === Move.pivot) stick.setAlong(mario.facing, -STICK_MAX);
  }

  /** Says whether the play can go on. */
  private step(input: number, holdsCap: boolean, touches: boolean): boolean {
    const { live, stick } = this;
    const { runners, now } = live;
    const sent = this.pad?.sticksFor(stick.x, stick.y);
    const { footing } = runners[0];
    let gap = -Infinity;
    let value = Infinity;
    this.work += runners.length;
    for (let index = 0; index < runners.length; index++) {
      const runner = runners[index];
      const stickX = sent ? sent[2 * index] : Math.floor(stick.x + 0.5) | 0;
      const stickY = sent ? sent[2 * index + 1] : Math.floor(stick.y + 0.5) | 0;
      const isKnown = holdsCap
        ? this.stepByCap(runner, stickX, stickY, input, touches)
        : runner.step(stickX, stickY, input);
      if (!isKnown || runner.mario.ran !== runners[0].mario.ran) return false;
      if (index === 0) {
        if (this.moves && !this.keepsOrder(this.moves, runner.mario.ran)) return false;
        this.sticks[2 * now.frames] = stickX;
        this.sticks[2 * now.frames + 1] = stickY;
        this.inputs[now.frames] = input;
      }
      if (this.moves && runner.mario.ran !== this.moves[this.moves.length - 1]) {
        gap = Score.move * (this.moves.length - live.place);
        continue;
      }
      const own = this.gauge.value(runner);
      gap = Math.max(gap, this.gauge.gap(runner), Number.isNaN(own) ? Gap.wrong : Gap.ample);
      value = Math.min(value, own);
    }
    if (touches) this.judgeBounce();
    if (runners[0].footing !== footing) {
      now.landingLeg = now.leg;
      now.landingFrame = now.frames;
      now.lostCap = runners[0].lostCap;
    }
    now.frames++;
    return this.judge(gap, value);
  }

  /** A frame with X down. He bounces if it `touches` and not otherwise, and what that takes is a foul. */
  private stepByCap(runner: Runner, stickX: number, stickY: number, input: number, touches: boolean): boolean {
    const { mario } = runner;
    const { cap, position } = mario;
    if (cap.phase !== CapPhase.hovering || !isReadyToBounce(mario)) return runner.step(stickX, stickY, input);
    const clearance = capClearance(mario, true);
    const foul = (touches ? clearance : -clearance) + (this.pad ? Touch.padMargin : Touch.exactMargin);
    if (touches) this.live.late = Math.max(this.live.late, foul);
    else this.live.early = Math.max(this.live.early, foul);
    if (foul <= 0) return runner.step(stickX, stickY, input);

    const { height } = cap;
    this.capPlace.copy(cap.position);
    cap.position.copy(position);
    cap.height = touches ? mario.height + CapRule.flightHeight : Infinity;
    const isKnown = runner.step(stickX, stickY, input);
    cap.position.copy(this.capPlace);
    cap.height = height;
    return isKnown;
  }

  /** Aiming the throw aside trades being late for being early. Where he is both, the best aim shares the foul evenly. */
  private judgeBounce(): void {
    const { live } = this;
    const { now, early, late } = live;
    const foul = Math.max(early, late);
    live.early = live.late = -Infinity;
    if (foul <= now.foul) return;
    const { cap, position, velocity } = live.runners[0].mario;
    const toLeft = cap.direction.cross(position) - cap.direction.cross(velocity) - cap.direction.cross(cap.position);
    const slope = (Touch.perDegree * Math.max(Math.abs(toLeft), 10)) / Touch.reach;
    const nearer = Math.min(1.15 * foul + 0.02, Math.abs(late - early) / 2) * (late > early ? 1 : -1);
    now.foul = foul;
    now.foulThrow = live.throwLeg;
    now.correction = (toLeft > 0 ? nearer : -nearer) / slope;
  }

  private keepsOrder(moves: readonly Move[], ran: Move): boolean {
    const { live } = this;
    if (live.place >= 0 && moves[live.place] === ran) return true;
    const isFinishing = live.place < 0 && ran === this.starts[0].mario.move;
    live.place = moves.indexOf(ran, Math.max(0, live.place));
    return live.place >= 0 || isFinishing;
  }

  /** Says whether a later frame could be better. */
  private judge(gap: number, value: number): boolean {
    const { live } = this;
    const { now, best } = live;
    const seeksSpeed = this.goal.maximize === undefined;
    if (gap > 0) {
      now.score = Score.miss - gap - Score.spareFrame * now.frames;
      const wasBest = live.gap <= 0 && best.frames === now.frames - 1;
      if (wasBest && value > live.value && gap < Score.move)
        best.smooth += ((value - live.value) * live.gap) / (live.gap - gap);
    } else if (seeksSpeed) {
      // The more he has to spare, the nearer he is to saving a frame.
      now.score = -Score.frame * (now.frames + (0.99 * gap) / (live.gap - gap));
    } else now.score = value - Score.spareFrame * now.frames;
    const isNear = seeksSpeed && gap > 0 && gap < Gap.wrong;
    now.smooth = isNear ? -Score.frame * now.frames - Score.nearMiss - Score.missedUnit * gap : now.score;
    if (now.score > best.score) best.copy(now);
    live.gap = gap;
    live.value = value;
    return gap > 0 || !seeksSpeed;
  }
}

/** Whether a leg that two routes share is told the same of what follows it. */
function endAlike(route: Route, other: Route, index: number): boolean {
  const next = route[index + 1];
  const otherNext = other[index + 1];
  if (next.move !== otherNext.move || next.shake !== otherNext.shake) return false;
  // A move on foot may lend its stick to the leg before.
  if (isOnFoot(next.move) && next.strokes !== otherNext.strokes) return false;
  return nextBounce(route, index) > 0 === nextBounce(other, index) > 0;
}

function isOnFoot(move: Move): boolean {
  return isRunning(move) || move === Move.crouchWalk;
}

function isAskedFor(chosen: Move, asked: Move): boolean {
  return chosen === asked || (isPlainJump(chosen) && isPlainJump(asked));
}
