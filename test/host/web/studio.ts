// Opens the built studio. The tests of a file share one Chromium, and each has storage of its own.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";
import { fileCleanUps, framestick, scratchFolder } from "../../support/cli.ts";
import { chromiumPath, launchChromium } from "./browser.ts";

/** For `describe.skipIf`. */
export const hasNoChromium = !chromiumPath && !process.env.CI;

let browser: ReturnType<typeof launchChromium> | undefined;

function sharedChromium() {
  if (browser) return browser;
  const launched = launchChromium();
  fileCleanUps.push(async () => {
    browser = undefined;
    await (await launched).close();
  });
  browser = launched;
  return launched;
}

function studioWith(file) {
  if (!file) return "dist/studio.html";
  const page = join(scratchFolder(), "studio.html");
  const { status, stderr } = framestick("studio", file, "-o", page);
  expect(status, stderr).toBe(0);
  return page;
}

/**
 * `file` is a script to open, or `html` a page already written. `tab` is the tab to choose, and `prepare(page)` runs
 * before the page loads, to add fakes. The rest are Playwright's options for a context.
 * The test fails on any error in the page, and on any request.
 */
export async function openStudio({ file, html = studioWith(file), tab, prepare, ...options } = {}) {
  const context = await (await sharedChromium()).newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const url = pathToFileURL(html).href;
  const troubles = [];
  context.on("weberror", (error) => troubles.push(error.error().message));
  context.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  context.on("request", (sent) => sent.url() === url || /^(blob|data):/.test(sent.url()) || troubles.push(sent.url()));
  onTestFinished(async () => {
    await context.close();
    expect(troubles).toEqual([]);
  });
  const page = await context.newPage();
  await prepare?.(page);
  await page.goto(url);
  await page.getByRole("tab", { name: tab ?? "Edit", exact: true }).click();
  return page;
}
