import { parse } from "csv-parse/sync";
import { expect, it } from "vitest";
import { parseScript, predict, reportCsv, withGame, writeScript } from "../../../host/index.ts";
import { framestick, scratchFile } from "../../support/cli.ts";
import { planOf } from "../../support/plans.ts";

const LINES = ["10 wait", "expect spin", "# second", "pattern rotate", "expect spin", "10 wait", "expect spin"];

it("judges only the expectations of a range, and keeps the script's frame numbers in the CSV", async () => {
  const prediction = predict(await planOf(...LINES), { range: [35, 45] });
  expect(prediction.predicted.simulation.expectations).toMatchObject([{ frame: 40, outcome: "held" }]);
  const rows = parse([...reportCsv(prediction)].join(""), { columns: true });
  expect(rows.map(({ frame }) => Number(frame))).toEqual([35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45]);
  expect(rows[5]).toMatchObject({ area: "5", events: expect.stringContaining("Spin, ccw") });
});

it("cuts a range at the plan's end", async () => {
  expect(predict(await planOf(...LINES), { range: [35, 999] }).range).toEqual([35, 50]);
});

it("refuses a range that falls, and a starting state with no game", async () => {
  const plan = await planOf(...LINES);
  expect(() => predict(plan, { range: [9, 4] })).toThrow("not 9 and 4");
  expect(() => predict(withGame(plan, "none"), { start: "run" })).toThrow("takes no starting state");
});

it.each([
  [["--range", "51-60"], /a\.plan: there is no frame 51: it has 51 frames/],
  [["--range", "9-4"], /a first and a last frame/],
  [["--range", "5-9", "--frame", "10"], /frame 10 is outside the range 5-9/],
])("refuses %j", (flags, message) => {
  const file = scratchFile("a.plan", ["framestick 1", ...LINES].join("\n"));
  expect(framestick("simulate", file, ...flags)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

it.each([
  ["TSV-TAS", "2\ta\n1\tl\tdp-u\tb\n"],
  ["a plan", "framestick 1\n2 a\n1 l up b\n"],
])("takes L and the d-pad as a shake in %s", async (_, text) => {
  const { plan } = await parseScript(text, "script", { shakeKeys: "motion" });
  const shaken = await planOf("2 a", "1 shake-up b");
  expect(plan.frames).toEqual(shaken.frames);
  expect(plan.shakes).toEqual([{ frame: 2, gesture: "m-u" }]);
});

it("starts from a given state, with the buttons and the stick's history from before the range", async () => {
  const plan = await planOf("1 plus", "hold a", "pattern rotate", "20 stick 90");
  const { moves, validations } = JSON.parse(
    framestick(
      "simulate",
      scratchFile("a.plan", (await writeScript(plan, "plan")).data),
      "--json",
      "--range",
      "29-40",
      "--start",
      "run speed 14",
    ).stdout,
  );
  expect(validations).toEqual([{ frame: 31, direction: "ccw" }]);
  expect(moves.at(0)).toMatchObject({ frame: 29, move: "run", certainty: "known" });
  expect(moves.at(-1)).toMatchObject({ frame: 32, lastFrame: 40, move: "spin" });
});

it("says why Mario is unknown in a range, and names the fault in a starting state", () => {
  const file = scratchFile("a.plan", "framestick 1\n1 plus\n50 wait");
  expect(framestick("simulate", file, "--range", "20-30").stdout).toMatch(
    /frames 20-30 of 51.*\n0 +Unknown: everything/s,
  );
  expect(framestick("explain", file, "--start", "run speed fast").stderr).toMatch(
    /in the starting state, expected a speed/,
  );
});

it.each([
  ["nx-TAS", "0 KEY_L 0;0 0;0\n1 KEY_DUP;KEY_DLEFT 0;0 0;0\n"],
  ["a plan", "framestick 1\n1 l\n1 up left\n"],
])("leaves two d-pad directions at once pressed in %s, and says so", async (_, text) => {
  const { plan, notices } = await parseScript(text, "script", { shakeKeys: "motion" });
  expect(plan.frames).toEqual((await planOf("1 shake", "1 up left")).frames);
  expect(notices).toEqual([expect.stringMatching(/two d-pad directions.*frame 1\./)]);
});

it("only assumes what Mario does in a script with a second player", () => {
  const file = scratchFile("two.txt", "0 KEY_A 0;0 0;0\n1 KEY_A 0;0 0;0\n0 KEY_Y 0;0 0;0\n1 KEY_Y 0;0 0;0\n");
  for (const flags of [[], ["--player", "2"], ["--start", "run"]])
    expect(JSON.parse(framestick("simulate", file, "--json", ...flags).stdout).gaps).toMatchObject([
      { frame: 0, certainty: "assumed", reason: expect.stringMatching(/second player/) },
    ]);
});
