// Where Mario may meet an object, from the name of its behaviour or preset. Trees, poles and warps have the
// game's own hitboxes. Other objects move, or have meshes that are not read, so theirs are estimates.
import type { Sm64Object } from "../scene.ts";

// The patterns are for names in lower case, with no prefix or underscores.
const HARMLESS = new RegExp(
  [
    // Scenery and sound.
    "^(nullstart|levelgeo..|staticobject|empty\\d+|bird|butterfly|chirpchirp|watermist2|seaweedbundle|castleflagwaving)$",
    "sound|music|fishspawner|fishgroup|fishsplash|^introscene$|^clock(hour|minute)hand$|^sunkenshippart|^shippart3$",
    // What he collects without a pause, and what only watches him.
    "^(yellow|red|(moving|hidden)blue)coin|^coin(line|ring|arrow)|^(hidden)?1up|^hidden(redcoin)?star|coursered|^penguinrace",
    "^initializechangingwaterlevel$|^invisibleobjectsunderbridge$|^insidecannon$|^ccmtouchedstarspawn$",
    // Where he enters a level.
    "(airborne(circle)?|death|starcollect|instantactive|knockback|flying|swimming)warp$",
  ].join("|"),
);
const LARGE =
  /platform|bridge|elevator|lift|pyramid|ferris|rollinglog|tower|bowser(s?sub|puzzle)|merrygo|mesh|ring$|spindel|toxbox|^ttc(large|pendulum|clockhand|rotating|spinner|pit)|stair|squarish|floortrap|islandtop|insunkenship/;

/** `parameters` are the behaviour's four bytes. Gives nothing for an object that cannot change how Mario moves. */
export function objectsAt(written: string, pos: number[], parameters = 0): Sm64Object[] {
  const name = /\w{1,80}/.exec(written)?.[0] ?? "object";
  const kind = name.toLowerCase().replace(/^(bhv|macro_|special_)|_/g, "");
  const cylinder = (radius: number, height: number, depth = 0): Sm64Object[] => [{ name, pos, radius, height, depth }];
  if (HARMLESS.test(kind)) return [];
  if (kind.endsWith("tree")) return cylinder(80, 500);
  if (kind === "polegrabbing") return cylinder(80, 10 * ((parameters >> 16) & 0xff));
  if (kind === "giantpole") return cylinder(80, 2100);
  if (kind === "warp" || kind === "fadingwarp") {
    const size = parameters >>> 24;
    return cylinder(size === 0xff ? 10_000 : 10 * size || (kind === "warp" ? 50 : 85), 50);
  }
  // A door is also a wall, which is higher than its hitbox.
  if (/door(warp)?$/.test(kind) && !LARGE.test(kind)) return cylinder(100, 250);
  return LARGE.test(kind) ? cylinder(500, 300, 300) : cylinder(150, 200, 50);
}
