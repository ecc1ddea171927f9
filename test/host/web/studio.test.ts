import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseScript, writeScript } from "../../../host/index.ts";
import { framestick, scratchFile } from "../../support/cli.ts";
import { example } from "../../support/plans.ts";
import { painted, painting } from "./browser.ts";
import { hasNoChromium, openStudio } from "./studio.ts";

const eventually = (read) => expect.poll(read, { timeout: 20_000 });
const textIn = (page) => async () => (await page.locator(".cm-line").allTextContents()).join("\n");
const headline = (page) => () => page.locator(".headline").textContent();
const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
const choose = (page, ...files) =>
  page
    .locator("[type=file]")
    .setInputFiles(files.map(([name, data]) => ({ name, mimeType: "", buffer: Buffer.from(data) })));

async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

async function downloaded(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return { name: file.suggestedFilename(), data: readFileSync(await file.path()) };
}

/** Drags down a button's column of the piano roll, which has not been scrolled. */
async function paint(page, column, from, to) {
  const { x, y } = await page.locator(".roll").boundingBox();
  const at = (frame) => [x + 54 + 16 * column, y + 33 + 19 * frame];
  await page.mouse.move(...at(from));
  await page.mouse.down();
  await page.mouse.move(...at(to), { steps: 3 });
  await page.mouse.up();
}

