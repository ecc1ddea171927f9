// The parts that show a prediction or a run. Each takes a `View`, and fills the width that it is given.
import { useMemo } from "preact/hooks";
import { contentsOf } from "../../../core/results/page/contents.ts";
import { summaryOf } from "../../../core/results/page/summary.ts";
import type { Reportable } from "../../../core/results/text.ts";
import { Playhead } from "./playhead.ts";
import type { View } from "./view.ts";

export { Headline } from "./all-parts.tsx";
export { Charts } from "./charts.tsx";
export { FrameCard } from "./frame-card.tsx";
export { Lists } from "./lists.tsx";
export { Paths } from "./paths.tsx";
export { Scrubber } from "./scrubber.tsx";
export { Stick } from "./stick.tsx";
export { openingFrame } from "./view.ts";
export type { View };

/** For a result that is not being edited. By default it has a playhead of its own. */
export function useView({ result, playhead: shared }: { result: Reportable; playhead?: Playhead }): View {
  const playhead = useMemo(() => shared ?? new Playhead(), [shared]);
  const data = useMemo(() => contentsOf(result), [result]);
  const summary = useMemo(() => summaryOf(result, data), [result]);
  playhead.fit(data);
  return { data, summary, playhead };
}
