import { expectationTable } from "../../../plan/expectations.ts";
import { within } from "../../../plan/range.ts";
import { counted, degrees, frameRange, listed, paragraphs, table } from "../../../wording.ts";
import type { Answer, Question } from "../../game.ts";
import { type ExplainedSpin, explainFrame, explainSpins, type NearMiss } from "../explain/explain.ts";
import { explainMoves } from "../explain/missed-moves.ts";
import { Foot } from "../mario/transitions.ts";
import type { OdysseyOptions, OdysseyOutcome } from "../outcome.ts";
import { BUFFER_FRAMES } from "../spin-rule.ts";
import { simulationWithin } from "../stretch.ts";
import type { Reversal } from "../track/highlights.ts";
import { comparisonsText, missedMoveText } from "./changes.ts";
import { assumptionsText, crossingText, reversalText } from "./mario.ts";
import { spinsOf } from "./run.ts";
import { odysseyHeadline } from "./simulate.ts";
import { amount, marginsText, missLines, phasesText, pollingText, profilesText } from "./windows.ts";

function spinsTable(spins: readonly ExplainedSpin[]): string {
  const rows = spins.map((spin) => [
    `${spin.frame}`,
    spin.direction,
    frameRange(spin.anchor, spin.frame),
    amount(spin.areaMargin),
    degrees(spin.angleMarginDegrees ?? NaN),
    phasesText(spin),
    profilesText(spin),
  ]);
  return table([
    ["Validates", "Direction", "Window", "Area margin", "Angle margin", "No frame lock", "Stick profiles"],
    ...rows,
  ]);
}

function missText(title: string, miss: NearMiss): string {
  return [`${title}: ${miss.direction}, frames ${frameRange(miss.anchor, miss.frame)}`, ...missLines(miss)].join(
    "\n  ",
  );
}

/** A moving pivot that would have kept no more than a walk was no loss. */
const isWorthTelling = ({ movingPivot, speedWithPivot }: Reversal): boolean =>
  movingPivot || speedWithPivot > Foot.walkSpeed;

function frameVerdict(frame: number, window: NearMiss | undefined): string {
  if (!window) return `No spin on frame ${frame}: no earlier frame can start a window.`;
  if (window.failed.length > 0) return missText(`No spin on frame ${frame}. Its closest window`, window);
  return `Frames ${frameRange(window.anchor, frame)} validate a ${window.direction} spin, with ${marginsText(window)}.`;
}

export function odysseyExplanationAnswer(outcome: OdysseyOutcome, question: Question & OdysseyOptions): Answer {
  const { plan, predicted, range, padCost } = outcome;
  const { input } = predicted;
  const simulation = simulationWithin(predicted.simulation, range);
  const { file, profile, frame, fresh, poll, refresh } = question;
  const summary = { file, game: plan.game, frames: simulation.frames, range, profile };
  const missedMoves = within(
    explainMoves({ ...plan, frames: input }, { fresh }),
    frame === undefined ? range : [frame, frame],
  );
  if (frame !== undefined) {
    const window = explainFrame(input.leftStick, frame, { fresh });
    return {
      json: () => ({ ...summary, frame, window: window ?? null, missedMoves }),
      text: () => paragraphs([...missedMoves.map(missedMoveText), frameVerdict(frame, window)]),
    };
  }

  const { polling, ...all } = explainSpins(input.leftStick, { fresh, pollMs: poll, refreshMs: refresh });
  const spins = within(all.spins, range);
  const nearMisses = all.nearMisses.filter((miss) => !range || (miss.frame >= range[0] && miss.anchor <= range[1]));
  const expired = spinsOf(outcome, predicted).flatMap((spin) => (spin.unused === "expired" ? spin.frame : []));
  const { reversals, crossings, gaps, expectations } = simulation;
  const doubt = gaps.find(({ quantity }) => quantity === "state");
  const unmet = expectations.filter((result) => result.outcome !== "held");
  return {
    json: () => ({
      ...summary,
      spins,
      nearMisses,
      polling,
      expired,
      missedMoves,
      reversals,
      crossings,
      gaps,
      padCost,
      expectations,
    }),
    text: () =>
      paragraphs([
        `${odysseyHeadline(outcome, question)}, ${counted(nearMisses.length, "near miss", "near misses")}${missedMoves.length > 0 ? `, ${counted(missedMoves.length, "missed move")}` : ""}`,
        spins.length > 0 &&
          `${spinsTable(spins)}\nNo frame lock: how often the spin works with the timing left to chance, given ${pollingText(polling)}.`,
        expired.length > 0 &&
          `No spin starts from ${listed("frame", expired)}, as he does not run within ${BUFFER_FRAMES} frames.`,
        ...nearMisses.map((miss) => missText("Near miss", miss)),
        missedMoves.length > 0 &&
          [...missedMoves.map(missedMoveText), assumptionsText(simulation.assumptions)].join("\n"),
        [...reversals.filter(isWorthTelling).map(reversalText), ...crossings.map(crossingText)].join("\n"),
        comparisonsText(outcome),
        doubt &&
          `Moves are not judged where Mario is assumed or unknown, as from frame ${doubt.frame}: ${doubt.reason}.`,
        unmet.length > 0 && expectationTable(unmet, plan.frames.length),
      ]),
  };
}
