import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { framestick, jsonLines, scratchFile } from "../../../support/cli.ts";

const saved = (text, name = "test.plan") => scratchFile(name, text);

describe("simulate", () => {
  it("holds every expectation of every example", () => {
    const files = readdirSync("examples")
      // Nothing can be expected after a wait of unknown length, and that example begins with one.
      .filter((name) => name.endsWith(".plan") && name !== "wait.plan")
      .map((name) => `examples/${name}`);
    const result = framestick("simulate", "--json", ...files);
    expect(result.status).toBe(0);
    expect(jsonLines(result.stdout).map(({ file, expectations }) => [file, expectations.length > 0])).toEqual(
      files.map((file) => [file, true]),
    );
  });

  it("prints a spin with its entry velocity and speeds", () => {
    expect(framestick("simulate", "examples/dive-spin.plan").stdout).toMatch(
      /51 +ccw +66-94 +19\.986 toward 90° +18\.987, 18\.987, 8\.000/,
    );
  });

  it("exits with 1 when a pad loses an expected spin", () => {
    const { status, stdout } = framestick("simulate", "examples/spin-rotate.plan", "--profile", "8-bit-128");
    expect(status).toBe(1);
    expect(stdout).toMatch(/spin ccw at 30 +FAILED/);
  });

  it("exits with 3 when it cannot judge an expectation", () => {
    expect(framestick("simulate", saved("framestick 1\n9 stick 90 camera 0\nexpect speed > 1\n")).status).toBe(3);
  });

  it("goes on past a bad file, and exits with 2", () => {
    const result = framestick("simulate", "missing.plan", "examples/pivot.plan", "--json", "--frame", "3");
    expect(result.status).toBe(2);
    expect(result.stderr).toMatch(/^framestick: missing\.plan: cannot be read/);
    expect(jsonLines(result.stdout)[0].atFrame).toMatchObject({ state: "pivot", facing: expect.closeTo(123.6, 2) });
  });
});

it("explains near misses, with their mends", () => {
  const { stdout } = framestick("explain", "examples/near-miss.plan");
  expect(stdout).toMatch(
    /3 near misses[\s\S]*4\.999909, which is 0\.000091 short of the 5[\s\S]*neutral on the first or last frame[\s\S]*6 frames too long/,
  );
  expect(stdout.match(/Fix: this makes it validate/g)).toHaveLength(3);
});

describe("optimize", () => {
  it("writes a plan that spins, and states its proof and its polling model", () => {
    const { stdout, stderr } = framestick("optimize", "--any-phase", "--poll", "16", "--direction", "cw");
    expect(stderr).toMatch(/proven minimal[\s\S]*16 ms polls and a 4 ms refresh/);
    const [{ spins }] = jsonLines(framestick("explain", saved(stdout), "--json", "--poll", "16").stdout);
    expect(spins).toMatchObject([{ direction: "cw", phaseShare: 1 }]);
  });

  it("keeps a script's format, buttons and kept frames, and never overwrites it", () => {
    const lines = Array.from({ length: 80 }, (_, frame) => `${frame} KEY_ZL 0;32767 0;0`);
    const file = saved(lines.join("\n"), "script0.txt");
    const written = framestick("optimize", file, "--keep", "0-40,61-", "--on", "60").stdout.trim().split(/\r?\n/);
    expect([...written.slice(0, 41), ...written.slice(61)]).toEqual([...lines.slice(0, 41), ...lines.slice(61)]);
    expect(written.filter((line) => line.includes("KEY_ZL"))).toHaveLength(80);
    expect(
      jsonLines(framestick("simulate", saved(written.join("\n"), "out.txt"), "--json").stdout)[0].validations,
    ).toMatchObject([{ frame: 60 }]);
    expect(framestick("optimize", file, "-o", file).status).toBe(2);
    expect(readFileSync(file, "utf8")).toBe(lines.join("\n"));
  });

  it("shortens a spin, and says what that frees and does to Mario", () => {
    const file = saved("framestick 1\n29 wait\n31 stick 30 step 120\nexpect speed < 1\n1 b\n60 wait\n");
    const flags = [file, "--keep", "0-28,60-", "--never-back"];
    const { stdout, stderr } = framestick("optimize", ...flags);
    expect(stderr).toMatch(/proven minimal among ccw spins that keep within the stick's circle/);
    expect(stderr).toMatch(/had 31 frames of motion \(29-59\)\.\nThat frees 14 frames: the stick is neutral on 30-43/);
    expect(stderr).toMatch(/Frame 59, before: pivot at .*\n {2}Frame 59, after: {2}run at/);
    expect(stderr).toContain("held before, and no longer does");
    const [{ mario }] = jsonLines(framestick("optimize", ...flags, "--json").stdout);
    const { speed } = mario.frames[0].after;
    expect(framestick("simulate", saved(stdout, "out.plan"), "--frame", "59").stdout).toContain(speed.toFixed(3));
  });

  it("says where Mario is not known", () => {
    const file = saved("framestick 1\n1 plus\n28 wait\n31 stick 30 step 120\n");
    expect(framestick("optimize", file, "--on", "59").stderr).toMatch(
      /after: unknown[\s\S]*He is unknown from frame 0: /,
    );
  });

  it.each([
    [["--sector", "85:95"], /No spin is possible within the stick's circle/],
    [["--keep", "0-4"], /Give the script's file/],
    [["--keep", "9-4"], /a first and a last frame/],
    [["--poll", "16"], /--any-phase/],
  ])("refuses %j", (flags, message) => {
    expect(framestick("optimize", ...flags)).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  });
});
