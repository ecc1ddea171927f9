import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { PacedFile } from "../../../../core/boards/paced-boards.ts";
import { Dac, TRIAL_MS } from "../../../../core/boards/wiring.ts";
import { SwitchButton } from "../../../../core/consoles/switch/buttons.ts";
import { analogPad } from "../../../../core/consoles/switch/pads/analog.ts";
import { neutralSwitchFrames } from "../../../../core/plan/frames.ts";
import { askUser } from "../../../../host/cli/commands/wire.ts";
import { sleep } from "../../../../host/client/boards/connection.ts";
import { ESP32_CHIPS } from "../../../../host/client/boards/esp32/chips.ts";
import { changePins, defaultPins, pinsOf } from "../../../../host/client/boards/esp32/pin-map.ts";
import { calibrateSticks } from "../../../../host/client/calibration/calibrate-sticks.ts";
import { virtualOperator } from "../../../../host/virtual/esp32/controller.ts";
import { ESP32_FLASH } from "../../../../host/virtual/esp32/spec.ts";
import { installedFiles, storageImage } from "../../../../host/virtual/paced/machine.ts";
import { framestick } from "../../../support/cli.ts";
import { playedStates } from "../../../support/playback.ts";
import { busyStates, openRig } from "./rigs.ts";

const VERSION_1 = readFileSync("test/fixtures/boards/wiring-v1.json");
const withWiring = (bytes) =>
  openRig("esp32", {
    paced: { flash: storageImage(ESP32_FLASH, { ...installedFiles("esp32"), [PacedFile.wiring]: bytes }) },
  });

function twoFrames(change) {
  const frames = neutralSwitchFrames(2);
  change?.(frames);
  return analogPad.encode(frames, analogPad.defaultProfile);
}

describe("calibration", () => {
  test.each(["ESP32", "ESP32C3_IDF4"])("of an %s finds each centre and end, and outlives a restart", async (chip) => {
    const { board, esp32, simulation } = await openRig("esp32", { seed: 5, paced: { chip, wired: false } });
    const truth = esp32.controller.wiring;
    await calibrateSticks(board, pinsOf(truth), { ask: virtualOperator(esp32.controller) });
    esp32.gpio.reset();
    esp32.espruino.boot();
    simulation.runFor(1000);
    expect(esp32.gpio.voltage(truth.axes[1].pin)).toBe(truth.axes[1].centre / 256);
    expect((await board.readWiring()).wiring).toEqual(truth);
  });

  test("takes typed levels and changes, and objects to ends that cannot be", async () => {
    const { board, esp32 } = await openRig("esp32", { paced: { pins: "", wired: false } });
    const prompts = vi.spyOn(process.stderr, "write").mockReturnValue(true);
    onTestFinished(() => prompts.mockRestore());
    const typed = "5||120|+|what||- 2||+10||220||200||30||999|20||+500|".split("|");
    const wiring = await calibrateSticks(board, pinsOf(esp32.controller.wiring), { ask: askUser(typed.values()) });
    expect(prompts.mock.calls.join()).toMatch(/no room to tilt.*under 32 steps.*same side/s);
    expect(wiring.axes).toEqual([
      { pin: 25, low: 30, centre: 121, high: 220 },
      { pin: 26, low: 255, centre: 126, high: 20 },
    ]);
  });

  test("holds a level while the user thinks, and lets go by itself when it is abandoned", async () => {
    const rig = await openRig("esp32");
    const { wiring } = rig.esp32.controller;
    const held = [];
    const ask = async ({ level }) => {
      if (level !== 255) return 255;
      await sleep(rig.simulation, 3 * TRIAL_MS);
      held.push(rig.esp32.controller.tilt(0));
      throw new Error("gone");
    };
    await expect(calibrateSticks(rig.board, pinsOf(wiring), { ask })).rejects.toThrow("gone");
    rig.simulation.runFor(TRIAL_MS + 300);
    expect(held).toEqual([1]);
    expect(rig.isNeutral(), "the pad is neutral").toBe(true);
    expect((await rig.board.readWiring()).wiring).toEqual(wiring);
  });

  test("is a command, which changes the pins that it is given", () => {
    const { status, stdout } = framestick("wire", "--pins", "A = GPIO16, vsync=34,zl=none", "--json");
    const { buttons, vsync, axes } = JSON.parse(stdout);
    expect(status).toBe(0);
    expect(buttons.a).toBe(16);
    expect(buttons.zl).toBeUndefined();
    expect(vsync).toBe(34);
    expect(axes).toHaveLength(2);
    expect(framestick("wire", "--show").stdout).toMatch(/left-x +GPIO25 +DAC.*right-y +GPIO33 +PWM/s);
  });
});

