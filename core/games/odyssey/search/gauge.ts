// How near a frame is to the goal, on one scale: units of distance.
import type { Comparison } from "../../../plan/plan.ts";
import type { Condition, Goal } from "../../../search/goal.ts";
import { degreesOf, turnBetween } from "../angles.ts";
import type { Mario } from "../mario/mario.ts";
import { MARIO_MOVES, Move } from "../mario/moves.ts";
import { Rectangle } from "../mario/stage.ts";
import { MARIO_STATES, type ODYSSEY_SUBJECTS } from "../subjects.ts";
import { stateOf } from "../track/states.ts";
import type { Runner } from "./runner.ts";
import { type Waypoint, waypointsTo } from "./waypoints.ts";

export enum Gap {
  /** A word that is wrong, or a number that has no value. */
  wrong = 5000,
  /** No condition counts as met with more to spare than this. */
  ample = -1000,
  /** For each unit above a platform, and each below it. Height can always be lost. */
  above = 0.25,
  below = 2,
  /** The most that being under it adds. */
  deepest = 1500,
  /** For each further platform on the way. */
  hop = 1e4,
}

interface Subject {
  /** NaN where it does not happen. A word is its index. */
  read(runner: Runner): number;
  /** What 1 of it is worth. */
  units: number;
  words?: readonly string[];
}

const DIRECTIONS = ["cw", "ccw"];
const DEGREE = 3;
const SPEED = 20;

function platformOf({ mario, hadContact }: Runner): number {
  const stands = mario.contact || (hadContact && mario.move === Move.spin);
  return stands && mario.stage.platforms.length > 0 ? mario.platform : NaN;
}

const SUBJECTS: Record<keyof typeof ODYSSEY_SUBJECTS, Subject> = {
  spin: {
    read: ({ mario, spunLeft }) => (mario.controls.spin.validated ? +spunLeft : NaN),
    units: 1,
    words: DIRECTIONS,
  },
  buffer: {
    read: ({ mario, spunLeft }) => (mario.controls.spin.buffer > 0 ? +spunLeft : NaN),
    units: 1,
    words: DIRECTIONS,
  },
  state: { read: ({ mario, hadContact }) => stateOf(mario, hadContact), units: 1, words: MARIO_STATES },
  move: { read: ({ mario }) => mario.ran, units: 1, words: MARIO_MOVES },
  speed: { read: ({ mario }) => mario.velocity.length, units: SPEED },
  "vertical-speed": {
    read: ({ mario, hadContact }) =>
      mario.contact && (hadContact || mario.ran === Move.spin) ? 0 : mario.verticalSpeed,
    units: SPEED,
  },
  facing: { read: ({ mario: { facing } }) => degreesOf(facing.x, facing.y), units: DEGREE },
  heading: { read: ({ mario: { velocity } }) => degreesOf(velocity.x, velocity.y), units: DEGREE },
  x: { read: ({ mario }) => mario.position.x, units: 1 },
  y: { read: ({ mario }) => mario.position.y, units: 1 },
  height: { read: ({ mario }) => mario.height, units: 1 },
  distance: { read: ({ mario }) => mario.position.length, units: 1 },
  platform: { read: platformOf, units: 1 },
  margin: { read: ({ crossings }) => crossings.list.at(-1)?.margin ?? NaN, units: 1 },
};

const OPPOSITES: Record<Comparison, Comparison> = { "=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<" };
/** A little inside the tolerance of `expect`, and a little outside it, since a simulation keeps only float32. */
const TOLERANCE = { inside: 0.0004, angle: 0.004, outside: 0.002 };

/** A condition as a range that the subject must be in, or out of. */
class Bound {
  readonly subject: Subject;
  readonly low: number;
  readonly high: number;
  readonly isOutside: boolean;
  /** It holds where the subject has no value. */
  readonly allowsNone: boolean;
  readonly wraps: boolean;

  constructor({ subject, negated, test }: Condition) {
    this.subject = SUBJECTS[subject as keyof typeof SUBJECTS];
    this.allowsNone = negated;
    const comparison = negated ? OPPOSITES[test?.comparison ?? "="] : (test?.comparison ?? "=");
    const wanted = this.subject.words?.indexOf(test?.value as string) ?? (test?.value as number);
    this.isOutside = comparison === "!=";
    this.wraps = this.subject.units === DEGREE && (comparison === "=" || this.isOutside);
    const isStrict = comparison === "<" || comparison === ">" || this.isOutside;
    const inside = test?.tolerance ?? (this.wraps ? TOLERANCE.angle : TOLERANCE.inside);
    const tolerance = isStrict ? inside + TOLERANCE.outside * (this.wraps ? 2 : 1) : inside;
    const reach = isStrict && !this.isOutside ? -tolerance : tolerance;
    this.low = !test || comparison[0] === "<" ? -Infinity : wanted - reach;
    this.high = !test || comparison[0] === ">" ? Infinity : wanted + reach;
  }

