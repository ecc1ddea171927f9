// A search runs many short inputs on one scene, which should be checked and indexed once. A caller may also change a
// scene between calls, so each call compares the mesh with a copy. What is frozen cannot change, and is not read again.
import { Grid } from "./grid.ts";
import { Platforms } from "./platforms.ts";
import { Probe } from "./probe.ts";
import { checkScene, type Mesh, type Sm64Scene, type Triangle } from "./scene.ts";

type Data = { readonly [key: string]: unknown };

const isObject = (value: unknown): value is Data => typeof value === "object" && value !== null;

/** Freezes a value and all that it holds. */
export function frozen<Value>(value: Value): Value {
  if (isObject(value)) for (const part of Object.values(Object.freeze(value))) frozen(part);
  return value;
}

const isFrozen = (value: unknown): boolean =>
  !isObject(value) || (Object.isFrozen(value) && Object.values(value).every(isFrozen));

function sameNumbers(now: unknown, copy: readonly number[]): boolean {
  if (!Array.isArray(now) || now.length !== copy.length) return false;
  for (let at = 0; at < copy.length; at++) if (now[at] !== copy[at]) return false;
  return true;
}

function sameTriangles(now: readonly Triangle[], copy: readonly Triangle[]): boolean {
  if (now === copy) return true;
  if (now.length !== copy.length) return false;
  for (let at = 0; at < copy.length; at++) if (!sameNumbers(now[at], copy[at])) return false;
  return true;
}

/** For `surfaces` and `forces`. */
function sameTable(now: unknown, copy: unknown): boolean {
  if (now === copy) return true;
  if (!isObject(now) || !isObject(copy) || Object.keys(now).length !== Object.keys(copy).length) return false;
  return Object.entries(copy).every(([key, old]) =>
    Array.isArray(old) ? sameNumbers(now[key], old) : now[key] === old,
  );
}

const copyOf = ({ triangles, surfaces, forces, terrain }: Mesh): Mesh => ({
  triangles: isFrozen(triangles) ? triangles : triangles.map((vertices) => vertices.slice()),
  surfaces: isFrozen(surfaces) ? surfaces : JSON.parse(JSON.stringify(surfaces)),
  forces: isFrozen(forces) ? forces : { ...forces },
  terrain,
});

const isSame = (now: Mesh, copy: Mesh): boolean =>
  now.terrain === copy.terrain &&
  sameTriangles(now.triangles, copy.triangles) &&
  sameTable(now.surfaces, copy.surfaces) &&
  sameTable(now.forces, copy.forces);

const known = new WeakMap<Mesh["triangles"], { copy: Mesh; grid: Grid }>();

function checkedGridOf(scene: Sm64Scene): Grid {
  const before = known.get(scene?.triangles);
  const isKnown = before !== undefined && isSame(scene, before.copy);
  checkScene(scene, isKnown);
  if (isKnown) return before.grid;
  const grid = new Grid(scene);
  known.set(scene.triangles, { copy: copyOf(scene), grid });
  return grid;
}

/** Throws a `SceneError` if the scene is malformed. */
export function probeIn(scene: Sm64Scene): Probe {
  const grid = checkedGridOf(scene);
  return new Probe(grid, scene.platforms?.length ? new Platforms(scene.platforms, scene.terrain) : undefined, scene);
}
