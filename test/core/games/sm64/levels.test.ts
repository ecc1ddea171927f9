import { readFileSync } from "node:fs";
import { posix } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../../../core/errors.ts";
import { createSm64 } from "../../../../core/games/sm64/create.ts";
import { evaluate } from "../../../../core/games/sm64/levels/c-source.ts";
import { notesOn } from "../../../../core/games/sm64/objects.ts";
import { sm64Plan } from "../../../../core/games/sm64/plan.ts";
import { probeIn } from "../../../../core/games/sm64/scene-cache.ts";
import { parseScene } from "../../../../core/games/sm64/scene-file.ts";
import { simulateSm64 } from "../../../../core/games/sm64/simulate.ts";
import { simulateSm64Plan } from "../../../../core/games/sm64/simulate-plan.ts";
import { neutralN64Frames } from "../../../../core/plan/frames.ts";
import { readScene } from "../../../../host/node/scripts.ts";
import { framestick, scratchFile } from "../../../support/cli.ts";
import { held } from "./scenes.ts";

const FOLDER = "test/fixtures/sm64/level";
const MESH = "areas/1/collision.inc.c";
const MACROS = "areas/1/macro.inc.c";
const FILES = Object.fromEntries(
  [MESH, MACROS, "script.c"].map((path) => [path, readFileSync(`${FOLDER}/${path}`, "utf8")]),
);

function load(name, files) {
  return parseScene(files[name], name, async (path) => {
    const file = posix.join(posix.dirname(name), path.replaceAll("\\", "/"));
    if (!(file in files)) throw new InputError({ file }, "cannot be read");
    return { text: files[file], name: file };
  });
}

const loadEdited = (file, from, to) => load(MESH, { ...FILES, [file]: FILES[file].replace(from, to) });
const loadJson = (keys, files = FILES) =>
  load("s.json", { ...files, "s.json": JSON.stringify({ collision: MESH, ...keys }) });
const level = await readScene(`${FOLDER}/${MESH}`);

test("a level's files give the mesh of the North American release, and its own area's script", () => {
  expect(level).toEqual({
    triangles: [
      [-2000, 0, -2000, -2000, 0, 2000, 2000, 0, 2000],
      [-2000, 0, -2000, 2000, 0, 2000, 2000, 0, -2000],
      [-2000, 0, 2000, -2000, 0, 3000, 2000, 0, 3000],
      [-2000, 0, 2000, 2000, 0, 3000, 2000, 0, 2000],
    ],
    surfaces: { ice: [2], flowing_water: [3] },
    forces: { 3: 0x140 },
    waterBoxes: [[1000, -2000, 2000, 0, 800]],
    gasBoxes: [[-2000, -2000, -1000, 0, 300]],
    terrain: "snow",
    start: { action: "idle", pos: [0, 0, 0], faceYaw: 182 },
    objects: [
      { name: "special_bubble_tree", pos: [0, 0, 600], radius: 80, height: 500, depth: 0 },
      { name: "bhvWarp", pos: [900, 0, 1500], radius: 150, height: 50, depth: 0 },
      { name: "bhvPoleGrabbing", pos: [500, 0, 1500], radius: 80, height: 610, depth: 0 },
      { name: "macro_goomba", pos: [-500, 0, 1500], radius: 150, height: 200, depth: 50 },
    ],
    whirlpools: [{ pos: [1500, 0, -1000], radius: 2000 }],
    notes: [],
  });
});

test.each([
  ["Windows line ends", /\n/g, "\r\n"],
  ["old Mac line ends", /\n/g, "\r"],
  ["no-break spaces", / {4}/g, "\u00a0\t"],
  ["no last comma", "COL_END(),", "COL_END()"],
  ["a type by its number", "SURFACE_ICE", "0x2E"],
  ["arithmetic", "0x140", "(1 << 8) | 0100"],
  ["another test of the release", "#ifdef VERSION_JP", "#if defined(VERSION_JP) || !defined VERSION_US"],
  ["a macro in a comment", "COL_TRI_STOP(),", "/* COL_TRI(1, 2, 3),\n#if */ COL_TRI_STOP(), // }"],
  ["an object's array after it", /$/, "const Collision door[] = { UNKNOWN() };"],
])("with %s it reads the same", async (_name, from, to) => {
  expect(await loadEdited(MESH, from, to)).toEqual(level);
});

test("a start in deep water is a swimming one", async () => {
  expect((await loadEdited("script.c", "0, -20, 0", "1500, 700, -9")).start.action).toBe("water_idle");
});

