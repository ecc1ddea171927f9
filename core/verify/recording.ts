import { consoleOf } from "../consoles/index.ts";
import { framesThroughProfile, STICK_PROFILES } from "../consoles/switch/profiles.ts";
import type { StickProfile } from "../consoles/switch/stick-profile.ts";
import type { Plan } from "../games/index.ts";
import { gameOf } from "../games/index.ts";
import { excerpt, STICK_MAX, type SwitchFrames } from "../plan/frames.ts";
import type { SwitchPlan } from "../plan/plan.ts";
import { findAlignment } from "./alignment.ts";
import { requireNoWaits } from "./checks/waits.ts";
import { differenceText } from "./differences.ts";
import { Findings } from "./findings.ts";
import { requireFrames } from "./judge.ts";
import { conclude, type Judgement } from "./judgement.ts";

/** A recorder that turns the game's floats back into whole values may be off by this much. */
const ROUNDING = 1;
/** Two steps of an 8-bit stick: within this, a difference may be the console's unpublished mapping. */
const MAPPING = 516;

/** The greatest difference on an axis. Frames out of range are neutral. */
function axisError(a: Int16Array, aFrame: number, b: Int16Array, bFrame: number, scale = 1): number {
  const x = (a[2 * aFrame] ?? 0) * scale - (b[2 * bFrame] ?? 0);
  const y = (a[2 * aFrame + 1] ?? 0) * scale - (b[2 * bFrame + 1] ?? 0);
  return Math.max(Math.abs(x), Math.abs(y));
}

/** A script may reach outside the circle, which a mod passes on and a pad does not. */
function isNear(planned: Int16Array, frame: number, recorded: Int16Array, at: number): boolean {
  if (axisError(planned, frame, recorded, at) <= MAPPING) return true;
  const scale = STICK_MAX / Math.sqrt(planned[2 * frame] ** 2 + planned[2 * frame + 1] ** 2);
  return scale < 1 && axisError(planned, frame, recorded, at, scale) <= MAPPING;
}

function resembles(planned: SwitchFrames, frame: number, recorded: SwitchFrames, at: number): boolean {
  return (
    (planned.buttons[frame] ?? 0) === (recorded.buttons[at] ?? 0) &&
    isNear(planned.leftStick, frame, recorded.leftStick, at) &&
    isNear(planned.rightStick, frame, recorded.rightStick, at)
  );
}

function changesOf(frames: SwitchFrames): number[] {
  const changes: number[] = [];
  for (let frame = 0; frame < frames.length; frame++)
    if (!resembles(frames, frame, frames, frame - 1)) changes.push(frame);
  return changes;
}

interface Fit {
  profile?: StickProfile;
  predicted: SwitchFrames;
  /** Over the frames that resemble the plan's. */
  error: number;
}

function fitOf(planned: SwitchFrames, observed: SwitchFrames, profile: StickProfile | undefined): Fit {
  const predicted = profile ? framesThroughProfile(planned, profile) : planned;
  let error = 0;
  for (let frame = 0; frame < planned.length; frame++)
    if (resembles(planned, frame, observed, frame))
      error = Math.max(
        error,
        axisError(predicted.leftStick, frame, observed.leftStick, frame),
        axisError(predicted.rightStick, frame, observed.rightStick, frame),
      );
  return { profile, predicted, error };
}

/** The script's own values, or else the profile, that explains the recorded sticks best. */
function bestFit(planned: SwitchFrames, observed: SwitchFrames, only: StickProfile | undefined): Fit {
  let best = fitOf(planned, observed, only);
  for (const profile of only ? [] : STICK_PROFILES) {
    if (best.error <= ROUNDING) break;
    const fit = fitOf(planned, observed, profile);
    if (fit.error < best.error) best = fit;
  }
  return best;
}

/** Judges a recording of what the game read, from an emulator or a mod, which may begin at any frame. */
export function judgeRecording(plan: Plan & SwitchPlan, recording: SwitchFrames, profile?: StickProfile): Judgement {
  requireFrames(plan);
  requireNoWaits(plan);
  const findings = new Findings();
  const planned = plan.frames;
  const changes = changesOf(planned);
  const offset = findAlignment(changes, planned.length, recording.length, (frame, at) =>
    resembles(planned, frame, recording, at),
  );
  const observed = excerpt(recording, offset ?? 0, planned.length);
  if (offset === undefined) findings.problem("wrong", changes[0], () => "no part of the recording resembles the plan");
  else
    for (let frame = 0; frame < planned.length; frame++)
      if (!resembles(planned, frame, observed, frame))
        findings.problem("wrong", frame, () => {
          const difference = differenceText(consoleOf(plan), { ...observed, motion: planned.motion }, planned, frame);
          return `frame ${frame + offset} of the recording has ${difference}`;
        });

  const fit = bestFit(planned, observed, profile);
  if (fit.error > ROUNDING)
    findings.doubt(
      "sticks",
      `the recorded sticks are up to ${fit.error} from the nearest prediction, which could hide a slip in slow motion`,
      "No stick profile gives these values, so check the stick's motion in the recording. The spins shown are from the recorded values.",
    );
  const outcome = gameOf(plan).outcome(plan, { predicted: fit.predicted, observed }, {});
  const grounds = { timing: {}, profile: fit.profile?.name, recording: { offset, stickError: fit.error } };
  return conclude(outcome, grounds, findings, { recording: { frames: recording, offset: offset ?? 0 } });
}
