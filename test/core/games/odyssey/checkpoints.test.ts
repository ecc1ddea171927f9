// What a draft keeps of the one before, and what a long run keeps of a window.
import { deepStrictEqual } from "node:assert";
import { describe, expect, it } from "vitest";
import { SwitchButton } from "../../../../core/consoles/switch/buttons.ts";
import { WINDOW_FRAMES } from "../../../../core/games/game.ts";
import { OdysseyInput, simulateOdyssey } from "../../../../core/games/odyssey/library.ts";
import { startSimulation } from "../../../../core/games/odyssey/simulate.ts";
import { unknownCap, unknownColumns } from "../../../../core/games/odyssey/track/columns.ts";
import { InputWindow, stepInputs } from "../../../../core/games/odyssey/track/inputs.ts";
import { Knowledge } from "../../../../core/games/odyssey/track/knowledge.ts";
import { Recorder } from "../../../../core/games/odyssey/track/recorder.ts";
import { slicedFrames } from "../../../../core/plan/sliced.ts";
import { planOf } from "../../../support/plans.ts";
import { planned } from "./helpers.ts";

const drafted = (plan, before) => simulateOdyssey(plan, { draft: { end: plan.frames.length, before } });
const framesOf = (checkpoints) => checkpoints.map(({ frame }) => frame);

/** The frames of the checkpoints that a draft of the new plan takes over. It must equal one that starts afresh. */
function keptAfter(old, plan = old) {
  const track = drafted(old);
  const { checkpoints, ...resumed } = drafted(plan, { plan: old, track });
  const { checkpoints: _, ...fresh } = plan === old ? track : drafted(plan);
  deepStrictEqual(resumed, fresh);
  expect(new Set(framesOf(checkpoints)).size).toBe(checkpoints.length);
  return framesOf(checkpoints.filter((checkpoint) => track.checkpoints.includes(checkpoint)));
}

describe("an edit keeps the checkpoints", () => {
  const keptOf = async (old, edited) => keptAfter(await planned(old), await planned(edited));

  it.each(["1 b", "1 stick 90", "1 camera 90", "start run; 1 wait"])(
    "that are more than a cap's longest return before %s, put in or taken out",
    async (line) => {
      const kept = [];
      for (const frame of [512 + 181, 512 + 182]) {
        const [plain, edited] = [`${frame + 9} wait`, `${frame} wait; ${line}; 8 wait`];
        kept.push(await keptOf(plain, edited), await keptOf(edited, plain));
      }
      expect(kept).toEqual([[256], [256], [256, 512], [256, 512]]);
    },
  );

  const STARTS = "start idle; 600 wait; start idle; 300 wait; cap back; 300 wait";
  it.each([
    ["that only moves lines", "start run; 999 wait", "# moved; start run; 999 wait", [256, 512, 768]],
    ["of no other stage", "b; 999 wait", "gravity moon; b; 999 wait", []],
    ["of no other first event", "start run; 999 wait", "start jump; 999 wait", []],
    ["before the event that a new landing reaches back to", `${STARTS}; 1 wait`, `${STARTS}; land; 1 wait`, [256, 512]],
    ["of no plan whose first event is a new landing", "b; 999 wait", "b; 998 wait; land; 1 wait", []],
    ["before a throw that it takes out", "600 wait; y; 99 wait", "700 wait", [256]],
    ["of no flight that a landing drew out", "200 wait; b; 600 wait; land; 1 wait", "200 wait; b; 601 wait", []],
    ["after a cap that is out on frame 0 alone", "start cap-ahead 500; 1 wait; cap back; 600 wait", undefined, [256]],
  ])("%s", async (_, old, edited, kept) => {
    expect(await keptOf(old, edited ?? old)).toEqual(kept);
  });
});

it.each([
  [
    "a moving pivot and a sideways roll",
    "start fall height 1 facing 0 heading 180 speed 20; 5 stick 170; 2 zl; zl y",
    10,
  ],
  ["a spin", "start spin; 1 b; pattern rotate; start run; 2 stick 90; start run; 3 stick 90; start idle", 7],
  ["placements", "airborne; 3 wait; start run; 1 wait; roll facing 90 speed 20; 4 zl; start idle", 10],
  ["a landing", "b; 30 wait; land facing 0; 4 stick 90", 36],
  ["a crossing", "start fall height 9 speed 14; 6 stick 90", 7, "platform y 30 to 99 height 1"],
])("goes on alike from a checkpoint that is due during %s", async (_, lines, frames, stage = "floor endless") => {
  const { length } = (await planned(lines)).frames;
  for (let left = -2; left < frames; left++) {
    const plan = await planned(`${stage}; ${256 - length + left} wait; ${lines}; 200 wait`);
    expect(keptAfter(plan), `${left} frames from its end`).toHaveLength(1);
  }
});

