import { rmSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromiumPath, launchChromium, painted } from "../host/web/browser.ts";
import { planFile, SIZES, scratchPath } from "./files.ts";
import { timeCommand } from "./measure.ts";
import { scriptPlan } from "./plans.ts";
import { cost, duration, printTable } from "./table.ts";

/** From the press of each button until its result is drawn. */
async function timePage(browser, script, buttons) {
  const file = scratchPath("play.html");
  timeCommand(["studio", script, "-o", file], { budgetMs: 0 });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(600_000);
  await page.goto(pathToFileURL(file).href);
  await page.getByRole("tab", { name: "Play" }).click();
  const tab = page.getByRole("tabpanel", { name: "Play" });
  const times = [];
  for (const name of buttons) {
    const button = tab.getByRole("button", { name, exact: true });
    await button.click({ trial: true });
    const start = performance.now();
    await button.evaluate(async (element) => {
      const controls = element.closest("fieldset");
      element.click();
      await new Promise((resolve) =>
        new MutationObserver(() => controls.disabled || resolve()).observe(controls, { attributes: true }),
      );
    });
    await painted(page);
    times.push(performance.now() - start);
    if (await tab.getByRole("alert").count()) throw new Error(await tab.getByRole("alert").innerText());
  }
  await page.close();
  return times;
}

export async function studioPlay() {
  if (!chromiumPath) return console.log("Skipped: `chromium` is not on PATH.\n");
  const flash = scratchPath("play-flash.bin");
  process.env.FRAMESTICK_VIRTUAL_FLASH = flash;
  const browser = await launchChromium();
  const rows = [];
  try {
    for (const [Script, frames] of [
      ["Small", SIZES.Small],
      ["An hour", SIZES["An hour"]],
    ]) {
      const plan = await scriptPlan(frames);
      const script = await planFile(`play-${frames}`, "plan", () => ({ ...plan, expectations: [] }));
      const options = { budgetMs: 0, statuses: [0, 1, 3] };
      const [connect, run, upload] = await timePage(browser, script, [
        "Use the virtual board",
        "Run",
        "Upload the script",
      ]);
      rmSync(flash, { force: true });
      rows.push({
        Script,
        "Page: connect": duration(connect),
        "Page: run, drawn": duration(run),
        "`run --report`": cost(timeCommand(["run", script, "--report", scratchPath("play-report.html")], options)),
        "Page: upload": duration(upload),
        "`upload`": cost(timeCommand(["upload", script], { budgetMs: 0 })),
      });
    }
  } finally {
    await browser.close();
  }
  printTable(
    "The Play tab in Chromium beside the command line, each on the virtual Pico. A command also connects.",
    rows,
  );
}
