import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { seededRandom } from "../../../../core/random.ts";
import { compareRumble } from "../../../../core/verify/rumble/compare.ts";
import { framestick } from "../../../support/cli.ts";
import { poundsText } from "../../../support/rumble.ts";

const event = (frame, strength = 0.9, pitchHz = 80) => ({ frame, strength, pitchHz, startUs: 0, endUs: 0 });
const attempt = (events, frames = 1e6, waits = []) => ({
  events: events.map((each) => (each.frame ? each : event(each))),
  frames,
  waits,
});
const compare = (first, second) => compareRumble(attempt(first), attempt(second));

describe("two attempts' rumble", () => {
  test("agrees through jitter and faint background", () => {
    const hums = [50, 120, 130, 260].map((frame) => event(frame, 0.1));
    expect(compare([100, 206], [106, 200, ...hums])).toEqual({ agreeing: 2, differing: 0, parting: undefined });
  });

  test("is proven to part where one rumble has moved, and the frames round that are given", () => {
    expect(compare([100, 200, 300], [103, 211, 298]).parting).toEqual({
      fromFrame: 94,
      toFrame: 200,
      isProven: true,
      difference: "the first attempt has a rumble on frame 200, and the second has it 11 frames later",
    });
    expect(compare([60], [40]).parting).toMatchObject({ fromFrame: 0, toFrame: 40, isProven: true });
  });

  test("is proven to part where several in a row are missing, but not by one", () => {
    expect(compare([100, 200, 300, 400, 500], [100]).parting).toMatchObject({ toFrame: 200, isProven: true });
    expect(compare([100, 200, 300], [100, 300]).parting).toMatchObject({ toFrame: 200, isProven: false });
  });

  test("differs where a rumble is of another kind", () => {
    expect(compare([100], [event(100, 0.9, 160)]).differing).toBe(2);
  });

  test("proves nothing against an attempt with no rumble, which may have had it off", () => {
    expect(compare([100, 200, 300, 400, 500], []).parting.isProven).toBe(false);
  });

  test("is compared only as far as both were played", () => {
    expect(compareRumble(attempt([100, 200, 300, 400]), attempt([100], 150)).differing).toBe(0);
  });

  test("is lined up after a wait, however long that was in each", () => {
    const waited = (frames, ...after) =>
      attempt([50, 130, ...after.map((frame) => frame + frames)], 1e6, [{ frame: 100, frames }]);
    expect(compareRumble(waited(5, 300), waited(20, 300))).toMatchObject({ agreeing: 2, differing: 0 });
    expect(compareRumble(waited(5, 300), waited(500, 320)).parting).toMatchObject({ toFrame: 800, isProven: true });
  });

  test.each([3, 10, 100])("of %d rumbles is seldom proven to part by lost and stray ones alone", (count) => {
    const random = seededRandom(count);
    const noisy = () =>
      Array.from({ length: count }, (_, index) => [
        ...(random() < 0.05 ? [] : [100 * index + 40 + Math.floor(5 * random())]),
        ...(random() < 0.05 ? [100 * index + 50 + Math.floor(80 * random())] : []),
      ]).flat();
    const proven = Array.from({ length: 1000 }, () => compare(noisy(), noisy())).filter(
      ({ parting }) => parting?.isProven,
    );
    expect(proven.length).toBeLessThan(25);
  });
});

describe("the commands", () => {
  const at = (name) => join(folder, name);
  const folder = mkdtempSync(join(tmpdir(), "framestick-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  let run: { stdout: string };
  beforeAll(() => {
    writeFileSync(at("pounds.plan"), poundsText(3));
    const play = (name, ...flags) =>
      framestick("run", at("pounds.plan"), "--pad", "pro", "--trace", at(name), ...flags);
    run = play("a.trace");
    play("b.trace", "--seed", "2", "--background-rumble");
    play("lag.trace", "--console-lag", "12@115");
  });

  test("a run lists its rumble, which its trace gives again as JSON and CSV", () => {
    const { events } = JSON.parse(
      framestick("compare", at("pounds.plan"), at("a.trace"), "--json", "--csv", at("a.csv")).stdout,
    ).rumble;
    expect(run.stdout).toMatch(new RegExp(`Rumble +on frames ${events.map(({ frame }) => frame).join(", ")}\n`));
    const [heading, ...rows] = readFileSync(at("a.csv"), "utf8")
      .split("\n")
      .map((line) => line.split(","));
    expect(heading.slice(-2)).toEqual(["events", "comment"]);
    const cell = (frame, name) => rows[frame][heading.indexOf(name)];
    const { frame } = events[0];
    expect(cell(frame - 1, "observed_rumble")).toBe("0");
    expect(Number(cell(frame, "observed_rumble"))).toBeCloseTo(0.9, 0);
    expect(cell(frame, "observed_rumble_hz")).toBe("80");
    expect(cell(frame, "events")).toContain("Rumble");
  });

  test("compare finds lag that each trace alone does not show, and is not misled by the background", () => {
    const against = (other) => framestick("compare", at("pounds.plan"), at("a.trace"), at(other));
    expect(against("b.trace")).toMatchObject({ status: 0, stdout: expect.stringContaining("3 rumbles agree") });
    const { status, stdout } = against("lag.trace");
    expect(stdout).toMatch(
      /mismatch on frame 14\d.*the attempts desync between frames 3\d and 14\d.*lag.trace has it 1\d frames later/,
    );
    expect(status).toBe(1);
  });

  test("two traces alone are never a match", () => {
    expect(framestick("compare", at("a.trace"), at("b.trace")).status).toBe(3);
    expect(framestick("compare", at("a.trace"), at("lag.trace")).status).toBe(1);
  });
});