it("cuts a spin short with a draft that ends sooner than the one before", async () => {
  const plan = await planned("200 wait; pattern rotate; 400 stick 90");
  const { spins } = simulateOdyssey(plan, { draft: { end: 260, before: { plan, track: drafted(plan) } } });
  expect(spins).toMatchObject([{ frame: 231, frames: 29 }]);
});

it("keeps checkpoints only for a draft, which ends where it is told to", async () => {
  const plan = await planned("999 wait");
  const track = simulateOdyssey(plan);
  expect([track.checkpoints, track.sweptArea, track.platform, track.summaries]).toEqual(Array(4).fill(undefined));
  const { mario, checkpoints } = simulateOdyssey(plan, { draft: { end: 600, before: { plan, track } } });
  expect([mario.x.length, framesOf(checkpoints)]).toEqual([600, [256, 512]]);
});

it("gives a draft the area that its stick has swept", async () => {
  const plan = await planned("9 stick 0 step 90");
  expect([...simulateOdyssey(plan, { draft: { end: 4 } }).sweptArea]).toEqual([0, 0.5, 1, 1.5]);
  expect(drafted(await planOf()).sweptArea).toHaveLength(0);
});

it("copies all that is known, and no gaps", () => {
  const [knowledge, copy] = [new Knowledge(), new Knowledge()];
  for (const [name, value] of Object.entries(knowledge)) if (typeof value === "boolean") knowledge[name] = !value;
  Object.assign(knowledge, { frame: 5, certainty: "assumed", capMayBeOutUntil: 9, mayTripleUntil: 7 });
  copy.lose("a menu");
  copy.copy(knowledge);
  expect(copy).toEqual(knowledge);
});

describe("a window", () => {
  it("has the inputs of its own frames, the last of two shakes among them", async () => {
    const plan = await planned("cap back; shake; 1 wait; cap vault; 1 b; shake-down; shake");
    plan.shakes.splice(2, 0, { ...plan.shakes[1], frame: 4 });
    const { shake, shakeDown, capVault, capBack } = OdysseyInput;
    expect([...stepInputs(plan)]).toEqual([shake | capBack, 0, SwitchButton.b | capVault, shakeDown, shake]);
    const frames = slicedFrames(plan.frames).slice(2, 4);
    expect([...stepInputs({ ...plan, frames }, 2)]).toEqual([SwitchButton.b | capVault, shakeDown]);
  });

  it("is loaded once, and no more than one is held", async () => {
    const plan = await planned(`${3 * WINDOW_FRAMES} wait`);
    const { length, slice } = slicedFrames(plan.frames);
    const loads = [];
    const source = {
      length,
      slice(first, end) {
        loads.push(first);
        return slice(first, end);
      },
    };
    const window = new InputWindow(plan, source);
    const places = [0, 0, WINDOW_FRAMES - 1, WINDOW_FRAMES, WINDOW_FRAMES + 1, 5].map((frame) => window.indexOf(frame));
    expect(places).toEqual([0, 0, WINDOW_FRAMES - 1, 0, 1, 0]);
    expect(loads).toEqual([0, WINDOW_FRAMES, 5]);
    expect(startSimulation(plan, source, {}).simulation.mario.x.length).toBeLessThan(2 * WINDOW_FRAMES);
  });

  it("carries the platform, the margin and a spin's buffer over from the one before", async () => {
    const claims = ["platform 1", "margin 5"].flatMap((claim) =>
      [0, 4500].map((after) => `expect ${claim} at ${WINDOW_FRAMES + after}`),
    );
    const lines = `l; ${WINDOW_FRAMES - 51} wait; pattern rotate; start fall height 51 speed 5; 39 wait; b; 5000 wait`;
    const plan = await planned(
      `platform y -900 to 900 height 50; ${lines}; ${claims.join(";")}; expect buffer at ${WINDOW_FRAMES}; expect no platform 1 at ${WINDOW_FRAMES + 21}`,
    );
    const { simulation, advance } = startSimulation(plan, slicedFrames(plan.frames), {});
    advance(0, WINDOW_FRAMES);
    advance(WINDOW_FRAMES, 2 * WINDOW_FRAMES);
    expect(simulation.expectations.map(({ outcome }) => outcome)).toEqual(Array(6).fill("held"));
  });

  it("leaves unknown the frames that it makes room for", () => {
    const recorder = new Recorder(3);
    recorder.cap = unknownCap(3);
    const columns = [recorder.columns, recorder.cap].flatMap(Object.values);
    for (const column of columns) column.set([5, 6, 7]);
    recorder.slide(2);
    const unknown = [unknownColumns(2), unknownCap(2)].flatMap(Object.values);
    expect(columns.map((column) => [...column])).toEqual(unknown.map((column) => [7, ...column]));
  });
});
