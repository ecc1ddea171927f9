// Shows a prediction or a run. `ResultView` is all of it; to place its parts apart, spread `useView`'s value on each.
// The parts are Headline, Scrubber, Paths, Charts, Stick, FrameCard and Lists. Each imports its own styles, and fills
// the width that it is given.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { contentsOf } from "../../../core/results/contents.ts";
import { summaryOf } from "../../../core/results/summary.ts";
import type { Reportable } from "../../../core/results/text.ts";
import { Playhead } from "./playhead.ts";
import type { View } from "./view.ts";

export { Playhead, type View };

export interface ResultProps extends Pick<View, "fix"> {
  result: Reportable;
  /** An earlier result, whose path and plots stay in grey. */
  ghost?: Reportable;
  /** Default: one of its own. */
  playhead?: Playhead;
}

export function useView({ result, ghost, playhead, fix }: ResultProps): View {
  const own = useMemo(() => new Playhead(), []);
  const data = useMemo(() => contentsOf(result), [result]);
  const summary = useMemo(() => summaryOf(result, data), [result, data]);
  (playhead ?? own).fit(data);
  return { data, summary, ghost: useMemo(() => ghost && contentsOf(ghost), [ghost]), playhead: playhead ?? own, fix };
}

export function Headline({ summary }: View): JSX.Element {
  return <p class={`notice ${summary.tone}`}>{summary.lines.join(" ")}</p>;
}

export function ResultView(props: ResultProps): JSX.Element {
  return <Headline {...useView(props)} />;
}
