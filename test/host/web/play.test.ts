// The Play tab in Chromium. With a serial port, the virtual console's own record says what was played.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { SwitchButton } from "../../../core/consoles/switch/buttons.ts";
import { parseScript } from "../../../core/formats/read.ts";
import { parseTrace } from "../../../core/formats/trace/trace-file.ts";
import { scratchFolder } from "../../support/cli.ts";
import { picoRig, statesOf } from "../../support/rig.ts";
import { installFakeGamepad } from "./fake-pad.ts";
import { serialBoard } from "./fake-serial.ts";
import { hasNoChromium, openStudio } from "./studio.ts";

const PATIENCE = { timeout: 20_000 };

async function openPlay(text, { name = "test.plan", prepare } = {}) {
  const file = join(scratchFolder(), name);
  writeFileSync(file, `framestick 1\n${text}\n`);
  const page = await openStudio({ file, tab: "Play", prepare });
  const tab = page.getByRole("tabpanel", { name: "Play" });
  const press = (name) => tab.getByRole("button", { name, exact: true }).press("Enter");
  const shows = (text) => tab.locator(".outcome").getByText(text).first().waitFor();
  async function set(section, values) {
    await tab.getByText(section, { exact: true }).press("Enter");
    for (const [label, value] of Object.entries(values)) await tab.getByLabel(label).first().fill(value);
  }
  async function saved(button) {
    const [download] = await Promise.all([page.waitForEvent("download"), press(button)]);
    return readFileSync(await download.path());
  }
  return { page, tab, press, shows, set, saved };
}

async function connected(text, options, prepareMore) {
  const { rig, far, prepare, stop } = serialBoard(options);
  onTestFinished(stop);
  const play = await openPlay(text, { prepare: (page) => Promise.all([prepare(page), prepareMore?.(page)]) });
  await play.press("Connect a board");
  const buttons = () => [...rig.console.framesRead().buttons];
  const holds = (button) => expect.poll(() => buttons().at(-1), PATIENCE).toBe(button);
  return { ...play, rig, far, buttons, holds };
}

describe.skipIf(hasNoChromium)("a board on a serial port", () => {
  test("plays with the page's timers stopped, as if hidden, and lets go at Escape or when the tab closes", async () => {
    const script = "game none\n3 a\nwait for key\n2 b\nlabel long\n9000 a";
    const { page, tab, press, shows, set, rig, far, buttons, holds } = await connected(script);
    await set("Frames and timing", { "Lead-in": "2", "Only frames": "0-5" });
    await page.evaluate(() => Object.assign(globalThis, { setTimeout: () => 0, setInterval: () => 0 }));
    await press("Run");
    await shows("Frame 3 waits for a key.");
    expect(buttons()).not.toContain(SwitchButton.b);
    await page.evaluate(() => fakePort.framingError());
    await page.keyboard.press("Enter");
    await shows("Evidence: board on a serial port");
    expect(await tab.getByLabel("Verdict").innerText()).toMatch(/^match/i);
    expect(buttons().filter(Boolean)).toEqual([...Array(3).fill(SwitchButton.a), SwitchButton.b, SwitchButton.b]);
    expect(far.rates.slice(0, 2)).toEqual([115200, 921600]);

    await tab.getByLabel("Only frames").fill("long-");
    await press("Run");
    await holds(SwitchButton.a);
    await page.keyboard.press("Escape");
    await shows("the run was stopped");
    await holds(0);
    await press("Run");
    await holds(SwitchButton.a);
    // A page that has gone cannot reach the fake port, so it only hears that it is going.
    await page.evaluate(() => dispatchEvent(new Event("pagehide")));
    await shows("the run was stopped");
    await press("Run");
    await holds(SwitchButton.a);
    await page.close();
    rig.simulation.runFor(8500);
    expect(buttons().at(-1)).toBe(0);
  });

  test("asks its user about probes, and when its cable is pulled says so, and lets go even of a stored plan", async () => {
    const { page, tab, press, shows, holds, rig, buttons } = await connected("game none\n9000 a");
    await press("Calibrate");
    await shows("Stand Mario on flat, open ground.");
    await page.keyboard.press("Enter");
    await shows(/Probe 1 .* did Mario spin\?/);
    await page.keyboard.press("Escape");
    await shows("Calibration was stopped. Nothing was stored.");

    await press("Upload the script");
    await press("Play test");
    await holds(SwitchButton.a);
    await page.evaluate(() => fakePort.unplug());
    await shows("The serial adapter was unplugged");
    await tab.getByRole("button", { name: "Connect a board" }).waitFor();
    rig.simulation.runFor(8500);
    expect(buttons().at(-1)).toBe(0);
  });

  test("passes a pad through around the script, lets go when it is hidden or pulled, and records what replays", async () => {
    const { page, press, shows, holds, saved, rig, buttons } = await connected(
      "game none\n3 x",
      {},
      installFakeGamepad,
    );
    const move = (state) => page.evaluate((given) => movePad(given), state);
    const hide = (hidden) =>
      page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, hidden);
    const [B, A, LEFT_CLICK] = [0, 1, 10];
    await press("Use any pad");
    await move({ pressed: [A], axes: [0.6, -0.3] });
    await page.getByText("Test pad", { exact: true }).waitFor();
    await press("Pass my pad through");
    await holds(SwitchButton.a);
    await move({ pressed: [B, LEFT_CLICK] });
    await shows("test: match");
    await holds(SwitchButton.b);
    expect(buttons().filter((held) => held === SwitchButton.x)).toHaveLength(3);
    await hide(true);
    await shows("Waiting for your pad");
    await holds(0);
    await hide(false);
    await holds(SwitchButton.b);
    await move(null);
    await shows("Waiting for your pad");
    await holds(0);
    await page.getByRole("region", { name: "Connect your pad again" }).getByText("Use any pad").click();
    await move({ pressed: [A] });
    await holds(SwitchButton.a);
    await page.keyboard.press("Escape");

    const { plan } = await parseScript(await saved("Save the recording"), "recording.plan");
    expect(new Set(plan.frames.buttons)).toEqual(new Set([0, SwitchButton.a, SwitchButton.b, SwitchButton.x]));
    // The recording may begin before the pad's first reading has reached the board.
    const first = plan.frames.buttons.indexOf(SwitchButton.a);
    expect(plan.frames.leftStick.subarray(2 * first, 2 * first + 2).map(Math.sign)).toEqual(Int16Array.of(1, 1));
    const replay = await picoRig();
    await replay.run(plan);
    expect(replay.gameRead(statesOf(plan)), "the replay's frames").toBe(true);
    expect(replay.gameRead(statesOf(plan), undefined, 0, rig.console), "the session's frames").toBe(true);
  });

  test("is refused if it is a SwiCC, with the reason", async () => {
    const { shows, far } = await connected("1 a", { board: "swicc" });
    await shows("holds its last buttons for ever");
    expect(far.isOpen()).toBe(false);
  });
});

