// A goal, in a form that is quick to hold against Mario after every frame that a search tries.

import type { SubjectValue } from "../../../plan/expectations.ts";
import { type Condition, type Goal, shortfall, WRONG_WORD } from "../../../search/goal.ts";
import { SM64_EVENTS, type Sm64Event, Sm64Flag } from "../events.ts";
import { Action, isOnFoot, isSwimming, SM64_ACTIONS } from "../mario/action.ts";
import type { Mario } from "../mario/mario.ts";
import { OBJECT_SUBJECTS } from "../subjects.ts";
import { SM64_SURFACE_TYPES } from "../surface-types.ts";
import { MIDDLE, Voxel, type Voxels } from "./voxels.ts";

/** The subjects that are read in one way. */
enum Kind {
  x,
  y,
  z,
  speed,
  "vertical-speed",
  "de-facto-speed",
  yaw,
  pitch,
  health,
  "floor-height",
  object,
  action,
  "floor-type",
  event,
}

/** About how much a number can change in a frame. */
const RATES: Partial<Record<Kind, number>> = {
  [Kind.speed]: 1.5,
  [Kind["de-facto-speed"]]: 1.5,
  [Kind["vertical-speed"]]: 4,
  [Kind.yaw]: 0x800,
  [Kind.pitch]: 0x200,
  [Kind.health]: 16,
};
/** Numbers this close may be equal to `expect`, which has the last word. */
const ROUNDING = 0.001;
/** Of a position. */
export const USUAL_SPEED = 40;
/** Guesses at the frames that a wrong word or a missing event takes to fix. */
const WORD_FRAMES = 4;
/** These take great speed, and each doubling of it is worth some frames. */
const SPEED_EVENTS = Sm64Flag.crash | Sm64Flag["parallel-universe"];
const FRAMES_A_DOUBLING = 8;
/** The length of detour that is worth a unit more of a maximized coordinate. */
const DETOURS = [4, 30, 4];

/** A subject, read as a number: a word's index, or 1 for an event that happens. */
class Reading {
  readonly kind: Kind;
  readonly words: readonly string[] | undefined;
  /** An event's flag, or an object's axis. */
  readonly part: number;
  readonly rate: number = NaN;
  /** What `take` last found. NaN for an object that has not been dropped. */
  value = NaN;

  constructor(subject: string) {
    const isEvent = SM64_EVENTS.includes(subject as Sm64Event);
    this.part = isEvent ? Sm64Flag[subject as Sm64Event] : OBJECT_SUBJECTS.indexOf(subject);
    this.kind = isEvent ? Kind.event : this.part >= 0 ? Kind.object : Kind[subject as keyof typeof Kind];
    this.words = subject === "action" ? SM64_ACTIONS : subject === "floor-type" ? SM64_SURFACE_TYPES : undefined;
    this.rate = RATES[this.kind] ?? USUAL_SPEED;
  }

  take(mario: Mario, hasObject: boolean): void {
    const { kind } = this;
    if (kind <= Kind.z) this.value = kind === Kind.x ? mario.x : kind === Kind.y ? mario.y : mario.z;
    else if (kind === Kind.action) this.value = mario.action;
    else if (kind === Kind.speed) this.value = mario.speed;
    else if (kind === Kind.event) this.value = mario.probe.flags & this.part ? 1 : 0;
    else if (kind === Kind["vertical-speed"]) this.value = mario.velY;
    else if (kind === Kind["de-facto-speed"])
      this.value = Math.fround(isOnFoot(mario.action) ? mario.speed * mario.floor.ny : mario.speed);
    else if (kind === Kind.yaw) this.value = mario.yaw;
    else if (kind === Kind.pitch) this.value = mario.pitch;
    else if (kind === Kind.health) this.value = mario.health;
    else if (kind === Kind["floor-height"]) this.value = mario.floorHeight;
    else if (kind === Kind["floor-type"]) this.value = SM64_SURFACE_TYPES.indexOf(mario.floor.type);
    else this.value = hasObject && !mario.isHolding ? mario.object[this.part] : NaN;
  }

  /** As `expect` sees it. */
  get subjectValue(): SubjectValue {
    const { kind, words, value } = this;
    return kind === Kind.event ? value === 1 : Number.isNaN(value) ? false : (words?.[value] ?? value);
  }
}

/** A condition, as a range that its reading must be inside, or else outside. */
class Bound extends Reading {
  readonly low: number = NaN;
  readonly high: number = NaN;
  readonly isOutside: boolean;
  readonly isNumber: boolean;

  constructor(readonly condition: Condition) {
    super(condition.subject);
    const { test, negated } = condition;
    const wanted = typeof test?.value === "number" ? test.value : (this.words?.indexOf(`${test?.value}`) ?? 1);
    const tolerance = test?.tolerance ?? ROUNDING;
    const comparison = test?.comparison ?? "=";
    // `<` is the denial of `>=`, and so on.
    const isDenied = ["!=", "<", ">"].includes(comparison) !== negated;
    const isEquality = comparison === "=" || comparison === "!=";
    const isAbove = comparison.startsWith(">") !== negated;
    const margin = isDenied && !isEquality ? -tolerance : tolerance;
    this.low = isEquality || isAbove ? wanted - margin : -Infinity;
    this.high = isEquality || !isAbove ? wanted + margin : Infinity;
    this.isOutside = isEquality && isDenied;
    this.isNumber = !this.words && this.kind !== Kind.event;
  }

