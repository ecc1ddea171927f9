import type { ExpectationResult, SubjectValue } from "../../plan/expectations.ts";
import { judgeExpectations } from "../../plan/expectations.ts";
import { degreesOf } from "./angles.ts";
import { type MarioColumns, type MarioTrack, trackMario } from "./mario/track.ts";
import type { OdysseyPlan } from "./plan.ts";
import { findSpins, type SpinDirection, type SpinOptions, type Validation } from "./spin.ts";
import { BUFFER_FRAMES } from "./spin-rule.ts";
import { MARIO_STATES, type ODYSSEY_SUBJECTS } from "./subjects.ts";

export interface OdysseySimulation extends MarioTrack {
  frames: number;
  validations: Validation[];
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

function subjectsOf(validations: readonly Validation[], mario: MarioColumns): OdysseySubjects {
  return {
    spin: validatedWithin(validations, 1),
    buffer: validatedWithin(validations, BUFFER_FRAMES),
    state: (frame) => (mario.state[frame] === 0 ? undefined : MARIO_STATES[mario.state[frame]]),
    speed: (frame) => known(mario.speed[frame]),
    "vertical-speed": (frame) => known(mario.verticalSpeed[frame]),
    facing: (frame) => known(mario.facing[frame]),
    heading: (frame) =>
      mario.speed[frame] === 0 ? false : known(degreesOf(mario.velocityX[frame], mario.velocityY[frame])),
    x: (frame) => known(mario.x[frame]),
    y: (frame) => known(mario.y[frame]),
  };
}

/** What the game does with a plan whose stick values reach it unchanged. */
export function simulateOdyssey(plan: OdysseyPlan, options: SpinOptions = {}): OdysseySimulation {
  const frames = plan.frames.length;
  const validations = findSpins(plan.frames.leftStick, options);
  const track = trackMario(plan, validations);
  const subjects = plan.expectations.length > 0 ? subjectsOf(validations, track.mario) : undefined;
  const expectations = subjects ? judgeExpectations(plan.expectations, subjects, frames, ANGLE_TOLERANCES) : [];
  return { frames, validations, ...track, expectations };
}
