// A series on the virtual Pico, against one run for each attempt.

import { readFileSync } from "node:fs";
import { parseScript } from "../../core/formats/read.ts";
import { runSeries } from "../../host/client/series/run-series.ts";
import { picoRig } from "../support/rig.ts";
import { inputFile } from "./files.ts";
import { timeCommand } from "./measure.ts";
import { cost, figure, goal, printTable } from "./table.ts";

/** It begins and ends with the stick tilted, so the console's own record shows each gap. */
const PLAN = "framestick 1\n40 stick 0 step 60\n30 stick 90\n";
const GAPS_MEASURED = 30;

async function gapsRead(play) {
  const rig = await picoRig();
  await play(rig);
  const { leftStick, length } = rig.console.framesRead(0);
  const tilts = Array.from({ length }, (_, frame) => (leftStick[2 * frame] || leftStick[2 * frame + 1] ? "x" : "."));
  // Attempts with no gap between them are one long tilt.
  const gaps = (tilts.join("").match(/(?<=x)\.+(?=x)/g) ?? [""]).map((gap) => gap.length);
  return [...new Set([Math.min(...gaps), Math.max(...gaps)])].join(" to ");
}

export async function attempts() {
  const file = await inputFile("attempt.plan", () => PLAN);
  const { plan } = await parseScript(readFileSync(file), file);
  const series = (gapFrames) =>
    gapsRead(({ board }) => runSeries(plan, board, { repeat: GAPS_MEASURED + 1, gapFrames }));
  const separate = await gapsRead(async (rig) => {
    for (let run = 0; run <= GAPS_MEASURED; run++) await rig.run(plan);
  });
  printTable(`Frames between attempts as the virtual game read them, over ${GAPS_MEASURED} gaps.`, [
    {
      "Baseline: a run each": separate,
      "A series": await series(),
      "`--gap 1`": await series(1),
      "`--gap 0`": await series(0),
    },
  ]);

  const one = timeCommand(["run", file]);
  const rows = [100, 1000, 10_000].map((count) => {
    const result = timeCommand(["run", file, "--repeat", `${count}`, "--csv", "/dev/null"], { budgetMs: 0 });
    return {
      Attempts: figure(count),
      Cost: cost(result),
      "Baseline: a command each": `${figure((count * one.ms) / result.ms)}x faster`,
      Goal: goal("200 MB", result.megabytes < 200),
    };
  });
  printTable(`\`run --repeat\` of 70 frames, from start to exit. One run alone takes ${cost(one)}.`, rows);
}
