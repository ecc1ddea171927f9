import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** They replace Playwright's own list, so what that keeps off the network must be among them. */
const DISABLED_FEATURES = [
  ...["MediaRouter", "OptimizationHints", "NetworkTimeServiceQuerying", "AimEnabled", "PreconnectToSearch"],
  ...["LensOverlay", "PaintHolding", "DestroyProfileOnBrowserClose", "AvoidUnnecessaryBeforeUnloadCheckSync"],
  // Each window would load these, which takes longer than our page does.
  ...["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"],
];

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  `--disable-features=${DISABLED_FEATURES}`,
];

/** The shell is Chromium without its windows, which are slow to open. */
export const chromiumPath = ["chromium-headless-shell", "chromium"]
  .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);

export function launchChromium() {
  if (!chromiumPath) throw new Error("`chromium` is not on PATH");
  return chromium.launch({ executablePath: chromiumPath, args: QUIET });
}

/** Opens a report once its plots are drawn. `troubles` gathers its errors, and any request but for the file itself. */
export async function openReport(browser, file, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  const url = pathToFileURL(file).href;
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("dialog", (dialog) => troubles.push(dialog.message()));
  page.on("request", (request) => request.url().startsWith(url) || troubles.push(request.url()));
  await page.goto(url);
  await page.locator('main[aria-busy="false"]').waitFor();
  await painted(page);
  return { page, troubles };
}

export function painted(page) {
  return page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
}

/** The columns of some canvases that hold a colour of the theme, as shares of their width. */
export async function painting(page, selector, colour) {
  await painted(page);
  // Found and read in one step, since a plot's canvas is replaced when the theme changes.
  return page.locator(selector).evaluateAll((canvases, name) => {
    const wanted = Number.parseInt(getComputedStyle(document.body).getPropertyValue(`--${name}`).slice(1), 16);
    const columns = new Set();
    for (const canvas of canvases) {
      const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      for (let at = 0; at < data.length; at += 4)
        if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === wanted) columns.add(((at / 4) % width) / width);
    }
    return [...columns].sort((a, b) => a - b);
  }, colour);
}