describe.skipIf(hasNoChromium)("the studio in Chromium", () => {
  test("the text, the piano roll and the stick edit each other, with one history, and the file keeps its bytes", async () => {
    const utf16 = (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le");
    const markup = "# </script><img src=x onerror=alert(1)> スピン";
    const written = `framestick 1\n${markup}\n10  STICK 90\n20 wait\n`;
    const page = await openStudio({ file: scratchFile("<b>.plan", utf16(written)) });
    const text = textIn(page);
    await paint(page, 1, 12, 15);
    const painted = written.replace("20 wait", "2 wait\n4 b\n14 wait");
    await eventually(text).toBe(painted);
    expect(await page.textContent(".cm-activeLine")).toBe("4 b");
    expect(await page.textContent(".roll-pane [role=status]")).toBe("Frames 12-15 of 30 · b · jump");
    expect(await page.textContent(".paths")).toContain("before the change");

    await page.locator(".stick-pad svg").click({ position: { x: 3, y: 68 } });
    await eventually(text).toContain("4 b stick 180\n");
    await keys(page, "Shift+ArrowRight");
    await eventually(text).toContain("4 b stick 165\n");
    await page.getByLabel("Tilt %").fill("50");
    await keys(page, "Enter");
    await eventually(text).toContain("4 b stick 165 radius 0.5\n");
    await keys(page, "Control+z", "Control+z", "Control+z");
    expect(await text()).toBe(painted);
    await press(page, "Undo");
    expect(await text()).toBe(written);
    await press(page, "Redo");

    await page.focus(".roll");
    await keys(page, "Home", "Shift+ArrowDown", "Control+c", "End", "ArrowDown", "Control+v");
    await eventually(text).toBe(`${painted}2 stick 90\n`);
    await keys(page, "ArrowLeft", " ", "Home", "i", "End", "Delete");
    await eventually(text).toBe(`${painted.replace("10  ", "1 wait\n10  ")}1 a stick 90\n`);

    await page.getByText("14 wait").click();
    await eventually(() => page.textContent(".roll-pane [role=status]")).toContain("Frames 17-30 of 32");
    await page.keyboard.type(" nope");
    await eventually(() => page.textContent(".fault")).toContain("Line 7");
    expect(await page.textContent(".cm-lintRange-error")).toBe("nope");
    expect(await downloaded(page, "Save")).toMatchObject({ data: utf16(await text()) });
    expect(await page.locator("img[src=x], .file-name b b").count()).toBe(0);
    expect(await page.title()).toBe("<b>.plan - Framestick studio");
  });

  test("an edit redraws the plots in place, at the same zoom and frame, over a ghost of what was", async () => {
    const page = await openStudio({ file: scratchFile("a.plan", "framestick 1\n200 stick 90\n") });
    await page.getByText("200 stick 90").click();
    await page.getByRole("button", { name: "Zoom in" }).click();
    const plot = await page.locator("[data-chart=speed] canvas").elementHandle();
    const zoom = () => page.getAttribute(".in-view", "style");
    const before = await zoom();
    expect(await painting(page, ".sight canvas", "ghost")).toEqual([]);

    await page.focus(".cm-content");
    await keys(page, "End");
    await page.keyboard.insertText(" radius 0.5");
    await eventually(() => painting(page, ".sight canvas", "ghost")).not.toEqual([]);
    expect(await plot.evaluate(({ isConnected }) => isConnected)).toBe(true);
    await page.locator(".scrubber").scrollIntoViewIfNeeded();
    await painted(page);
    expect(await zoom()).toBe(before);
    expect(before).toContain("width: 49.7");
    expect(await page.inputValue(".frame-field input")).toBe("0");
  });

  test("unsaved work survives a reload, a second tab and a closed tab, and is not replaced unasked", async () => {
    const page = await openStudio();
    const append = async (tab, line) => {
      await tab.click(".cm-content");
      await keys(tab, "Control+End");
      await tab.keyboard.type(line);
    };
    await append(page, "7 x");
    const second = await page.context().newPage();
    await second.goto(page.url());
    await append(second, "8 y");
    await Promise.all([page.reload(), second.reload()]);
    await eventually(textIn(page)).toMatch(/idle\n7 x$/);
    await eventually(textIn(second)).toMatch(/idle\n8 y$/);

    await choose(page, ["other.plan", "framestick 1\n3 a\n"]);
    await press(page, "Cancel");
    expect(await textIn(page)()).toMatch(/7 x$/);
    await second.close();
    await page.reload();
    await press(page, "Unsaved work (1)");
    await press(page, "Restore");
    await press(page, "Discard them");
    await eventually(textIn(page)).toMatch(/idle\n8 y$/);
  });

  test("a fix, optimize and search change the script, and can be cancelled and undone", async () => {
    const page = await openStudio({ file: "examples/near-miss.plan" });
    const [text, said] = [textIn(page), () => page.textContent(".told")];
    const written = await text();
    await press(page, "Fix it");
    await eventually(headline(page)).toContain("2 near misses");
    await page.locator(".told").getByText("Undo").click();
    expect(await text()).toBe(written);

    await press(page, "Examples");
    await page.getByRole("button", { name: /^triple jump/i }).click();
    await press(page, "Search…");
    await page.getByLabel("Goal").fill("hieght > 3");
    await keys(page, "Enter");
    await eventually(() => page.textContent("dialog .bad")).toContain("hieght");
    await page.getByLabel("Goal").fill("y >= 300");
    await keys(page, "Enter");
    await page.getByText("Best so far").waitFor();
    await keys(page, "Escape");
    expect(await page.getByRole("button", { name: "Undo" }).isDisabled()).toBe(true);
    await press(page, "Search…");
    await keys(page, "Enter");
    await page.getByText(/Best so far: \d+ frames\./).waitFor();
    await press(page, "Stop, and take the best");
    await eventually(said).toContain("Reached the goal");

    await press(page, "Optimize…");
    await press(page, "Optimize");
    await eventually(said).toContain("spin validates");
    expect(await headline(page)()).toContain("1 spin");
  });

  test("a movie opens as a plan, takes a scene, and is saved and exported", async () => {
    const { plan } = await example("sm64/wall-kick");
    const movie = (await writeScript(plan, "m64")).data;
    const page = await openStudio({ file: "examples/sm64/wall-kick.plan" });
    expect(await headline(page)()).toContain("wall_kick_air");
    await choose(page, ["kick.m64", movie]);
    await eventually(headline(page)).toContain("scene");
    expect((await downloaded(page, "Save")).data).toEqual(Buffer.from(movie));
    await choose(page, ["wall.json", readFileSync("examples/sm64/scenes/wall.json")]);
    await eventually(headline(page)).toContain("wall_kick_air");
    await paint(page, 1, 6, 6);
    const saved = await downloaded(page, "Save");
    expect(saved.name).toBe("kick.m64");
    expect([...(await parseScript(saved.data, "a")).plan.frames.buttons.subarray(5, 8)]).toEqual([
      0x8000, 0xc000, 0x8000,
    ]);

    await choose(page, ["main.plan", "framestick 1\ninclude parts/go.plan\nexpect move idle\n"]);
    await eventually(() => page.textContent(".fault")).toContain("parts/go.plan: the studio does not have this file");
    await choose(page, ["go.plan", "2 home\n"]);
    await press(page, "Export");
    await page.getByLabel("Format").selectOption("tsv-tas");
    await eventually(() => page.textContent("dialog .notice")).toContain("Home");
    expect((await downloaded(page, "Export main.tsv")).name).toBe("main.tsv");
  });

  test("a long script shows an edit at its far end, and then what the worker makes of the whole", async () => {
    const lines = Array.from({ length: 20_000 }, (_, at) => `2 stick ${90 + (at % 3)}`);
    const file = scratchFile(
      "long.plan",
      `framestick 1\ninclude start.plan\n${lines.join("\n")}\n30 wait\nexpect move jump\n`,
    );
    writeFileSync(join(dirname(file), "start.plan"), "5 wait");
    const page = await openStudio({ file });
    await eventually(headline(page)).toContain("1 expectation fails");
    await page.getByLabel("Go to frame").fill("40030");
    await keys(page, "Enter", " ");
    await eventually(headline(page)).toContain("Every expectation holds");
    await page.locator('.results[aria-busy="false"]').waitFor();
    expect(await textIn(page)()).toMatch(/25 wait\n1 a\n4 wait\nexpect move jump\n$/);
  });

  test("an edit is judged far out of sight with no worker, and is saved before the text shows it", async () => {
    const written = "framestick 1\n5000 wait\nexpect move idle\n";
    const page = await openStudio({
      file: scratchFile("far.plan", written),
      prepare: (page) =>
        page.addInitScript(() => {
          Worker.prototype.postMessage = () => {};
          const { setTimeout } = window;
          window.setTimeout = (work, ms) => setTimeout(work, ms > 0 ? 1e9 : 0);
        }),
    });
    await eventually(headline(page)).toContain("Every expectation holds");
    await page.focus(".roll");
    await keys(page, "End", "Shift+Home");
    await page.focus(".stick-pad [role=slider]");
    await keys(page, "ArrowLeft");
    await eventually(headline(page)).toContain("1 expectation fails");
    expect(await textIn(page)()).toBe(written);
    const edited = written.replace("5000 wait", "5000 stick 1");
    expect(`${(await downloaded(page, "Save")).data}`).toBe(edited);
    await page.focus(".cm-content");
    expect(await textIn(page)()).toBe(edited);
  });

  test("a change that needs all of a long script is made, and its fault is placed", async () => {
    const lines = Array.from({ length: 21_000 }, (_, frame) => `${frame} ${frame % 2 ? "KEY_X" : "NONE"} 0;0 0;0`);
    const page = await openStudio({ file: scratchFile("long.txt", lines.join("\n")) });
    await page.focus(".roll");
    await keys(page, "ArrowDown", "i", "i");
    await eventually(() => page.textContent(".roll-pane [role=status]")).toContain("Frame 1 of 21002");
    await eventually(textIn(page)).toContain("\n3 KEY_X 0;0 0;0\n4 NONE");

    await page.focus(".cm-content");
    await keys(page, "Control+a");
    const other = lines.with(0, "0 KEY_Q 0;0 0;0").with(-1, "21999 KEY_A 0;0 0;0").join("\n");
    await page.locator(".cm-content").evaluate((content, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      content.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }, other);
    await eventually(() => page.textContent(".fault")).toContain("Line 1");
    await keys(page, "Control+Home", "Control+Shift+k");
    await eventually(() => page.textContent(".roll-pane [role=status]")).toContain("of 22000");
  });
});

test("the command refuses to overwrite its script, and leaves its folder out of the page", () => {
  const file = scratchFile("a.plan", "framestick 1\nscene missing.json\nno such line\n");
  expect(framestick("studio", file, "-o", file).stderr).toContain("would overwrite");
  expect(framestick("studio", "-o", file).stderr).toContain("would overwrite");
  expect(framestick("studio", file, "-o", `${file}.html`).status).toBe(0);
  const page = readFileSync(`${file}.html`, "utf8");
  expect(page).not.toContain(dirname(file));
  expect(page).toContain("default-src 'none'");
  expect(page).toContain("@codemirror/view\\n\\nMIT License");
});
