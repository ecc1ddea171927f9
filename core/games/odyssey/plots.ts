// Odyssey's part of the report and the CSV.

import { within } from "../../plan/range.ts";
import type { Fact, Mark, Quantity, QuantityChart, QuantitySource } from "../../plots.ts";
import { quantitiesOf } from "../../plots.ts";
import { frameRange, sentence } from "../../wording.ts";
import type { GamePlots } from "../game.ts";
import { knownMisses } from "./compare.ts";
import type { NearMiss } from "./explain/explain.ts";
import { explainSpins } from "./explain/explain.ts";
import { explainMoves } from "./explain/missed-moves.ts";
import { capColumns, odysseyMap } from "./map.ts";
import { isGroundMove, isRolling, MARIO_MOVES, Move } from "./mario/moves.ts";
import type { OdysseyOutcome, OdysseySide } from "./outcome.ts";
import { MAX_LOOK_BACK, SPIN_AREA } from "./spin-rule.ts";
import { MARIO_STATES } from "./subjects.ts";
import { sweptArea } from "./swept-area.ts";
import { comparisonFacts, missedMoveReason } from "./text/changes.ts";
import { crossingText, gapRows, reversalText, sidewaysRollText } from "./text/mario.ts";
import { marginsText, missLines, phasesText, pollingText, profilesText } from "./text/windows.ts";
import { CERTAINTIES } from "./track/columns.ts";

function marioSource(quantity: Quantity, name: keyof OdysseySide["simulation"]["mario"]): QuantitySource<OdysseySide> {
  return [quantity, ({ simulation }) => simulation.mario[name]];
}

/** Its colour on the timeline. */
function familyOf(move: Move): string {
  if (move === Move.unknown) return "unknown";
  if (/^(spin|rainbow)|bounce|vault/.test(MARIO_MOVES[move])) return "special";
  if (move === Move.pivot || move === Move.turn || move === Move.brake) return "turn";
  if (isRolling(move) || MARIO_MOVES[move].startsWith("throw")) return "other";
  return isGroundMove(move) ? "ground" : "air";
}

const QUANTITIES: QuantitySource<OdysseySide>[] = [
  [
    { key: "area", label: "Swept area", decimals: 6 },
    ({ input, simulation }) => sweptArea(input.leftStick, simulation.validations),
  ],
  marioSource({ key: "state", label: "State", words: MARIO_STATES }, "state"),
  marioSource({ key: "speed", label: "Speed" }, "speed"),
  marioSource({ key: "velocity_x" }, "velocityX"),
  marioSource({ key: "velocity_y" }, "velocityY"),
  marioSource({ key: "vertical_speed", label: "Vertical speed" }, "verticalSpeed"),
  marioSource({ key: "facing", label: "Facing", unit: "°" }, "facing"),
  marioSource({ key: "x", label: "Displacement" }, "x"),
  marioSource({ key: "y", label: "Displacement" }, "y"),
  marioSource({ key: "height", label: "Height" }, "height"),
  marioSource(
    { key: "move", label: "Move", words: MARIO_MOVES, families: MARIO_MOVES.map((_, move) => familyOf(move)) },
    "move",
  ),
  marioSource({ key: "certainty", label: "Certainty", words: CERTAINTIES }, "certainty"),
];

function capQuantities(outcome: OdysseyOutcome): Quantity[] {
  return Object.entries(capColumns(outcome)).map(([axis, predicted]) => ({
    key: `cap_${axis}`,
    label: "Cap",
    blank: "-",
    predicted,
  }));
}

function missMark(miss: NearMiss, title: string, lines: string[]): Mark {
  const detail = [`Frames ${frameRange(miss.anchor, miss.frame)}.`, ...lines].join("\n");
  return { frame: miss.frame, kind: "near-miss", title: `${title}, ${miss.direction}`, detail };
}

