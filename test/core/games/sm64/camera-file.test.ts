import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../../../core/errors.ts";
import { parseCameraFile } from "../../../../core/games/sm64/camera-file.ts";
import { simulateSm64 } from "../../../../core/games/sm64/simulate.ts";
import { readScene } from "../../../../host/node/scripts.ts";
import { framestick, scratchFile } from "../../../support/cli.ts";
import { held, scene } from "./scenes.ts";

const yawsIn = (text, keys) => parseCameraFile(text, "yaws.csv", keys).cameraYaw;

describe("a table of camera yaws", () => {
  test.each([
    ["a bare list", "16384\n-16384\n"],
    ["Lua's hex and floats", "frame,cam_yaw\n0,16384.0\n1,0xFFFFFFFFFFFFC000\n"],
    ["STROOP's", "Timer\tCamera Yaw\tCent Angle\r\n812\t1000\t16384\r\n813\t1000\t49152"],
    ["Wafel's", "gGlobalTimer,gMarioState->faceAngle,gCamera->yaw\n" + '1,"[0, 5, 0]",16384\n2,"[0, 5, 0]",-16384\n'],
    ["a spreadsheet's", '\ufeffMy run;;\r\n\r\n"Frame";"X";"Camera yaw"\r\n0;1,5;16384\r\n1;2,5;0xc000\r\n;;\r\n'],
    ["columns with spaces between them", "# dump\nsample  yaw\n0  16384\n1  49152\n"],
    ["a row for each video frame", "frame,yaw\n0,16384\n0,16384\n1,49152\n1,49152\n"],
    ["degrees", "Camera yaw (deg)\n90\n-90.0\n"],
  ])("reads %s", (_, text) => {
    expect(yawsIn(text)).toEqual([16384, 49152]);
  });

  test("takes the columns and the first frame from the scene's keys", () => {
    expect(yawsIn("1,7,1000\n2,8,2000\n", { column: 3, frameColumn: 1, frameZero: 2 })).toEqual([2000]);
    expect(yawsIn("Timer\tCamera Yaw\n5\t1000\n", { column: "camera yaw" })).toEqual([1000]);
    expect(yawsIn("yaw\n5\n", { unit: "game" })).toEqual([5]);
  });

  test.each([
    ["x,yaw\n1,1000", ":1: no heading"],
    ["0,1000\n1,1000", ":1: no heading"],
    ["cam yaw,camera_angle\n1000,2000", ':1: more than one column fits: "cam yaw", "camera_angle"'],
    ["frame,sample,yaw\n0,9,1000", '"frameColumn"'],
    ["Timer\tCamera Yaw\n5\t1000", 'record "Cent Angle"'],
    ["vi,camera yaw\n0,1000", "video frames"],
    ["yaw\n1000\n16.384", ':3: "16.384" is not a yaw'],
    ["yaw\n1000\n16.000", ':3: "16.000" is not a yaw'],
    ["yaw\n1000\n16,384", ":3: the row has 2 cells"],
    ["yaw\n4000\nC000", "Hex starts with 0x"],
    ["yaw\n65536", ':2: "65536" is not a yaw'],
    ["yaw\n90\n180", "as degrees would be"],
    ["frame,yaw\n0,1000\n0,2000", ":3: frame 0 has two yaws"],
    ["frame,yaw\n5,1000\n2,1000", ":3: frame 2 follows frame 5"],
    ["frame,yaw\n0,1000\nend,1000", ':3: "end" is not a frame'],
    ["frame,yaw\n99999999,1000", ":2: frame 99999999 is past the limit"],
    ["gCamera->yaw\n\n1000", ":2: this empty row"],
    ["#N/A\n1000", ":1: no heading"],
    ["yaw\n", "no row of numbers"],
  ])("refuses %j", (text, message) => {
    expect(() => yawsIn(text)).toThrow(message);
  });

  test("is read or refused with its place, whatever it holds", () => {
    const piece = fc.constantFrom(
      "frame",
      "yaw",
      "Timer",
      ",",
      "\t",
      ";",
      " ",
      '"',
      "\n",
      "\r",
      "0x",
      "1",
      "999",
      "-",
      ".",
    );
    const isHandled = (pieces) => {
      try {
        return yawsIn(pieces.join("")).every((yaw) => yaw === (yaw & 0xffff));
      } catch (error) {
        return error instanceof InputError;
      }
    };
    fc.assert(fc.property(fc.array(piece, { maxLength: 14 }), isHandled), { seed: 1, numRuns: 3000 });
  });
});

