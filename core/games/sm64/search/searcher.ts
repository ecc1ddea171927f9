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
import { Beam, type Style } from "./beam.ts";
import { framesOf } from "./choices.ts";
import { Guide } from "./guide.ts";
import { Judge } from "./judge.ts";
import { Target } from "./target.ts";
import { Atlas } from "./atlas.ts";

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

function styleOf(random: Random, width: number): Style {
  const between = (least: number, most: number): number => least * (most / least) ** random();
  return {
    width,
    momentum: between(3, 20),
    heading: between(12, 32),
    pace: between(0.03, 0.6),
    rise: between(0.6, 1),
    conditions: between(0.5, 2),
    value: between(0.3, 3),
    grain: between(20, 80),
    actionCrowding: between(0.7, 8),
    nicheCrowding: between(1, 12),
    patience: between(60, 200),
    nicheSize: between(150, 1000),
    staleness: between(0.1, 1),
  };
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
  const atlas = new Atlas(world.mario, target);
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
    // Most passes keep the start of a route: the best one, or else the one that came furthest.
    const inputs = pass % (isReached ? 3 : 6) === 0 ? undefined : isReached ? best : lead;
    const incumbent = inputs && { inputs, branchFrame: Math.floor(random() ** (isReached ? 1 : 0.5) * inputs.length) };
    const style = styleOf(random, Math.floor(width));
    const isBold = isReached ? random() < 0.5 : pass % 12 === 0;
    const guide = new Guide(target, isBold ? atlas.first : atlas.latest);
    const beam = new Beam(world, judge, guide, random, style);
    for (const _ of beam.run(start, incumbent)) yield news();
    yield news();
    if (judge.isReached) continue;
    lead = beam.furthestRoute;
    // A field takes as long as several passes, and one failure may be bad luck.
    if (pass % 2 === 1) yield* atlas.redraw(beam.furthest);
  }
}

export const SM64_SEARCHER: Searcher<Sm64Plan, Sm64Options> = { search };
