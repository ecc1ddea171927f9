// The numbers and kinds are those of the decompiled game (n64decomp/sm64).
import { expect, test } from "vitest";
import { probeIn } from "../../../../core/games/sm64/scene-cache.ts";
import {
  SM64_SURFACE_TYPES,
  surfaceTypeNumbered,
  TYPES_WITH_FORCE,
} from "../../../../core/games/sm64/surface-types.ts";
import { scene } from "./scenes.ts";

const paintings = (kind, first, last) =>
  Array.from({ length: last - first + 1 }, (_, at) => `painting_${kind}_${(first + at).toString(16)}`).join(" ");

/** A number, and the types from there on. */
const RUNS = [
  [0x00, "default burning"],
  [0x04, "0004 hangable"],
  [0x09, "slow death_plane close_camera"],
  [0x0d, "water flowing_water"],
  [0x12, "intangible very_slippery slippery not_slippery ttm_vines"],
  [0x1a, "mgr_music instant_warp_1b instant_warp_1c instant_warp_1d instant_warp_1e"],
  [0x21, "shallow_quicksand deep_quicksand instant_quicksand deep_moving_quicksand shallow_moving_quicksand"],
  [0x26, "quicksand moving_quicksand wall_misc noise_default noise_slippery"],
  [0x2c, "horizontal_wind instant_moving_quicksand ice look_up_warp hard"],
  [0x32, "warp timer_start timer_end hard_slippery hard_very_slippery hard_not_slippery vertical_wind"],
  [0x65, "boss_fight_camera camera_free_roam"],
  [0x68, "thi3_wallkick camera_8_dir"],
  [0x6e, "camera_middle camera_rotate_right camera_rotate_left"],
  [0x72, "camera_boundary noise_very_slippery_73 noise_very_slippery_74 noise_very_slippery no_cam_collision"],
  [0x77, "no_cam_collision_77 no_cam_col_very_slippery no_cam_col_slippery switch vanish_cap_walls"],
  [0xa6, paintings("wobble", 0xa6, 0xd2)],
  [0xd3, paintings("warp", 0xd3, 0xf3)],
  [0xf4, "ttc_painting_1 ttc_painting_2 ttc_painting_3"],
  [0xf7, paintings("warp", 0xf7, 0xfc)],
  [0xfd, "wobbling_warp"],
  [0xff, "trapdoor"],
];

test("a level's files may give any type by its number", () => {
  const wanted = Array(0x100).fill(undefined);
  for (const [first, names] of RUNS) for (const [at, name] of names.split(" ").entries()) wanted[first + at] = name;
  expect(wanted.map((_, number) => surfaceTypeNumbered(number))).toEqual(wanted);
});

test("only wind, moving sand, currents and one unused type take a force", () => {
  const takesForce = (type) => /^(0004|flowing_water|horizontal_wind)$|moving/.test(type);
  expect(new Set(TYPES_WITH_FORCE)).toEqual(new Set(SM64_SURFACE_TYPES.filter(takesForce)));
});

test.each(["grass", "stone", "snow", "sand", "spooky", "water", "slide"])("a scene may have %s terrain", (terrain) => {
  expect(() => probeIn(scene("idle", {}, { terrain }))).not.toThrow();
});
