import type { ComponentChildren } from "preact";
import type { Mark } from "../../../core/plots.ts";
import type { PageData } from "../../../core/results/page-data.ts";
import type { Summary } from "../../../core/results/summary.ts";
import type { Playhead } from "./playhead.ts";

/** The props of every part: `<Paths {...view} />`. */
export interface View {
  data: PageData;
  summary: Summary;
  /** What was shown before the latest change. */
  ghost?: PageData;
  playhead: Playhead;
  /** What to put beside a mark that has a `fix`, such as a button that makes it. */
  fix?(mark: Mark): ComponentChildren;
}