  /** How far a value is from holding. */
  gap(value: number): number {
    const beyond = Math.max(this.low - value, value - this.high);
    return Math.max(0, this.isOutside ? -beyond : beyond);
  }
}

export class Target {
  /** What `measure` last found. The first is summed as a replay sums it, and is 0 where every condition seems to hold. */
  miss = NaN;
  /** A guess at the frames that all but his position will take. */
  frames = NaN;
  /** The box that the conditions put him in, by axis. */
  readonly low = [-Infinity, -Infinity, -Infinity];
  readonly high = [Infinity, Infinity, Infinity];
  readonly maximized: Reading | undefined;
  /** Whether only a frame that crashes can meet it. */
  readonly wantsCrash: boolean;
  /** Whether it names an action, which may then be one of dying. */
  readonly namesAction: boolean;
  /** Whether it says anything of where he is to be. */
  readonly hasPlace: boolean;
  private readonly bounds: Bound[];
  /** The `Voxel` bits that its actions and events imply. */
  private readonly medium: number = 0;

  constructor(
    goal: Goal,
    private readonly hasObject: boolean,
  ) {
    this.bounds = goal.conditions.map((condition) => new Bound(condition));
    this.maximized = goal.maximize === undefined ? undefined : new Reading(goal.maximize);
    const positive = this.bounds.filter(({ isOutside }) => !isOutside);
    for (const { kind, low, high } of positive.filter(({ kind }) => kind <= Kind.z)) {
      this.low[kind] = Math.max(this.low[kind], low);
      this.high[kind] = Math.min(this.high[kind], high);
    }
    const happens = (flag: number): boolean => positive.some(({ kind, part }) => kind === Kind.event && part === flag);
    const actions = positive.filter(({ kind }) => kind === Kind.action).map(({ high }) => Math.floor(high));
    if (goal.moves) actions.push(Action[goal.moves.at(-1) as keyof typeof Action]);
    if (actions.some(isOnFoot)) this.medium = Voxel.footing;
    if (actions.some(isSwimming) || happens(Sm64Flag.water)) this.medium = Voxel.water;
    this.wantsCrash = happens(Sm64Flag.crash);
    this.namesAction = actions.length > 0;
    this.hasPlace =
      this.medium === Voxel.water ||
      [...this.bounds, this.maximized].some(
        (each) =>
          each && (each.kind <= Kind.z || each.kind === Kind["floor-height"] || each.kind === Kind["floor-type"]),
      );
  }

  measure(mario: Mario): void {
    const { bounds } = this;
    let miss = 0;
    let frames = 0;
    for (let index = 0; index < bounds.length; index++) {
      const bound = bounds[index];
      bound.take(mario, this.hasObject);
      const gap = bound.gap(bound.value);
      if (gap === 0 || (Number.isNaN(gap) && bound.condition.negated)) continue;
      const isCounted = bound.isNumber && gap > 0;
      miss += isCounted ? gap : WRONG_WORD;
      if (bound.kind <= Kind.z && !bound.isOutside) continue;
      frames += isCounted ? gap / bound.rate : WORD_FRAMES;
      if (bound.kind === Kind.event && bound.part & SPEED_EVENTS)
        frames += FRAMES_A_DOUBLING * Math.max(0, 33 - Math.log2(USUAL_SPEED + Math.abs(mario.speed)));
    }
    this.miss = miss;
    this.frames = frames;
    this.maximized?.take(mario, this.hasObject);
  }

  /** After `measure`: whether the conditions hold by the very rules of `expect`. */
  get holds(): boolean {
    return this.bounds.every((bound) => shortfall(bound.condition, bound.subjectValue) === 0);
  }

  /** For a cost field: what it costs to end in a voxel. */
  costOfEndingIn(voxels: Voxels): (voxel: number) => number {
    const { low, high, medium, maximized } = this;
    const { bits, size, origin, counts } = voxels;
    const onFloors = this.bounds.filter(({ kind }) => kind === Kind["floor-height"] || kind === Kind["floor-type"]);
    const pulled = maximized?.kind === Kind["floor-height"] ? Kind.y : (maximized?.kind ?? Kind.event);
    // Open air is no place to aim for: the highest footing is.
    const needed = medium || (pulled === Kind.y ? Voxel.footing | Voxel.water : Voxel.open);
    return (voxel) => {
      if (!(bits[voxel] & needed)) return Infinity;
      let squared = 0;
      for (let axis = 0; axis < 3; axis++) {
        const at = voxels.centre(voxel, axis) - (axis === 1 ? MIDDLE : 0);
        const gap = Math.max(0, low[axis] - at, at - high[axis]);
        if (gap > (axis === 1 && needed !== Voxel.open ? size + MIDDLE : size / 2)) return Infinity;
        if (axis !== 1 || needed === Voxel.open) squared += gap * gap;
      }
      const floor = voxels.floorUnder(voxel);
      for (const bound of onFloors) {
        floor.measureHeight(voxels.centre(voxel, 0) | 0, voxels.centre(voxel, 2) | 0);
        const gap = bound.gap(bound.isNumber ? floor.height : SM64_SURFACE_TYPES.indexOf(floor.type));
        if (gap > (bound.isNumber ? size * floor.steepness : 0)) return Infinity;
      }
      const lost = pulled > Kind.z ? 0 : origin[pulled] + size * counts[pulled] - voxels.centre(voxel, pulled);
      return Math.sqrt(squared) + lost * (DETOURS[pulled] ?? 0);
    };
  }
}
