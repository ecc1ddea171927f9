// Super Mario 64's search problems, beside the reference's answers, and far goals in the game's levels.

import { join } from "node:path";
import { readScene, search } from "framestick";
import { goalText, mirrored, NO_FRAMES, PROBLEMS } from "../core/games/sm64/problems.ts";
import { duration, goal, printTable } from "./table.ts";

const { FRAMESTICK_SM64_SOURCE: source } = process.env;
const SECONDS = 10;

/** From where each level starts him, to within 200 units on each axis. */
const FAR_GOALS = [
  ["castle_grounds", "the door", [0, 803, -2800]],
  ["bob", "the summit", [1636, 4300, -5567]],
  ["wf", "the roof", [0, 3584, 0]],
  ["jrb", "the sea floor", [5000, -4800, 2500]],
  ["hmc", "over the rolling rocks", [-5000, 2900, -6700]],
  ["ssl", "the pyramid's top", [-2050, 1100, -580]],
  ["sl", "the snowman's head", [700, 4300, 690]],
  ["ttm", "the summit", [1200, 2400, 150]],
];

async function timed(options) {
  let [fewest, foundMs] = [Infinity, SECONDS * 1000];
  const onProgress = ({ seconds, best }) => {
    if (best?.reached && best.frames < fewest) [fewest, foundMs] = [best.frames, 1000 * seconds];
  };
  const { reached, frames } = await search(NO_FRAMES, { ...options, seconds: SECONDS, onProgress });
  return { frames: reached ? frames : Infinity, after: reached ? duration(foundMs) : "" };
}

const framesText = (frames) => (frames === Infinity ? "not reached" : frames);

export async function sm64Search() {
  const rows = [];
  let [ours, theirs] = [0, 0];
  for (const problem of PROBLEMS) {
    const solve = ({ scene, goal: conditions }) => timed({ scene, goal: goalText(conditions) });
    const { frames, after } = await solve(problem);
    [ours, theirs] = [ours + frames, theirs + problem.best];
    rows.push({
      Problem: problem.name,
      Frames: framesText(frames),
      "Found after": after,
      Mirrored: framesText((await solve(mirrored(problem))).frames),
      Reference: problem.best,
      "Its CPU time": duration(1000 * problem.cpuSeconds),
    });
  }
  rows.push({ Problem: "All", Frames: framesText(ours), Reference: theirs, Goal: goal("as few", ours <= theirs) });
  printTable(`${SECONDS} s each, on every core.`, rows);
  if (!source) return;

  const far = [];
  for (const [level, place, point] of FAR_GOALS) {
    const scene = await readScene(join(source, "levels", level, "areas", "1", "collision.inc.c"));
    const conditions = point.map((value, axis) => `${"xyz"[axis]} = ${value} within 200`);
    const { frames, after } = await timed({
      scene: { ...scene, objects: [], whirlpools: [] },
      goal: conditions,
      maxFrames: 1500,
    });
    far.push({ Level: level, To: place, Frames: framesText(frames), "Found after": after });
  }
  printTable("The same, in the game's levels with no objects.", far);
}
