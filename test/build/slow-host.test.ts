import { describe, expect, test } from "vitest";
import { horiPad } from "../../core/consoles/switch/pads/hori.ts";
import { USB_PIECE_CHARS } from "../../core/link/packet.ts";
import { openBoard } from "../../host/client/boards/open.ts";
import { Repl } from "../../host/client/boards/repl.ts";
import { Serial } from "../../host/client/boards/serial.ts";
import { flashBoard } from "../../host/node/flash/flash.ts";
import { flashedPicoImage } from "../../host/virtual/pico/flashed-image.ts";
import { createRig } from "../../host/virtual/rig.ts";
import { virtualConnection } from "../../host/virtual/transport.ts";
import { busyPlan, statesOf } from "../support/rig.ts";
import { plainBoard } from "./plain-board.ts";

function slowBoard(readMs, options) {
  const board = plainBoard(options);
  board.usb.usbReadMs = readMs;
  return board;
}

function picoOnUsb(readMs) {
  const { pico, simulation } = createRig();
  pico.holdButton(true);
  pico.cutPower();
  pico.restorePower();
  simulation.runFor(1000);
  pico.usbWire.usbReadMs = readMs;
  return { wire: pico.usbWire, connection: virtualConnection(simulation, pico.usbWire) };
}

test("the model holds back the end of a long write until the next, and stops one that would block", async () => {
  const { connection, espruino, simulation } = slowBoard(20);
  simulation.runFor(500);
  const serial = await Serial.open(connection, 115200);
  espruino.evaluate(`print("${"x".repeat(400)}")`);
  expect(await serial.readLine(1000)).toBeUndefined();
  espruino.evaluate("print()");
  expect(await serial.readLine(1000)).toMatch(/x{400}$/);
  expect(() => espruino.evaluate(`print("${"x".repeat(600)}")`)).toThrow("wait for ever");
});

describe.each([2, 20, 150, 300])("a host that takes %i ms over each USB packet", (readMs) => {
  test("gets answers of any length from the prompt", async () => {
    const repl = await Repl.attach(await Serial.open(slowBoard(readMs).connection, 115200));
    // JSON adds four characters.
    for (const length of [0, USB_PIECE_CHARS - 5, USB_PIECE_CHARS - 4, USB_PIECE_CHARS - 3, 3000]) {
      const text = "<9> ".repeat(length).slice(0, length);
      expect(await repl.evaluate(JSON.stringify(text))).toBe(text);
    }
  });

  test("updates the firmware", async () => {
    const { connection } = slowBoard(readMs, { flash: flashedPicoImage(Buffer.from("1")) });
    expect(await flashBoard(connection, { firmware: Buffer.from("2") })).toMatchObject({ outcome: "updated" });
  });

  test("stores a plan and reads it back, in two commands", async () => {
    const { connection } = picoOnUsb(readMs);
    const states = statesOf(busyPlan(1500));
    const first = await openBoard(connection);
    await first.storage.save("plan", horiPad, states);
    await first.close();
    expect((await (await openBoard(connection)).storage.load("plan")).states).toEqual(states);
  });
});

test("a host that reads so late that it asks again gets one answer", async () => {
  const { connection, wire } = picoOnUsb(2);
  const { storage } = await openBoard(connection);
  const states = statesOf(busyPlan(600));
  await storage.save("plan", horiPad, states);
  wire.usbReadMs = 400;
  expect((await storage.load("plan")).states).toEqual(states);
});
