// A run's rumble in words, and frame by frame.

import type { Mark, Quantity, QuantityChart } from "../plots.ts";
import type { Judgement } from "../verify/judgement.ts";
import type { RumbleComparison } from "../verify/rumble/compare.ts";
import { isFaint, type RumbleEvent, RumbleReader, type RumbleSample } from "../verify/rumble/events.ts";
import { counted, listed } from "../wording.ts";

export const RUMBLE_CHART: QuantityChart = {
  key: "rumble",
  title: "Rumble",
  height: 90,
  covers: [0, 1],
  note: "What the game sent to the pad, on the frame on which it arrived. That is a few frames after its cause.",
  isCertain: true,
};

export function rumbleText(events: readonly RumbleEvent[]): string {
  const framesOf = (some: readonly RumbleEvent[]): string | false =>
    some.length > 0 &&
    listed(
      "frame",
      some.map(({ frame }) => frame),
    );
  const [strong, faint] = [events.filter((event) => !isFaint(event)), events.filter(isFaint)].map(framesOf);
  return [strong && `on ${strong}`, faint && `faintly on ${faint}`].filter(Boolean).join("; ") || "none";
}

export function comparisonText({ agreeing, differing }: RumbleComparison): string {
  if (agreeing + differing === 0) return "neither attempt has a rumble strong enough to tell from the background";
  const agree = `${counted(agreeing, "rumble agrees", "rumbles agree")}`;
  return differing > 0
    ? `${agree}, and ${counted(differing, "is", "are")} in one attempt only, or at another time`
    : `${agree} and none differs, which does not rule out a few frames of lag`;
}

/** The greatest strength on each frame, and its pitch. */
export function rumbleQuantities({ trace, frames }: Judgement): Quantity[] {
  if (!trace?.rumble) return [];
  const strength = new Float32Array(frames);
  const pitch = new Float32Array(frames).fill(NaN);
  let held: RumbleSample | undefined;
  const hold = (untilFrame: number): void => {
    if (!held?.amplitude) return;
    const amplitude = Math.fround(Number(held.amplitude.toPrecision(3)));
    for (let frame = Math.max(0, held.frame || 0); frame <= Math.min(untilFrame, frames - 1); frame++)
      if (amplitude > strength[frame]) [strength[frame], pitch[frame]] = [amplitude, Math.round(held.pitchHz)];
  };
  new RumbleReader((sample) => {
    hold(sample.frame);
    held = sample;
  }).add(trace);
  hold(frames);
  return [
    { key: RUMBLE_CHART.key, label: "Rumble", decimals: 2, observed: strength },
    { key: "rumble_hz", label: "Rumble pitch", unit: " Hz", decimals: 0, blank: "none", observed: pitch },
  ];
}

/** The background would bury every other mark, so it is only plotted. */
export function rumbleMarks({ rumble, frames }: Judgement): Mark[] {
  return (rumble?.events ?? [])
    .filter((event) => event.frame < frames && !isFaint(event))
    .map((event) => ({
      frame: event.frame,
      kind: "event",
      title: "Rumble",
      detail: `Strength ${event.strength.toFixed(2)} at ${Math.round(event.pitchHz)} Hz, for ${Math.round((event.endUs - event.startUs) / 1000)} ms.`,
    }));
}
