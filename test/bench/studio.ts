import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { SwitchButton } from "../../core/consoles/switch/buttons.ts";
import { sm64Plan } from "../../core/games/sm64/plan.ts";
import { neutralN64Frames } from "../../core/plan/frames.ts";
import { chromiumPath, launchChromium, painted } from "../host/web/browser.ts";
import { inputFile, planFile, scratchPath } from "./files.ts";
import { timeCommand } from "./measure.ts";
import { HOUR, scriptPlan, wanderingPlan } from "./plans.ts";
import { duration, figure, printTable } from "./table.ts";

const EDITS = 9;
/** After each edit, the worker explains the whole script. */
const LONGEST_EDITS = 3;
/** Nobody edits a script sooner than this after it opens. */
const FIRST_LOOK_MS = 1000;
const SCROLLS = 60;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Without the buttons that open a menu, after which nothing would be left to predict. */
async function playablePlan(length) {
  const plan = await scriptPlan(length);
  plan.frames.buttons = plan.frames.buttons.map((buttons) => buttons & (SwitchButton.plus - 1));
  return plan;
}

/** Mario runs in circles and jumps, with a new stick on every frame. */
async function circlingPlan(length) {
  const frames = neutralN64Frames(length);
  for (let frame = 0; frame < length; frame++) {
    frames.stick.set([100 * Math.cos(frame / 9), 100 * Math.sin(frame / 9)], 2 * frame);
    frames.buttons[frame] = frame % 97 < 3 ? 0x8000 : 0;
  }
  await inputFile("ground.json", () => readFileSync("examples/sm64/scenes/open-ground.json"));
  return { ...sm64Plan(frames), sceneFile: "ground.json" };
}

const SCRIPTS = {
  "Scripts, nx-TAS": ["nx-tas", playablePlan],
  "Scripts, TSV-TAS": ["tsv-tas", playablePlan],
  "Scripts, plan": ["plan", playablePlan],
  "A new stick on every frame, plan": ["plan", (length) => wanderingPlan(length, -0.3, 0.4)],
  "Super Mario 64, likewise": ["plan", circlingPlan],
};

const CASES = [
  ...[10_000, HOUR].flatMap((frames) => Object.keys(SCRIPTS).map((script) => [script, frames])),
  ["Scripts, plan", 10 * HOUR],
];

/**
 * For each stamp of that name, the thread's CPU time from it to the end of the next frame, which must show the plots,
 * and to the end of the frame that shows what the page put off until after that.
 */
function timesFrom(events, name) {
  const isStamp = (event, message) => event.args?.data?.message === message;
  return events
    .filter((event) => isStamp(event, name))
    .map(({ pid, tid, ts, tts }) => {
      const later = events.filter((each) => each.pid === pid && each.tid === tid && each.ts > ts);
      const [plotted, followed] = ["plotted", "followed"].map((stamp) =>
        later.findIndex((each) => isStamp(each, stamp)),
      );
      const [first, second] = [0, followed].map((from) =>
        later.findIndex((each, at) => at > from && each.name === "Commit"),
      );
      if (plotted < 0 || plotted > first) throw new Error(`The frame after a key (${name}) did not draw the plots`);
      const msUntil = (at) => (later[at].tts + (later[at].tdur ?? 0) - tts) / 1000;
      return { plots: msUntil(first), all: msUntil(second) };
    });
}

function stampPlotting() {
  const pen = document.querySelector(".plot canvas").getContext("2d");
  const { clearRect } = pen;
  pen.clearRect = (...area) => {
    console.timeStamp("plotted");
    setTimeout(() => console.timeStamp("followed"));
    clearRect.apply(pen, area);
  };
}

