import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { moveTimeline, STICK_PROFILES } from "../../../../core/games/odyssey/library.ts";
import { buttonPlan } from "../../../../core/games/odyssey/plan.ts";
import { predict } from "../../../../core/games/predict.ts";
import { example } from "../../../support/plans.ts";

const MAIN = "spin-jump";
const FOR_ANY_PAD = [MAIN, "dive-spin", "roll-cancel-spin", "moving-pivot-roll", "gap", "cap-bounce"];

describe.each(STICK_PROFILES)("from standing, under the $name profile", (profile) => {
  it.each(FOR_ANY_PAD)("%s holds every expectation, with no world event", async (name) => {
    const { plan } = await example(name);
    const { expectations, gaps } = predict(plan, { profile }).predicted.simulation;
    expect(plan.world).toEqual([]);
    expect(gaps).toEqual([]);
    expect(new Set(expectations.map(({ outcome }) => outcome))).toEqual(new Set(["held"]));
  });

  it.each(["rotate", "sweep", "two-angle"])("the button's %s pattern ends in a ground spin", (name) => {
    const { mario } = predict(buttonPlan(`spin:${name}`), { profile }).predicted.simulation;
    expect(moveTimeline(mario).at(-1)).toMatchObject({ move: "spin", certainty: "known" });
  });
});

it.each(["spin-rotate", "spin-sweep", "spin-two-angle"])("%s needs no world event", async (name) => {
  expect((await example(name)).plan.world).toEqual([]);
});

it.each(["package.json", "README.md", "docs/setup.md", "docs/hardware-report.md"])(
  "%s plays the main example",
  (file) => {
    expect(/ run (examples\/[\w-]+\.plan)/.exec(readFileSync(file, "utf8"))[1]).toBe(`examples/${MAIN}.plan`);
  },
);
