import { degreesOf } from "../../../core/odyssey/angles.ts";
import {
  type ExplainedSpin,
  explainFrame,
  explainSpins,
  type NearMiss,
} from "../../../core/odyssey/explain/explain.ts";
import type { Mend } from "../../../core/odyssey/explain/mend.ts";
import type { JudgedWindow } from "../../../core/odyssey/explain/windows.ts";
import { simulateOdyssey } from "../../../core/odyssey/simulate.ts";
import {
  BUFFER_FRAMES,
  MAX_LOOK_BACK,
  MIN_LOOK_BACK,
  SPIN_ANGLE_DEGREES,
  SPIN_AREA,
} from "../../../core/odyssey/spin-rule.ts";
import { summariseSpins } from "../../../core/odyssey/spin-summary.ts";
import type { Stick } from "../../../core/odyssey/stick-profile.ts";
import { STICK_MAX } from "../../../core/plan/frames.ts";
import type { OdysseyPlan } from "../../../core/plan/plan.ts";
import type { FileResult, GameOptions } from "../each-script.ts";
import { expectationTable, outcomeOf } from "../expectation-results.ts";
import { table } from "../output.ts";
import { counted, decimal, degrees, frameRange, paragraphs, pollingText } from "../wording.ts";
import { reversalText } from "./mario-text.ts";
import { headline, receivedPlan } from "./simulate.ts";

/** A razor's edge must not print as zero. */
function amount(value: number): string {
  return value === 0 || value >= 0.001 ? decimal(value) : value.toPrecision(2);
}

function profilesText({ frame, profiles }: ExplainedSpin): string {
  const outcomes = Object.entries(profiles);
  const lost = outcomes.filter(([, on]) => on === null).map(([name]) => name);
  const moved = outcomes.filter(([, on]) => on !== null && on !== frame).map(([name, on]) => `frame ${on} on ${name}`);
  if (lost.length === outcomes.length) return "LOST on all";
  return [...(lost.length > 0 ? [`LOST on ${lost.join(", ")}`] : []), ...moved].join("; ") || "all";
}

function spinsTable(spins: readonly ExplainedSpin[]): string {
  const rows = spins.map((spin) => [
    `${spin.frame}`,
    spin.direction,
    frameRange(spin.anchor, spin.frame),
    amount(spin.areaMargin),
    degrees(spin.angleMarginDegrees ?? NaN),
    `${spin.phaseShare === 1 ? 100 : Math.min(99, Math.round(100 * spin.phaseShare))}%`,
    profilesText(spin),
  ]);
  return table([
    ["Validates", "Direction", "Window", "Area margin", "Angle margin", "Phases", "Stick profiles"],
    ...rows,
  ]);
}

const FAILURES: Record<JudgedWindow["failed"][number], (window: JudgedWindow) => string> = {
  area: ({ area, areaMargin }) =>
    `Area: it sweeps ${decimal(area)}, which is ${amount(-areaMargin)} short of ${SPIN_AREA}.`,
  angle: ({ angleMarginDegrees: margin }) =>
    margin === null
      ? "Angle: the stick is neutral at an end, and both ends need a direction."
      : `Angle: its ends are ${degrees(SPIN_ANGLE_DEGREES - margin)} apart, which is ${degrees(-margin)} too far.`,
  length: ({ lengthError }) =>
    `Length: it is ${counted(Math.abs(lengthError), "frame")} too ${lengthError < 0 ? "short" : "long"}. A window has ${MIN_LOOK_BACK + 1} to ${MAX_LOOK_BACK + 1} frames, all after the previous spin.`,
};

function stickText([x, y]: Stick): string {
  if (x === 0 && y === 0) return "neutral";
  return `(${x}, ${y}) [${degrees(degreesOf(x, y))}, radius ${(Math.hypot(x, y) / STICK_MAX).toFixed(2)}]`;
}

function mendLines(mend: Mend | undefined): string[] {
  if (!mend) return ["No change to a few frames was found that mends it. `optimize` can plan a spin here."];
  const changes = mend.changes.map(({ frame, from, to }) => `  frame ${frame}: ${stickText(from)} to ${stickText(to)}`);
  return [`This change makes it validate on frame ${mend.validatesOn}, under every stick profile:`, ...changes];
}

function missText(title: string, miss: NearMiss): string {
  const lines = [...miss.failed.map((condition) => FAILURES[condition](miss)), ...mendLines(miss.mend)];
  return [`${title}: ${miss.direction}, frames ${frameRange(miss.anchor, miss.frame)}`, ...lines].join("\n  ");
}

function frameVerdict(frame: number, window: NearMiss | undefined): string {
  if (!window) return `No spin on frame ${frame}: no earlier frame can start a window.`;
  if (window.failed.length > 0) return missText(`No spin on frame ${frame}. Its closest window`, window);
  const margins = `${amount(window.areaMargin)} of area and ${degrees(window.angleMarginDegrees ?? NaN)} to spare`;
  return `Frames ${frameRange(window.anchor, frame)} validate a ${window.direction} spin, with ${margins}.`;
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
        unmet.length > 0 && expectationTable(unmet),
      ]),
    ...outcomeOf(simulation),
  };
}
