import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { framestick, scratchFile, scratchFolder } from "../../support/cli.ts";

const PLANS = {
  switch: "framestick 1\ngame none\n\n5 a\n5 l stick 90\n",
  n64: "framestick 1\nconsole n64\ngame none\n\n5 a\n5 z stick (0, 127)\n",
};
const ADVICE = "add --game none";

/** A stick circle of 14 degrees a frame, in nx-TAS. In Odyssey, an 8-bit pad moves its spins. */
function circleFile() {
  const lines = Array.from({ length: 120 }, (_, frame) => {
    const [x, y] = [Math.cos, Math.sin].map((part) => Math.round(0.9 * 32767 * part((frame * 14 * Math.PI) / 180)));
    return `${frame} NONE ${x};${y} 0;0\n`;
  });
  return scratchFile("circle.txt", lines.join(""));
}

const json = (...args) => JSON.parse(framestick(...args, "--json").stdout);
const useScratchFlash = () => vi.stubEnv("FRAMESTICK_VIRTUAL_FLASH", join(scratchFolder(), "flash.bin"));
afterEach(() => vi.unstubAllEnvs());

describe.each(Object.entries(PLANS))("a plan with no game, for the %s", (console, text) => {
  test("predicts nothing, and converts to itself", () => {
    const file = scratchFile("a.plan", text);
    expect(json("simulate", file)).toEqual({ file, game: "none", frames: 10, validations: [] });
    expect(framestick("convert", file, "--to", "plan").stdout).toBe(text);
  });

  test("is told that another format does not name the game", () => {
    const [to, output] = [console === "n64" ? "m64" : "nx-tas", join(scratchFolder(), "out")];
    const { stderr } = framestick("convert", scratchFile("a.plan", text), "--to", to, "-o", output);
    expect(stderr).toContain("Add --game none");
    expect(framestick("convert", output, "--game", "none", "--to", "plan").stdout.replace(/^movie .*\n/gm, "")).toBe(
      text,
    );
  });

  test("is still for no game once it is stored", () => {
    useScratchFlash();
    expect(framestick("upload", scratchFile("a.plan", text)).status).toBe(0);
    expect(json("play")).toMatchObject({ verdict: "match", game: "none", console });
  });
});

test("run, compare and upload say how to turn off a mismatch that is only about Odyssey", () => {
  useScratchFlash();
  const [file, trace] = [circleFile(), join(scratchFolder(), "a.trace")];
  const advised = (status) => ({ status, stderr: expect.stringContaining(ADVICE) });
  expect(framestick("run", file, "--trace", trace)).toMatchObject(advised(1));
  expect(framestick("compare", file, trace)).toMatchObject(advised(1));
  expect(framestick("upload", file)).toMatchObject(advised(2));
  expect(framestick("compare", file, trace, "--game", "odyssey")).toMatchObject({ status: 1, stderr: "" });
  expect(json("compare", file, trace, "--game", "none").verdict).toBe("match");
});

test("a failed expectation is not put down to another game", () => {
  const { status, stderr } = framestick("run", scratchFile("a.plan", "framestick 1\n5 a\nexpect spin by 3\n"));
  expect(status).toBe(1);
  expect(stderr).not.toContain(ADVICE);
});

test("optimize refuses another game", () => {
  expect(framestick("optimize", "--game", "none")).toMatchObject({ status: 2, stdout: "" });
});

test("a doubt's advice names commands, in the JSON and in the report", () => {
  const report = join(scratchFolder(), "a.html");
  const { doubts } = json("run", scratchFile("a.plan", PLANS.switch), "--no-vsync", "--report", report);
  expect(doubts[0].advice).toContain("`framestick run --confirm`");
  expect(readFileSync(report, "utf8")).toContain("<code>framestick run --confirm</code>");
});
