import { expectationTable } from "../../../plan/expectations.ts";
import { counted, degrees, frameRange, paragraphs, table } from "../../../wording.ts";
import type { Answer, Question } from "../../game.ts";
import { type ExplainedSpin, explainFrame, explainSpins, type NearMiss } from "../explain/explain.ts";
import type { OdysseyOptions, OdysseyOutcome } from "../outcome.ts";
import { BUFFER_FRAMES } from "../spin-rule.ts";
import { reversalText } from "./mario.ts";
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
    ["Validates", "Direction", "Window", "Area margin", "Angle margin", "Phases", "Stick profiles"],
    ...rows,
  ]);
}

function missText(title: string, miss: NearMiss): string {
  return [`${title}: ${miss.direction}, frames ${frameRange(miss.anchor, miss.frame)}`, ...missLines(miss)].join(
    "\n  ",
  );
}

function frameVerdict(frame: number, window: NearMiss | undefined): string {
  if (!window) return `No spin on frame ${frame}: no earlier frame can start a window.`;
  if (window.failed.length > 0) return missText(`No spin on frame ${frame}. Its closest window`, window);
  return `Frames ${frameRange(window.anchor, frame)} validate a ${window.direction} spin, with ${marginsText(window)}.`;
}

export function odysseyExplanationAnswer(outcome: OdysseyOutcome, question: Question & OdysseyOptions): Answer {
  const { plan, predicted } = outcome;
  const { input, simulation } = predicted;
  const { file, profile, frame, fresh, poll, refresh } = question;
  const summary = { file, game: plan.game, frames: simulation.frames, profile };
  if (frame !== undefined) {
    const window = explainFrame(input.leftStick, frame, { fresh });
    return { json: () => ({ ...summary, frame, window: window ?? null }), text: () => frameVerdict(frame, window) };
  }

  const { spins, nearMisses, polling } = explainSpins(input.leftStick, { fresh, pollMs: poll, refreshMs: refresh });
  const expired = spinsOf(outcome, predicted).flatMap((spin) => (spin.unused === "expired" ? spin.frame : []));
  const { reversals, expectations } = simulation;
  const unmet = expectations.filter((result) => result.outcome !== "held");
  return {
    json: () => ({ ...summary, spins, nearMisses, polling, expired, reversals, expectations }),
    text: () =>
      paragraphs([
        `${odysseyHeadline(simulation, question)}, ${counted(nearMisses.length, "near miss", "near misses")}`,
        spins.length > 0 &&
          `${spinsTable(spins)}\nPhases: how often it survives with no VSYNC, given ${pollingText(polling)}.`,
        expired
          .map((each) => `Frame ${each}: no spin starts, as he does not run within ${BUFFER_FRAMES} frames.`)
          .join("\n"),
        ...nearMisses.map((miss) => missText("Near miss", miss)),
        reversals.map(reversalText).join("\n"),
        unmet.length > 0 && expectationTable(unmet, plan.frames.length),
      ]),
  };
}
