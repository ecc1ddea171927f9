import { describe, expect, test } from "vitest";
import { SwitchButton } from "../../../../core/consoles/switch/buttons.ts";
import { horiPad } from "../../../../core/consoles/switch/pads/hori.ts";
import { proPad } from "../../../../core/consoles/switch/pads/pro.ts";
import { rumbleEvents } from "../../../../core/verify/rumble/events.ts";
import { calibrateByRumble } from "../../../../host/client/calibration/rumble-answers.ts";
import { framestick } from "../../../support/cli.ts";
import { busyPlan, picoRig, statesOf } from "../../../support/rig.ts";
import { NOISY, poundsPlan } from "../../../support/rumble.ts";

const PRO = { pad: proPad };
/** Of each hundred frames of `poundsPlan`. */
const LANDING = 38;

async function poundEvents(console, count = 3) {
  const rig = await picoRig({ console });
  return rumbleEvents((await rig.run(await poundsPlan(count), PRO)).trace);
}

describe("the virtual game", () => {
  test("rumbles 15 to 80 ms after each landing, and a poll", async () => {
    const delays = (await poundEvents({}, 30)).map(({ frame }, index) => frame - 100 * index - LANDING);
    expect(delays).toHaveLength(30);
    expect(delays.filter((frames) => frames < 1 || frames > 7)).toEqual([]);
    expect(new Set(delays).size).toBeGreaterThanOrEqual(4);
  });

  test("rumbles from what it read: lag delays a landing, or swallows the press", async () => {
    const steady = { rumbleLatencyMs: [15, 15] };
    const frames = async (lag) => (await poundEvents({ ...steady, lag })).map(({ frame }) => 5 * Math.round(frame / 5));
    expect(await frames(undefined)).toEqual([40, 140, 240]);
    expect(await frames({ after: 115, frames: 10 })).toEqual([40, 150, 240]);
    expect(await frames({ after: 108, frames: 1 })).toEqual([40, 240]);
  });

  test("can have rumble turned off, lost, stray or in the background", async () => {
    expect(await poundEvents({ ...NOISY, strayRumble: 600, rumble: false })).toEqual([]);
    expect(await poundEvents({ lostRumble: 1 })).toEqual([]);
    expect((await poundEvents({ lostRumble: 1, strayRumble: 120 })).length).toBeGreaterThan(3);
    const hummed = await poundEvents({ backgroundRumble: true });
    expect(hummed.filter(({ strength }) => strength > 0.5)).toHaveLength(3);
    expect(hummed.filter(({ strength }) => strength < 0.11).length).toBeGreaterThan(2);
  });
});

describe("calibration by rumble", () => {
  const uncalibrated = (console, seed = 1) => picoRig({ calibrated: false, seed, console });

  test.each([
    ["play", 3, NOISY],
    ["menu", 4, NOISY],
  ])("with the %s probe on console %d takes under a minute, and gives a true match", async (probe, seed, console) => {
    const rig = await uncalibrated(console, seed);
    const start = rig.clock.nanos;
    expect(await calibrateByRumble(rig.board, { ...PRO, probe })).toMatchObject({
      answeredBy: "rumble",
      wrongAnswers: 0,
    });
    expect((rig.clock.nanos - start) / 1e9).toBeLessThan(60);
    const plan = busyPlan(60);
    expect((await rig.run(plan, PRO)).verdict).toBe("match");
    expect(rig.gameRead(statesOf(plan, proPad), proPad)).toBe(true);
  });

  test("the menu probe moves no stick, never presses A, and closes the menu even when it is stopped", async () => {
    const rig = await uncalibrated();
    const stopper = new AbortController();
    const onAnswer = ({ number }) => number === 2 && stopper.abort();
    const stopped = calibrateByRumble(rig.board, { ...PRO, probe: "menu", signal: stopper.signal, onAnswer });
    await expect(stopped).rejects.toThrow(/stopped/);
    const { buttons, leftStick } = rig.console.framesRead();
    expect(leftStick.some(Boolean)).toBe(false);
    expect([...new Set(buttons)]).toEqual([0, SwitchButton.plus, SwitchButton.down, SwitchButton.b]);
    expect(rumbleEvents((await rig.run(await poundsPlan(1), PRO)).trace)).toHaveLength(1);
  });

  test.each([
    ["rumble is off", { rumble: false }, PRO, /no rumble came from a spin pound and a ground pound.*settings/],
    [
      "only the background rumbles",
      { lostRumble: 1, strayRumble: 20 },
      { ...PRO, probe: "menu" },
      /not what a probe needs|no rumble came/,
    ],
    ["the pad gets none", {}, { pad: horiPad }, /only a Pico acting as the pro pad/],
  ])("says why it needs a person when %s, and stores nothing", async (_name, console, options, reason) => {
    const rig = await uncalibrated(console);
    await expect(calibrateByRumble(rig.board, options)).rejects.toThrow(reason);
    expect((await rig.board.status()).calibration).toBeUndefined();
  });

  test("needs a person when the control that must not rumble does", async () => {
    const { board } = await uncalibrated();
    const play = board.play.bind(board);
    let first: Uint8Array;
    board.play = (pad, states, options) => {
      first ??= states;
      return play(pad, first, options);
    };
    await expect(calibrateByRumble(board, PRO)).rejects.toThrow(/also rumbled for a plain jump/);
  });

  test("the command uses it on the pro pad, and else asks", () => {
    expect(framestick("calibrate", "--probe", "menu").stdout).toMatch(/Probes +\d+, answered by rumble/);
    const { stdout, stderr } = framestick("calibrate", "--pad", "pro", "--no-rumble", "--json");
    expect(stderr).toMatch(/^Rumble cannot answer.*no rumble came/);
    expect(JSON.parse(stdout)).toMatchObject({ answeredBy: "person", wrongAnswers: 0 });
  });
});