function spinMarks(outcome: OdysseyOutcome, wasPlayed: boolean): Mark[] {
  const { predicted, observed } = outcome;
  // A run's input has been through its pad already, and its verdict speaks of the phases.
  const options = wasPlayed ? { profiles: [] } : { fresh: outcome.fresh };
  const { spins, nearMisses, polling } = explainSpins(predicted.input.leftStick, options);
  const marks = spins.map((spin): Mark => {
    const lines = [`Frames ${frameRange(spin.anchor, spin.frame)}, with ${marginsText(spin)}.`];
    if (!wasPlayed)
      lines.push(
        `Stick profiles: ${profilesText(spin)}. Phases with no VSYNC: ${phasesText(spin)}, given ${pollingText(polling)}.`,
      );
    return { frame: spin.frame, kind: "spin", title: `Spin, ${spin.direction}`, detail: lines.join("\n") };
  });
  for (const miss of nearMisses)
    marks.push({ ...missMark(miss, "Near miss", missLines(miss)), fix: miss.mend?.changes });

  const seen = observed?.input.leftStick;
  if (!seen || seen.every((value, index) => value === predicted.input.leftStick[index])) return marks;
  const planned = new Set(nearMisses.map(({ frame }) => frame));
  // The plan is not at fault in these, so they get no fix.
  for (const miss of explainSpins(seen, options).nearMisses)
    if (!planned.has(miss.frame))
      marks.push(missMark(miss, "Observed near miss", missLines(miss).slice(0, miss.failed.length)));
  return marks;
}

function odysseyMarks(outcome: OdysseyOutcome, wasPlayed: boolean): Mark[] {
  const { plan, predicted, padCost, fresh } = outcome;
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
    ...spinMarks(outcome, wasPlayed),
    ...reversals.map((each) => move(each.frame, each.movingPivot ? "Moving pivot" : "Turn", reversalText(each))),
    ...sidewaysRolls.map((each) => move(each.frame, "Sideways roll", sidewaysRollText(each))),
    ...crossings.map((each) => move(each.frame, `Platform ${each.platform}`, crossingText(each))),
    ...(padCost?.changes ?? [])
      .filter((change) => !faults.includes(change))
      .map(({ frame, title, text }) => move(frame, `Through the pad: ${title.toLowerCase()}`, text)),
    ...explainMoves({ ...plan, frames: predicted.input }, { fresh }).map(
      (miss): Mark => ({
        frame: miss.frame,
        kind: "near-miss",
        title: `No ${miss.move}`,
        detail: missedMoveReason(miss),
      }),
    ),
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

const CHARTS: QuantityChart[] = [
  { key: "speed", title: "Speed", height: 100, covers: [0, 8], note: "Units a frame, over the ground." },
  { key: "height", title: "Height", height: 80, covers: [0, 100] },
  {
    key: "area",
    title: "Swept area",
    isCertain: true,
    height: 110,
    covers: [-SPIN_AREA, SPIN_AREA],
    thresholds: { label: "Enough for a spin", values: [-SPIN_AREA, SPIN_AREA] },
    note: `The most that any window ending on a frame has swept. A spin needs ±${SPIN_AREA} over 31 to 70 frames, with ends that point alike.`,
  },
];

const spinFrames = ({ simulation }: OdysseySide): number[] => simulation.validations.map(({ frame }) => frame);

function certaintyFact({ predicted: { simulation }, range }: OdysseyOutcome): Fact {
  const counts = CERTAINTIES.map(() => 0);
  for (const certainty of simulation.mario.certainty.subarray(range?.[0], range && range[1] + 1)) counts[certainty]++;
  return [
    "Frames",
    CERTAINTIES.flatMap((word, index) => (counts[index] > 0 ? `${counts[index]} ${word}` : [])).join(", ") || "none",
  ];
}

export const ODYSSEY_PLOTS: GamePlots<OdysseyOutcome> = {
  quantities: (outcome) => [...quantitiesOf(QUANTITIES, outcome), ...capQuantities(outcome)],
  marks: odysseyMarks,
  facts(outcome, marks): Fact[] {
    const { predicted, observed, range } = outcome;
    const seen = observed ? `, ${spinFrames(observed).length} observed` : "";
    const facts: Fact[] = [["Spins", `${within(predicted.simulation.validations, range).length} predicted${seen}`]];
    const misses = marks.filter(({ kind }) => kind === "near-miss").length;
    if (misses > 0) facts.push(["Near misses", `${misses}`]);
    return [
      ...facts,
      certaintyFact(outcome),
      ["Assumes", predicted.simulation.assumptions.join("; ")],
      ...comparisonFacts(outcome),
    ];
  },
  view: (outcome) => ({
    stateKey: "move",
    map: odysseyMap(outcome),
    certaintyKey: "certainty",
    charts: CHARTS,
    landmark: "spin",
    sweep: {
      lookBack: MAX_LOOK_BACK,
      restarts: {
        predicted: spinFrames(outcome.predicted),
        observed: outcome.observed && spinFrames(outcome.observed),
      },
    },
  }),
};
