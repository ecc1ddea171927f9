// Files and pipes as shells and Windows programs hand them over.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readScene, readScript } from "../../../host/index.ts";
import { compareFiles } from "../../../host/node/compare.ts";
import { framestick, scratchFile, scratchFolder } from "../../support/cli.ts";

const PLAN = "test/fixtures/verify/spin.plan";

const saved = (data) => scratchFile("saved", data);

const utf16 = (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le");

test.each(["framestick 1\n2 a # é", "// é\n2\ta", "0 KEY_A 0;0 0;0\n1 KEY_A 0;0 0;0", "{A} 2"])(
  "%j reads the same as UTF-16",
  async (text) => {
    const { plan } = await readScript(saved(text));
    expect(plan.frames.length).toBe(2);
    for (const bytes of [utf16(text), utf16(text).swap16()])
      expect((await readScript(saved(bytes))).plan).toEqual(plan);
  },
);

test("a scene and a VCD read the same as UTF-16", async () => {
  const copy = (file) => saved(utf16(readFileSync(file, "utf8")));
  const [scene, vcd] = ["examples/sm64/scenes/wall.json", "test/fixtures/verify/sigrok.vcd"];
  expect(await readScene(copy(scene))).toEqual(await readScene(scene));
  const script = await readScript(PLAN);
  expect((await compareFiles(script, [copy(vcd)])).capture).toEqual((await compareFiles(script, [vcd])).capture);
});

test("a script is no recording of itself", async () => {
  const file = saved("0 KEY_A 0;0 0;0\n");
  await expect(compareFiles(await readScript(file), [file])).rejects.toThrow(/the script itself/);
});

test("a run outlives the reader of its output and notices", async () => {
  const [report, trace] = ["spin.html", "spin.trace"].map((name) => join(scratchFolder(), name));
  const child = spawn(process.execPath, [
    "dist/cli.js",
    "run",
    PLAN,
    "--csv",
    "-",
    "--trace",
    trace,
    "--report",
    report,
  ]);
  child.stdout.destroy();
  child.stderr.destroy();
  expect((await once(child, "close"))[0]).toBe(0);
  expect([existsSync(trace), existsSync(report)]).toEqual([true, true]);
});

test.skipIf(!existsSync("/dev/full")).each([[[]], [["--csv", "-"]]])("a full disk is named, with %j", (more) => {
  const { status, stderr } = spawnSync(process.execPath, ["dist/cli.js", "simulate", PLAN, ...more], {
    stdio: ["ignore", openSync("/dev/full", "w"), "pipe"],
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^framestick: the output cannot be written: .*no space/)]);
});

test("press takes typed lines past a slip, and says what the pad could not send", () => {
  const input = "q\r\nshake\r\n\r\nUp+Down\r\n2 a";
  const { status, stdout, stderr } = spawnSync(process.execPath, ["dist/cli.js", "press", "--json"], {
    input,
    encoding: "utf8",
  });
  expect(status).toBe(0);
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([{ input: "Up+Down" }, { frames: 2 }]);
  expect(stderr).toMatch(/"q" is not an input.*no motion.*Up\+Down: the pad can only send/s);
});

test("-o - is stdout, as --csv - is", () => {
  expect(framestick("convert", saved("2\ta"), "--to", "plan", "-o", "-").stdout).toMatch(/^2 a$/m);
});

test("a mod's recording of a shake asks for --shake-keys", async () => {
  const notices = [];
  const onNotice = (notice) => notices.push(notice);
  await compareFiles(await readScript(saved("1\tm")), [saved("0 KEY_L 0;0 0;0")], { onNotice });
  expect(notices).toEqual([expect.stringContaining("--shake-keys motion")]);
});
