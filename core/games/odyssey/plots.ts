// Odyssey's part of the report and the CSV.

import { within } from "../../plan/range.ts";
import type { Fact, Quantity, QuantityChart, QuantitySource } from "../../plots.ts";
import { quantitiesOf } from "../../plots.ts";
import { counted, point } from "../../wording.ts";
import type { GamePlots } from "../game.ts";
import { odysseyMap } from "./map.ts";
import { isGroundMove, isRolling, MARIO_MOVES, Move } from "./mario/moves.ts";
import { causeOf, explainedMarks, odysseyMarks } from "./marks.ts";
import type { OdysseyOutcome, OdysseySide } from "./outcome.ts";
import { MAX_LOOK_BACK, SPIN_AREA } from "./spin-rule.ts";
import { MARIO_STATES } from "./subjects.ts";
import { sweptArea } from "./swept-area.ts";
import { comparisonFacts } from "./text/changes.ts";
import { CERTAINTIES, marioAt, unknownCap } from "./track/columns.ts";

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
    ({ input, simulation }) => simulation.sweptArea ?? sweptArea(input.leftStick, simulation.validations),
  ],
  marioSource({ key: "state", label: "State", words: MARIO_STATES }, "state"),
  marioSource({ key: "speed", label: "Speed" }, "speed"),
  marioSource({ key: "velocity_x" }, "velocityX"),
  marioSource({ key: "velocity_y" }, "velocityY"),
  marioSource({ key: "vertical_speed", label: "Vertical speed" }, "verticalSpeed"),
  marioSource({ key: "facing", label: "Facing", unit: "°" }, "facing"),
  marioSource({ key: "x", label: "X" }, "x"),
  marioSource({ key: "y", label: "Y" }, "y"),
  marioSource({ key: "height", label: "Height" }, "height"),
  marioSource(
    { key: "move", label: "Move", words: MARIO_MOVES, families: MARIO_MOVES.map((_, move) => familyOf(move)) },
    "move",
  ),
  marioSource({ key: "certainty", label: "Certainty", words: CERTAINTIES }, "certainty"),
];

function capQuantities({ predicted: { simulation } }: OdysseyOutcome): Quantity[] {
  return Object.entries(simulation.cap ?? unknownCap(0)).map(([axis, predicted]) => ({
    key: `cap_${axis}`,
    label: simulation.cap && "Cap",
    blank: "-",
    decimals: 0,
    predicted,
  }));
}

const CHARTS: QuantityChart[] = [
  {
    key: "area",
    title: "Swept area",
    isCertain: true,
    height: 90,
    covers: [-SPIN_AREA, SPIN_AREA],
    thresholds: { label: "Enough for a spin", values: [-SPIN_AREA, SPIN_AREA] },
    note: `A spin needs ±${SPIN_AREA} within 31 to 70 frames, which begin and end in the same direction.`,
  },
  { key: "speed", title: "Speed", height: 70, covers: [0, 8], note: "Units a frame, over the ground." },
  { key: "height", title: "Height", height: 56, covers: [0, 100] },
];

const spinFrames = ({ simulation }: OdysseySide): number[] => simulation.validations.map(({ frame }) => frame);

function certaintyFact({ predicted: { simulation }, range }: OdysseyOutcome): Fact {
  const counts = CERTAINTIES.map(() => 0);
  const certainties = simulation.mario.certainty.subarray(range?.[0], range && range[1] + 1);
  for (let frame = 0; frame < certainties.length; frame++) counts[certainties[frame]]++;
  return [
    "Frames",
    CERTAINTIES.flatMap((word, index) => (counts[index] > 0 ? `${counts[index]} ${word}` : [])).join(", ") || "none",
  ];
}

function gist({ predicted: { simulation }, range }: OdysseyOutcome): string {
  const spins = within(simulation.validations, range);
  const last = range?.[1] ?? simulation.frames - 1;
  const { x, y, certainty } = marioAt(simulation.mario, last);
  const place = Number.isNaN(x)
    ? "The model does not know where Mario ends."
    : `Mario ${certainty === "assumed" ? "is assumed to end" : "ends"} frame ${last} at ${point([x, y])}.`;
  if (spins.length === 0) return place;
  return `${counted(spins.length, "spin")}, ${spins.length > 1 ? "the first " : ""}on frame ${spins[0].frame}. ${place}`;
}

export const ODYSSEY_PLOTS: GamePlots<OdysseyOutcome> = {
  quantities: (outcome) => [...quantitiesOf(QUANTITIES, outcome), ...capQuantities(outcome)],
  marks: odysseyMarks,
  explain: explainedMarks,
  causeOf,
  gist,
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
