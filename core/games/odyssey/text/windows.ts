// Words for the windows of spins and near misses, which `explain` and the report share.

import type { Stick } from "../../../consoles/switch/stick-profile.ts";
import { STICK_MAX } from "../../../plan/frames.ts";
import { counted, decimal, degrees } from "../../../wording.ts";
import { degreesOf } from "../angles.ts";
import type { ExplainedSpin, NearMiss } from "../explain/explain.ts";
import type { Fix } from "../explain/fix.ts";
import type { JudgedWindow } from "../explain/windows.ts";
import type { PollingModel } from "../phases.ts";
import { MAX_LOOK_BACK, MIN_LOOK_BACK, SPIN_ANGLE_DEGREES, SPIN_AREA } from "../spin-rule.ts";

/** A razor's edge must not print as zero. */
export function amount(value: number): string {
  return value === 0 || value >= 0.001 ? decimal(value) : value.toPrecision(2);
}

export function profilesText({ frame, profiles }: ExplainedSpin): string {
  const outcomes = Object.entries(profiles);
  const lost = outcomes.filter(([, on]) => on === null).map(([name]) => name);
  const moved = outcomes.filter(([, on]) => on !== null && on !== frame).map(([name, on]) => `frame ${on} on ${name}`);
  if (lost.length === outcomes.length) return "LOST on all";
  return [...(lost.length > 0 ? [`LOST on ${lost.join(", ")}`] : []), ...moved].join("; ") || "all";
}

/** Only a spin that survives every phase gets 100%. */
export function phasesText({ phaseShare }: ExplainedSpin): string {
  return `${phaseShare === 1 ? 100 : Math.min(99, Math.round(100 * phaseShare))}%`;
}

export function marginsText({ areaMargin, angleMarginDegrees }: JudgedWindow): string {
  return `${amount(areaMargin)} of area and ${degrees(angleMarginDegrees ?? NaN)} to spare`;
}

const FAILURES: Record<JudgedWindow["failed"][number], (window: JudgedWindow) => string> = {
  area: ({ area, areaMargin }) => {
    // To as many places as the shortfall, or a narrow miss would read as 5.000.
    const short = amount(-areaMargin);
    const places = /\.(\d+)$/.exec(short)?.[1].length ?? 7;
    return `Area: the stick sweeps ${area.toFixed(places)}, which is ${short} short of the ${SPIN_AREA} that a spin needs.`;
  },
  angle: ({ angleMarginDegrees: margin }) =>
    margin === null
      ? "Angle: the stick is neutral on the first or last frame, and a spin needs both to point the same way."
      : `Angle: the stick's first and last directions are ${degrees(SPIN_ANGLE_DEGREES - margin)} apart, which is ${degrees(-margin)} too far.`,
  length: ({ lengthError }) =>
    `Length: it is ${counted(Math.abs(lengthError), "frame")} too ${lengthError < 0 ? "short" : "long"}. A spin's input takes ${MIN_LOOK_BACK + 1} to ${MAX_LOOK_BACK + 1} frames, all after the previous spin.`,
};

function stickText([x, y]: Stick): string {
  if (x === 0 && y === 0) return "neutral";
  return `(${x}, ${y}) [${degrees(degreesOf(x, y))}, radius ${(Math.hypot(x, y) / STICK_MAX).toFixed(2)}]`;
}

function fixLines(fix: Fix | undefined): string[] {
  if (!fix) return ["No fix was found that changes only a few frames. `optimize` can plan a spin here."];
  const changes = fix.changes.map(({ frame, from, to }) => `  frame ${frame}: ${stickText(from)} to ${stickText(to)}`);
  return [`Fix: this makes it validate on frame ${fix.validatesOn}, under every stick profile:`, ...changes];
}

export function failureLines(window: JudgedWindow): string[] {
  return window.failed.map((condition) => FAILURES[condition](window));
}

/** Each condition that failed, and then the fix. */
export function missLines(miss: NearMiss): string[] {
  return [...failureLines(miss), ...fixLines(miss.mend)];
}

export function pollingText({ pollMs, refreshMs }: PollingModel): string {
  return `${pollMs} ms polls and ${refreshMs > 0 ? `a ${refreshMs} ms` : "no"} refresh`;
}
