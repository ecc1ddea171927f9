import type { FileResult, GameOptions } from "../../../../host/cli/each-script.ts";
import { expectationTable, outcomeOf } from "../../../plan/expectation-text.ts";
import type { OdysseyPlan } from "../../../plan/plan.ts";
import { counted, degrees, frameRange, paragraphs, table } from "../../../wording.ts";
import { type ExplainedSpin, explainFrame, explainSpins, type NearMiss } from "../explain/explain.ts";
import { simulateOdyssey } from "../simulate.ts";
import { BUFFER_FRAMES } from "../spin-rule.ts";
import { summariseSpins } from "../spin-summary.ts";
import { reversalText } from "./mario.ts";
import { headline, receivedPlan } from "./simulate.ts";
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

export function explainOdysseyFile(file: string, original: OdysseyPlan, options: GameOptions): FileResult {
  const plan = receivedPlan(original, options);
  const sticks = plan.frames.leftStick;
  const simulation = simulateOdyssey(plan, options);
  const summary = { file, game: plan.game, frames: simulation.frames, profile: options.profile };
  const { frame, fresh, poll, refresh } = options;
  if (frame !== undefined) {
    const window = explainFrame(sticks, frame, options);
    return {
      json: { ...summary, frame, window: window ?? null },
      text: () => frameVerdict(frame, window),
      ...outcomeOf(simulation),
    };
  }

  const { spins, nearMisses, polling } = explainSpins(sticks, { fresh, pollMs: poll, refreshMs: refresh });
  const expired = summariseSpins(plan, simulation).filter(({ unused }) => unused === "expired");
  const { reversals, expectations } = simulation;
  const unmet = expectations.filter(({ outcome }) => outcome !== "held");
  return {
    json: {
      ...summary,
      spins,
      nearMisses,
      polling,
      expired: expired.map((spin) => spin.frame),
      reversals,
      expectations,
    },
    text: () =>
      paragraphs([
        `${headline(file, simulation, options)}, ${counted(nearMisses.length, "near miss", "near misses")}`,
        spins.length > 0 &&
          `${spinsTable(spins)}\nPhases: how often it survives with no VSYNC, given ${pollingText(polling)}.`,
        expired
          .map((spin) => `Frame ${spin.frame}: no spin starts, as he does not run within ${BUFFER_FRAMES} frames.`)
          .join("\n"),
        ...nearMisses.map((miss) => missText("Near miss", miss)),
        reversals.map(reversalText).join("\n"),
        unmet.length > 0 && expectationTable(unmet, plan.frames.length),
      ]),
    ...outcomeOf(simulation),
  };
}
