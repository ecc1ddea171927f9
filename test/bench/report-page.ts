import { statSync } from "node:fs";
import { chromiumPath, launchChromium, openReport, painted } from "../host/web/browser.ts";
import { AS_BUTTONS } from "./commands.ts";
import { inputFile, SIZES, scratchPath, scriptFile } from "./files.ts";
import { timeCommand } from "./measure.ts";
import { duration, figure, printTable } from "./table.ts";

const STEPS = 30;

async function timePage(browser, Page, file) {
  const start = performance.now();
  const { page } = await openReport(browser, file);
  const opened = performance.now();
  for (let step = 0; step < STEPS; step++) {
    await page.keyboard.press("ArrowRight");
    await painted(page);
  }
  const stepMs = (performance.now() - opened) / STEPS;
  await page.close();
  const Size = `${figure(statSync(file).size / 1e6)} MB`;
  return { Page, Size, "Opened and drawn": duration(opened - start), "A step by keyboard, drawn": duration(stepMs) };
}

export async function reportPage() {
  if (!chromiumPath) return console.log("Skipped: `chromium` is not on PATH.\n");
  const pages = { "Baseline: an empty page": await inputFile("empty.html", () => '<main aria-busy="false">.</main>') };
  for (const [size, frames] of Object.entries(SIZES)) {
    pages[size] = scratchPath(`page-${frames}.html`);
    timeCommand(["simulate", await scriptFile(frames), ...AS_BUTTONS, "--report", pages[size]], { budgetMs: 0 });
  }
  const browser = await launchChromium();
  try {
    // A browser's first page also pays for its start.
    await timePage(browser, "", pages.Small);
    const rows = [];
    for (const [name, file] of Object.entries(pages)) rows.push(await timePage(browser, name, file));
    printTable("The page of `simulate --report` in Chromium, with no GPU.", rows);
  } finally {
    await browser.close();
  }
}
