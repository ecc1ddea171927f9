import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Practice } from "../../../core/games/practice.ts";
import { STICK_MAX } from "../../../core/plan/frames.ts";

export interface Live {
  progress: number;
  /** The latest frames' left stick, as x, y pairs. */
  trail: ArrayLike<number>;
}

/** The bar has this much room past its goal. */
const OVERSHOOT = 1.2;

/** A stick's path, with a dot for each frame. */
export function StickPath({ sticks }: { sticks: ArrayLike<number> }): JSX.Element {
  const points = Array.from({ length: sticks.length / 2 }, (_, frame) =>
    [sticks[2 * frame], -sticks[2 * frame + 1]].map((value) => (value / STICK_MAX).toFixed(3)),
  );
  const [x, y] = points.at(-1) ?? [0, 0];
  return (
    <svg class="stick-path" viewBox="-1.15 -1.15 2.3 2.3" aria-hidden="true">
      <circle class="rim" r="1" />
      <path class="axes" d="M-1 0H1M0 -1V1" />
      <polyline class="path" points={points.join(" ")} />
      <path class="frames" d={points.map((point) => `M${point}h0`).join("")} />
      <circle class="thumb" cx={x} cy={y} r="0.08" />
    </svg>
  );
}

export function Meter({ live, meter }: { live: ReadonlySignal<Live>; meter: Practice["meter"] }): JSX.Element {
  const { progress, trail } = live.value;
  const percent = (value: number): string => `${Math.min(100, (100 * value) / (OVERSHOOT * meter.goal))}%`;
  return (
    <div class="live stack">
      <StickPath sticks={trail} />
      <p class="row">
        <span>{meter.label}</span>
        <b>
          {progress.toFixed(2)} of {meter.goal}
        </b>
      </p>
      {/* biome-ignore lint/a11y/useSemanticElements: <meter> cannot mark a goal. */}
      <div role="meter" aria-label={meter.label} aria-valuenow={progress} aria-valuemax={OVERSHOOT * meter.goal}>
        <span class={progress >= meter.goal ? "good" : undefined} style={{ width: percent(progress) }} />
        <i style={{ left: percent(meter.goal) }} />
      </div>
    </div>
  );
}
