import type { ExpectationResult, SubjectValue } from "../../plan/expectations.ts";
import { ExpectationTally } from "../../plan/expectations.ts";
import type { SwitchFrames } from "../../plan/frames.ts";
import type { FrameRange } from "../../plan/range.ts";
import type { Sliced } from "../../plan/sliced.ts";
import { countUpTo } from "../../plots.ts";
import { counted } from "../../wording.ts";
import { isSliced } from "../game.ts";
import { degreesOf } from "./angles.ts";
import { MARIO_MOVES } from "./mario/moves.ts";
import type { OdysseyPlan } from "./plan.ts";
import type { SpinDirection, Validation } from "./spin.ts";
import { BUFFER_FRAMES } from "./spin-rule.ts";
import { type SpinSummary, summariseWindow } from "./spin-summary.ts";
import { MARIO_STATES, type ODYSSEY_SUBJECTS } from "./subjects.ts";
import { type MarioTrack, startTrack, type TrackOptions } from "./track/track.ts";

export interface OdysseySimulation extends MarioTrack {
  /** What every known value rests on. */
  assumptions: string[];
  expectations: ExpectationResult[];
  /** Where frames are not kept: what came of each validation. */
  summaries?: SpinSummary[];
}

type OdysseySubjects = Record<keyof typeof ODYSSEY_SUBJECTS, (frame: number) => SubjectValue>;

/** Whole stick values point up to this far from the angle that was asked for. */
const ANGLE_TOLERANCES = { facing: 0.005, heading: 0.005 };

function known(value: number): number | undefined {
  return Number.isNaN(value) ? undefined : value;
}

/** The direction of the validation that came less than `frames` frames before. */
function validatedWithin(validations: readonly Validation[], frames: number): (frame: number) => SpinDirection | false {
  const directions = new Map<number, SpinDirection>();
  for (const { frame, direction } of validations)
    for (let since = 0; since < frames; since++) directions.set(frame + since, direction);
  return (frame) => directions.get(frame) ?? false;
}

function subjectsOf({ validations: all, mario, platform, crossings, origin }: MarioTrack): OdysseySubjects {
  const validations = all.slice(countUpTo(all, origin - BUFFER_FRAMES));
  /** Assumed values decide nothing. */
  const ifKnown =
    (subject: (at: number) => SubjectValue) =>
    (frame: number): SubjectValue =>
      mario.certainty[frame - origin] === 0 ? subject(frame - origin) : undefined;
  const number = (column: Float32Array): OdysseySubjects["x"] => ifKnown((at) => known(column[at]));
  const word = (column: Uint8Array, words: readonly string[]): OdysseySubjects["state"] =>
    ifKnown((at) => (column[at] === 0 ? undefined : words[column[at]]));
  return {
    spin: validatedWithin(validations, 1),
    buffer: validatedWithin(validations, BUFFER_FRAMES),
    state: word(mario.state, MARIO_STATES),
    move: word(mario.move, MARIO_MOVES),
    speed: number(mario.speed),
    "vertical-speed": number(mario.verticalSpeed),
    facing: number(mario.facing),
    heading: ifKnown((at) =>
      mario.speed[at] === 0 ? false : known(degreesOf(mario.velocityX[at], mario.velocityY[at])),
    ),
    x: number(mario.x),
    y: number(mario.y),
    height: number(mario.height),
    distance: ifKnown((at) => known(Math.hypot(mario.x[at], mario.y[at]))),
    platform: ifKnown((at) => platform !== undefined && platform[at] >= 0 && platform[at]),
    margin(frame): SubjectValue {
      const crossing = crossings[countUpTo(crossings, frame) - 1];
      // What the platform's side does to him cannot change how far short of its top he came.
      return mario.certainty[frame - origin] === 0 || crossing?.hitsSide ? (crossing?.margin ?? false) : undefined;
    },
  };
}

function assumptionsOf({ stage = {}, world, shakes }: OdysseyPlan, first = 0, goesOn = false): string[] {
  const { floor, platforms = [], gravity, cap } = stage;
  const ledges = platforms.length > 0 && `${counted(platforms.length, "level platform")} with exact edges`;
  const ground = floor === "none" ? ledges || "no ground" : `an endless level floor${ledges ? ` and ${ledges}` : ""}`;
  return [
    ground,
    "nothing else to touch or capture",
    "a still camera",
    shakes.length > 0 && "that the game detects each shake on its frame",
    gravity === "moon" && "Moon gravity",
    cap === "manual" && "a cap that does only what the plan says",
    !world.some(({ frame, kind }) => (frame === 0 ? !kind.startsWith("cap ") : frame <= first && kind === "start")) &&
      (goesOn ? "Mario as the attempt before left him" : "a start at rest, facing forward"),
  ].filter((phrase) => phrase !== false);
}

type SimulationOptions = TrackOptions & { range?: FrameRange };

export interface Simulator {
  simulation: OdysseySimulation;
  /** Goes on to the next window of frames. */
  advance(first: number, end: number): void;
}

/** Simulates a plan with that input in place of its own. */
export function startSimulation(
  plan: OdysseyPlan,
  input: SwitchFrames | Sliced<SwitchFrames>,
  options: SimulationOptions,
): Simulator {
  const { track, showWindow } = startTrack(plan, options, input);
  const tally = new ExpectationTally(plan.expectations, input.length, ANGLE_TOLERANCES);
  const simulation: OdysseySimulation = Object.assign(track, {
    assumptions: assumptionsOf(plan, options.range?.[0], options.earlier?.goesOn),
    expectations: tally.results,
    ...(isSliced(input) && { summaries: [] }),
  });
  function advance(first: number, end: number): void {
    if (first > 0 && first >= input.length) return;
    showWindow(first, end);
    tally.add(() => subjectsOf(track), first, end);
    simulation.summaries?.push(...summariseWindow(track, first, end));
  }
  return { simulation, advance };
}

/** What the game does with a plan whose stick values reach it unchanged. */
export function simulateOdyssey(plan: OdysseyPlan, options: SimulationOptions = {}): OdysseySimulation {
  const { simulation, advance } = startSimulation(plan, plan.frames, options);
  advance(0, plan.frames.length);
  return simulation;
}
