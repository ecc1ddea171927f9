// Shows a prediction or a run. `ResultView` is all of it; to place its parts apart, spread `useView`'s value on each.
// Each part fills the width that it is given.
import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Mark } from "../../../core/plots.ts";
import { contentsOf, explanationOf } from "../../../core/results/contents.ts";
import type { PageData } from "../../../core/results/page-data.ts";
import { summaryOf } from "../../../core/results/summary.ts";
import type { Reportable } from "../../../core/results/text.ts";
import { finish } from "../../../core/steps.ts";
import { AllParts } from "./all-parts.tsx";
import { Playhead } from "./playhead.ts";
import type { View } from "./view.ts";

export { Charts } from "./charts.tsx";
export { FrameCard } from "./frame-card.tsx";
export { Headline } from "./headline.tsx";
export { Lists } from "./lists.tsx";
export { Paths } from "./paths.tsx";
export { Scrubber } from "./scrubber.tsx";
export { Stick } from "./stick.tsx";
export { openingFrame } from "./view.ts";
export { Playhead, type View };

export interface ResultProps extends Pick<View, "fix"> {
  result: Reportable;
  /** An earlier result, whose path and plots stay in grey. */
  ghost?: Reportable;
  /** Default: one of its own. */
  playhead?: Playhead;
}

/** A script of up to so many frames is explained before it is shown, and a longer one after. */
const EXPLAINED_AT_ONCE = 1500;
/** How long the explaining may keep the page from drawing, or from taking a key. */
const SLICE_MS = 4;

const shown = new WeakMap<Reportable, PageData>();

/** Calls `done` with the explanation, unless the function that it returns is called first. */
function explainInSlices(result: Reportable, done: (marks: Mark[]) => void): () => void {
  const steps = explanationOf(result);
  // A timer would idle for 4 ms between slices.
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    const end = performance.now() + SLICE_MS;
    let step = steps.next();
    while (!step.done && performance.now() < end) step = steps.next();
    if (step.done) done(step.value);
    else port2.postMessage(null);
  };
  port2.postMessage(null);
  return () => port1.close();
}

/** Until a result's own is ready, that of the one before stands in, so that near misses do not blink. */
function useExplanation(result: Reportable, isEdit: boolean): { marks: Mark[]; isExplaining: boolean } {
  const latest = useRef<{ of?: Reportable; marks: Mark[] }>({ marks: [] });
  const [, setExplained] = useState<Reportable>();
  if (latest.current.of !== result && result.plan.frames.length <= EXPLAINED_AT_ONCE)
    latest.current = { of: result, marks: finish(explanationOf(result)) };
  const isExplaining = latest.current.of !== result;
  if (isExplaining && !isEdit && latest.current.of) latest.current = { marks: [] };
  useEffect(() => {
    if (!isExplaining) return;
    return explainInSlices(result, (marks) => {
      latest.current = { of: result, marks };
      setExplained(result);
    });
  }, [result]);
  return { marks: latest.current.marks, isExplaining };
}

export function useView({ result, ghost, playhead: given, fix }: ResultProps): View {
  const playhead = useMemo(() => given ?? new Playhead(), [given]);
  const { marks, isExplaining } = useExplanation(result, ghost !== undefined);
  const data = useMemo(() => contentsOf(result, marks), [result, marks]);
  const summary = useMemo(() => summaryOf(result, data), [result, data]);
  const earlier = useMemo(() => ghost && (shown.get(ghost) ?? contentsOf(ghost, [])), [ghost]);
  shown.set(result, data);
  playhead.fit(data);
  return { data, summary, ghost: earlier, playhead, isExplaining, fix };
}

export function ResultView(props: ResultProps): JSX.Element {
  return <AllParts {...useView(props)} />;
}
