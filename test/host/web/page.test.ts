import { readFileSync } from "node:fs";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { parseScript, predict, reportHtml } from "../../../host/index.ts";
import { scratchFile } from "../../cli.ts";
import { example } from "../../plans.ts";
import { chromiumPath, launchChromium, openReport, painted } from "./browser.ts";
import { played, polled, sabotaged } from "./runs.ts";

const isSkipped = !chromiumPath && !process.env.CI;
if (isSkipped) process.stderr.write("The report's browser tests are skipped: `chromium` is not on PATH.\n");

let browser: Browser;

async function open(subject, options, name = "test.plan") {
  const file = scratchFile("report.html", await reportHtml(subject, name));
  const { page, troubles } = await openReport(browser, file, options);
  onTestFinished(async () => {
    await page.close();
    expect(troubles).toEqual([]);
  });
  return page;
}

const frameOf = async (page) => Number(await page.inputValue("#frame"));
const valuesOf = (page, key) => page.locator(`#value-${key} td`).allTextContents();

async function framesAfter(page, keys) {
  const frames = [];
  for (const key of keys) {
    await page.keyboard.press(key);
    frames.push(await frameOf(page));
  }
  return frames;
}

/** The columns of a canvas that hold a colour of the theme, as shares of its width. */
async function painting(page, selector, colour) {
  await painted(page);
  // Found and read in one step, since a plot's canvas is replaced when its size or the theme changes.
  return page.evaluate(
    ([canvasSelector, name]) => {
      const canvas = document.querySelector(canvasSelector);
      const wanted = Number.parseInt(getComputedStyle(canvas).getPropertyValue(`--${name}`).slice(1), 16);
      const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const columns = new Set();
      for (let at = 0; at < data.length; at += 4)
        if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === wanted) columns.add(((at / 4) % width) / width);
      return [...columns].sort((a, b) => a - b);
    },
    [selector, colour],
  );
}