describe.skipIf(hasNoChromium)("the virtual board", () => {
  test("works with no Web Serial, says that it is virtual, keeps a user's text as text, and sweeps", async () => {
    const name = `<img src=x onerror=alert(1)>");reset("`;
    const prepare = (page) => page.addInitScript(() => delete Navigator.prototype.serial);
    const { page, tab, press, shows, set, saved } = await openPlay("let n = 2\n$n a", {
      name: `${name}.plan`,
      prepare,
    });
    await tab.getByText("This browser has no Web Serial").waitFor();
    await press("Use the virtual board");
    await press("Doctor");
    await shows("Safe window");
    await press("Run");
    await shows(`Run of ${name}.plan`);
    await shows("Evidence: virtual board");
    const trace = await parseTrace(await saved("Save trace"), "saved.trace");
    expect(trace.evidence).toBe("virtual board");
    expect([...trace.edges.frame].filter((frame) => frame >= 0)).toEqual([0, 1]);

    await press("Upload the script");
    await shows(/^Stored img-src-x-onerror-alert-1-reset-\w+: 2 frames/);
    await set("Name and loop", { Name: name });
    await press("Upload the script");
    await shows("cannot name a stored plan");
    expect(await tab.locator("img").count()).toBe(0);

    await set("Repeat and sweep", { "Sweep n": "1-3" });
    await press("Run");
    await shows("A range is written with a colon");
    await tab.getByLabel("Sweep n").fill("1:3");
    await tab.getByLabel("Did it work?").selectOption("ask");
    await press("Run");
    for (const [index, key] of [..."nyy"].entries()) {
      await shows(`Attempt ${index + 1} (n=${index + 1}): did it work?`);
      await page.keyboard.press(key);
    }
    await shows("Evidence: virtual board");
    await press("Stop");
    await shows("Nothing was playing.");
    // The next job has not lost the table.
    await tab.getByRole("button", { name: /^Attempts at/ }).click();
    await shows("n=2 to 3");
    expect(`${await saved("Save table")}`.match(/match,\w+/g)).toEqual([
      "match,failed",
      "match,worked",
      "match,worked",
    ]);
  });

  test("with no VSYNC, points to the page's own control, and matches once rumble confirms the run", async () => {
    const { tab, press, shows } = await openPlay("game none\n5 a");
    await tab.getByLabel("With a VSYNC wire").uncheck();
    await press("Use the virtual board");
    await tab.getByLabel("Pad").first().selectOption("pro");
    await press("Run");
    await shows('Tick "Confirm with probes"');
    // Left to itself, it stays the pad that it has become.
    await tab.getByLabel("Pad").first().selectOption("Automatic (now pro)");
    await press("Calibrate");
    await shows("answered by rumble");
    await tab.getByLabel("Confirm with probes").check();
    await press("Run");
    expect(await tab.getByLabel("Verdict").innerText()).toMatch(/^match/i);
  });
});
