// Studying a part of a script: the state that it starts from, and the results that bear on it.
import { type FrameRange, within } from "../../plan/range.ts";
import type { Words } from "../../plan/words.ts";
import { type OdysseyPlan, parseWorldEvent } from "./plan.ts";
import type { OdysseySimulation } from "./simulate.ts";
import type { ModelGap } from "./track/knowledge.ts";

/** As if a `start` line stood there, in place of any other event of Mario's on that frame. */
export function startOdysseyAt(plan: OdysseyPlan, frame: number, words: Words): OdysseyPlan {
  const others = plan.world.filter((event) => event.frame !== frame || event.kind.startsWith("cap "));
  const world = [...others, { ...parseWorldEvent("start", words), frame, line: undefined }];
  return { ...plan, world: world.sort((a, b) => a.frame - b.frame) };
}

export function spansWithin<Span extends { frame: number; lastFrame: number }>(
  spans: Span[],
  range?: FrameRange,
): Span[] {
  if (!range) return spans;
  return spans
    .map((span) => ({ ...span, frame: Math.max(span.frame, range[0]), lastFrame: Math.min(span.lastFrame, range[1]) }))
    .filter(({ frame, lastFrame }) => frame <= lastFrame);
}

/** With the reason why the range's first frame is not known, if it is not. */
function gapsWithin({ gaps, mario }: OdysseySimulation, range: FrameRange): ModelGap[] {
  const [first] = range;
  const isKnown = mario.certainty[first] === 0 && !Number.isNaN(mario.speed[first] + mario.facing[first]);
  const since = isKnown ? first : (gaps.findLast(({ frame }) => frame <= first)?.frame ?? first);
  return within(gaps, [since, range[1]]);
}

/** Its lists cut to the range. Its columns stay whole, so that frames keep their numbers. */
export function simulationWithin(simulation: OdysseySimulation, range?: FrameRange): OdysseySimulation {
  if (!range) return simulation;
  const { validations, reversals, sidewaysRolls, crossings } = simulation;
  return {
    ...simulation,
    validations: within(validations, range),
    reversals: within(reversals, range),
    sidewaysRolls: within(sidewaysRolls, range),
    crossings: within(crossings, range),
    gaps: gapsWithin(simulation, range),
  };
}
