import { FramestickError } from "../../errors.ts";
import type { CameraFile, CameraFileKeys } from "./camera-file.ts";
import { SM64_ACTIONS, type Sm64Action } from "./mario/action.ts";
import { type SurfaceType, surfaceTypeNamed, TERRAINS, type Terrain, TYPES_WITH_FORCE } from "./surface-types.ts";

const SCENE_VERSION = 1;
/** The game itself holds 2,300. */
export const MAX_TRIANGLES = 50_000;
const MAX_PLATFORMS = 240;
/** The game itself holds 20. */
export const MAX_BOXES = 256;
/** The game itself holds 240. */
export const MAX_OBJECTS = 2000;
const MAX_PLATFORM_COORDINATE = 16_383;
export const FULL_HEALTH = 0x880;

export type Vector = [x: number, y: number, z: number];

/** x, y, z of three vertices, counter-clockwise as seen from the side that Mario meets. */
export type Triangle = readonly number[];

export interface Sm64Platform {
  /** Where it is before frame 0. */
  triangles: readonly Triangle[];
  /** Made one after another from frame 0. After the last, the platform rests. */
  moves: readonly { frames: number; velocity: readonly number[] }[];
}

/** The least x and z, the greatest x and z, and the height of the top. It has no bottom. */
export type Box = readonly number[];

export interface Sm64Start {
  /** The default is `idle`. */
  action?: Sm64Action;
  pos: readonly number[];
  forwardVel?: number;
  velY?: number;
  faceYaw?: number;
  /** 256 to a wedge. The default is full, 2176. */
  health?: number;
}

/** Something that is not simulated: an upright cylinder, from `depth` below its position to `height` above. */
export interface Sm64Object {
  name: string;
  pos: readonly number[];
  radius: number;
  height: number;
  depth?: number;
}

/** It pulls or pushes a swimmer within this radius, which is not simulated. */
export interface Sm64Whirlpool {
  pos: readonly number[];
  radius: number;
}

/** What stands still in a scene. */
export interface Layout {
  triangles: readonly Triangle[];
  /** For each type, the indexes of the triangles that have it. The rest are `default`. */
  surfaces?: { readonly [type in SurfaceType]?: readonly number[] };
  /** By triangle, the parameter of its wind, moving sand or current. */
  forces?: { readonly [triangle: number]: number };
  /** The default is `grass`. */
  terrain?: Terrain;
  /** The first box that holds a point gives its level. */
  waterBoxes?: readonly Box[];
  gasBoxes?: readonly Box[];
  objects?: readonly Sm64Object[];
  whirlpools?: readonly Sm64Whirlpool[];
}

