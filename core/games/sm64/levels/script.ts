// What a level's `script.c` and an area's `macro.inc.c` add to a mesh. Commands that do not bear on Mario are skipped.
import { quoted } from "../../../wording.ts";
import type { Sm64Object, Sm64Start, Sm64Whirlpool } from "../scene.ts";
import { TERRAINS, type Terrain } from "../surface-types.ts";
import { type CSource, evaluate, type Macro, type Names } from "./c-source.ts";
import { objectsAt } from "./hitboxes.ts";

export interface Area {
  terrain: Terrain;
  /** Absent where the level starts in another area. */
  start?: Sm64Start;
  objects: Sm64Object[];
  whirlpools: Sm64Whirlpool[];
  /** Whether an object sets the height of the water. */
  movesWater: boolean;
}

const MOVES_WATER = ["bhvInitializeChangingWaterLevel", "bhvInvisibleObjectsUnderBridge", "bhvWaterLevelPillar"];

/** Only the bytes that give a size are needed, and those are written as numbers. */
const parameterNames: Names = (name, argument = 0) =>
  argument << (32 - 8 * Number(/^BPARAM([1-4])$/.exec(name)?.[1] ?? 4));

function terrainOf(source: CSource, { args: [written = ""], offset }: Macro): number {
  const index = evaluate(written, (name) =>
    TERRAINS.findIndex((terrain) => name === `TERRAIN_${terrain.toUpperCase()}`),
  );
  return index !== undefined && index in TERRAINS
    ? index
    : source.refuse(offset, `${quoted(written)} is not a terrain`);
}

/** `apply_water_current`. One area of Dire, Dire Docks pulls from twice as far. */
function whirlpoolOf(source: CSource, macro: Macro, collision: string): Sm64Whirlpool {
  const isWide = collision === "ddd_seg7_area_2_collision" && source.number(macro, 5) >= 0;
  return { pos: source.vector(macro, 2), radius: isWide ? 4000 : 2000 };
}

function startOf(source: CSource, macro: Macro): Sm64Start {
  return { pos: source.vector(macro, 2), faceYaw: ((source.number(macro, 1) * 0x8000) / 180) & 0xffff };
}

/** Each area's commands, from its `AREA` on, with those of the scripts that it calls. */
function areasOf(scripts: Map<string, Macro[]>): Macro[][] {
  const areas: Macro[][] = [];
  for (const script of scripts.values()) {
    let area: Macro[] | undefined;
    for (const macro of script) {
      if (macro.name === "AREA") {
        area = [];
        areas.push(area);
      } else if (macro.name === "END_AREA") area = undefined;
      area?.push(macro);
    }
  }
  return areas;
}

function withCalledScripts(area: Macro[], scripts: Map<string, Macro[]>): Set<Macro> {
  const all = new Set(area);
  const called = new Set<string>();
  for (const { name, args } of all) {
    if (name !== "JUMP_LINK" || called.has(args[0])) continue;
    called.add(args[0]);
    for (const macro of scripts.get(args[0]) ?? []) all.add(macro);
  }
  return all;
}

/** The area whose mesh is the array of this name, if the script has one. */
export function readArea(source: CSource, collision: string): Area | undefined {
  const scripts = new Map(Array.from(source.arraysOf("LevelScript"), ([name, at]) => [name, source.macrosFrom(at)]));
  const own = areasOf(scripts).find((area) =>
    area.some(({ name, args }) => name === "TERRAIN" && args[0] === collision),
  );
  if (!own) return undefined;

  const area: Area = { terrain: "grass", objects: [], whirlpools: [], movesWater: false };
  for (const macro of withCalledScripts(own, scripts)) {
    const { name, args } = macro;
    if (name === "TERRAIN_TYPE") area.terrain = TERRAINS[terrainOf(source, macro)];
    // Fast64 drops a letter.
    else if (name === "WHIRLPOOL" || name === "WHIRPOOL") area.whirlpools.push(whirlpoolOf(source, macro, collision));
    else if (name === "OBJECT" || name === "OBJECT_WITH_ACTS") {
      source.checkArguments(macro, name === "OBJECT" ? 9 : 10);
      area.objects.push(...objectsAt(args[8], source.vector(macro, 1), evaluate(args[7], parameterNames)));
      area.movesWater ||= MOVES_WATER.includes(args[8]);
    }
  }
  const start = [...scripts.values()].flat().findLast(({ name }) => name === "MARIO_POS");
  if (start && source.number(start, 0) === source.number(own[0], 0)) area.start = startOf(source, start);
  return area;
}

export function readMacroObjects(source: CSource): Sm64Object[] {
  return source
    .macrosFrom(source.firstArrayOf("MacroObject", "an area's macro.inc.c")[1])
    .filter(({ name }) => name !== "MACRO_OBJECT_END")
    .flatMap((macro) => objectsAt(macro.args[0] ?? "", source.vector(macro, 2)));
}
