import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromiumPath, launchChromium, painted } from "../host/web/browser.ts";
import { planFile, SIZES, scratchPath } from "./files.ts";
import { timeCommand } from "./measure.ts";
import { scriptPlan } from "./plans.ts";
import { duration, printTable } from "./table.ts";

const TELL_CPU = "data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.resourceUsage())))";

function commandCost(...args) {
  const { status, stderr } = spawnSync(process.execPath, ["--import", TELL_CPU, "dist/cli.js", ...args], {
    encoding: "utf8",
  });
  if (status === 2) throw new Error(stderr);
  const { userCPUTime, systemCPUTime } = JSON.parse(stderr.trim().split("\n").at(-1));
  return duration((userCPUTime + systemCPUTime) / 1000);
}

/** The CPU time of the page and its worker, from the press of each button until its result is drawn. */
async function timePage(browser, script, buttons) {
  const file = scratchPath("play.html");
  timeCommand(["studio", script, "-o", file], { budgetMs: 0 });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(600_000);
  await page.goto(pathToFileURL(file).href);
  await page.getByRole("tab", { name: "Play" }).click();
  const tab = page.getByRole("tabpanel", { name: "Play" });
  // The editor's own work on the script comes first.
  await page.locator('.results[aria-busy="false"]').waitFor({ state: "attached" });
  const tools = await browser.newBrowserCDPSession();
  async function cpuMs() {
    const { processInfo } = await tools.send("SystemInfo.getProcessInfo");
    return processInfo.reduce((sum, { type, cpuTime }) => sum + (type === "renderer" ? 1000 * cpuTime : 0), 0);
  }
  const times = [];
  for (const name of buttons) {
    const button = tab.getByRole("button", { name, exact: true });
    await button.click({ trial: true });
    const start = await cpuMs();
    await button.evaluate(async (element) => {
      const controls = element.closest("fieldset");
      // The pad moves some of a long script's spins.
      element.form.elements.force?.setAttribute("checked", "");
      element.click();
      await new Promise((resolve) =>
        new MutationObserver(() => controls.disabled || resolve()).observe(controls, { attributes: true }),
      );
    });
    await painted(page);
    times.push((await cpuMs()) - start);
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
        "`run --report`": commandCost("run", script, "--report", scratchPath("play-report.html")),
        "Page: upload": duration(upload),
        "`upload`": commandCost("upload", script, "--force"),
      });
    }
  } finally {
    await browser.close();
  }
  printTable(
    "CPU time of the Play tab in Chromium and of the command line, each on the virtual Pico. A command also connects.",
    rows,
  );
}
