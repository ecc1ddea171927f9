// What rumble says of a series' attempts.

import { Labels, type PlaceRange } from "../plan/labels.ts";
import { rumbleEvents } from "../verify/rumble.ts";
import type { Attempt } from "./attempt.ts";

export const JITTER_FRAMES = 6;
const LEAST_STRENGTH = 0.15;

export class RumbleWitness {
  hasRumbled = false;

  /** Whether a rumble began in those frames, or as late after them as rumble can come. A faint hum is no answer. */
  answer({ trace, plan }: Attempt["result"], places: PlaceRange | true): boolean {
    const [first, last] = places === true ? [0, Infinity] : new Labels(plan.labels).rangeOf(places);
    const events = rumbleEvents(trace);
    this.hasRumbled ||= events.length > 0;
    return events.some(
      ({ frame, strength }) => strength >= LEAST_STRENGTH && frame >= first && frame <= last + JITTER_FRAMES,
    );
  }
}
