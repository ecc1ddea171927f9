import { createOdyssey, SwitchButton, simulateOdyssey } from "framestick";
import { sizedRow } from "./commands.ts";
import { planFile } from "./files.ts";
import { timeCommand, timeSplitting } from "./measure.ts";
import { HOUR, noisePlan, scriptPlan } from "./plans.ts";
import { figure, goal, printTable } from "./table.ts";

const { a, b, x, y, zl, zr } = SwitchButton;

/** Without the menus and the camera, so that the model follows every frame. */
function inPlay(plan) {
  const { buttons, rightStick } = plan.frames;
  const played = buttons.map((held) => held & (a | b | x | y | zl | zr));
  return { ...plan, frames: { ...plan.frames, buttons: played, rightStick: rightStick.map(() => 0) } };
}

function stepThrough({ frames: { length, leftStick, buttons } }) {
  const game = createOdyssey();
  for (let frame = 0; frame < length; frame++)
    game.step(leftStick[2 * frame], leftStick[2 * frame + 1], buttons[frame]);
}

/** As a search does: a save, two frames and a restore. */
function branch({ frames: { length, leftStick, buttons } }) {
  const game = createOdyssey();
  const saved = game.save();
  for (let frame = 0; frame < length; frame += 2) {
    game.save(saved);
    game.step(0, 32767, 0);
    game.restore(saved);
    game.step(leftStick[frame], leftStick[frame + 1], buttons[frame >> 1]);
  }
}

function leastCpuSeconds(call) {
  const times = Array.from({ length: 10 }, () => {
    const start = process.cpuUsage();
    call();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1e6;
  });
  return Math.min(...times);
}

export async function odyssey() {
  const scripts = inPlay(await scriptPlan(HOUR));
  const noise = inPlay(noisePlan(HOUR));
  const rows = [
    ["`step`, scripts", stepThrough, scripts, true],
    ["`step`, random input on every frame", stepThrough, noise, true],
    ["`step`, with a `save` or `restore` before each", branch, scripts],
    ["`simulateOdyssey`, scripts", simulateOdyssey, scripts, true],
  ].map(([What, call, plan, hasGoal]) => {
    const rate = HOUR / leastCpuSeconds(() => call(plan));
    return {
      What,
      "Frames/s": `${figure(rate / 1e6)} million`,
      "Baseline: real time": `${figure(rate / 60)}x`,
      Goal: hasGoal ? goal("5 million", rate >= 5e6) : "",
    };
  });
  printTable("Odyssey's model in the library, once compiled, on an hour of input, in CPU time.", rows);

  const file = (name, planOf) => (frames) =>
    planFile(`${name}-${frames}`, "nx-tas", async () => inPlay(await planOf(frames)));
  const [scriptFile, noiseFile] = [file("in-play", scriptPlan), file("noise-in-play", noisePlan)];
  const simulate = (fileOf) => async (frames) => timeCommand(["simulate", await fileOf(frames)]);
  printTable("`simulate` with every frame known, from start to exit.", [
    await sizedRow("Baseline: read and split the scripts", async (frames) => timeSplitting(await scriptFile(frames))),
    await sizedRow("Scripts", simulate(scriptFile), true),
    await sizedRow("Random input on every frame", simulate(noiseFile), true),
  ]);
}
