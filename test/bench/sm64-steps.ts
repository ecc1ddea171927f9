// Super Mario 64's frames a second, in CPU time, beside the game's own code if a build of it is named.

import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { createSm64, N64Button, readScene, simulateSm64 } from "framestick";
import { probeIn } from "../../core/games/sm64/scene-cache.ts";
import { seededRandom } from "../../core/random.ts";
import { PLAYS } from "../core/games/sm64/plays.ts";
import { figure, goal, printTable } from "./table.ts";

const { FRAMESTICK_SM64_SOURCE: source, FRAMESTICK_SM64_PEER: peerFile } = process.env;
const RUNS_AN_AREA = 10;
const FRAMES_A_RUN = 300;
const { a, b, z } = N64Button;

function cpuMs(call) {
  const before = process.cpuUsage();
  call();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

const least = (count, measure) => Math.min(...Array.from({ length: count }, measure));

/** Buttons are held for a while, and the stick drifts. */
function randomInputs(random) {
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const inputs = [];
  while (inputs.length < FRAMES_A_RUN) {
    const [tilt, buttons, drift] = [pick([0, 40, 127, 127, 127]), pick([0, 0, 0, a, a, b, z, a | z]), random() - 0.5];
    for (let left = 1 + 15 * random(), angle = 7 * random(); left > 0; left--, angle += drift / 8)
      inputs.push([(tilt * Math.cos(angle)) | 0, (tilt * Math.sin(angle)) | 0, buttons]);
  }
  return inputs;
}

/** Random play from random points of an area's floors, each run cut where the simulation stops. */
function runsIn(level, collision, random) {
  const probe = probeIn({ ...level, start: { pos: [0, 0, 0] } });
  const runs = [];
  for (let tries = 0; tries < 10_000 && runs.length < RUNS_AN_AREA; tries++) {
    const [x, y, z] = [0, 0, 0].map(() => Math.round(16_000 * (random() - 0.5)));
    if (!probe.findFloor(x, y, z)) continue;
    const start = { pos: [x, probe.floorHeight, z], faceYaw: Math.floor(65536 * random()) };
    const [scene, inputs] = [{ ...level, start }, randomInputs(random)];
    const { length } = simulateSm64(scene, inputs).frames;
    if (length >= 30) runs.push({ scene, inputs: inputs.slice(0, length - 1), forPeer: { collision, start } });
  }
  return runs;
}

async function levelRuns() {
  const random = seededRandom(64);
  const runs = [];
  for (const name of readdirSync(join(source, "levels")).sort())
    for (let area = 1; area <= 8; area++) {
      const file = join(source, "levels", name, "areas", `${area}`, "collision.inc.c");
      if (existsSync(file)) runs.push(...runsIn(await readScene(file), file, random));
    }
  return runs;
}

const bitsOf = (letters) => [...letters.toLowerCase()].reduce((bits, letter) => bits | N64Button[letter], 0);

const smallRuns = () =>
  PLAYS.map(({ states, inputs, ...scene }) => ({
    scene,
    inputs: inputs.map(([x, y, letters]) => [x, y, bitsOf(letters)]),
    forPeer: scene,
  }));

/** Makes the games, and gives what plays each run some times over. */
function stepping(runs, rounds) {
  const games = runs.map(({ scene, inputs }) => {
    const game = createSm64(scene);
    return { game, start: game.save(), inputs: Int32Array.from(inputs.flat()) };
  });
  return () => {
    for (const { game, start, inputs } of games) for (let round = 0; round < rounds; round++) play(game, start, inputs);
  };
}

function play(game, start, inputs) {
  game.restore(start);
  for (let at = 0; at < inputs.length; at += 3) game.step(inputs[at], inputs[at + 1], inputs[at + 2]);
}

/** The same runs, in scenes that have not been indexed. */
function unindexed(runs) {
  const copies = new Map(runs.map(({ scene: { triangles } }) => [triangles, Object.freeze([...triangles])]));
  return runs.map((run) => ({ ...run, scene: { ...run.scene, triangles: copies.get(run.scene.triangles) } }));
}

const calling = (runs, rounds) => () => {
  for (const { scene, inputs } of runs) for (let round = 0; round < rounds; round++) simulateSm64(scene, inputs);
};

const firstFrames = (runs) =>
  runs.map(({ scene, inputs, forPeer }) => ({
    scene: { ...scene, cameraYaw: 0 },
    inputs: inputs.slice(0, 1),
    forPeer: { ...forPeer, cameraYaw: 0 },
  }));

export async function sm64Steps() {
  const peer = peerFile && (await import(pathToFileURL(resolve(peerFile)).href));
  const row = (What, runs, rounds, prepare, ratio = undefined) => {
    const frames = rounds * runs.reduce((sum, { inputs }) => sum + inputs.length, 0);
    const ms = least(10, () => cpuMs(prepare(runs, rounds)));
    const cases = runs.map(({ forPeer, inputs }) => ({ ...forPeer, inputs }));
    const peerMs = peer && least(3, () => peer.time(cases, rounds).reduce((sum, each) => sum + each));
    return {
      What,
      "Million frames/s": figure(frames / ms / 1000),
      ...(peer && { "The game's C": figure(frames / peerMs / 1000), Ratio: `${figure(peerMs / ms)}x` }),
      ...(peer && ratio && { Goal: goal(`${ratio}x`, peerMs / ms >= ratio) }),
    };
  };
  const [levels, small] = [source ? await levelRuns() : [], smallRuns()];
  const onLevels = () => [
    row(`Levels: ${levels.length} runs, each 5 times in a row`, levels, 5, stepping, 2),
    row("Levels: each run once", levels, 1, stepping),
    row("Levels: each run once, indexing as it goes", levels, 1, (runs) => stepping(unindexed(runs), 1)),
    row("Levels: `restore` and one `step`", firstFrames(levels), 200, stepping),
    row("Levels: `simulateSm64` of one frame", firstFrames(levels), 200, calling),
  ];
  printTable("`createSm64`'s `step`, unless a row says otherwise. The best of 10, in CPU time.", [
    ...(source ? onLevels() : []),
    row("Small scenes: each run 50 times in a row", small, 50, stepping),
    row("Small scenes: `simulateSm64` of one frame", firstFrames(small), 2000, calling),
  ]);
}