export interface Sm64Scene extends Layout {
  start: Sm64Start;
  /** From Mario to the camera. A list gives one for each frame, and its last holds. The default is behind him. */
  cameraYaw?: number | readonly number[];
  /** Set where `cameraYaw` was read from a file. */
  cameraFile?: CameraFile;
  /** Wherever there is no water box. */
  waterLevel?: number;
  /** The held object's last position. Giving it puts an object in Mario's hands. */
  holp?: readonly number[];
  platforms?: readonly Sm64Platform[];
  /** Sentences that are shown with a result, such as what a level's files leave out. */
  notes?: readonly string[];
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

const anything: Check = () => {};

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

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** An object whose keys are the user's. */
const table =
  (item: Check, what: string): Check =>
  (value, path) => {
    if (!isRecord(value)) throw new SceneError(path, `must be an object with ${what}`);
    for (const key of Object.keys(value)) inside(item, value[key], path, key);
  };

function record(required: Record<string, Check>, optional: Record<string, Check> = {}): Check {
  const checks = new Map(Object.entries({ ...required, ...optional }));
  const needed = Object.keys(required);
  return (fields, path) => {
    if (!isRecord(fields)) throw new SceneError(path, `must be an object with ${needed.join(" and ")}`);
    for (const key in fields) {
      const check = checks.get(key);
      if (!check) throw new SceneError([...path, key], `is not a known key: use ${[...checks.keys()].join(", ")}`);
      const field = fields[key];
      if (field !== undefined && check !== anything) inside(check, field, path, key);
    }
    for (const key of needed) if (fields[key] === undefined) throw new SceneError(path, `lacks "${key}"`);
  };
}

function oneOf(names: readonly string[]): Check {
  const known = new Set<unknown>(names);
  return (value, path) => {
    if (!known.has(value)) throw new SceneError(path, `must be one of ${names.join(", ")}`);
  };
}

const trianglesOf = (coordinate: Check): Check =>
  list(
    list(coordinate, "nine numbers, x, y and z for each vertex", 9),
    `at most ${MAX_TRIANGLES} triangles`,
    0,
    MAX_TRIANGLES,
  );

const vector = list(float, "x, y and z", 3);
const signed16 = whole(-32768, 32767);
/** Signed or not, as tools differ. */
const any16 = whole(-32768, 65535);
const yaws = list(any16, "one or more yaws", 1, Infinity);
const indexes = list(whole(0, MAX_TRIANGLES), "triangles' indexes", 0, MAX_TRIANGLES);
const boxes = list(list(signed16, "x1, z1, x2, z2 and the top's y", 5), `at most ${MAX_BOXES} boxes`, 0, MAX_BOXES);
const moves = list(record({ frames: whole(1, 2 ** 31 - 1), velocity: vector }), "moves", 0, Infinity);
const platform = record({ triangles: trianglesOf(whole(-MAX_PLATFORM_COORDINATE, MAX_PLATFORM_COORDINATE)), moves });
const start = record(
  { pos: vector },
  { action: oneOf(SM64_ACTIONS), forwardVel: float, velY: float, faceYaw: any16, health: whole(0, FULL_HEALTH) },
);

const text: Check = (value, path) => {
  if (typeof value !== "string" || value === "") throw new SceneError(path, "must be text, in double quotes");
};
const column: Check = (value, path) => (typeof value === "number" ? whole(1, 10_000) : text)(value, path);
const columns = { column, frameColumn: column, frameZero: whole(-(2 ** 32), 2 ** 32) };
const spans = list(list(whole(0, 2 ** 31), "a first and a last frame", 2), "spans of frames", 1, Infinity);
const cameraFile = record({ file: text, spans }, columns);
const cameraFileKeys = record({ file: text }, { ...columns, unit: oneOf(["game", "degrees"]) });

/** The table of yaws that a scene's file names as its `cameraYaw`, if it names one. */
export function cameraFileKeysOf(scene: unknown): CameraFileKeys | undefined {
  const given = isRecord(scene) && scene.cameraYaw;
  const keys: unknown = typeof given === "string" && Number.isNaN(Number(given)) ? { file: given } : given;
  if (!isRecord(keys)) return undefined;
  cameraFileKeys(keys, ["cameraYaw"]);
  return keys as unknown as CameraFileKeys;
}

const object = record({ name: text, pos: vector, radius: float, height: float }, { depth: float });
const objects = (item: Check): Check => list(item, `at most ${MAX_OBJECTS} objects`, 0, MAX_OBJECTS);
const names = list(text, "objects' names", 0, MAX_OBJECTS);
const fileKeys = record({}, { collision: text, ignore: names });

/** The keys that only a scene's file can have, and the rest of it. */
export function splitFileKeys(value: unknown): { collision?: string; ignore?: string[]; rest: unknown } {
  if (!isRecord(value)) return { rest: value };
  const { collision, ignore, ...rest } = value;
  fileKeys({ collision, ignore }, []);
  for (const key of collision === undefined ? [] : ["triangles", "surfaces", "forces"])
    if (key in rest) throw new SceneError([key], 'cannot be given with "collision", whose file has its own');
  return { collision: collision as string | undefined, ignore: ignore as string[] | undefined, rest };
}

const onlyInFile: Check = (_value, path) => {
  throw new SceneError(path, "is for a scene's file, which readScene or parseScene must load");
};

/** `layout` stands in for the checks of a layout's parts. */
const sceneWith = (layout?: Check): Check =>
  record(
    { triangles: layout ?? trianglesOf(signed16), start },
    {
      version: whole(1, SCENE_VERSION),
      name: anything,
      collision: onlyInFile,
      ignore: onlyInFile,
      surfaces: layout ?? table(indexes, "a list of triangles for each type"),
      forces: layout ?? table(any16, "a number for each triangle's index"),
      terrain: layout ?? oneOf(TERRAINS),
      cameraYaw: (value, path) => (Array.isArray(value) ? yaws : any16)(value, path),
      cameraFile,
      waterLevel: signed16,
      waterBoxes: layout ?? boxes,
      gasBoxes: layout ?? boxes,
      objects: layout ?? objects(object),
      whirlpools: layout ?? objects(record({ pos: vector, radius: float })),
      holp: vector,
      platforms: list(platform, `at most ${MAX_PLATFORMS} platforms`, 0, MAX_PLATFORMS),
      notes: list(text, "sentences", 0, Infinity),
    },
  );

const checkShape = sceneWith();
const checkShapeButLayout = sceneWith(anything);

function checkTypes({ triangles, surfaces = {}, forces = {} }: Layout): void {
  const types = new Map<string, SurfaceType>();
  for (const [name, members = []] of Object.entries(surfaces)) {
    const type = surfaceTypeNamed(name);
    if (!type)
      throw new SceneError(["surfaces", name], 'is not a surface type: write SURFACE_VERY_SLIPPERY as "very_slippery"');
    members.forEach((triangle, at) => {
      const path = ["surfaces", name, at];
      const other = types.get(`${triangle}`) ?? type;
      if (triangle >= triangles.length)
        throw new SceneError(path, `is ${triangle}, but there are ${triangles.length} triangles, counted from 0`);
      if (other !== type) throw new SceneError(path, `is triangle ${triangle}, which is already ${other}`);
      types.set(`${triangle}`, type);
    });
  }
  for (const [triangle, force] of Object.entries(forces)) {
    const fault = forceFault(types.get(triangle) ?? "default", force);
    if (fault) throw new SceneError(["forces", triangle], fault);
  }
}

/** Why a surface cannot have a force, if it cannot. */
export function forceFault(type: SurfaceType, force: number): string | undefined {
  if (!TYPES_WITH_FORCE.includes(type)) return `is for a triangle of type ${type}, which takes no force`;
  const picksSpeed = type !== "horizontal_wind" && type !== "0004";
  return picksSpeed && force >> 8 !== ((force >> 8) & 3)
    ? "has a high byte over 3, and the game has only four speeds"
    : undefined;
}

function checkTravel({ triangles, moves }: Sm64Platform, index: number): void {
  for (const axis of [0, 1, 2]) {
    const coordinates = triangles.flatMap((vertices) => [vertices[axis], vertices[axis + 3], vertices[axis + 6]]);
    const least = coordinates.reduce((a, b) => Math.min(a, b), Infinity);
    const most = coordinates.reduce((a, b) => Math.max(a, b), -Infinity);
    let offset = 0;
    for (const [move, { frames, velocity }] of moves.entries()) {
      offset += frames * velocity[axis];
      if (least + offset < -MAX_PLATFORM_COORDINATE || most + offset > MAX_PLATFORM_COORDINATE)
        throw new SceneError(
          ["platforms", index, "moves", move],
          `takes the platform beyond ±${MAX_PLATFORM_COORDINATE}`,
        );
    }
  }
}

/** Throws a `SceneError` for the first fault. A layout that has passed before, as it is now, need not be checked. */
export function checkScene(value: unknown, isLayoutChecked = false): asserts value is Sm64Scene {
  const version = (value as { version?: unknown } | null | undefined)?.version;
  if (typeof version === "number" && version > SCENE_VERSION)
    throw new SceneError(["version"], `is ${version}, and this Framestick reads up to ${SCENE_VERSION}: update it`);
  (isLayoutChecked ? checkShapeButLayout : checkShape)(value, []);
  const scene = value as Sm64Scene;
  if (!isLayoutChecked) checkTypes(scene);
  if (scene.start.action === "flutter_kick" && scene.waterLevel === undefined && !scene.waterBoxes?.length)
    throw new SceneError(
      ["start", "action"],
      'is a swimming action, so the scene needs a "waterLevel" or "waterBoxes"',
    );
  scene.platforms?.forEach(checkTravel);
}
