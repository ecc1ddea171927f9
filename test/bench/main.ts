// `npm run bench -- [SECTION...]` prints Markdown tables. docs/reference/performance.md describes the method.

import { availableParallelism, cpus, loadavg, platform } from "node:os";
import { attempts } from "./attempts.ts";
import { convert, library, simulate, startUp, worstCases } from "./commands.ts";
import { drift } from "./drift.ts";
import { edges } from "./edges.ts";
import { flash } from "./flash.ts";
import { jumps } from "./jumps.ts";
import { odyssey } from "./odyssey.ts";
import { passThrough } from "./pass-through.ts";
import { scriptsInWords } from "./plans.ts";
import { practice } from "./practice.ts";
import { reportPage } from "./report-page.ts";
import { rumble } from "./rumble.ts";
import { compare, memory, n64, run } from "./runs.ts";
import { optimize, sm64, spins } from "./simulators.ts";
import { sm64Search } from "./sm64-search.ts";
import { studio } from "./studio.ts";
import { studioPlay } from "./studio-play.ts";
import { duration } from "./table.ts";
import { calibration, faults } from "./trials.ts";
import { uploads } from "./uploads.ts";
import { confirmation, usbClock } from "./usb-clock.ts";
import { waits } from "./waits.ts";
import { watch } from "./watch.ts";

const SECTIONS = {
  edges,
  uploads,
  flash,
  drift,
  "usb-clock": usbClock,
  confirmation,
  n64,
  waits,
  "pass-through": passThrough,
  calibration,
  rumble,
  faults,
  "start-up": startUp,
  simulate,
  watch,
  convert,
  library,
  "worst-cases": worstCases,
  spins,
  odyssey,
  optimize,
  jumps,
  sm64,
  "sm64-search": sm64Search,
  run,
  memory,
  attempts,
  compare,
  "report-page": reportPage,
  studio,
  practice,
  "studio-play": studioPlay,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
const unknown = names.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) {
  console.error(`There is no section "${unknown}". The sections are ${Object.keys(SECTIONS).join(", ")}.`);
  process.exit(2);
}

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${platform()}, Node ${process.version}`;
console.log(`Machine: ${machine}, load ${loadavg()[0].toFixed(1)}.\nScripts: ${await scriptsInWords()}.\n`);
for (const name of names) {
  console.log(`## ${name}\n`);
  const start = performance.now();
  await SECTIONS[name]();
  console.error(`(${name} took ${duration(performance.now() - start)})\n`);
}