describe.skipIf(isSkipped)("the report in Chromium", () => {
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  test("a run shows its verdict, its evidence and both sides", async () => {
    const page = await open(await played((await example("spin-rotate")).plan));
    expect(await page.locator(".badges").textContent()).toBe("match Evidence: virtual board");
    expect(await frameOf(page)).toBe(30);
    expect(await page.textContent("#stick .caption")).toBe("frames 20–30 sweep 5.");
    await framesAfter(page, ["ArrowRight"]);
    expect(await valuesOf(page, "speed")).toEqual(["0.5", "0.5"]);
    expect(await valuesOf(page, "move")).toEqual(["spin", "spin"]);
    expect((await painting(page, "#area canvas", "predicted"))[0]).toBeLessThan(0.1);
    expect(await painting(page, "#speed canvas", "observed")).not.toEqual([]);
    expect(await page.textContent("#timing .legend")).toContain("Safe window");
    expect(await page.textContent("footer")).toContain(readFileSync("node_modules/uplot/LICENSE", "utf8"));
  });

  test("a range of Odyssey shows the path, the floor and the cap, and shades what is assumed", async () => {
    const { plan } = await parseScript("framestick 1\nhold stick 90\n40 wait\n1 y\n59 wait\n1 r\n99 wait", "a.plan");
    const page = await open(predict(plan, { range: [50, 149] }));
    expect(await framesAfter(page, ["Home", "ArrowLeft", "End"])).toEqual([50, 50, 149]);
    for (const colour of ["floor-fill", "companion", "predicted"])
      expect(await painting(page, "#scene canvas", colour), colour).not.toEqual([]);
    expect((await painting(page, "#height canvas", "state-assumed"))[0]).toBeCloseTo(0.53, 1);
    expect(await page.textContent("#notes")).toContain("Assumed: everything, since frame 100");
  });

  test("the keyboard steps, and jumps to spins and faults", async () => {
    const { plan } = await parseScript("framestick 1\nrepeat 3\npattern rotate 90 ccw\n69 wait\nend", "three.plan");
    const page = await open(await sabotaged(plan, (frame) => (frame === 125 ? { skip: true } : undefined)));
    expect(await frameOf(page)).toBe(125);
    expect(await page.locator("#value-stick_x").getAttribute("class")).toBe("differs");
    const steps = ["Home", "ArrowLeft", "ArrowRight", "Shift+ArrowRight", "End", "ArrowRight", "Shift+ArrowLeft"];
    expect(await framesAfter(page, steps)).toEqual([0, 0, 1, 11, 299, 299, 289]);
    const jumps = ["Shift+S", "Shift+F", "Home", "s", "f", "s", "s", "s"];
    const frames = await framesAfter(page, jumps);
    expect(frames.toSpliced(1, 1)).toEqual([230, 0, 30, 125, 130, 230, 230]);
    expect(frames[1]).toBeGreaterThanOrEqual(130);
    await page.focus("#slider");
    expect(await framesAfter(page, ["ArrowRight", "ArrowUp"])).toEqual([231, 232]);
    await page.waitForURL(/#frame=232$/);
    await page.reload();
    expect(await frameOf(page)).toBe(232);
  });

  test("with no VSYNC, a narrow dark window draws no safe window and needs no sideways scroll", async () => {
    const result = await played((await example("spin-rotate")).plan, { console: { vsync: false } });
    const page = await open(result, { viewport: { width: 340, height: 700 }, colorScheme: "dark" });
    expect(await page.textContent("#verdict")).toBe("unverified");
    expect(await page.textContent("#timing .legend")).not.toContain("Safe window");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
    expect(await painting(page, "#speed canvas", "predicted")).not.toEqual([]);
    await page.emulateMedia({ colorScheme: "light" });
    await expect.poll(() => painting(page, "#speed canvas", "predicted"), { timeout: 10_000 }).not.toEqual([]);
  });

  test("file names and comments stay text", async () => {
    const markup = `</script></title><img src=x onerror=alert(1)><!-- "' &amp; $& \u2028 スピン`;
    const page = await open(predict((await parseScript(`framestick 1\n# ${markup}\n5 a`, "a")).plan), {}, markup);
    expect(await page.textContent("h1")).toBe(markup);
    expect(await page.title()).toBe(`${markup}: prediction`);
    expect(await page.textContent("#comments b")).toBe(markup);
    expect(await page.locator("img").count()).toBe(0);
  });

  test("Super Mario 64 shows the path over the scene, the speed and the lag", async () => {
    const page = await open(polled(await example("sm64/wall-kick"), [5, 9]));
    for (const colour of ["floor-fill", "wall", "predicted"])
      expect(await painting(page, "#scene canvas", colour), colour).not.toEqual([]);
    const mario = "#scene .views > :last-child > :last-child";
    const before = await painting(page, mario, "observed");
    expect(await framesAfter(page, ["Home", "l", "l"])).toEqual([0, 5, 9]);
    expect(await valuesOf(page, "poll_gap_ms")).toEqual(["", "50.049 ms"]);
    expect(await valuesOf(page, "action")).toEqual(["wall_kick_air", "wall_kick_air"]);
    // He has kicked off the wall, to the left.
    expect((await painting(page, mario, "observed")).at(-1)).toBeLessThan(before[0]);
  });

  test("an hour makes a small page that keeps a one-frame peak, and the mouse zooms and seeks", async () => {
    const spins = "repeat 1000\npattern rotate 90 ccw\n77 wait\nend";
    const text = `framestick 1\n${spins}\n107900 wait\npattern rotate 90 cw\n69 wait`;
    const prediction = predict((await parseScript(text, "hour.plan")).plan);
    expect((await reportHtml(prediction, "hour.plan")).length).toBeLessThan(500_000);
    const page = await open(prediction);
    expect(await page.locator("main *").count()).toBeLessThan(1000);
    expect(await framesAfter(page, ["End", "Shift+S", "0"])).toEqual([215_999, 215_930, 215_930]);
    expect(await page.textContent("#events .current")).toContain("215930");
    expect(await page.locator("#area canvas").evaluate(reachesLowerThird)).toBe(true);

    await page.locator("#area").scrollIntoViewIfNeeded();
    const { x, y, width } = await page.locator("#area .u-over").boundingBox();
    await page.mouse.move(x + width * 0.25, y + 20);
    await page.mouse.down();
    await page.mouse.move(x + width * 0.5, y + 20, { steps: 3 });
    await page.mouse.up();
    await page.mouse.click(x + width * 0.75, y + 20);
    expect(Math.abs((await frameOf(page)) - 216_000 * (0.25 + 0.25 * 0.75))).toBeLessThan(500);
  });
});

/** Whether the line, which is the only strong blue, comes near the bottom of a plot. */
function reachesLowerThird(canvas) {
  const { width, height } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0.7 * height, width, 0.1 * height);
  return data.some((blue, at) => at % 4 === 2 && blue - data[at - 2] > 100);
}
