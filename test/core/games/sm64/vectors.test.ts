import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SM64_ACTIONS, simulateSm64 } from "../../../../core/games/sm64/library.ts";
import { jsonLines } from "../../../support/cli.ts";
import { PLAYS, SHORT_PLAYS } from "./plays.ts";

// Results of the decompiled game (n64decomp/sm64) on synthetic triangles.
const vectors = jsonLines(readFileSync("test/fixtures/sm64/vectors.jsonl", "utf8"));

const floats = (values) => values?.map((value) => Math.fround(value) + 0);
const exact = ({ action, faceYaw, pos, forwardVel, velY }) => [action, faceYaw, floats([...pos, forwardVel, velY])];

test.each(vectors)("$name equals the game bit for bit", ({ inputs, frames, dropped, ...scene }) => {
  const result = simulateSm64(scene, inputs);
  expect(result.frames.map(exact)).toEqual(frames.map(exact));
  expect(result.dropped).toEqual(floats(dropped));
  expect(result.stop).toBeUndefined();
});

test.each(PLAYS)("$name is played as the game plays it", ({ inputs, states, ...scene }) => {
  const { frames, stop } = simulateSm64(scene, inputs);
  const whole = ({ pitch = 0, health = 0x880, ...state }) => [...exact(state), pitch, health];
  expect(stop).toBeUndefined();
  expect(states.map(({ frame }) => whole(frames[frame]))).toEqual(states.map(whole));
});

test.each(SHORT_PLAYS)("$name goes on as in the game", ({ inputs, states, warps, dropped, ...scene }) => {
  const result = simulateSm64(scene, inputs);
  const { frames } = result;
  expect(result.dropped).toEqual(floats(dropped));
  expect(frames).toHaveLength(inputs.length - (warps ? 1 : 0));
  for (const [frame, action, ...numbers] of states) {
    const { pos, forwardVel, velY, faceYaw, pitch, health } = frames[frame];
    expect(frames[frame].action, `frame ${frame}`).toBe(action);
    expect([...pos, forwardVel, velY, faceYaw, pitch, health], `frame ${frame}`).toEqual(floats(numbers));
  }
});

test("the runs reach every action", () => {
  const states = [...vectors.flatMap(({ frames }) => frames), ...PLAYS.flatMap(({ states }) => states)];
  expect(new Set(states.map(({ action }) => action))).toEqual(new Set(SM64_ACTIONS));
});