  gap(runner: Runner): number {
    const { subject, low, high } = this;
    let value = subject.read(runner);
    if (Number.isNaN(value)) return this.allowsNone ? Gap.ample : Gap.wrong;
    if (this.wraps) value = low + turnBetween((low + high) / 2, value) + (high - low) / 2;
    const beyond = Math.max(low - Math.fround(value), Math.fround(value) - high);
    const gap = this.isOutside ? -beyond : beyond;
    return subject.words ? (gap > 0 ? Gap.wrong : Gap.ample) : gap * subject.units;
  }
}

/** How far he is from standing on a platform. While he does, it is minus the way to its nearest edge. */
function platformGap(runner: Runner, number: number): number {
  const { position, height, stage } = runner.mario;
  const platform = stage.platforms[number - 1];
  const sideways = Math.max(platform.left - position.x, position.x - platform.right);
  const lengthways = Math.max(platform.near - position.y, position.y - platform.far);
  if (platformOf(runner) === number) return Math.max(sideways, lengthways);
  const away = Math.sqrt(Math.max(0, sideways) ** 2 + Math.max(0, lengthways) ** 2);
  if (height >= platform.height) return 1 + away + Gap.above * (height - platform.height);
  // From under it he must first get out.
  return (
    1 +
    away +
    Gap.below * (platform.height - height) +
    Math.min(Gap.deepest, Math.max(0, -Math.max(sideways, lengthways)))
  );
}

export class Gauge {
  /** The number of the platform that he must end on; 0 for any. */
  readonly platform: number;
  /** What 1 of the subject to maximize is worth. */
  readonly units: number;
  /** Whether a number must end between two limits, so that too much is as bad as too little. */
  readonly isNarrow: boolean;
  private readonly bounds: Bound[];
  private readonly prize?: Subject;
  private readonly waypoints: Waypoint[];
  /** What the goal says of x and y. */
  private readonly area?: Rectangle;

  constructor({ conditions, maximize }: Goal, start: Mario) {
    const { platforms } = start.stage;
    const bounds = conditions.map((condition) => new Bound(condition));
    const within = (subject: Subject): [number, number] => {
      const own = bounds.filter((bound) => bound.subject === subject && !bound.isOutside);
      return [Math.max(...own.map(({ low }) => low)), Math.min(...own.map(({ high }) => high))];
    };
    const [first, last] = within(SUBJECTS.platform);
    const number = Math.max(0, Math.ceil(first));
    this.platform = number <= last && number <= platforms.length ? number : 0;
    this.bounds = bounds.filter(({ subject }) => subject !== SUBJECTS.platform || this.platform === 0);
    this.isNarrow = this.bounds.some(({ subject }) => !subject.words && within(subject).every(Number.isFinite));
    this.prize = maximize === undefined ? undefined : SUBJECTS[maximize as keyof typeof SUBJECTS];
    this.units = this.prize?.units ?? 1;
    const farAlong = (name: "x" | "y"): [number, number] => {
      const range = within(SUBJECTS[name]);
      return maximize === name ? [Math.min(range[1], 1e6), range[1]] : range;
    };
    const [x, y] = [farAlong("x"), farAlong("y")];
    const isNamed = [...x, ...y].some(Number.isFinite);
    this.area = isNamed ? new Rectangle({ x, y }) : undefined;
    this.waypoints = this.platform > 0 ? waypointsTo(this.platform, start) : [];
  }

  /** Where he should make for, if the goal says. */
  placeFor({ footing, mario }: Runner): Rectangle | undefined {
    if (this.platform === 0) return this.area;
    const { platform, hopsLeft } = this.waypoints[footing];
    return (hopsLeft === 0 && this.area) || mario.stage.platforms[platform - 1];
  }

  /** What all conditions lack. Where all hold it is 0 or less: minus the least that any has to spare. */
  gap(runner: Runner): number {
    let gap: number = Gap.ample;
    let wrongs = 0;
    if (this.platform > 0) {
      const { platform, hopsLeft } = this.waypoints[runner.footing];
      gap = Math.max(gap, platformGap(runner, platform) + Gap.hop * hopsLeft);
    }
    for (let index = 0; index < this.bounds.length; index++) {
      const own = this.bounds[index].gap(runner);
      if (own === Gap.wrong) wrongs += own;
      else gap = own > 0 && gap > 0 ? Math.sqrt(gap * gap + own * own) : Math.max(gap, own);
    }
    return wrongs > 0 ? wrongs + Math.max(0, gap) : gap;
  }

  /** Of the subject to maximize, in units. NaN where it has none. */
  value(runner: Runner): number {
    return this.prize ? this.prize.read(runner) * this.units : 0;
  }
}