describe("a scene that names such a table", () => {
  function planWith(lines, table, cameraYaw = "yaws.csv") {
    const file = scratchFile("test.plan", `framestick 1\nscene scene.json\n${lines}`);
    writeFileSync(join(dirname(file), "yaws.csv"), table);
    writeFileSync(join(dirname(file), "scene.json"), JSON.stringify(scene("jump", { velY: 60 }, { cameraYaw })));
    return file;
  }
  const TABLE = "frame,camera yaw\n0,32768\n1,16384\n2,0\n";

  test("turns each frame's stick by that frame's yaw", () => {
    const { status, stdout } = framestick("explain", planWith("3 stick 90", TABLE), "--frame", "1", "--json");
    const { explained, assumed } = JSON.parse(stdout);
    expect(status).toBe(0);
    expect(explained[0].input).toMatchObject({ cameraYaw: 16384, intendedYaw: 49152 });
    expect(assumed.camera).toMatchObject({ source: "file", column: "camera yaw", frames: [0, 2] });
  });

  test("counts yaws by the script's own frames in a range", () => {
    const file = planWith("102 stick 90", "frame,camera yaw\n100,1000\n101,2000\n");
    const { timeline } = JSON.parse(
      framestick("simulate", file, "--range", "100-101", "--start", "scene", "--json").stdout,
    );
    expect(timeline.map(({ cameraYaw }) => cameraYaw)).toEqual([1000, 2000]);
    expect(framestick("simulate", file).stdout).toMatch(/Stopped on frame 0: .* begin on frame 100/);
  });

  test("stops at the first tilt of the stick that has no yaw", () => {
    const ended = framestick("simulate", planWith("3 stick 90\n2 wait\n1 stick 90", TABLE));
    expect(ended.status).toBe(3);
    expect(ended.stdout).toContain("it ends before the plan");
    expect(ended.stdout).toMatch(/Stopped on frame 5: .*yaws.csv end on frame 2/);
    const skipped = framestick("simulate", planWith("3 stick 90", TABLE.replace("1,16384\n", "")));
    expect(skipped.stdout).toMatch(/Stopped on frame 1: .* skip that frame/);
  });

  test("gives a movie the sticks for those yaws, and none past their end", () => {
    const file = planWith("3 toward 0", "a,b\n1,32768\n1,16384\n1,0", { file: "yaws.csv", column: "b" });
    const movie = join(dirname(file), "out.m64");
    framestick("convert", file, "--to", "m64", "-o", movie);
    expect([...new Int8Array(readFileSync(movie).subarray(1024))]).toEqual([0, 0, 0, 70, 0, 0, -70, 0, 0, 0, 0, -70]);
    const longer = framestick("convert", planWith("4 toward 0", TABLE), "--to", "m64", "-o", movie);
    expect(longer).toMatchObject({ status: 2, stderr: expect.stringContaining("on frame 3, but the camera yaws") });
  });

  test("stops the library's own simulations there too", async () => {
    const read = await readScene(join(dirname(planWith("1", TABLE)), "scene.json"));
    expect(simulateSm64(read, held(5, 0, 127)).stop).toMatchObject({ frame: 3, kind: "unmodelled" });
    expect(simulateSm64(read, held(5, 0, 0)).frames).toHaveLength(5);
  });

  test("points at a key that is wrong", () => {
    const { stderr } = framestick("simulate", planWith("1", TABLE, { file: "yaws.csv", col: 2 }));
    expect(stderr).toMatch(/scene.json:1:\d+: cameraYaw.col is not a known key/);
  });
});
