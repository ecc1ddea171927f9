import { decimal, degrees, frameRange, table } from "../../../wording.ts";
import { degreesOf } from "../angles.ts";
import { BUFFER_FRAMES } from "../spin-rule.ts";
import { speedOf } from "../spin-speed.ts";
import type { SpinMotion, SpinSummary } from "../spin-summary.ts";

export function entryText({ entry, assumed }: SpinMotion): string {
  if (!entry) return "unknown";
  const speed = speedOf(entry.x, entry.y);
  const text = speed === 0 ? "at rest" : `${decimal(speed)} toward ${degrees(degreesOf(entry.x, entry.y))}`;
  return assumed ? `${text} (assumed)` : text;
}

/** The first, top and last speed. */
export function speedsText({ speeds, frames }: SpinMotion): string {
  if (speeds.length === 0) return frames === 0 ? "" : "unknown";
  return [speeds[0], Math.max(...speeds), speeds.length < frames ? NaN : speeds[frames - 1]].map(decimal).join(", ");
}

function unusedText({ frame, unused }: SpinSummary): string {
  if (unused === "expired") return `none: it expires unused on frame ${frame + BUFFER_FRAMES - 1}`;
  return unused === "plan-ends" ? "none before the plan ends" : "unknown";
}

function rowsOf(summary: SpinSummary): string[][] {
  const validation = [`${summary.frame}`, summary.direction];
  if (summary.spins.length === 0) return [[...validation, unusedText(summary)]];
  return summary.spins.map((spin, index) => [
    ...(index === 0 ? validation : ["", ""]),
    spin.frames === 0 ? `${spin.frame}, left at once` : frameRange(spin.frame, spin.frame + spin.frames - 1),
    entryText(spin),
    speedsText(spin),
    spin.next ?? "",
  ]);
}

export function spinTable(summaries: readonly SpinSummary[]): string {
  const header = ["Validates", "Direction", "Ground spin", "Entry velocity", "Speed: first, top, last", "Then"];
  return table([header, ...summaries.flatMap(rowsOf)]);
}