test("Fast64's folders and spellings are read", async () => {
  const files = {
    "area_1/collision.inc.c": FILES[MESH].replace("SURFACE_ICE", "SURFACE_CAMERA_PLATFORM"),
    "area_1/macro.inc.c": FILES[MACROS].replace(/MACRO_OBJECT(\(.*goomba.*)\)/, "MACRO_OBJECT_WITH_BEH_PARAM$1, 0)"),
    "script.c": FILES["script.c"]
      .replace("WHIRLPOOL", "WHIRPOOL")
      .replace(/BPARAM1\(15\)[^,]*/, "(0x0F << 24) | (0x0B << 16)"),
  };
  expect(await load("area_1/collision.inc.c", files)).toEqual({
    ...level,
    surfaces: { camera_8_dir: [2], flowing_water: [3] },
  });
});

test.each([
  [MESH, "SURFACE_ICE", "SURFACE_NEW_WATER", ':18: "SURFACE_NEW_WATER" is not a surface type'],
  [MESH, "SURFACE_ICE", "0x40", ':18: "0x40" is not a surface type'],
  [MESH, "COL_TRI_STOP", "COL_QUAD", ':22: "COL_QUAD" is not a collision macro'],
  [MESH, "COL_TRI(0, 2, 3)", "COL_TRI(0, 2)", ":17: COL_TRI takes 3 arguments, and has 2"],
  [MESH, "COL_TRI(0, 2, 3)", "COL_TRI(0, 2, 6)", ':17: "6" in COL_TRI must be a whole number from 0 to 5'],
  [MESH, "COL_TRI(0, 2, 3),", "", ":15: COL_TRI_INIT counts 2, but is followed by 1 COL_TRI"],
  [MESH, "COL_TRI(0, 2, 3),", "COL_TRI(0, 2, 3)", ":17: a comma is missing"],
  [MESH, "COL_TRI(1, 4, 5)", "COL_TRI_SPECIAL(1, 4, 5, 0)", ":19: a triangle of type ice must be a COL_TRI,"],
  [MESH, "_SPECIAL(1, 5, 2, 0x140)", "(1, 5, 2)", ":21: a triangle of type flowing_water must be a COL_TRI_SPECIAL"],
  [MESH, "0x140", "0x440", ":21: the force has a high byte over 3"],
  [MESH, "(2000, 0, 2000)", "(2000, 0.5, 2000)", ':7: "0.5" in COL_VERTEX must be a whole number'],
  [MESH, "(2000, 0, 2000)", "(2000, 40000, 2000)", ":7: "],
  [MESH, "COL_INIT(),", "", ":4: COL_INIT and COL_VERTEX_INIT must come as a pair"],
  [MESH, "COL_END(),", "", ":29: the array ends without COL_END()"],
  [MESH, "};", "", ":2: this array is never closed"],
  [MESH, "#endif", "", ":9: this #if has no #endif"],
  [MESH, "VERSION_JP", "BIG_YARD", ':9: cannot tell whether "BIG_YARD" holds'],
  [MESH, "COL_END", "/*", ":30: this comment is never closed"],
  [MESH, "Collision", "Gfx", ": there is no `const Collision NAME[]`"],
  ["script.c", "TERRAIN_SNOW", "TERRAIN_MUD", ':21: "TERRAIN_MUD" is not a terrain'],
  [MACROS, "-500", "FAR", ':3: "FAR" in MACRO_OBJECT must be a whole number'],
])("a fault is located: %#", async (file, from, to, message) => {
  await expect(loadEdited(file, from, to)).rejects.toThrow(file + message);
});

test("any edit gives a scene that passes its checks, or an error that names the file", async () => {
  const insert = fc.string({ unit: fc.constantFrom(..."{}()[],-09x_ /*#\\\n|A"), maxLength: 3 });
  const edit = fc.tuple(fc.constantFrom(...Object.keys(FILES)), fc.noBias(fc.nat(1100)), fc.nat(30), insert);
  await fc.assert(
    fc.asyncProperty(edit, async ([file, at, cut, text]) => {
      const files = { ...FILES, [file]: FILES[file].slice(0, at) + text + FILES[file].slice(at + cut) };
      const result = await load(MESH, files).catch((error) => error);
      if (result instanceof Error) expect(result.location.file).toBe(file);
      else probeIn({ ...result, start: { pos: [0, 0, 0] } });
    }),
    { seed: 64, numRuns: 1500 },
  );
});

test.each([
  ["2 + 3 * -4", -10],
  ["-7 / 2", -3],
  ["0x10u", 16],
  ["1 / 0", undefined],
  ["08", undefined],
  ["1 2", undefined],
  [`${"(".repeat(400)}1${")".repeat(400)}`, undefined],
])("an expression has C's value, or none: %#", (text, value) => {
  expect(evaluate(text)).toBe(value);
});

