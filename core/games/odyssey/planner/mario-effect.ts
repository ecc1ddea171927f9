// What another left stick does to Mario: the script before, against the script after.
import { decimal, listed, point, sentence } from "../../../wording.ts";
import { compareMario, type MarioComparison, mainChanges } from "../compare.ts";
import type { OdysseyPlan } from "../plan.ts";
import { type OdysseySimulation, simulateOdyssey } from "../simulate.ts";
import { BUFFER_FRAMES } from "../spin-rule.ts";
import { type MarioFrame, type MoveSpan, marioAt, moveTimeline } from "../track/columns.ts";
import type { ModelGap } from "../track/knowledge.ts";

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
  /** Why he is assumed or unknown on those frames, after the change. */
  gaps: ModelGap[];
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
  const frames = [...new Set([Math.min(validation, last), last])];
  const gapOn = (frame: number): ModelGap | undefined =>
    after.gaps.findLast((gap) => gap.frame <= frame && gap.certainty === marioAt(after.mario, frame).certainty);
  return {
    gaps: [...new Set(frames.flatMap((frame) => gapOn(frame) ?? []))],
    frames: frames.map((frame) => ({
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
  const names = moves.map(({ move, frame }) => `${move} from ${frame}`).join(", ") || "none";
  const assumed = moves.findIndex(({ certainty }) => certainty === "assumed");
  return assumed < 0 ? names : `${names} (assumed${assumed > 0 ? ` from ${moves[assumed].frame}` : ""})`;
}

export function effectText({
  frames,
  moves,
  comparison,
  brokenExpectations,
  assumptions,
  gaps,
}: MarioEffect): string[] {
  const both = (title: string, before: string, after: string): string[] =>
    before === after
      ? [`  ${title}, before and after: ${after}`]
      : [`  ${title}, before: ${before}`, `  ${title}, after:  ${after}`];
  return [
    `Mario, with exact stick values, assuming ${assumptions.join(", ")}:`,
    ...frames.flatMap(({ frame, before, after }) => both(`Frame ${frame}`, marioText(before), marioText(after))),
    ...both("Moves", movesText(moves.before), movesText(moves.after)),
    ...mainChanges(comparison).map(({ text }) => `  ${sentence(text)}`),
    ...gaps.map(({ frame, certainty, reason }) => `  He is ${certainty} from frame ${frame}: ${reason}.`),
    ...(brokenExpectations.length > 0
      ? [`What the script expects on ${listed("frame", brokenExpectations)} held before, and no longer does.`]
      : []),
  ];
}
