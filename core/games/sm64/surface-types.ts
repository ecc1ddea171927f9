// The kinds of surface, after include/surface_terrains.h in n64decomp/sm64.

/** By the decompilation's `SURFACE_` names in lower case, with the game's numbers. Paintings are left to the pattern. */
const NAMED_TYPES = {
  default: 0x00,
  burning: 0x01,
  "0004": 0x04,
  hangable: 0x05,
  slow: 0x09,
  death_plane: 0x0a,
  close_camera: 0x0b,
  water: 0x0d,
  flowing_water: 0x0e,
  intangible: 0x12,
  very_slippery: 0x13,
  slippery: 0x14,
  not_slippery: 0x15,
  ttm_vines: 0x16,
  mgr_music: 0x1a,
  instant_warp_1b: 0x1b,
  instant_warp_1c: 0x1c,
  instant_warp_1d: 0x1d,
  instant_warp_1e: 0x1e,
  shallow_quicksand: 0x21,
  deep_quicksand: 0x22,
  instant_quicksand: 0x23,
  deep_moving_quicksand: 0x24,
  shallow_moving_quicksand: 0x25,
  quicksand: 0x26,
  moving_quicksand: 0x27,
  wall_misc: 0x28,
  noise_default: 0x29,
  noise_slippery: 0x2a,
  horizontal_wind: 0x2c,
  instant_moving_quicksand: 0x2d,
  ice: 0x2e,
  look_up_warp: 0x2f,
  hard: 0x30,
  warp: 0x32,
  timer_start: 0x33,
  timer_end: 0x34,
  hard_slippery: 0x35,
  hard_very_slippery: 0x36,
  hard_not_slippery: 0x37,
  vertical_wind: 0x38,
  boss_fight_camera: 0x65,
  camera_free_roam: 0x66,
  thi3_wallkick: 0x68,
  camera_8_dir: 0x69,
  camera_middle: 0x6e,
  camera_rotate_right: 0x6f,
  camera_rotate_left: 0x70,
  camera_boundary: 0x72,
  noise_very_slippery_73: 0x73,
  noise_very_slippery_74: 0x74,
  noise_very_slippery: 0x75,
  no_cam_collision: 0x76,
  no_cam_collision_77: 0x77,
  no_cam_col_very_slippery: 0x78,
  no_cam_col_slippery: 0x79,
  switch: 0x7a,
  vanish_cap_walls: 0x7b,
  ttc_painting_1: 0xf4,
  ttc_painting_2: 0xf5,
  ttc_painting_3: 0xf6,
  wobbling_warp: 0xfd,
  trapdoor: 0xff,
} as const;

export type SurfaceType = keyof typeof NAMED_TYPES | `painting_${"wobble" | "warp"}_${string}`;

const FIRST_WOBBLE = 0xa6;
const FIRST_PAINTING_WARP = 0xd3;
const LAST_PAINTING_WARP = 0xfc;

function typesByNumber(): Map<number, SurfaceType> {
  const types = new Map<number, SurfaceType>();
  for (const [type, number] of Object.entries(NAMED_TYPES)) types.set(number, type as SurfaceType);
  for (let number = FIRST_WOBBLE; number <= LAST_PAINTING_WARP; number++)
    if (!types.has(number))
      types.set(number, `painting_${number < FIRST_PAINTING_WARP ? "wobble" : "warp"}_${number.toString(16)}`);
  return types;
}

const TYPES = typesByNumber();
export const SM64_SURFACE_TYPES: readonly SurfaceType[] = [...TYPES.values()];
const NAMES = new Map<string, SurfaceType>(SM64_SURFACE_TYPES.map((type) => [type, type]));

export const surfaceTypeNumbered = (number: number): SurfaceType | undefined => TYPES.get(number);

/** Gives the table's own string, which compares with a literal as quickly as a number would. */
export const surfaceTypeNamed = (name: string): SurfaceType | undefined => NAMES.get(name);

/** `surface_has_force`. */
export const TYPES_WITH_FORCE: readonly SurfaceType[] = [
  "0004",
  "flowing_water",
  "horizontal_wind",
  "shallow_moving_quicksand",
  "moving_quicksand",
  "deep_moving_quicksand",
  "instant_moving_quicksand",
];

/** The kinds of area. Only snow, sand and slide change how Mario moves. */
export const TERRAINS = ["grass", "stone", "snow", "sand", "spooky", "water", "slide"] as const;
export type Terrain = (typeof TERRAINS)[number];

/** How slippery a floor is. They count from 0, so that a rule can keep a figure for each in a list. */
export const FloorClass = { notSlippery: 0, default: 1, slippery: 2, verySlippery: 3 } as const;
export type FloorClass = (typeof FloorClass)[keyof typeof FloorClass];

/** `mario_get_floor_class`, but for its rule on crawling. */
export function floorClassOf(type: SurfaceType, terrain: Terrain | undefined): FloorClass {
  switch (type) {
    case "not_slippery":
    case "hard_not_slippery":
    case "switch":
      return FloorClass.notSlippery;
    case "slippery":
    case "noise_slippery":
    case "hard_slippery":
    case "no_cam_col_slippery":
      return FloorClass.slippery;
    case "very_slippery":
    case "ice":
    case "hard_very_slippery":
    case "noise_very_slippery_73":
    case "noise_very_slippery_74":
    case "noise_very_slippery":
    case "no_cam_col_very_slippery":
      return FloorClass.verySlippery;
    default:
      return terrain === "slide" ? FloorClass.verySlippery : FloorClass.default;
  }
}

/** Whether the level can move Mario elsewhere when this is his floor. */
export const isWarp = (type: SurfaceType): boolean =>
  type !== "default" && /^(warp|instant_warp_.*|painting_warp_.*|ttc_painting_.|wobbling_warp|trapdoor)$/.test(type);

/** What a surface does to Mario, beyond its class. Most do nothing, which a number tells sooner than a name. */
export enum Effect {
  none,
  burning,
  hangable,
  slow,
  intangible,
  current,
  wind,
  updraft,
  quicksand,
  /** A death plane, a warp or the slide's finish line. */
  exit,
}

const EFFECTS: { [type in SurfaceType]?: Effect } = {
  burning: Effect.burning,
  hangable: Effect.hangable,
  slow: Effect.slow,
  intangible: Effect.intangible,
  flowing_water: Effect.current,
  horizontal_wind: Effect.wind,
  vertical_wind: Effect.updraft,
  death_plane: Effect.exit,
  warp: Effect.exit,
  timer_end: Effect.exit,
};

export const effectOf = (type: SurfaceType): Effect =>
  EFFECTS[type] ?? (type.endsWith("quicksand") ? Effect.quicksand : Effect.none);
