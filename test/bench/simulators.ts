import { readdirSync } from "node:fs";
import { findSpins, readScene, readScript, simulateSm64Plan, stickToward } from "framestick";
import { tilt } from "../../core/consoles/switch/stick-area.ts";
import { MAX_LOOK_BACK, MIN_LOOK_BACK, SPIN_AREA, SPIN_DOT } from "../../core/games/odyssey/spin-rule.ts";
import { sm64Plan } from "../../core/games/sm64/plan.ts";
import { neutralN64Frames } from "../../core/plan/frames.ts";
import { sceneFileOf } from "../../host/node/scripts.ts";
import { sizedRow } from "./commands.ts";
import { inputFile, planFile } from "./files.ts";
import { bestMs, timeCommand, timeSplitting, timeStartUp } from "./measure.ts";
import { HOUR, scriptPlan, wanderingPlan } from "./plans.ts";
import { sm64Steps } from "./sm64-steps.ts";
import { cost, figure, goal, printTable } from "./table.ts";

const f32 = Math.fround;
const SM64_EXAMPLES = "examples/sm64";

/** The rule as it reads: on every frame, look back over every window. */
function plainSpinFrames(sticks) {
  const length = sticks.length / 2;
  const [areas, unitX, unitY] = [new Float32Array(length), new Float32Array(length), new Float32Array(length)];
  const found = [];
  for (let frame = 0, oldest = 1, lastX = 0, lastY = 0; frame < length; frame++) {
    const x = tilt(sticks[2 * frame]);
    const y = tilt(sticks[2 * frame + 1]);
    const radius = f32(Math.sqrt(f32(f32(x * x) + f32(y * y))));
    const inverse = radius < 0.001 ? 0 : f32(1 / radius);
    areas[frame] = f32(f32(lastX * y) - f32(lastY * x)) / 2;
    unitX[frame] = x * inverse;
    unitY[frame] = y * inverse;
    lastX = x;
    lastY = y;
    const first = Math.max(oldest, frame - MAX_LOOK_BACK);
    for (let anchor = frame, area = 0; anchor >= first; area = f32(area + areas[anchor--])) {
      if (frame - anchor < MIN_LOOK_BACK || Math.abs(area) < SPIN_AREA) continue;
      if (f32(f32(unitX[anchor] * unitX[frame]) + f32(unitY[anchor] * unitY[frame])) <= SPIN_DOT) continue;
      found.push(frame);
      oldest = frame + 1;
      break;
    }
  }
  return found;
}

export async function spins() {
  const plans = {
    "Scripts, ten hours": await scriptPlan(10 * HOUR),
    "A wandering stick, ten hours": wanderingPlan(10 * HOUR),
  };
  const rows = Object.entries(plans).map(([Input, { frames }]) => {
    const fast = () => findSpins(frames.leftStick, { fresh: true });
    const plain = () => plainSpinFrames(frames.leftStick);
    if (String(fast().map(({ frame }) => frame)) !== String(plain())) throw new Error("findSpins and the rule differ");
    const [fastMs, plainMs] = [bestMs(fast), bestMs(plain, 3)];
    return {
      Input,
      "`findSpins`": `${figure(frames.length / fastMs / 1000)} million frames/s`,
      "Baseline: the plain loop": `${figure(frames.length / plainMs / 1000)} million frames/s`,
      Ratio: `${figure(plainMs / fastMs)}x`,
      Goal: goal("14x", plainMs / fastMs >= 14),
    };
  });
  printTable("Spin detection in the library. Both find the same spins.", rows);
}

export function optimize() {
  const baseline = timeStartUp();
  const rows = [
    ["--exact", 11],
    ["--exact --never-back", 15],
    ["", 12],
    ["--never-back", 16],
    ["--any-phase", 14],
    ["--two-angles --final-angle 30"],
    ["--any-phase --sector 45:135 --poll 16 --refresh 5"],
  ].map(([options, known]) => {
    const result = timeCommand(["optimize", "--json", "-o", "/dev/null", ...options.split(" ").filter(Boolean)]);
    const { motionFrames, provenMinimal } = JSON.parse(result.stdout);
    return {
      Request: `\`${`optimize ${options}`.trim()}\``,
      "Frames of motion": `${motionFrames}${provenMinimal ? ", proven minimal" : ""}`,
      "Best known before": known,
      Cost: cost(result),
      Goal: goal("1 s, no longer", result.ms <= 1000 && !(motionFrames > known)),
    };
  });
  printTable(`The planner, from start to exit. Baseline: \`node -e 0\` takes ${cost(baseline)}.`, rows);
}

