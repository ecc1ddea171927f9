// A scene from the user's copy of a level: an area's mesh, and whatever the files beside it tell.
import { InputError } from "../../../errors.ts";
import type { SceneFileReader } from "../../game.ts";
import { MAX_OBJECTS, type Sm64Scene, type Sm64Start } from "../scene.ts";
import { freeze, probeIn } from "../scene-cache.ts";
import { CSource } from "./c-source.ts";
import { readCollision } from "./collision.ts";
import { type Area, readArea, readMacroObjects } from "./script.ts";

/** From the mesh's folder: as in the decompilation, as Fast64 exports, and as a user may copy it. */
const SCRIPT_PATHS = ["../../script.c", "../script.c", "script.c"];

export interface Level extends Omit<Sm64Scene, "start"> {
  start?: Sm64Start;
}

const ifReadable = <File>(reading: Promise<File>): Promise<File | undefined> =>
  reading.catch((error) => (error instanceof InputError ? undefined : Promise.reject(error)));

async function areaUsing(collision: string, readBeside: SceneFileReader): Promise<Area | undefined> {
  for (const path of SCRIPT_PATHS) {
    const script = await ifReadable(readBeside(path));
    // A file of that name may be anyone's, and its faults are then none of ours.
    const area = script?.text.includes(collision) && readArea(new CSource(script.text, script.name), collision);
    if (area) return area;
  }
  return undefined;
}

/** `init_mario`. He starts no lower than the floor, and swims if the water is deep. */
function settled(level: Level, start: Sm64Start): Sm64Start {
  const probe = probeIn({ ...level, start });
  const [x, given, z] = start.pos;
  probe.findFloor(x, given, z);
  // Adding 0 turns the -0 of a level floor into 0.
  const y = Math.max(given, probe.floorHeight) + 0;
  return { ...start, pos: [x, y, z], action: y <= probe.waterLevelAt({ x, y, z }) - 100 ? "water_idle" : "idle" };
}

/** `readBeside` takes paths from the mesh's folder. The parts are frozen, so that a simulation need not check them again. */
export async function readLevel(text: string, file: string, readBeside: SceneFileReader): Promise<Level> {
  const { name, objects: specialObjects, ...mesh } = readCollision(new CSource(text, file));
  const area = await areaUsing(name, readBeside);
  const macros = await ifReadable(readBeside("macro.inc.c"));
  const macroObjects = macros ? readMacroObjects(new CSource(macros.text, macros.name)) : [];
  const objects = [...specialObjects, ...(area?.objects ?? []), ...macroObjects];
  if (objects.length + (area?.whirlpools.length ?? 0) > MAX_OBJECTS)
    throw new InputError({ file }, `the area has more than the limit of ${MAX_OBJECTS} objects`);

  const notes: string[] = [];
  if (!area)
    notes.push(`No script.c that uses ${name} could be read, so its terrain, whirlpools and most objects are unknown.`);
  if (area?.movesWater) notes.push("The game can move this area's water, so it may not be at the file's height.");
  const level = { ...mesh, terrain: area?.terrain, objects, whirlpools: area?.whirlpools ?? [], notes };
  Object.values(level).forEach(freeze);
  return { ...level, start: area?.start && settled(level, area.start) };
}
