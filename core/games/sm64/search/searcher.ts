// Super Mario 64's search: pass after pass of a beam, each wider than the last and in a style of its own.

import { ADVICE } from "../../../advice.ts";
import { FramestickError } from "../../../errors.ts";
import type { N64Frames } from "../../../plan/frames.ts";
import { type Random, seededRandom } from "../../../random.ts";
import type { Goal } from "../../../search/goal.ts";
import type { Attempt, Lane, Searcher } from "../../../search/searcher.ts";
import { missingYawText } from "../camera.ts";
import type { Sm64Options } from "../outcome.ts";
import type { Sm64Plan } from "../plan.ts";
import { Playback } from "../playback.ts";
import type { World } from "../world.ts";
import { Atlas } from "./atlas.ts";
import { Beam, type Incumbent, type Style } from "./beam.ts";
import { framesOf } from "./choices.ts";
import { Guide } from "./guide.ts";
import { Judge } from "./judge.ts";
import { Target } from "./target.ts";

const FIRST_WIDTH = 80;
const WIDENING = 1.18;
/** These bound the memory: of the beam, and of its history. */
const MOST_WIDTH = 6000;
const MOST_STATES = 4_000_000;

/** Where the plan's frames leave Mario. */
function worldAfter(plan: Sm64Plan, { scene }: Sm64Options): World {
  if (!scene) throw new FramestickError(`a search needs a scene to move in. ${ADVICE.giveScene}.`);
  const playback = new Playback(plan, scene);
  while (playback.advance());
  const { world } = playback;
  const noYaw = Number.isNaN(world.cameraYaw) ? missingYawText(scene.cameraFile, world.frame) : undefined;
  const reason = world.stop?.reason ?? world.met ?? noYaw;
  if (reason) throw new FramestickError(`the search cannot go on from frame ${world.frame}: ${reason}`);
  return world;
}

/** Each doubling is as likely as the next. */
const between = (random: Random, least: number, most: number): number => least * (most / least) ** random();

function styleOf(random: Random, width: number): Style {
  return {
    width,
    momentum: between(random, 3, 20),
    heading: between(random, 13, 28),
    pace: between(random, 0.03, 0.6),
    rise: between(random, 0.6, 1),
    conditions: between(random, 0.15, 1.5),
    value: between(random, 0.3, 3),
    grain: between(random, 15, 70),
    actionCrowding: between(random, 1, 12),
    nicheCrowding: between(random, 1, 12),
    patience: between(random, 45, 160),
    nicheSize: between(random, 150, 1000),
    staleness: between(random, 0.1, 1),
  };
}

/** Two passes in three keep the start of the best route, and try to better the rest. */
function partOf(inputs: Int32Array | undefined, random: Random): Incumbent | undefined {
  return inputs && random() < 2 / 3 ? { inputs, branchFrame: Math.floor(random() * inputs.length) } : undefined;
}

/** Until the goal is reached, a pass goes on from some way before the last one's furthest point, or else from the start. */
function backedOff(inputs: Int32Array | undefined, random: Random): Incumbent | undefined {
  const branchFrame = (inputs?.length ?? 0) - Math.floor(between(random, 30, 800));
  return inputs && branchFrame > 0 ? { inputs, branchFrame } : undefined;
}

function* search(
  plan: Sm64Plan,
  goal: Goal,
  options: Sm64Options,
  lane: Lane,
): Generator<Attempt<N64Frames> | undefined, void> {
  const world = worldAfter(plan, options);
  const start = new Float32Array(world.saveLength);
  world.save(start, 0);
  const target = new Target(goal, options.scene?.holp !== undefined);
  const judge = new Judge(world, goal, target);
  const atlas = new Atlas(world.mario, target, lane.index);
  const random = seededRandom(Math.imul(lane.seed, 0x10001) + 0x3c6ef372 * lane.index ** 2);
  let told: Int32Array | undefined;
  const news = (): Attempt<N64Frames> | undefined => {
    if (!judge.best || judge.best === told) return undefined;
    told = judge.best;
    return { frames: framesOf(told) };
  };

  yield* atlas.draw();
  let lead: Int32Array | undefined;
  for (let pass = 0, width = FIRST_WIDTH; judge.usefulFrames > 0; pass++) {
    const { best, isReached, usefulFrames } = judge;
    width = Math.min(width * WIDENING, MOST_WIDTH, MOST_STATES / usefulFrames);
    const incumbent = isReached ? partOf(best, random) : backedOff(lead, random);
    const style = styleOf(random, Math.floor(width));
    const isBold = (isReached || !incumbent) && (pass === 0 || random() < 0.6);
    const guide = new Guide(target, isBold ? atlas.first : atlas.latest);
    const beam = new Beam(world, judge, guide, random, style);
    for (const _ of beam.run(start, incumbent)) yield news();
    yield news();
    if (!judge.best)
      throw new FramestickError("the search cannot go on: whatever is pressed, Mario dies or the game stops");
    if (judge.isReached) continue;
    lead = beam.furthestRoute;
    // A field takes as long as several passes, and one failure may be bad luck.
    if (pass % 2 === 1) yield* atlas.redraw(beam.furthest);
  }
}

export const SM64_SEARCHER: Searcher<Sm64Plan, Sm64Options> = { search };
