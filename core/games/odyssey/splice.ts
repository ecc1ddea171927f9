// Plans that follow one another: files that play as one, and attempts with a gap between them.

import { SWITCH_LEAD_IN_FRAMES } from "../../consoles/lead-in.ts";
import { InputError } from "../../errors.ts";
import { excerpt, type SwitchFrames } from "../../plan/frames.ts";
import { assertAgreed, type Piece, placed } from "../../plan/pieces.ts";
import { inputOf } from "../game.ts";
import { Move } from "./mario/moves.ts";
import type { StageOptions } from "./mario/stage.ts";
import type { History, OdysseyOutcome } from "./outcome.ts";
import { MIXED_GROUND, movesGround, type OdysseyPlan, platformText } from "./plan.ts";
import { Director } from "./track/director.ts";

/** Each file may give any part of the stage, as long as no other gives it otherwise. */
function sharedStage(pieces: readonly Piece<OdysseyPlan>[]): StageOptions | undefined {
  const staged = pieces.filter(({ plan }) => plan.stage);
  for (const word of ["gravity", "floor", "cap"] as const)
    assertAgreed(staged, ({ plan: { stage } }) => stage?.[word] && `"${word} ${stage[word]}"`);
  assertAgreed(staged, ({ plan: { stage } }) =>
    stage?.platforms?.map((each) => `"${platformText(each)}"`).join(" and "),
  );
  return staged.length > 0 ? Object.assign({}, ...staged.map(({ plan }) => plan.stage)) : undefined;
}

export function spliceOdyssey(plan: OdysseyPlan, pieces: readonly Piece<OdysseyPlan>[]): OdysseyPlan {
  const stage = sharedStage(pieces);
  for (const { plan, file = "" } of stage?.platforms ? pieces : []) {
    const event = plan.world.find(movesGround);
    if (event) throw new InputError({ file, line: event.line }, `another file has platforms, and ${MIXED_GROUND}`);
  }
  return { ...plan, world: pieces.flatMap((piece) => placed(piece.plan.world, piece)), ...(stage && { stage }) };
}

/** By then he has come to rest, or never will. */
const LONGEST_GAP_FRAMES = 600;

/**
 * The stick's history and held buttons always carry over. So does all of Mario, unless he has had time to rest and be
 * put back, or the model has lost him. A stage with edges is measured from his mark, so there he must be back on it.
 */
export function carryOver(outcome: OdysseyOutcome, gapFrames: number): History {
  const { plan, predicted, observed = predicted } = outcome;
  const length = plan.frames.length + Math.min(gapFrames, LONGEST_GAP_FRAMES);
  const played = inputOf(observed);
  const slice = (first: number, end: number): SwitchFrames =>
    excerpt(played.slice(first, end), 0, Math.min(end, length) - first);
  const director = new Director(plan, outcome, { length, slice });
  for (let frame = 0; frame < length; frame++) {
    director.prepare(frame);
    director.play(frame);
  }
  const { mario, knowledge, placement } = director;
  const isKnown = knowledge.certainty === "known" && knowledge.knowsPosition && knowledge.knowsHeight && !placement;
  const hasEdges = mario.floor !== 0 || mario.stage.platforms.length > 0;
  const hasRested = gapFrames >= SWITCH_LEAD_IN_FRAMES && mario.move === Move.idle;
  mario.cap.position.add(mario.position, -1);
  mario.position.clear();
  return { earlier: { mario, goesOn: isKnown && !hasEdges && !hasRested } };
}
