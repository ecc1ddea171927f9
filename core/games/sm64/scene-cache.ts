// A search runs many short inputs on one scene, which should be checked and indexed once. A caller may also change a
// scene between calls, so each call compares its layout with a copy. What is frozen cannot change, and is not read again.
import { Grid } from "./grid.ts";
import { Objects } from "./objects.ts";
import { Platforms } from "./platforms.ts";
import { chained, Probe, type Surroundings } from "./probe.ts";
import { checkScene, type Layout, type Sm64Scene, type Triangle } from "./scene.ts";

type Data = { readonly [key: string]: unknown };

const isObject = (value: unknown): value is Data => typeof value === "object" && value !== null;

/** Freezes a value and all that it holds. */
export function freeze(value: unknown): void {
  if (isObject(value)) Object.values(Object.freeze(value)).forEach(freeze);
}

const isFrozen = (value: unknown): boolean =>
  !isObject(value) || (Object.isFrozen(value) && Object.values(value).every(isFrozen));

function cloned<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(cloned) as Value;
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, cloned(part)])) as Value;
}

const copyOf = <Value>(value: Value): Value => (isFrozen(value) ? value : cloned(value));

function isSame(now: unknown, copy: unknown): boolean {
  if (now === copy) return true;
  if (!isObject(now) || !isObject(copy) || Array.isArray(now) !== Array.isArray(copy)) return false;
  if (Array.isArray(copy)) return now.length === copy.length && copy.every((part, at) => isSame(now[at], part));
  const keys = Object.keys(copy);
  return Object.keys(now).length === keys.length && keys.every((key) => isSame(now[key], copy[key]));
}

/** As `isSame`, several times faster. */
function sameTriangles(triangles: readonly Triangle[], copies: readonly Triangle[]): boolean {
  if (triangles === copies) return true;
  if (triangles.length !== copies.length) return false;
  for (let index = 0; index < copies.length; index++) {
    const now = triangles[index];
    const copy = copies[index];
    const sameFirst = now?.length === 9 && now[0] === copy[0] && now[1] === copy[1] && now[2] === copy[2];
    const sameSecond = sameFirst && now[3] === copy[3] && now[4] === copy[4] && now[5] === copy[5];
    if (!(sameSecond && now[6] === copy[6] && now[7] === copy[7] && now[8] === copy[8])) return false;
  }
  return true;
}

const sameLayout = (now: Layout, copy: Layout): boolean =>
  now.terrain === copy.terrain &&
  isSame(now.surfaces, copy.surfaces) &&
  isSame(now.forces, copy.forces) &&
  isSame(now.waterBoxes, copy.waterBoxes) &&
  isSame(now.gasBoxes, copy.gasBoxes) &&
  isSame(now.objects, copy.objects) &&
  isSame(now.whirlpools, copy.whirlpools) &&
  sameTriangles(now.triangles, copy.triangles);

interface Indexed extends Surroundings {
  copy: Layout;
}

function indexed(layout: Layout): Indexed {
  const { triangles, surfaces, forces, terrain, waterBoxes, gasBoxes, objects, whirlpools } = layout;
  const copy = {
    triangles: isFrozen(triangles) ? triangles : triangles.map((vertices) => vertices.slice()),
    surfaces: copyOf(surfaces),
    forces: copyOf(forces),
    terrain,
    waterBoxes: copyOf(waterBoxes),
    gasBoxes: copyOf(gasBoxes),
    objects: copyOf(objects),
    whirlpools: copyOf(whirlpools),
  };
  return {
    copy,
    grid: new Grid(layout),
    water: chained(waterBoxes),
    gas: chained(gasBoxes),
    objects: objects?.length || whirlpools?.length ? new Objects(copy) : undefined,
  };
}

const known = new WeakMap<Layout["triangles"], Indexed>();

/** Throws a `SceneError` if the scene is malformed. */
export function probeIn(scene: Sm64Scene): Probe {
  let found = known.get(scene?.triangles);
  if (found && sameLayout(scene, found.copy)) checkScene(scene, true);
  else {
    checkScene(scene);
    found = indexed(scene);
    known.set(scene.triangles, found);
  }
  const { platforms, terrain, waterLevel } = scene;
  return new Probe(found, platforms?.length ? new Platforms(platforms, terrain) : undefined, waterLevel);
}
