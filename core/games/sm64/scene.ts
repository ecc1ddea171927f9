import { FramestickError } from "../../errors.ts";
import { SM64_ACTIONS, type Sm64Action } from "./subjects.ts";

const SCENE_VERSION = 1;
/** The game itself holds 2,300. */
const MAX_TRIANGLES = 50_000;
const MAX_PLATFORMS = 240;
/** Beyond this, the game's integer arithmetic on vertices would overflow. */
const MAX_COORDINATE = 16_383;

export type Vector = [x: number, y: number, z: number];

/** x, y, z of three vertices, counter-clockwise as seen from the side that Mario meets. */
export type Triangle = readonly number[];

export interface Sm64Platform {
  /** Where it is before frame 0. */
  triangles: readonly Triangle[];
  /** Made one after another from frame 0. After the last, the platform rests. */
  moves: readonly { frames: number; velocity: readonly number[] }[];
}

export interface Sm64Scene {
  triangles: readonly Triangle[];
  start: { action: Sm64Action; pos: readonly number[]; forwardVel?: number; velY?: number; faceYaw?: number };
  /** From Mario to the camera. A list gives one for each frame, and its last holds. The default is behind him. */
  cameraYaw?: number | readonly number[];
  waterLevel?: number;
  /** The held object's last position. Giving it puts an object in Mario's hands. */
  holp?: readonly number[];
  platforms?: readonly Sm64Platform[];
}

export type ScenePath = readonly (string | number)[];

/** A fault in a scene, with the keys that lead to it. */
export class SceneError extends FramestickError {
  override name = "SceneError";

  constructor(
    readonly path: ScenePath,
    reason: string,
  ) {
    const keys = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");
    super(`${keys.slice(1) || "the scene"} ${reason}`);
  }
}

type Check = (value: unknown, path: (string | number)[]) => void;

function inside(check: Check, value: unknown, path: (string | number)[], key: string | number): void {
  path.push(key);
  check(value, path);
  path.pop();
}

const whole =
  (least: number, most: number): Check =>
  (value, path) => {
    if (!Number.isInteger(value) || (value as number) < least || (value as number) > most)
      throw new SceneError(path, `must be a whole number from ${least} to ${most}`);
  };

const float: Check = (value, path) => {
  if (typeof value !== "number" || !Number.isFinite(Math.fround(value)))
    throw new SceneError(path, "must be a number that fits a 32-bit float");
};

const list =
  (item: Check, what: string, least: number, most = least): Check =>
  (value, path) => {
    if (!Array.isArray(value) || value.length < least || value.length > most)
      throw new SceneError(path, `must be a list of ${what}${Array.isArray(value) ? `; it has ${value.length}` : ""}`);
    for (let index = 0; index < value.length; index++) inside(item, value[index], path, index);
  };

function record(required: Record<string, Check>, optional: Record<string, Check> = {}): Check {
  const checks = new Map(Object.entries({ ...required, ...optional }));
  const needed = Object.keys(required);
  return (value, path) => {
    if (typeof value !== "object" || value === null || Array.isArray(value))
      throw new SceneError(path, `must be an object with ${needed.join(" and ")}`);
    const fields = value as Record<string, unknown>;
    for (const key of Object.keys(fields)) {
      const check = checks.get(key);
      if (!check) throw new SceneError([...path, key], `is not a known key: use ${[...checks.keys()].join(", ")}`);
      if (fields[key] !== undefined) inside(check, fields[key], path, key);
    }
    for (const key of needed) if (fields[key] === undefined) throw new SceneError(path, `lacks "${key}"`);
  };
}

const action: Check = (value, path) => {
  if (!SM64_ACTIONS.includes(value as Sm64Action))
    throw new SceneError(path, `must be one of ${SM64_ACTIONS.join(", ")}`);
};

const anything: Check = () => {};
const vector = list(float, "x, y and z", 3);
const yaw = whole(-32768, 65535);
const yaws = list(yaw, "one or more yaws", 1, Infinity);
const triangle = list(whole(-MAX_COORDINATE, MAX_COORDINATE), "nine numbers, x, y and z for each vertex", 9);
const triangles = list(triangle, `at most ${MAX_TRIANGLES} triangles`, 0, MAX_TRIANGLES);
const moves = list(record({ frames: whole(1, 2 ** 31 - 1), velocity: vector }), "moves", 0, Infinity);

const checkShape = record(
  { triangles, start: record({ action, pos: vector }, { forwardVel: float, velY: float, faceYaw: yaw }) },
  {
    version: whole(1, SCENE_VERSION),
    name: anything,
    cameraYaw: (value, path) => (Array.isArray(value) ? yaws : yaw)(value, path),
    waterLevel: whole(-32768, 32767),
    holp: vector,
    platforms: list(record({ triangles, moves }), `at most ${MAX_PLATFORMS} platforms`, 0, MAX_PLATFORMS),
  },
);

function checkTravel({ triangles, moves }: Sm64Platform, index: number): void {
  for (const axis of [0, 1, 2]) {
    const coordinates = triangles.flatMap((vertices) => [vertices[axis], vertices[axis + 3], vertices[axis + 6]]);
    const least = coordinates.reduce((a, b) => Math.min(a, b), Infinity);
    const most = coordinates.reduce((a, b) => Math.max(a, b), -Infinity);
    let offset = 0;
    for (const [move, { frames, velocity }] of moves.entries()) {
      offset += frames * velocity[axis];
      if (least + offset < -MAX_COORDINATE || most + offset > MAX_COORDINATE)
        throw new SceneError(["platforms", index, "moves", move], `takes the platform beyond ±${MAX_COORDINATE}`);
    }
  }
}

/** Throws a `SceneError` for the first fault. */
export function checkScene(value: unknown): asserts value is Sm64Scene {
  const version = (value as { version?: unknown } | null | undefined)?.version;
  if (typeof version === "number" && version > SCENE_VERSION)
    throw new SceneError(["version"], `is ${version}, and this Framestick reads up to ${SCENE_VERSION}: update it`);
  checkShape(value, []);
  const scene = value as Sm64Scene;
  if (scene.start.action === "flutter_kick" && scene.waterLevel === undefined)
    throw new SceneError(["start", "action"], 'is a swimming action, so the scene needs a "waterLevel"');
  scene.platforms?.forEach(checkTravel);
}
