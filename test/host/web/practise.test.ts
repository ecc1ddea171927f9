import { describe, expect, it } from "vitest";
import { SwitchButton } from "../../../core/consoles/switch/buttons.ts";
import { writePlan } from "../../../core/formats/plan/write.ts";
import { parseScript } from "../../../core/formats/read.ts";
import { vectorAt } from "../../../core/games/odyssey/angles.ts";
import { SPIN_PRACTICE } from "../../../core/games/odyssey/practice.ts";
import { predict } from "../../../core/games/predict.ts";
import { addTry, NO_TRIES, PHASES, PracticeSession, planOf } from "../../../host/web/practise/session.ts";
import { installFakeGamepad, installFakeProController } from "./fake-pad.ts";
import { hasNoChromium, openStudio } from "./studio.ts";

/** The stick's direction every 8 ms: held forward, turned steadily by that much, held, and let go (null). */
function circles(degrees, turnMs) {
  const at = (ms) => (ms > 700 + turnMs + 100 ? null : 90 + degrees * Math.max(0, Math.min(1, (ms - 700) / turnMs)));
  return Array.from({ length: (700 + turnMs + 700) / 8 }, (_, index) => at(8 * index));
}

function tallyOf(directions, isRead = () => true) {
  let tally = NO_TRIES;
  const session = new PracticeSession(
    SPIN_PRACTICE,
    0,
    () => tally.tries.length + 1,
    (tried) => (tally = addTry(tally, tried)),
  );
  directions.forEach((degrees, index) => {
    const leftStick = degrees === null ? [0, 0] : vectorAt(degrees, 32767);
    const sample = { timeMs: 8 * index, buttons: SwitchButton.zl | SwitchButton.home, leftStick, rightStick: [0, 0] };
    if (isRead(8 * index)) session.read(sample, 8 * index + 3);
  });
  return tally;
}

describe("a practice session", () => {
  it("keeps a tally and the best", () => {
    const tally = tallyOf([...circles(720, 400), ...circles(360, 200), ...circles(-720, 304), ...circles(720, 496)]);
    expect(tally).toMatchObject({ count: 4, successes: 3, best: { number: 3, frames: 19 } });
    expect(tally.tries.map(({ phases }) => phases)).toEqual([PHASES, PHASES, 0, PHASES]);
    expect(tally.tries[0].reportMs).toBe(8);
  });

  it("says when the phase of the game's read decides a try", () => {
    const [{ phases }] = tallyOf(circles(720, 184)).tries;
    expect(phases).toBeGreaterThan(0);
    expect(phases).toBeLessThan(PHASES);
  });

  it("does not count a try during which the page stalled", () => {
    const tally = tallyOf(circles(1080, 600), (ms) => ms < 800 || ms > 900);
    expect(tally).toMatchObject({ count: 0, tries: [{ hasGap: true }] });
    expect(tally.best).toBeUndefined();
  });

  it.each([
    [720, "held"],
    [500, "failed"],
  ])("writes a try of %i° as a plan with the same frames, less Home", async (degrees, outcome) => {
    const [tried] = tallyOf(circles(degrees, 400)).tries;
    const { plan } = await parseScript(writePlan(planOf(tried, "odyssey", SPIN_PRACTICE)).data, "try.plan");
    expect(plan.frames.leftStick).toEqual(tried.input.leftStick);
    expect(new Set(plan.frames.buttons)).toEqual(new Set([SwitchButton.zl]));
    expect(predict(plan).predicted.simulation.expectations).toMatchObject([{ outcome }]);
  });
});

/** Moves the pad on a clock that only the test advances, so that a busy machine drops no sample. */
async function play(page, directions, move) {
  await page.evaluate(`${JSON.stringify(directions)}.forEach((degrees, index) =>
    setTimeout(() => (${move})(degrees === null ? [0, 0] : [Math.cos(degrees * Math.PI / 180), Math.sin(degrees * Math.PI / 180)]), 8 * index))`);
  await page.clock.runFor(8 * directions.length);
}

async function practise(install) {
  const prepare = (page) => Promise.all([install(page), page.clock.install({ time: 0 })]);
  const page = await openStudio({ tab: "Practise", prepare });
  await page.getByRole("heading", { name: "Connect your pad" }).waitFor();
  await page.clock.pauseAt(600_000);
  const text = async (name) => {
    await page.clock.runFor(20);
    return page.getByRole("region", { name }).innerText();
  };
  return { page, text };
}

describe.skipIf(hasNoChromium)("the Practise tab", () => {
  it("judges tries on any pad, opens one in the editor, and notices a pulled pad", async () => {
    const { page, text } = await practise((page) => installFakeGamepad(page, { id: "<img src=x> pad (Vendor: 1234)" }));
    await page.getByRole("button", { name: "Use any pad" }).click();
    const move = "([x, y]) => movePad({ axes: [x, -y] })";
    await play(page, circles(720, 400), move);
    expect(await text("Your pad")).toContain("<img src=x> pad");
    expect(await text("Latest try")).toMatch(/Spin in 2[345] frames\s+Counter-clockwise.*reported every 8 ms/s);

    const short = circles(400, 400);
    await play(page, short.slice(0, 140), move);
    expect(Number(await page.getByRole("meter").getAttribute("aria-valuenow"))).toBeCloseTo(3.4, 0);
    await play(page, short.slice(140), move);
    expect(await text("Latest try")).toContain("Not enough turning");
    expect(await text("Tries")).toMatch(/1 spin in 2 tries \(50%\)\s+Best: 2[345] frames/);

    await page.evaluate(() => movePad(null));
    expect(await text("Your pad")).toContain("The pad was unplugged.");
    await page.clock.resume();
    await page.getByRole("button", { name: "Open try 2 in the editor" }).first().click();
    await page.getByText("try-2.plan").first().waitFor();
  });

  it("reads a Pro Controller's raw sticks through its own calibration", async () => {
    const { page, text } = await practise(installFakeProController);
    await page.getByRole("button", { name: "raw sticks" }).click();
    await page.getByText("the pad's own calibration").waitFor();
    // Its flash gives full tilt from 1,459 steps on, so 1,000 are 68% of the way.
    const move = (steps) => `(stick) => {
      const [x, y] = stick.map((part) => 0x800 + Math.round(${steps} * part));
      reportPro([0, 0, 0, x & 0xff, (x >> 8) | ((y & 0xf) << 4), y >> 4, 0, 8, 0x80]);
    }`;
    await play(page, circles(-720, 400), move(1500));
    expect(await text("Latest try")).toMatch(/Spin in 2[345] frames\s+Clockwise/);
    await play(page, circles(720, 400), move(1000));
    expect(await text("Latest try")).toContain("it was 68% of the way out");
    await page.evaluate(() => pullPro());
    expect(await text("Your pad")).toContain("The pad was unplugged.");
  });

  it("names the API that a browser lacks", async () => {
    const { page, text } = await practise((page) => page.addInitScript(() => delete Navigator.prototype.hid));
    expect(await text("Your pad")).toContain("This browser has no WebHID");
    expect(await page.getByRole("button", { name: "raw sticks" }).isDisabled()).toBe(true);
    expect(await page.getByRole("button", { name: "Use any pad" }).isEnabled()).toBe(true);
  });
});