test.each([
  ["a=6", /a cannot use GPIO6/],
  ["a=34", /a cannot use GPIO34/],
  ["a=5", /a and b are both on GPIO5/],
  ["start=4", /no control "start"/],
  ["a", /not a control and its pin/],
  ["left-y=none", /left-y needs a pin/],
  ["right-x=32", /right-y needs a pin/],
])("the pin map refuses %s", (changes, message) => {
  expect(() => changePins(ESP32_CHIPS.ESP32, defaultPins(ESP32_CHIPS.ESP32), changes)).toThrow(message);
});

describe("a stored wiring", () => {
  test("of version 1 plays, and full tilt never wraps to zero", async () => {
    const { board, esp32 } = await withWiring(VERSION_1);
    const levels = [];
    esp32.gpio.onChange = () => levels.push([25, 26].map((pin) => 256 * esp32.gpio.voltage(pin)).join());
    await board.play(
      analogPad,
      twoFrames((frames) => frames.leftStick.set([32767, 0, 0, -32767])),
    );
    expect(levels).toEqual(["255,130", "128,130", "128,255", "128,130"]);
  });

  test.each([
    ["is newer", Buffer.from(`${VERSION_1}`.replace('"version": 1', '"version": 2')), /newer Framestick/],
    ["was cut short", Buffer.from(VERSION_1).fill(0xff, 40), /store a wiring/],
  ])("that %s drives no pin", async (_, bytes, message) => {
    const { board, esp32 } = await withWiring(bytes);
    await expect(board.play(analogPad, busyStates(analogPad, 5))).rejects.toThrow(message);
    expect(ESP32_CHIPS.ESP32.outputs.filter((pin) => esp32.gpio.voltage(pin) !== undefined)).toEqual([]);
  });

  test.each([
    [(frames) => frames.buttons.fill(SwitchButton.a | SwitchButton.home, 1), /frame 1 presses home/],
    [(frames) => frames.rightStick.fill(9000, 3), /frame 1 moves right-y/],
  ])("refuses a plan that uses a control with no pin", async (change, message) => {
    await expect((await withWiring(VERSION_1)).board.play(analogPad, twoFrames(change))).rejects.toThrow(message);
  });
});

test("the trace shows a button's pin that is held low from outside", async () => {
  const { board, esp32 } = await openRig("esp32");
  esp32.gpio.shorted.set(esp32.controller.wiring.buttons.zr, false);
  const { trace } = await board.play(
    analogPad,
    twoFrames((frames) => frames.buttons.fill(SwitchButton.a)),
  );
  const { buttons } = analogPad.decode(playedStates(analogPad, trace), analogPad.defaultProfile);
  expect([...buttons]).toEqual(Array(2).fill(SwitchButton.a | SwitchButton.zr));
});

test("the trace shows a DAC that holds another level", async () => {
  const { board, esp32 } = await openRig("esp32");
  const { high } = esp32.controller.wiring.axes[0];
  const read = esp32.gpio.readRegister.bind(esp32.gpio);
  esp32.gpio.readRegister = (address) => (address === Dac.firstRegister ? high << Dac.shift : read(address));
  const { trace } = await board.play(analogPad, twoFrames());
  expect([...playedStates(analogPad, trace).subarray(3, 5)]).toEqual([255, 128]);
});
