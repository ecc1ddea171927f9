import { eventsOf, simulateSm64 } from "../../../../core/games/sm64/library.ts";
import { readScene, sceneFileOf } from "../../../../host/node/scripts.ts";

const quad = (a, b, c, d) => [
  [...a, ...b, ...c],
  [...a, ...c, ...d],
];

/** A square about the origin, at a height. */
export const floor = (half, y = 0) => quad([-half, y, -half], [-half, y, half], [half, y, half], [half, y, -half]);

export const ceiling = (half, y) => quad([-half, y, -half], [half, y, -half], [half, y, half], [-half, y, half]);

/** A wall that faces -z. */
export const wall = (z, top = 1000) => quad([-1000, 0, z], [-1000, top, z], [1000, top, z], [1000, 0, z]);

export const scene = (action, start = {}, rest = {}) => ({
  triangles: floor(8000),
  start: { action, pos: [0, 0, 0], ...start },
  ...rest,
});

export const held = (frames, x, y, buttons = "") => Array.from({ length: frames }, () => [x, y, buttons]);

/** The scene that a plan's file names. */
export const sceneOf = (file, plan) => readScene(sceneFileOf(file, plan));

/** Of a scene's first frame. */
export const eventsAfter = (given, stickY) => eventsOf(simulateSm64(given, [[0, stickY]]).frames[0].flags);