describe("a scene that names a level", () => {
  test("takes all of it, and its own keys win", async () => {
    expect(await loadJson({ collision: MESH.replaceAll("/", "\\") })).toEqual(level);
    const own = { terrain: "sand", start: { pos: [1, 2, 3] }, waterLevel: 5 };
    expect(await loadJson(own)).toEqual({ ...level, ...own, waterBoxes: undefined });
  });

  test("can ignore objects by name, or all", async () => {
    const some = await loadJson({ ignore: ["bhvWarp", "whirlpool"] });
    expect(some).toMatchObject({ objects: level.objects.toSpliced(1, 1), whirlpools: [] });
    expect(await loadJson({ ignore: ["all"] })).toMatchObject({ objects: [], whirlpools: [] });
  });

  test.each([
    [{ ignore: ["tree"] }, "ignore[0] must be one of all, special_bubble_tree"],
    [{ triangles: [] }, 'triangles cannot be given with "collision"'],
    [{ collision: 3 }, "collision must be text"],
    [{ collision: "gone.c" }, "gone.c: cannot be read"],
  ])("is refused with %j", async (keys, message) => {
    await expect(loadJson(keys)).rejects.toThrow(message);
  });
});

test("with no script, it says what is unknown, and how to give a start", async () => {
  const files = { [MESH]: FILES[MESH] };
  const bare = await load(MESH, files);
  const plan = sm64Plan(neutralN64Frames(1));
  expect(notesOn(bare)[1]).toContain("No script.c that uses yard_area_1_collision");
  expect(() => simulateSm64Plan(plan, bare)).toThrow("a JSON scene with `collision` and `start`");
  expect(simulateSm64Plan({ ...plan, start: { frame: 0, action: "freefall", pos: [0, 90, 0] } }, bare).length).toBe(1);
  await expect(loadJson({}, files)).rejects.toThrow('s.json:1:1: the scene lacks "start"');
});

test("a simulation stops before the first frame that begins at an object", async () => {
  const frames = neutralN64Frames(40);
  for (let frame = 0; frame < 40; frame++) frames.stick[2 * frame + 1] = 127;
  const start = { action: "walking", pos: [0, 0, 0] };
  const { stop, z } = simulateSm64Plan(sm64Plan(frames), { ...level, start });
  expect(stop.reason).toContain("special_bubble_tree at (0, 0, 600)");
  expect(z[stop.frame - 2]).toBeLessThanOrEqual(600 - 80 - 37);
  expect(z[stop.frame - 1]).toBeGreaterThan(600 - 80 - 37);
  expect(simulateSm64Plan(sm64Plan(frames), await loadJson({ start, ignore: ["all"] })).stop).toBeUndefined();
  expect(notesOn(level)[0]).toContain("Not simulated: 4 objects, 1 whirlpool.");
});

test("the library goes on through an object, and says so", () => {
  const scene = { ...level, start: { pos: [0, 0, 470], action: "walking", forwardVel: 30 } };
  const { frames, met } = simulateSm64(scene, held(20, 0, 127));
  expect(frames).toHaveLength(20);
  expect(met).toMatchObject({ frame: 1, reason: expect.stringContaining("special_bubble_tree") });

  const game = createSm64(scene);
  const before = game.save();
  for (let frame = 0; frame < 20; frame++) game.step(0, 127);
  const after = game.save();
  game.restore(before);
  expect(game.met).toBeUndefined();
  game.restore(after);
  expect(game.met).toBe(met.reason);
});

test.each([
  ["the top of a tree", [0, 500, 600], "special_bubble_tree"],
  ["above it", [0, 501, 600], undefined],
  ["a warp, from the next cell", [1080, 0, 1500], "bhvWarp"],
  ["the tree's parallel universe", [65536, 0, 600], undefined],
  ["water near a whirlpool", [1500, 720, -100], "whirlpool"],
  ["dry land as near it", [900, 0, -1000], undefined],
])("at %s, he meets what is there", (_name, pos, met) => {
  expect(createSm64({ ...level, start: { pos } }).met?.split(" ")[3]).toBe(met);
});

test("a level cannot be changed in place, but a part that is replaced is seen", () => {
  expect(() => level.triangles[0].fill(0)).toThrow(TypeError);
  expect(probeIn(level).waterLevelAt({ x: 1500, z: -5 })).toBe(800);
  expect(probeIn({ ...level, waterBoxes: [] }).waterLevelAt({ x: 1500, z: -5 })).toBe(-11000);
});

test("simulate takes a level's file as its scene, says what is left out, and exits with 3 at a tree", () => {
  const plan = scratchFile("yard.plan", "framestick 1\ngame sm64\n60 stick (0, 127)\n");
  const { status, stdout } = framestick("simulate", plan, "--scene", `${FOLDER}/${MESH}`);
  expect(stdout).toContain("Not simulated: 4 objects, 1 whirlpool.");
  expect(stdout).toMatch(/Stopped on frame \d+: Mario may meet special_bubble_tree/);
  expect(status).toBe(3);
});