function framesPerSecond(plan, scene) {
  const { length } = simulateSm64Plan(plan, scene);
  const calls = Math.ceil(20_000 / (length + 10));
  const batch = () => {
    for (let call = 0; call < calls; call++) simulateSm64Plan(plan, scene);
  };
  return (1000 * calls * length) / bestMs(batch, 10);
}

/** Runs in a circle on open ground, which the model can follow for any time. */
function circlingPlan(length) {
  const frames = neutralN64Frames(length);
  for (let frame = 0; frame < length; frame++) frames.stick.set([20, 80], 2 * frame);
  return sm64Plan(frames);
}

/** Floors in a far corner, where Mario never comes. */
function farTriangles(count) {
  return Array.from({ length: count }, (_, index) => {
    const [x, z] = [5000 + 10 * (index % 250), 5000 + 10 * Math.floor(index / 250)];
    return [x, 0, z, x, 0, z + 10, x + 10, 0, z];
  });
}

/** The baseline rounds a sine and a cosine, which ignores the dead zone and the angle table. */
function timeSteering() {
  const calls = 1_000_000;
  const rounded = (yaw) => ({
    x: Math.round(127 * Math.sin(yaw / 10430)),
    y: Math.round(-127 * Math.cos(yaw / 10430)),
  });
  const ways = [
    ["Full tilt", (yaw) => stickToward(yaw, 123)],
    ["Part tilt", (yaw) => stickToward(yaw, 123, 17)],
    ["Baseline: a rounded sine and cosine", rounded],
  ];
  const rows = ways.map(([Input, stickOf]) => {
    const batch = () => {
      let sum = 0;
      for (let call = 0; call < calls; call++) sum += stickOf((call * 7919) & 0xffff).x;
      return sum;
    };
    return { Input, "ns a call": figure((1e6 * bestMs(batch, 5)) / calls) };
  });
  printTable("`stickToward`, over every yaw.", rows);
}

export async function sm64() {
  await sm64Steps();
  timeSteering();
  const examples = [];
  for (const name of readdirSync(SM64_EXAMPLES).filter((each) => each.endsWith(".plan"))) {
    const { plan, file } = await readScript(`${SM64_EXAMPLES}/${name}`);
    const scene = await readScene(sceneFileOf(file, plan));
    examples.push({ name, rate: framesPerSecond({ ...plan, expectations: [] }, scene) });
  }
  examples.sort((a, b) => a.rate - b.rate);
  const open = await readScene(`${SM64_EXAMPLES}/scenes/open-ground.json`);
  const crowded = { ...open, triangles: [...open.triangles, ...farTriangles(49_000)] };
  const slow = examples.filter(({ rate }) => rate < 1e6).length;
  const rows = [
    [`The median of ${examples.length} examples`, examples[examples.length >> 1].rate],
    [`The slowest, ${examples[0].name} (${slow} are under a million)`, examples[0].rate],
    ["216,000 frames on open ground", framesPerSecond(circlingPlan(HOUR), open)],
    ["The same, with 49,000 triangles far away", framesPerSecond(circlingPlan(HOUR), crowded)],
  ].map(([Input, rate]) => ({
    Input,
    "Frames/s": figure(rate),
    "Baseline: real time": `${figure(rate / 30)}x`,
    Goal: goal("1,000,000", rate >= 1e6),
  }));
  printTable("`simulateSm64Plan`, called again and again on a loaded scene.", rows);

  const movie = (frames) => planFile(`circling-${frames}`, "m64", () => circlingPlan(frames));
  const sceneFile = await inputFile("crowded.json", () => JSON.stringify({ version: 1, ...crowded }));
  const simulate = (scene) => async (frames) => timeCommand(["simulate", await movie(frames), "--scene", scene]);
  printTable("`simulate` on a movie, from start to exit. The sizes are in frames at 60 a second, as elsewhere.", [
    await sizedRow("Baseline: read and split the movie", async (frames) => timeSplitting(await movie(frames))),
    await sizedRow("Open ground", simulate(`${SM64_EXAMPLES}/scenes/open-ground.json`), true),
    await sizedRow("With 49,000 triangles far away", simulate(sceneFile), true),
  ]);
}
