import { readFileSync } from "node:fs";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { parseScript, predict, reportHtml } from "../../../host/index.ts";
import { scratchFile } from "../../support/cli.ts";
import { example, planOf } from "../../support/plans.ts";
import { picoRig } from "../../support/rig.ts";
import { played, polled, sabotaged } from "../../support/runs.ts";
import { chromiumPath, launchChromium, openReport, painted, painting } from "./browser.ts";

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

const frameOf = async (page) => Number(await page.inputValue(".frame-field input"));
const valuesOf = (page, key) => page.locator(`[data-value=${key}] td`).allTextContents();

async function framesAfter(page, keys) {
  const frames = [];
  for (const key of keys) {
    await page.keyboard.press(key);
    frames.push(await frameOf(page));
  }
  return frames;
}

const currentRow = (page, list = "events") => page.locator(`[data-list=${list}] [aria-current=true]`);
const spins = async (count) => planOf(`repeat ${count}`, "pattern rotate 90 ccw", "69 wait", "end");
const dropping = (plan, frames) => sabotaged(plan, (frame) => (frames.includes(frame) ? { skip: true } : undefined));

describe.skipIf(isSkipped)("the report in Chromium", () => {
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  test("a run shows its verdict, its evidence and both sides", async () => {
    const page = await open(await played((await example("spin-rotate")).plan));
    expect(await page.textContent(".headline")).toMatch(/^match.*Evidence: virtual board/);
    expect(await frameOf(page)).toBe(30);
    expect(await page.textContent(".stick-trail > p")).toBe("Frames 20-30 sweep 5.");
    await framesAfter(page, ["ArrowRight"]);
    expect(await valuesOf(page, "speed")).toEqual(["0.5", "0.5"]);
    expect(await valuesOf(page, "move")).toEqual(["spin", "spin"]);
    expect((await painting(page, "[data-chart=area] canvas", "predicted"))[0]).toBeLessThan(0.15);
    expect(await painting(page, "[data-chart=speed] canvas", "observed")).not.toEqual([]);
    expect(await page.textContent("[data-chart=timing] .legend")).toContain("Safe window");
    expect(await page.textContent("footer")).toContain(readFileSync("node_modules/uplot/LICENSE", "utf8").trim());
  });

  test("a range of Odyssey shows the path, the floor and the cap, and shades what is assumed", async () => {
    const { plan } = await parseScript("framestick 1\nhold stick 90\n40 wait\n1 y\n59 wait\n1 r\n99 wait", "a.plan");
    const page = await open(predict(plan, { range: [50, 149] }));
    expect(await framesAfter(page, ["Home", "ArrowLeft", "End"])).toEqual([50, 50, 149]);
    for (const colour of ["floor-fill", "companion", "predicted"])
      expect(await painting(page, ".sight canvas", colour), colour).not.toEqual([]);
    expect((await painting(page, "[data-chart=height] canvas", "state-assumed"))[0]).toBeCloseTo(0.53, 1);
    expect(await page.textContent(".notes")).toContain("Assumed: everything, since frame 100");
  });

  test("the keyboard steps, and jumps to spins and faults", async () => {
    const page = await open(await dropping(await spins(3), [125]));
    expect(await frameOf(page)).toBe(125);
    expect(await page.locator("[data-value=stick_x]").getAttribute("class")).toBe("differs");
    const steps = ["Home", "ArrowLeft", "ArrowRight", "Shift+ArrowRight", "End", "ArrowRight", "Shift+ArrowLeft"];
    expect(await framesAfter(page, steps)).toEqual([0, 0, 1, 11, 299, 299, 289]);
    const jumps = ["Shift+S", "Shift+F", "Home", "s", "f", "s", "s", "s"];
    const frames = await framesAfter(page, jumps);
    expect(frames.toSpliced(1, 1)).toEqual([230, 0, 30, 125, 130, 230, 230]);
    expect(frames[1]).toBeGreaterThanOrEqual(130);
    await page.focus(".track input");
    expect(await framesAfter(page, ["ArrowRight", "ArrowUp"])).toEqual([231, 232]);
    await page.waitForURL(/#frame=232$/);
    await page.reload();
    expect(await frameOf(page)).toBe(232);
  });

  test("with no VSYNC, a narrow dark window draws no safe window and needs no sideways scroll", async () => {
    const result = await played((await example("spin-rotate")).plan, { console: { vsync: false } });
    const page = await open(result, { viewport: { width: 340, height: 700 }, colorScheme: "dark" });
    expect(await page.textContent(".badge")).toBe("unverified");
    expect(await page.textContent("[data-chart=timing] .legend")).not.toContain("Safe window");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
    expect(await painting(page, "[data-chart=speed] canvas", "predicted")).not.toEqual([]);
    await page.emulateMedia({ colorScheme: "light" });
    await expect
      .poll(() => painting(page, "[data-chart=speed] canvas", "predicted"), { timeout: 10_000 })
      .not.toEqual([]);
  });

  test("at 1280 by 800, a failed spin's cause, the stick, the area and the speed are in sight, and hold still", async () => {
    const page = await open(predict((await example("near-miss")).plan), { viewport: { width: 1280, height: 800 } });
    expect(await page.textContent(".reasons > :first-child")).toMatch(/^No spin on frame 30.*0.000091 short of the 5/);
    const boxes = (selector) =>
      page.locator(selector).evaluateAll((all) => all.map((each) => each.getBoundingClientRect().bottom));
    const bottoms = await boxes(".headline, .stick-trail, [data-chart=area], [data-chart=speed], .paths");
    expect(bottoms).toHaveLength(5);
    expect(Math.max(...bottoms)).toBeLessThan(800);
    expect(await valuesOf(page, "stick_x")).toEqual(["-28377, -16383"]);

    for (const width of [1280, 360]) {
      await page.setViewportSize({ width, height: 800 });
      await painted(page);
      const before = await boxes(".card");
      for (const key of ["ArrowRight", "n", "n", "End", "Home", "n"]) {
        await page.keyboard.press(key);
        expect(await boxes(".card"), `${key} at ${width}`).toEqual(before);
      }
    }
  });

  test("a failed `expect spin` leads to its near miss", async () => {
    const page = await open(predict(await planOf("13 stick 0 step 90", "60 wait", "expect spin by now")));
    expect(await frameOf(page)).toBe(72);
    await page.locator("[data-list=expectations]").getByRole("link", { name: "frame 30" }).click();
    expect(await frameOf(page)).toBe(30);
    expect(await page.textContent(".notes")).toContain("Near miss");
  });

  test("a doubtful frame is marked, and the page opens on it", async () => {
    const result = await (await picoRig()).run((await example("spin-rotate")).plan, { delayUs: 14_000 });
    expect(result.doubts.map(({ kind }) => kind)).toEqual(["margin"]);
    const page = await open(result);
    expect(await frameOf(page)).toBe(result.margin.frame);
    expect(await currentRow(page).textContent()).toContain("Doubtful frame");
    expect(await painting(page, ".track canvas", "doubt")).not.toEqual([]);
    expect(await framesAfter(page, ["Home", "f"])).toEqual([0, result.margin.frame]);
  });

  test("a list starts a page at its top, and highlights the event that was picked", async () => {
    const page = await open(await dropping(await spins(100), [25]));
    const list = page.locator("[data-list=events] .entries");
    const onFrame = list.locator("li", { has: page.getByRole("button", { name: "Frame 25:" }) });
    expect(await onFrame.count()).toBeGreaterThan(1);
    expect(await currentRow(page).textContent()).toBe(await onFrame.first().textContent());
    await onFrame.nth(1).getByRole("button").click();
    expect(await currentRow(page).textContent()).toBe(await onFrame.nth(1).textContent());
    await page.keyboard.press("ArrowUp");
    expect(await currentRow(page).textContent()).toBe(await onFrame.first().textContent());

    await list.evaluate((rows) => rows.scrollTo(0, 900));
    await page.getByRole("button", { name: "Later events" }).click();
    expect(await page.textContent("[data-list=events] .caption")).toMatch(/^41-80 of/);
    expect(await list.evaluate(({ scrollTop }) => scrollTop)).toBe(0);
    await page.keyboard.press("End");
    const [row, rows] = [await currentRow(page).boundingBox(), await list.boundingBox()];
    expect(row.y + row.height).toBeLessThanOrEqual(rows.y + rows.height + 1);
  });

  test("on a phone, every button is at least 44 px each way", async () => {
    const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
    const page = await open(predict(await spins(50)), phone);
    const sides = await page
      .locator("button:visible, input:visible")
      .evaluateAll((all) => all.flatMap(({ offsetWidth, offsetHeight }) => [offsetWidth, offsetHeight]));
    expect(sides.length).toBeGreaterThan(20);
    expect(Math.min(...sides)).toBeGreaterThanOrEqual(44);
  });

  test("the verdict shows without JavaScript, and a file that is cut off says so", async () => {
    const html = await reportHtml(predict((await example("near-miss")).plan), "a.plan");
    const page = await browser.newPage({ javaScriptEnabled: false });
    onTestFinished(() => page.close());
    await page.setContent(html);
    expect(await page.innerText("body")).toContain("short of the 5");
    expect(await page.innerText("body")).not.toContain("cut off");
    for (const share of [0.03, 0.7]) {
      await page.setContent(html.slice(0, share * html.length));
      await page.getByText("this file has been cut off").waitFor();
    }
  });

  test("file names and comments stay text", async () => {
    const markup = `</script></title><img src=x onerror=alert(1)><!-- "' &amp; $& \u2028 スピン`;
    const page = await open(predict((await parseScript(`framestick 1\n# ${markup}\n5 a`, "a")).plan), {}, markup);
    expect(await page.textContent("h1")).toBe(markup);
    expect(await page.title()).toBe(`${markup}: prediction`);
    expect(await page.textContent("[data-list=comments] b")).toBe(markup);
    expect(await page.locator("img").count()).toBe(0);
  });

  test("Super Mario 64 shows the path over the scene, the speed and the lag", async () => {
    const page = await open(polled(await example("sm64/wall-kick"), [5, 9]));
    for (const colour of ["floor-fill", "wall", "predicted"])
      expect(await painting(page, ".sight canvas", colour), colour).not.toEqual([]);
    const mario = ".sight:nth-child(2) > :last-child";
    const before = await painting(page, mario, "observed");
    expect(await framesAfter(page, ["Home", "l", "l"])).toEqual([0, 5, 9]);
    expect(await valuesOf(page, "poll_gap_ms")).toEqual(["", "50.049 ms"]);
    expect(await valuesOf(page, "action")).toEqual(["wall_kick_air", "wall_kick_air"]);
    // He has kicked off the wall, to the left.
    expect((await painting(page, mario, "observed")).at(-1)).toBeLessThan(before[0]);
  });

  test("an hour makes a small page that keeps a one-frame peak, and the mouse zooms and seeks", async () => {
    const many = "repeat 1000\npattern rotate 90 ccw\n77 wait\nend";
    const text = `framestick 1\n${many}\n107900 wait\npattern rotate 90 cw\n69 wait`;
    const prediction = predict((await parseScript(text, "hour.plan")).plan);
    expect((await reportHtml(prediction, "hour.plan")).length).toBeLessThan(500_000);
    const page = await open(prediction);
    expect(await page.locator("main *").count()).toBeLessThan(1000);
    expect(await framesAfter(page, ["End", "Shift+S", "0"])).toEqual([215_999, 215_930, 215_930]);
    expect(await page.textContent("[data-list=events] [aria-current=true]")).toContain("215930");
    expect(await page.locator("[data-chart=area] canvas").evaluate(reachesLowerThird)).toBe(true);

    await page.locator("[data-chart=area]").scrollIntoViewIfNeeded();
    const { x, y, width } = await page.locator("[data-chart=area] .u-over").boundingBox();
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
