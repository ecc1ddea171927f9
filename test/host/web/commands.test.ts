import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, onTestFinished, test } from "vitest";
import { framestick, scratchFolder } from "../../support/cli.ts";

const SPIN = "examples/spin-rotate.plan";
const read = (file) => readFileSync(file, "utf8");
const rowsOf = (file) => parse(read(file), { columns: true });

/** Names files in a fresh folder, which holds a Super Mario 64 plan and its scene. */
function folder() {
  const path = scratchFolder();
  const at = (name) => join(path, name);
  copyFileSync("examples/sm64/scenes/wall.json", at("scene.json"));
  writeFileSync(at("a.plan"), "framestick 1\nscene scene.json\n2 stick 90\n");
  return at;
}

test("simulate prints the same with and without its outputs", () => {
  const at = folder();
  const { stdout, status } = framestick("simulate", SPIN, "--json", "--report", at("r.html"), "--csv", at("r.csv"));
  expect([stdout, status]).toEqual([framestick("simulate", SPIN, "--json").stdout, 0]);
  expect(read(at("r.html"))).toContain("Evidence: model");
  expect(framestick("simulate", SPIN, "--csv", "-").stdout).toBe(read(at("r.csv")));
});

test("run and compare write the same rows of one trace, and keep their exit code", () => {
  const at = folder();
  const outputs = (name) => ["--csv", at(`${name}.csv`), "--report", at(`${name}.html`)];
  expect(framestick("run", SPIN, "--no-vsync", "--trace", at("t"), ...outputs("run")).status).toBe(3);
  expect(framestick("compare", SPIN, at("t"), ...outputs("compare")).status).toBe(3);
  expect(rowsOf(at("run.csv"))[31].observed_speed).toBe("0.5");
  expect(read(at("compare.csv"))).toBe(read(at("run.csv")));
  expect(read(at("compare.html"))).toContain('id="verdict">unverified<');
  for (const report of ["run.html", "compare.html"]) {
    expect(read(at(report))).toContain("<h1>spin-rotate.plan</h1>");
    expect(read(at(report))).not.toContain("examples/");
  }
  expect(framestick("compare", SPIN, at("t"), "--csv", at("t")).stderr).toContain("would overwrite the input");
});

test("a run on the virtual N64 lists the lag frames that its verdict found", () => {
  const at = folder();
  writeFileSync(at("long.plan"), "framestick 1\ngame sm64\n300 a\n");
  const { lagFrames } = JSON.parse(framestick("run", at("long.plan"), "--json", "--csv", at("out.csv")).stdout).timing;
  const late = rowsOf(at("out.csv")).filter((row) => row.observed_poll_gap_ms > 45);
  expect(lagFrames).not.toEqual([]);
  expect(late.map(({ frame, events }) => [Number(frame), events])).toEqual(lagFrames.map((frame) => [frame, "Lag"]));
});

test.each([
  ["simulate a.plan --report a.plan", "would overwrite the input"],
  ["simulate a.plan --csv link.csv", "would overwrite"],
  ["simulate --report a.plan link.csv", "which is not a report"],
  ["simulate a.plan a.plan --csv out.csv", "one script"],
  ["simulate a.plan --watch --report no/out.html", "its folder is missing"],
  ["run a.plan --report link.csv", "would overwrite the input"],
  ["run --trace scene.json spin.plan", "which is not a trace"],
  ["simulate --csv script.csv spin.plan", "which is not a csv"],
  ["run a.plan --report ./", "it is a folder"],
  ["run a.plan --csv out --trace out", "Two outputs"],
])("%s is refused before any work", (line, cause) => {
  const at = folder();
  symlinkSync(at("scene.json"), at("link.csv"));
  writeFileSync(at("spin.plan"), read(SPIN));
  writeFileSync(at("script.csv"), "1,a\n");
  const files = () => readdirSync(at(".")).map((name) => read(at(name)));
  const before = files();
  const [command, ...words] = line.split(" ");
  const result = framestick(command, ...words.map((word) => (word.startsWith("--") ? word : at(word))));
  expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
  expect(files()).toEqual(before);
});

test("--watch follows a plan and its scene through renames, faults and absences", async () => {
  const at = folder();
  const outputs = ["--csv", at("out.csv"), "--report", at("out.html")];
  const child = spawn(process.execPath, ["dist/cli.js", "simulate", at("a.plan"), "--watch", ...outputs]);
  onTestFinished(() => child.kill("SIGKILL"));
  let notices = "";
  child.stderr.on("data", (text) => (notices += text));
  async function after(change, outcome) {
    notices = "";
    change();
    await expect.poll(() => notices, { timeout: 30_000 }).toMatch(new RegExp(`${outcome}[^]*Watching`));
    return rowsOf(at("out.csv"));
  }
  const saveByRename = (name, text) => () => {
    writeFileSync(at("draft"), text);
    renameSync(at("draft"), at(name));
  };
  const plan = (frames, scene = "scene.json") => `framestick 1\nscene ${scene}\n${frames} stick 90\n`;
  const raised = (height) => {
    const scene = JSON.parse(read("examples/sm64/scenes/wall.json"));
    return JSON.stringify({ ...scene, start: { ...scene.start, pos: [0, height, -500] } });
  };

  expect(await after(() => {}, "Wrote")).toHaveLength(2);
  expect(await after(saveByRename("a.plan", plan(3)), "Wrote")).toHaveLength(3);
  expect(await after(() => writeFileSync(at("a.plan"), plan("x")), "a.plan:3")).toHaveLength(3);
  expect(await after(() => rmSync(at("a.plan")), "cannot be read")).toHaveLength(3);
  expect(await after(saveByRename("a.plan", plan(4)), "Wrote")).toHaveLength(4);
  expect(Number((await after(saveByRename("scene.json", raised(2000)), "Wrote"))[0].y)).toBeGreaterThan(2000);
  expect(await after(saveByRename("a.plan", plan(5, "new.json")), "new.json: cannot be read")).toHaveLength(4);
  expect(Number((await after(saveByRename("new.json", raised(3000)), "Wrote"))[4].y)).toBeGreaterThan(3000);
  expect(read(at("out.html"))).toContain("5 frames");

  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([0, null]);
});
