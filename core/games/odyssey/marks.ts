// The frames of an Odyssey plan that are worth stopping at, and why a move that was tried did not come out.

import type { Expectation } from "../../plan/plan.ts";
import { type Cause, countUpTo, type Mark, type Quantity } from "../../plots.ts";
import { decimal, frameRange, sentence } from "../../wording.ts";
import { knownMisses } from "./compare.ts";
import { explainSpins, type NearMiss } from "./explain/explain.ts";
import { explainMoves } from "./explain/missed-moves.ts";
import type { OdysseyOutcome } from "./outcome.ts";
import { pairSpins } from "./spin-pairs.ts";
import { MIN_LOOK_BACK, SPIN_AREA } from "./spin-rule.ts";
import { missedMoveReason } from "./text/changes.ts";
import { crossingText, gapRows, reversalText, sidewaysRollText } from "./text/mario.ts";
import { failureLines, marginsText, missLines, phasesText, pollingText, profilesText } from "./text/windows.ts";

/** How many frames before a failed `expect` its cause is sought. */
const CAUSE_REACH = { at: 100, by: 2000 };

/** A run has a fault in place of a spin that it lost. */
function spinMarks({ predicted, observed = predicted }: OdysseyOutcome): Mark[] {
  const { validations, frames } = observed.simulation;
  const marks: Mark[] = [];
  for (const { due, actual } of pairSpins(predicted.simulation.validations, validations)) {
    if (!due) continue;
    const { frame, direction } = due;
    const title = `Spin, ${direction}`;
    if (actual) marks.push({ frame, kind: "spin", title });
    else if (frame >= frames) marks.push({ frame, kind: "unknown", title: `${title}, not observed`, missed: "spin" });
  }
  return marks;
}

export function odysseyMarks(outcome: OdysseyOutcome, wasPlayed: boolean): Mark[] {
  const { predicted, padCost } = outcome;
  const { gaps, reversals, sidewaysRolls, crossings } = predicted.simulation;
  // A run marks these as faults.
  const faults = wasPlayed ? knownMisses(padCost) : [];
  const move = (frame: number, title: string, text: string): Mark => ({
    frame,
    kind: "event",
    title,
    detail: sentence(text.replace(/^Frame \d+: /, "")),
  });
  return [
    ...spinMarks(outcome),
    ...reversals.map((each) => move(each.frame, each.movingPivot ? "Moving pivot" : "Turn", reversalText(each))),
    ...sidewaysRolls.map((each) => move(each.frame, "Sideways roll", sidewaysRollText(each))),
    ...crossings.map((each) => move(each.frame, `Platform ${each.platform}`, crossingText(each))),
    ...(padCost?.changes ?? [])
      .filter((change) => !faults.includes(change))
      .map(({ frame, title, text }) => move(frame, `Through the pad: ${title.toLowerCase()}`, text)),
    ...gapRows(gaps).map(
      ([frame, quantities, reason]): Mark => ({
        frame: Number(frame),
        kind: "unknown",
        title: quantities,
        detail: sentence(reason),
      }),
    ),
  ];
}

/** The plan is not at fault in one that was only observed, so that gets no fix. */
function missMark(miss: NearMiss, isPlanned: boolean): Mark {
  const { anchor, frame, direction, mend } = miss;
  const frames = frameRange(anchor, frame);
  const causes = failureLines(miss);
  return {
    frame,
    kind: "near-miss",
    title: `${isPlanned ? "Near miss" : "Observed near miss"}, ${direction}`,
    detail: [`Frames ${frames}.`, ...(isPlanned ? missLines(miss) : causes)].join("\n"),
    headline: `${isPlanned ? "No spin" : "As observed, no spin"} on frame ${frame}. ${causes.join(" ")}`,
    missed: "spin",
    fix: isPlanned ? mend?.changes : undefined,
  };
}

export function explainedMarks({ plan, predicted, observed, fresh }: OdysseyOutcome, wasPlayed: boolean): Mark[] {
  // A run's input has been through its pad already, and its verdict speaks of the phases.
  const options = wasPlayed ? { profiles: [] } : { fresh };
  const due = predicted.input.leftStick;
  const { spins, nearMisses, polling } = explainSpins(due, options);
  const marks: Mark[] = [];
  for (const spin of spins) {
    const lines = [`Frames ${frameRange(spin.anchor, spin.frame)}, with ${marginsText(spin)}.`];
    if (!wasPlayed)
      lines.push(
        `Stick profiles: ${profilesText(spin)}. With no frame lock it works ${phasesText(spin)} of the time, given ${pollingText(polling)}.`,
      );
    marks.push({ frame: spin.frame, kind: "spin", title: "Spin", detail: lines.join("\n") });
  }
  for (const miss of nearMisses) marks.push(missMark(miss, true));

  const seen = observed?.input.leftStick;
  if (seen?.some((value, index) => value !== due[index])) {
    const planned = new Set(nearMisses.map(({ frame }) => frame));
    for (const miss of explainSpins(seen, options).nearMisses)
      if (!planned.has(miss.frame)) marks.push(missMark(miss, false));
  }

  for (const miss of explainMoves({ ...plan, frames: predicted.input }, { fresh })) {
    const { frame, move } = miss;
    const detail = missedMoveReason(miss);
    const headline = `No ${move} on frame ${frame}. ${detail}`;
    marks.push({ frame, kind: "near-miss", title: `No ${move}`, detail, headline, missed: move });
  }
  return marks;
}

/** For a stick that never came near enough to make a near miss. */
function greatestSweep(areas: ArrayLike<number>, first: number, last: number): Cause | undefined {
  let best = first;
  for (let frame = first; frame <= last; frame++) if (Math.abs(areas[frame]) > Math.abs(areas[best])) best = frame;
  const area = Math.abs(areas[best]);
  if (!(area > 0 && area < SPIN_AREA)) return undefined;
  return {
    text: `The stick sweeps only ${decimal(area)} by frame ${best}, and a spin needs an area of ${SPIN_AREA}.`,
  };
}

/** The try at the expected move that is nearest to the expectation's frame, and why it failed. */
export function causeOf(
  failed: Expectation,
  marks: readonly Mark[],
  quantities: readonly Quantity[],
): Cause | undefined {
  const { subject, test, negated, when, frame } = failed;
  if (negated || (test && test.comparison !== "=")) return undefined;
  const wanted = subject === "spin" || subject === "buffer" ? "spin" : `${test?.value}`.replaceAll("-", " ");
  const first = Math.max(0, frame - CAUSE_REACH[when]);
  // A window that is too short is made up with the frames after it.
  const [nearest] = marks
    .slice(countUpTo(marks, first - 1), countUpTo(marks, frame + MIN_LOOK_BACK))
    .filter(({ kind, missed }) => (kind === "spin" ? wanted === kind : missed && wanted.includes(missed)))
    .sort((a, b) => Math.abs(a.frame - frame) - Math.abs(b.frame - frame));
  if (nearest?.headline) return { text: nearest.headline, fix: nearest.fix };
  if (nearest?.kind === "spin") return { text: `The nearest spin is on frame ${nearest.frame}.` };
  const areas = quantities.find(({ key }) => key === "area");
  return wanted === "spin" ? greatestSweep(areas?.observed ?? areas?.predicted ?? [], first, frame) : undefined;
}