async function timeStudio(browser, file, frames) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  const metric = async (name) =>
    (await tools.send("Performance.getMetrics")).metrics.find((each) => each.name === name).value;
  async function stampedPress(name, key, ...held) {
    for (const each of held) await page.keyboard.down(each);
    await page.evaluate(
      (stamp) => addEventListener("keydown", () => console.timeStamp(stamp), { capture: true, once: true }),
      name,
    );
    await page.keyboard.press(key);
    await painted(page);
    for (const each of held) await page.keyboard.up(each);
  }
  const settled = () => page.locator('.results[aria-busy="false"]').waitFor({ timeout: 300_000 });
  async function goTo(frame) {
    await page.getByLabel("Go to frame").fill(`${frame}`);
    await page.keyboard.press("Enter");
    await settled();
  }
  await page.goto(pathToFileURL(file).href);
  await page.locator(".plot canvas").first().waitFor();
  await painted(page);
  const row = { Opens: duration(1000 * (await metric("TaskDuration"))) };

  await page.evaluate(stampPlotting);
  await page.waitForTimeout(FIRST_LOOK_MS);
  const edits = frames > HOUR ? LONGEST_EDITS : EDITS;
  await browser.startTracing(page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"] });
  for (let edit = 0; edit < edits; edit++) {
    // From the first frames, which leave the most to simulate, to the last, which leave the most to read.
    await goTo(Math.round(30 + ((frames - 60) * edit) / (edits - 1)));
    await page.waitForTimeout(frames / 1000);
    await stampedPress("paint", "Space");
    await settled();
    await page.locator(".cm-content").focus();
    await page.keyboard.press("Control+z");
    await settled();
    // A line is doubled, which moves every later frame. nx-TAS would refuse that, so there it is deleted.
    const isNumbered = (await page.textContent(".text-pane h2")).includes("nx-tas");
    await stampedPress("type", ...(isNumbered ? ["k", "Shift", "Control"] : ["ArrowDown", "Shift", "Alt"]));
    await settled();
    if (await page.locator(".fault").count()) throw new Error(await page.textContent(".fault"));
    // Otherwise a doubled line of a long wait would change the script's size.
    await page.keyboard.press("Control+z");
    await settled();
  }
  await goTo(frames / 2);
  await page.locator(".stick-pad [role=slider]").focus();
  for (let turn = 0; turn < 3 * edits; turn++) await stampedPress("turn", "ArrowLeft", "Shift");
  await settled();
  const spread = (measured, part = "plots") => {
    const times = measured.map((each) => each[part]);
    return `${figure(median(times))}, at most ${duration(Math.max(...times))}`;
  };
  const events = JSON.parse(await browser.stopTracing()).traceEvents.sort((a, b) => a.ts - b.ts);
  const [paints, keys, turns] = ["paint", "type", "turn"].map((name) => timesFrom(events, name));
  const beforeScrolling = await metric("TaskDuration");
  await page.locator(".roll").evaluate(async (roll, count) => {
    for (let step = 0; step < count; step++) {
      roll.scrollTop -= 120;
      await new Promise(requestAnimationFrame);
    }
  }, SCROLLS);
  const scrolling = 1000 * ((await metric("TaskDuration")) - beforeScrolling);
  const Heap = `${figure((await metric("JSHeapTotalSize")) / 1e6)} MB`;
  await page.close();
  return {
    ...row,
    Painted: spread(paints),
    Typed: spread(keys),
    "Stick turned, again and again": spread(turns),
    "With the headline": spread([...paints, ...keys], "all"),
    "A frame of scrolling": duration(scrolling / SCROLLS),
    Heap,
  };
}

export async function studio() {
  if (!chromiumPath) return console.log("Skipped: `chromium` is not on PATH.\n");
  const browser = await launchChromium();
  try {
    const rows = [];
    for (const [Script, frames] of CASES) {
      const [format, plan] = SCRIPTS[Script];
      const name = `studio-${rows.length}`;
      const [file, page] = [await planFile(name, format, () => plan(frames)), scratchPath(`${name}.html`)];
      timeCommand(["studio", file, "-o", page], { budgetMs: 0 });
      const Baseline = duration(timeCommand(["simulate", file], { budgetMs: 0, statuses: [0, 3] }).ms);
      rows.push({
        Script,
        Frames: figure(frames),
        ...(await timeStudio(browser, page, frames)),
        "Baseline: `simulate`": Baseline,
      });
    }
    printTable(
      `The studio in Chromium, with no GPU: CPU time of the page's thread. An edit counts from its key to the end of the next frame, and is the median of ${EDITS} (${LONGEST_EDITS} on ten hours).`,
      rows,
    );
  } finally {
    await browser.close();
  }
}
