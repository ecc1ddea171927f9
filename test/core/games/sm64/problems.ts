// Search problems. `best` is the fewest frames that a beam search on the game's own code found in `cpuSeconds`, with a
// score written for that problem.

import { readFileSync } from "node:fs";
import { sm64Plan } from "../../../../core/games/sm64/plan.ts";
import { neutralN64Frames } from "../../../../core/plan/frames.ts";

export const PROBLEMS = readFileSync("test/fixtures/sm64/search.jsonl", "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .map(({ name, goal, best, cpuSeconds, ...scene }) => ({ name, goal, best, cpuSeconds, scene }));

export const NO_FRAMES = sm64Plan(neutralN64Frames(0));

export const goalText = (goal) => goal.map((words) => words.join(" ").replace("==", "="));

/** Mirrored so that +z becomes -x and +x becomes -z, and then moved. The same frames should do. */
export function mirrored({ name, goal, scene, ...rest }, [dx, dy, dz] = [333, -217, 1111]) {
  const point = ([x, y, z]) => [dx - z, y + dy, dz - x];
  const { triangles, start, waterLevel } = scene;
  const flipped = { ">=": "<=", "<=": ">=" };
  const condition = ([subject, comparison, value]) =>
    ({
      x: ["z", flipped[comparison], dz - value],
      y: ["y", comparison, value + dy],
      z: ["x", flipped[comparison], dx - value],
    })[subject] ?? [subject, comparison, value];
  return {
    ...rest,
    name: `${name}, mirrored`,
    goal: goal.map(condition),
    scene: {
      ...scene,
      triangles: triangles.map((corners) => [0, 6, 3].flatMap((at) => point(corners.slice(at)))),
      start: { ...start, pos: point(start.pos), faceYaw: (0xc000 - start.faceYaw) & 0xffff },
      ...(waterLevel !== undefined && { waterLevel: waterLevel + dy }),
    },
  };
}
