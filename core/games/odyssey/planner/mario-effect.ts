// What another left stick does to Mario: the script before, against the script after.
import { decimal, listed, point, sentence } from "../../../wording.ts";
import { compareMario, type MarioComparison, mainChanges } from "../compare.ts";
import type { OdysseyPlan } from "../plan.ts";
import { type OdysseySimulation, simulateOdyssey } from "../simulate.ts";
import { BUFFER_FRAMES } from "../spin-rule.ts";
import { type MarioFrame, type MoveSpan, marioAt, moveTimeline } from "../track/columns.ts";

interface BeforeAndAfter<Value> {
  before: Value;
  after: Value;
}

export interface MarioEffect {
  /** On the frame that validates, and on the script's last. */
  frames: ({ frame: number } & BeforeAndAfter<MarioFrame>)[];
  /** While the spin's buffer lasts. */
  moves: BeforeAndAfter<MoveSpan[]>;
  comparison: MarioComparison;
  /** The frames of the script's expectations that held, and no longer do. */
  brokenExpectations: number[];
  assumptions: string[];
}

export function effectOnMario(script: OdysseyPlan, plan: OdysseyPlan, validation: number): MarioEffect {
  const [before, after] = [script, plan].map((each) => simulateOdyssey(each));
  const last = script.frames.length - 1;
  const movesOf = ({ mario }: OdysseySimulation): MoveSpan[] =>
    moveTimeline(mario).filter(
      ({ frame, lastFrame }) => lastFrame >= validation && frame <= validation + BUFFER_FRAMES,
    );
  const broken = after.expectations.filter(
    ({ outcome }, index) => outcome !== "held" && before.expectations[index].outcome === "held",
  );
  return {
    frames: [...new Set([Math.min(validation, last), last])].map((frame) => ({
      frame,
      before: marioAt(before.mario, frame),
      after: marioAt(after.mario, frame),
    })),
    moves: { before: movesOf(before), after: movesOf(after) },
    comparison: compareMario(script, before, after),
    brokenExpectations: broken.map(({ expectation }) => expectation.frame),
    assumptions: after.assumptions,
  };
}

function marioText({ move, x, y, height, speed, certainty }: MarioFrame): string {
  if (certainty === "unknown") return "unknown";
  return `${move} at ${point([x, y, height])}, speed ${decimal(speed)}${certainty === "assumed" ? " (assumed)" : ""}`;
}

function movesText(moves: readonly MoveSpan[]): string {
  const each = moves.map(
    ({ move, frame, certainty }) => `${move} from ${frame}${certainty === "assumed" ? " (assumed)" : ""}`,
  );
  return each.join(", ") || "none";
}

export function effectText({ frames, moves, comparison, brokenExpectations, assumptions }: MarioEffect): string[] {
  const both = (title: string, before: string, after: string): string[] =>
    before === after
      ? [`  ${title}, before and after: ${after}`]
      : [`  ${title}, before: ${before}`, `  ${title}, after:  ${after}`];
  return [
    `Mario, with exact stick values, assuming ${assumptions.join(", ")}:`,
    ...frames.flatMap(({ frame, before, after }) => both(`Frame ${frame}`, marioText(before), marioText(after))),
    ...both("Moves", movesText(moves.before), movesText(moves.after)),
    ...mainChanges(comparison).map(({ text }) => `  ${sentence(text)}`),
    ...(brokenExpectations.length > 0
      ? [`What the script expects on ${listed("frame", brokenExpectations)} held before, and no longer does.`]
      : []),
  ];
}
