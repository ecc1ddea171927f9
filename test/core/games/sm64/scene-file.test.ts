import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../../../core/errors.ts";
import { parseScene } from "../../../../core/games/sm64/scene-file.ts";
import { readScene, sceneFileOf } from "../../../../host/node/scripts.ts";

const SCENE = `{
  "start": { "action": "jump", "pos": [0, 1.5, -2e1] },
  "triangles": [
    [0, 0, 0, 0, 0, 100, 100, 0, 0],
    [1, 0, 0, 0, 0, 100, 100, 0, 0]
  ]
}`;
const edited = (from, to) => SCENE.replace(from, to);
const withKey = (text) => edited("{", `{ ${text},`);

test("a version 1 file opens", async () => {
  const scene = await readScene("test/fixtures/sm64/scene-v1.json");
  expect(scene).toMatchObject({ version: 1, platforms: [{ moves: [{ frames: 40, velocity: [0, 24, 0] }] }] });
});

test.each([
  ["plain JSON", SCENE],
  ["Windows line ends", SCENE.replaceAll("\n", "\r\n")],
  ["no-break spaces", SCENE.replaceAll("  ", "\u00a0 ")],
  ["comments", `// Ünïcode\n${edited("[1,", "/* second */ [1,")} // end`],
  ["trailing commas", edited("0]\n", "0,],\n")],
])("%s reads the same", async (_name, text) => {
  expect(await parseScene(text, "s.json")).toEqual(JSON.parse(SCENE));
});

test.each([
  [edited("[1, 0,", "[1, 0.5,"), "s.json:5:9: triangles[1][1] must be a whole number"],
  [edited("[1, 0,", "[99999, 0,"), "s.json:5:6: triangles[1][0] must be a whole number from -32768"],
  [edited("[1, 0,", "[1,"), "s.json:5:5: triangles[1] must be a list of nine numbers"],
  [edited('"jump"', '"fly"'), "s.json:2:24: start.action must be one of idle"],
  [edited('"jump"', '"flutter_kick"'), 'needs a "waterLevel"'],
  [edited("1.5", "1e39"), "start.pos[1] must be a number that fits"],
  [edited('"pos"', '"position"'), "start.position is not a known key: use pos, action"],
  [edited(', "pos": [0, 1.5, -2e1]', ""), 's.json:2:12: start lacks "pos"'],
  [withKey('"surfaces": {"lava": [0]}'), "s.json:1:24: surfaces.lava is not a surface type"],
  [withKey('"surfaces": {"ice": [0], "hard": [1, 0]}'), "surfaces.hard[1] is triangle 0, which is already ice"],
  [withKey('"forces": {"1": 3}'), "forces.1 is for a triangle of type default, which takes no force"],
  [withKey('"surfaces": {"flowing_water": [1]}, "forces": {"1": 1024}'), "only four speeds"],
  [withKey('"terrain": "mud"'), "terrain must be one of grass"],
  [edited("0],\n", "0]\n"), "s.json:4:36: not valid JSON: a comma is missing"],
  [edited("1.5", "010"), "s.json:2:43: not valid JSON"],
  [edited("1.5", "process.exit()"), 'unexpected "process.exit()'],
  [SCENE.slice(0, -1), "s.json:7:1: not valid JSON: it ends too early"],
  [`${SCENE}\n{}`, "s.json:8:1: not valid JSON"],
  [withKey('"triangles": []'), 's.json:3:3: not valid JSON: the key "triangles" is given twice'],
  [withKey('"__proto__": {}'), "__proto__ is not a known key"],
  [withKey('"version": 2, "lava": 1'), "version is 2, and this Framestick reads up to 1"],
  [
    withKey('"platforms": [{"triangles": [[0,0,0,0,0,9,9,0,0]], "moves": [{"frames": 2000, "velocity": [0,9,0]}]}]'),
    "platforms[0].moves[0] takes the platform beyond",
  ],
  ["[".repeat(20) + "]".repeat(20), "nested"],
  ["[".repeat(100_000), "nested"],
  [" \n", "empty"],
])("a fault is located: %#", async (text, message) => {
  await expect(parseScene(text, "s.json")).rejects.toThrow(message);
});

test("any edit gives a scene or a located error", async () => {
  const insert = fc.string({ unit: fc.constantFrom(...'{}[]",:-.e09 /*\\=;(`n'), maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(fc.nat(SCENE.length), fc.nat(4), insert, async (at, cut, text) => {
      const result = await parseScene(SCENE.slice(0, at) + text + SCENE.slice(at + cut), "s.json").catch((e) => e);
      return result instanceof InputError ? result.location.line > 0 : Array.isArray(result.triangles);
    }),
    { seed: 64, numRuns: 1000 },
  );
});

test("a plan's scene is beside the plan, and --scene replaces it", () => {
  expect(sceneFileOf("a/b.plan", { game: "sm64", sceneFile: "scenes\\c.json" })).toBe(join("a", "scenes", "c.json"));
  expect(sceneFileOf("a/b.plan", { game: "sm64", sceneFile: "c.json" }, "d.json")).toBe("d.json");
  expect(sceneFileOf("a/b.plan", { game: "sm64" })).toBeUndefined();
});
