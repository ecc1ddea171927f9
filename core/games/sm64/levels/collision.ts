// An area's `collision.inc.c`, read as `load_area_terrain` would read its array. What the game would misread is refused.
import { counted, quoted } from "../../../wording.ts";
import { type Box, forceFault, MAX_BOXES, MAX_TRIANGLES, type Sm64Object, type Triangle } from "../scene.ts";
import { type SurfaceType, surfaceTypeNamed, surfaceTypeNumbered, TYPES_WITH_FORCE } from "../surface-types.ts";
import { type CSource, evaluate, type Macro } from "./c-source.ts";
import { objectsAt } from "./hitboxes.ts";

/** The game finds a vertex by three times its number, in 16 bits. */
const LAST_VERTEX = 10_922;
/** Boxes below this id are water. From it on, every tenth is gas, and the others are mist. */
const FIRST_GAS_ID = 50;

const TRIANGLES = ["COL_TRI", "COL_TRI_SPECIAL"];
const SPECIAL_OBJECTS = ["SPECIAL_OBJECT", "SPECIAL_OBJECT_WITH_YAW", "SPECIAL_OBJECT_WITH_YAW_AND_PARAM"];

const ARGUMENT_COUNTS = new Map(
  Object.entries({
    COL_INIT: 0,
    COL_VERTEX_INIT: 1,
    COL_VERTEX: 3,
    COL_TRI_INIT: 2,
    COL_TRI: 3,
    COL_TRI_SPECIAL: 4,
    COL_TRI_STOP: 0,
    COL_SPECIAL_INIT: 1,
    SPECIAL_OBJECT: 4,
    SPECIAL_OBJECT_WITH_YAW: 5,
    SPECIAL_OBJECT_WITH_YAW_AND_PARAM: 6,
    COL_WATER_BOX_INIT: 1,
    COL_WATER_BOX: 6,
    COL_END: 0,
  }),
);

export interface Collision {
  /** The array's name, by which the level's script knows it. */
  name: string;
  triangles: Triangle[];
  surfaces: { [type in SurfaceType]?: number[] };
  forces: Record<number, number>;
  waterBoxes: Box[];
  gasBoxes: Box[];
  objects: Sm64Object[];
}

function typeOf(source: CSource, { args: [written], offset }: Macro): SurfaceType {
  // Fast64 still writes an older name for one type.
  const name = written === "SURFACE_CAMERA_PLATFORM" ? "camera_8_dir" : /^SURFACE_([A-Z\d_]+)$/.exec(written)?.[1];
  const type = name ? surfaceTypeNamed(name.toLowerCase()) : surfaceTypeNumbered(evaluate(written) ?? -1);
  return type ?? source.refuse(offset, `${quoted(written)} is not a surface type of the unmodified game`);
}

function addTriangles(
  source: CSource,
  level: Collision,
  type: SurfaceType,
  group: Macro[],
  vertices: number[][],
): void {
  const expected = TRIANGLES[Number(TYPES_WITH_FORCE.includes(type))];
  for (const macro of group) {
    const { name, offset } = macro;
    if (name !== expected)
      source.refuse(
        offset,
        `a triangle of type ${type} must be a ${expected}, or the unmodified game misreads the rest`,
      );
    if (vertices.length === 0) source.refuse(offset, "no vertices come before this triangle");
    if (level.triangles.length === MAX_TRIANGLES) source.refuse(offset, `the limit is ${MAX_TRIANGLES} triangles`);
    const last = Math.min(vertices.length - 1, LAST_VERTEX);
    const a = vertices[source.number(macro, 0, 0, last)];
    const b = vertices[source.number(macro, 1, 0, last)];
    const c = vertices[source.number(macro, 2, 0, last)];
    const index = level.triangles.push([a[0], a[1], a[2], b[0], b[1], b[2], c[0], c[1], c[2]]) - 1;
    if (type !== "default") {
      level.surfaces[type] ??= [];
      level.surfaces[type].push(index);
    }
    if (name === "COL_TRI") continue;
    level.forces[index] = source.number(macro, 3, -32768, 65535);
    const fault = forceFault(type, level.forces[index]);
    if (fault) source.refuse(offset, `the force ${fault}`);
  }
}

/** A later list of boxes replaces an earlier one. */
function setBoxes(source: CSource, level: Collision, group: Macro[]): void {
  if (group.length > MAX_BOXES) source.refuse(group[MAX_BOXES].offset, `the limit is ${MAX_BOXES} boxes`);
  const boxes = group.map((macro) => macro.args.map((_, index) => source.number(macro, index)));
  level.waterBoxes = boxes.filter(([id]) => id < FIRST_GAS_ID).map((box) => box.slice(1));
  level.gasBoxes = boxes.filter(([id]) => id >= FIRST_GAS_ID && id % 10 === 0).map((box) => box.slice(1));
}

/** Reads the file's first array. Any others belong to objects. */
export function readCollision(source: CSource): Collision {
  const [name, start] = source.firstArrayOf("Collision", "an area's collision.inc.c");
  const macros = source.macrosFrom(start);
  for (const macro of macros) {
    const count = ARGUMENT_COUNTS.get(macro.name);
    source.checkArguments(
      macro,
      count ?? source.refuse(macro.offset, `${quoted(macro.name)} is not a collision macro`),
    );
  }

  let at = 0;
  /** The macros after one whose last argument counts them. */
  const groupAfter = (head: Macro, members: string[]): Macro[] => {
    const count = source.number(head, head.args.length - 1, 0);
    const from = at;
    while (members.includes(macros[at]?.name)) at++;
    if (at - from !== count)
      source.refuse(head.offset, `${head.name} counts ${count}, but is followed by ${counted(at - from, members[0])}`);
    return macros.slice(from, at);
  };
  const level: Collision = { name, triangles: [], surfaces: {}, forces: {}, waterBoxes: [], gasBoxes: [], objects: [] };
  let vertices: number[][] = [];
  while (at < macros.length) {
    const macro = macros[at++];
    if (macro.name === "COL_END") return level;
    if (macro.name === "COL_INIT" && macros[at]?.name === "COL_VERTEX_INIT")
      vertices = groupAfter(macros[at++], ["COL_VERTEX"]).map((vertex) => source.vector(vertex, 0));
    else if (macro.name === "COL_TRI_INIT")
      addTriangles(source, level, typeOf(source, macro), groupAfter(macro, TRIANGLES), vertices);
    else if (macro.name === "COL_WATER_BOX_INIT") setBoxes(source, level, groupAfter(macro, ["COL_WATER_BOX"]));
    else if (macro.name === "COL_SPECIAL_INIT")
      for (const object of groupAfter(macro, SPECIAL_OBJECTS))
        level.objects.push(...objectsAt(object.args[0], source.vector(object, 1)));
    else if (macro.name.endsWith("_INIT"))
      source.refuse(macro.offset, "COL_INIT and COL_VERTEX_INIT must come as a pair");
    else if (macro.name !== "COL_TRI_STOP") source.refuse(macro.offset, `${macro.name} lacks the macro that counts it`);
  }
  return source.refuse(macros.at(-1)?.offset ?? start, "the array ends without COL_END()");
}
