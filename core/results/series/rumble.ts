// What rumble says of a series' attempts.

import { Labels, type PlaceRange } from "../../plan/labels.ts";
import { valuesText } from "../../plan/sweep.ts";
import { compareRumble } from "../../verify/rumble/compare.ts";
import { isFaint, JITTER_FRAMES, type RunRumble } from "../../verify/rumble/events.ts";
import type { Attempt } from "./attempt.ts";

export class SeriesRumble {
  hasRumbled = false;
  hasProvenParting = false;
  /** For each set of values, the first attempt that the console got whole. */
  private readonly firsts = new Map<string, { number: number; rumble: RunRumble }>();

  /** An attempt worked if a rumble began in those frames, or as late after them as rumble can come. */
  constructor(private readonly places?: PlaceRange | true) {}

  add({ number, values, result }: Attempt): Pick<Attempt, "outcome" | "rumbleParts"> {
    const { rumble, plan, verdict, isOnlyAboutGame } = result;
    const events = rumble?.events.filter((event) => !isFaint(event)) ?? [];
    this.hasRumbled ||= events.length > 0;
    const found: ReturnType<SeriesRumble["add"]> = {};
    if (this.places) {
      const [first, last] = this.places === true ? [0, Infinity] : new Labels(plan.labels).rangeOf(this.places);
      found.outcome = events.some(({ frame }) => frame >= first && frame <= last + JITTER_FRAMES) ? "worked" : "failed";
    }
    if (!rumble || (verdict === "mismatch" && !isOnlyAboutGame)) return found;

    const key = valuesText(values);
    const first = this.firsts.get(key) ?? { number, rumble };
    this.firsts.set(key, first);
    const { parting } = compareRumble(first.rumble, rumble, [`attempt ${first.number}`, "this one"]);
    this.hasProvenParting ||= parting?.isProven === true;
    return { ...found, rumbleParts: parting && { fromAttempt: first.number, ...parting } };
  }
}
