// Odyssey's part of the report and the CSV.
import type { Fact, Mark, Quantity, QuantityChart, QuantitySource } from "../../plots.ts";
import { quantitiesOf } from "../../plots.ts";
import { frameRange, sentence } from "../../wording.ts";
import type { GamePlots } from "../game.ts";
import type { NearMiss } from "./explain/explain.ts";
import { explainSpins } from "./explain/explain.ts";
import { MARIO_MOVES } from "./mario/moves.ts";
import type { OdysseyOutcome, OdysseySide } from "./outcome.ts";
import { MAX_LOOK_BACK, SPIN_AREA } from "./spin-rule.ts";
import { MARIO_STATES } from "./subjects.ts";
import { sweptArea } from "./swept-area.ts";
import { gapRows, reversalText, sidewaysRollText } from "./text/mario.ts";
import { marginsText, missLines, phasesText, pollingText, profilesText } from "./text/windows.ts";
import { CERTAINTIES } from "./track/columns.ts";

function marioSource(quantity: Quantity, name: keyof OdysseySide["simulation"]["mario"]): QuantitySource<OdysseySide> {
  return [quantity, ({ simulation }) => simulation.mario[name]];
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
  marioSource({ key: "move", label: "Move", words: MARIO_MOVES }, "move"),
  marioSource({ key: "certainty", label: "Certainty", words: CERTAINTIES }, "certainty"),
];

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
  for (const miss of nearMisses) marks.push(missMark(miss, "Near miss", missLines(miss)));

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
  const { gaps, reversals, sidewaysRolls } = outcome.predicted.simulation;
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
  {
    key: "area",
    title: "Swept area",
    height: 130,
    covers: [-SPIN_AREA, SPIN_AREA],
    thresholds: { label: "Enough for a spin", values: [-SPIN_AREA, SPIN_AREA] },
    note: `The most that any window ending on a frame has swept. A spin needs ±${SPIN_AREA} over 31 to 70 frames, with ends that point alike.`,
  },
  {
    key: "speed",
    title: "Speed",
    height: 110,
    covers: [0, 8],
    note: "Units a frame. Unless the plan says otherwise, Mario starts on the ground and at rest.",
  },
];

const spinFrames = ({ simulation }: OdysseySide): number[] => simulation.validations.map(({ frame }) => frame);

export const ODYSSEY_PLOTS: GamePlots<OdysseyOutcome> = {
  quantities: (outcome) => quantitiesOf(QUANTITIES, outcome),
  marks: odysseyMarks,
  facts({ predicted, observed }, marks): Fact[] {
    const seen = observed ? `, ${spinFrames(observed).length} observed` : "";
    const facts: Fact[] = [["Spins", `${spinFrames(predicted).length} predicted${seen}`]];
    const misses = marks.filter(({ kind }) => kind === "near-miss").length;
    return misses > 0 ? [...facts, ["Near misses", `${misses}`]] : facts;
  },
  view: ({ predicted, observed }) => ({
    stateKey: "state",
    certaintyKey: "certainty",
    charts: CHARTS,
    landmark: "spin",
    sweep: {
      lookBack: MAX_LOOK_BACK,
      restarts: { predicted: spinFrames(predicted), observed: observed && spinFrames(observed) },
    },
  }),
};
