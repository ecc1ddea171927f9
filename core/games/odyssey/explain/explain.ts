import { STICK_PROFILES, throughProfile } from "../../../consoles/switch/profiles.ts";
import type { StickProfile } from "../../../consoles/switch/stick-profile.ts";
import { LATE_FRAMES, type PollingModel, phaseSurvival, pollingModel } from "../phases.ts";
import { findSpins, firstAnchor, type SpinOptions, type Validation } from "../spin.ts";
import { MIN_LOOK_BACK, type SpinWindow, validatingWindow } from "../spin-rule.ts";
import { AttemptFinder, NEAR_AREA } from "./attempts.ts";
import { type Fix, smallestFix } from "./fix.ts";
import { type JudgedWindow, judgeWindow } from "./windows.ts";

export interface ExplainOptions extends SpinOptions, Partial<PollingModel> {
  /** The default is every shipped profile. */
  profiles?: readonly StickProfile[];
}

export interface ExplainedSpin extends JudgedWindow {
  /** By profile name: the frame on which it validates, or null where it is lost. */
  profiles: Record<string, number | null>;
  /** The share of unsynchronised phases at which it survives, from 0 to 1. */
  phaseShare: number;
}

/** The window of an attempt that came closest. Its frames may lie past the end, where the stick is neutral. */
export interface NearMiss extends JudgedWindow {
  /** Programs read it under this name in `explain --json`. */
  mend?: Fix;
}

export interface SpinExplanation {
  spins: ExplainedSpin[];
  nearMisses: NearMiss[];
  polling: PollingModel;
}

function oldestAnchor(validations: readonly Validation[], count: number, options: SpinOptions): number {
  return count > 0 ? validations[count - 1].frame + 1 : firstAnchor(options);
}

function findNearMisses(played: Int16Array, validations: readonly Validation[], options: SpinOptions): NearMiss[] {
  // A motion that ends the plan may be fixed by a frame after it.
  const sticks = new Int16Array(played.length + 2 * MIN_LOOK_BACK);
  sticks.set(played);
  const finder = new AttemptFinder(sticks);
  return finder.failedAttempts(validations, firstAnchor(options)).flatMap((attempt) => {
    const { closest, fixable } = finder.closestWindows(attempt, NEAR_AREA);
    if (!closest) return [];
    return {
      ...judgeWindow(sticks, closest.anchor, closest.frame),
      mend: smallestFix(sticks, fixable, attempt.oldest),
    };
  });
}

/** For each validation, the frame on which it comes when played through `profile`, or null where it is lost. */
function profileSurvival(
  sticks: Int16Array,
  validations: readonly Validation[],
  profile: StickProfile,
  options: SpinOptions = {},
): (number | null)[] {
  const received = findSpins(throughProfile(sticks, profile), options);
  let cursor = 0;
  return validations.map(({ frame, direction }) => {
    while (received[cursor]?.frame < frame - LATE_FRAMES) cursor++;
    const match = received.at(cursor);
    return match?.direction === direction && match.frame <= frame + LATE_FRAMES ? match.frame : null;
  });
}

/** Why each spin validates and how safely, and why each near miss does not. `sticks` holds x, y pairs. */
export function explainSpins(sticks: Int16Array, options: ExplainOptions = {}): SpinExplanation {
  const { profiles = STICK_PROFILES } = options;
  const validations = findSpins(sticks, options);
  const polling = pollingModel(options);
  const shares = phaseSurvival(sticks, validations, polling);
  const survivals = profiles.map((profile) => profileSurvival(sticks, validations, profile, options));
  const spins = validations.map(({ frame }, index) => {
    const { anchor } = validatingWindow(sticks, frame, oldestAnchor(validations, index, options)) as SpinWindow;
    return {
      ...judgeWindow(sticks, anchor, frame),
      profiles: Object.fromEntries(profiles.map(({ name }, which) => [name, survivals[which][index]])),
      phaseShare: shares[index],
    };
  });
  return { spins, nearMisses: findNearMisses(sticks, validations, options), polling };
}

/**
 * The window that validates on `frame`, or else the one ending there that comes closest, with a fix.
 * Undefined when no earlier frame can be an anchor.
 */
export function explainFrame(sticks: Int16Array, frame: number, options: SpinOptions = {}): NearMiss | undefined {
  const upToFrame = sticks.subarray(0, 2 * frame + 2);
  const earlier = findSpins(upToFrame.subarray(0, 2 * frame), options);
  const oldest = oldestAnchor(earlier, earlier.length, options);
  const validating = validatingWindow(sticks, frame, oldest);
  if (validating) return judgeWindow(sticks, validating.anchor, frame);
  const { closest, fixable } = new AttemptFinder(upToFrame).closestWindows({ first: frame, last: frame, oldest }, 0);
  return closest && { ...judgeWindow(sticks, closest.anchor, frame), mend: smallestFix(sticks, fixable, oldest) };
}
