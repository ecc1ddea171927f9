import type { ExpectationResult, SubjectValue } from "../../plan/expectations.ts";
import { judgeExpectations } from "../../plan/expectations.ts";
import type { FrameRange } from "../../plan/range.ts";
import { countUpTo } from "../../plots.ts";
import { counted } from "../../wording.ts";
import { degreesOf } from "./angles.ts";
import { MARIO_MOVES } from "./mario/moves.ts";
import type { OdysseyPlan } from "./plan.ts";
import type { SpinDirection, Validation } from "./spin.ts";
import { BUFFER_FRAMES } from "./spin-rule.ts";
import { MARIO_STATES, type ODYSSEY_SUBJECTS } from "./subjects.ts";
import { type MarioTrack, type TrackOptions, trackMario } from "./track/track.ts";

export interface OdysseySimulation extends MarioTrack {
  frames: number;
  /** What every known value rests on. */
  assumptions: string[];
  expectations: ExpectationResult[];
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

function subjectsOf({ validations, mario, platform, crossings }: MarioTrack): OdysseySubjects {
  /** Assumed values decide nothing. */
  const ifKnown =
    (subject: (frame: number) => SubjectValue) =>
    (frame: number): SubjectValue =>
      mario.certainty[frame] === 0 ? subject(frame) : undefined;
  const number = (column: Float32Array): OdysseySubjects["x"] => ifKnown((frame) => known(column[frame]));
  const word = (column: Uint8Array, words: readonly string[]): OdysseySubjects["state"] =>
    ifKnown((frame) => (column[frame] === 0 ? undefined : words[column[frame]]));
  return {
    spin: validatedWithin(validations, 1),
    buffer: validatedWithin(validations, BUFFER_FRAMES),
    state: word(mario.state, MARIO_STATES),
    move: word(mario.move, MARIO_MOVES),
    speed: number(mario.speed),
    "vertical-speed": number(mario.verticalSpeed),
    facing: number(mario.facing),
    heading: ifKnown((frame) =>
      mario.speed[frame] === 0 ? false : known(degreesOf(mario.velocityX[frame], mario.velocityY[frame])),
    ),
    x: number(mario.x),
    y: number(mario.y),
    height: number(mario.height),
    distance: ifKnown((frame) => known(Math.hypot(mario.x[frame], mario.y[frame]))),
    platform: ifKnown((frame) => platform !== undefined && platform[frame] >= 0 && platform[frame]),
    margin(frame): SubjectValue {
      const crossing = crossings[countUpTo(crossings, frame) - 1];
      // What the platform's side does to him cannot change how far short of its top he came.
      return mario.certainty[frame] === 0 || crossing?.hitsSide ? (crossing?.margin ?? false) : undefined;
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

/** What the game does with a plan whose stick values reach it unchanged. */
export function simulateOdyssey(
  plan: OdysseyPlan,
  options: TrackOptions & { range?: FrameRange } = {},
): OdysseySimulation {
  const frames = plan.frames.length;
  const track = trackMario(plan, options);
  const subjects = plan.expectations.length > 0 ? subjectsOf(track) : undefined;
  const expectations = subjects ? judgeExpectations(plan.expectations, subjects, frames, ANGLE_TOLERANCES) : [];
  return {
    frames,
    assumptions: assumptionsOf(plan, options.range?.[0], options.earlier?.goesOn),
    ...track,
    expectations,
  };
}
