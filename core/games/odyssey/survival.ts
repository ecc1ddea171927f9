import { throughProfile } from "../../consoles/switch/profiles.ts";
import type { StickProfile } from "../../consoles/switch/stick-profile.ts";
import { LATE_FRAMES } from "./phases.ts";
import { findSpins, type SpinOptions, type Validation } from "./spin.ts";

/** For each validation, the frame on which it comes when played through `profile`, or null where it is lost. */
export function profileSurvival(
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
