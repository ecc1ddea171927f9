import { describe, expect, test } from "vitest";
import { BANK_ADDRESS, ESCAPE_PIN } from "../../core/boards/flash-layout.ts";
import { horiPad } from "../../core/consoles/switch/pads/hori.ts";
import { openBoard } from "../../host/client/boards/open.ts";
import { Serial } from "../../host/client/boards/serial.ts";
import { flashBoard } from "../../host/node/flash/flash.ts";
import { DATA_OFFSET, flashedPicoImage } from "../../host/virtual/pico/flashed-image.ts";
import { busyPlan, statesOf } from "../support/rig.ts";
import { images, promptOf, realBoard } from "./boards.ts";

const bank = (flash) => Buffer.from(flash.subarray(BANK_ADDRESS & 0xffffff));
const firmware = (number) => Buffer.from(`global.started=${number}/*${"x".repeat(5000)}*/`);

describe.skipIf(!images)("on real Espruino", () => {
  test("flash leaves Storage as the ready-made image has it, and the board restarts into the firmware", async () => {
    const board = realBoard();
    await flashBoard(board.connection, { firmware: firmware(1) });
    expect(bank(board.flash).equals(bank(flashedPicoImage(firmware(1))))).toBe(true);
    board.simulation.runFor(1000);
    expect(await (await promptOf(board)).evaluate("[global.started,framestickOverUsb]")).toEqual([1, false]);
  });

  test("one long write stalls on a slow host", async () => {
    const { connection, computer } = realBoard();
    computer.wire.usbReadMs = 20;
    const serial = await Serial.open(connection, 115200);
    serial.write('\x10print("x".repeat(400))\n');
    expect(await serial.readLine(1000)).toBeUndefined();
    expect(serial.firstReceived).toMatch(/x{250}$/);
  });

  test("a slow host updates the firmware, with GP24 low as on a Pico W or an RP2040-Zero", async () => {
    const board = realBoard(flashedPicoImage(firmware(1)), (circuit) => circuit.drive(24, false));
    board.computer.wire.usbReadMs = 20;
    expect(await flashBoard(board.connection, { firmware: firmware(2) })).toMatchObject({ outcome: "updated" });
  });

  test("a slow host stores a plan over USB, and reads it back", async () => {
    const { connection, computer } = realBoard(flashedPicoImage(), (circuit) => circuit.drive(ESCAPE_PIN, false));
    computer.wire.usbReadMs = 20;
    const { storage } = await openBoard(connection);
    const states = statesOf(busyPlan(500));
    await storage.save("plan", horiPad, states);
    expect((await storage.load("plan")).states).toEqual(states);
  });

  test("an uncaught exception is seen", () => {
    const code = Buffer.from("E.setConsole(null,{force:true});missing()");
    expect(realBoard(flashedPicoImage(code)).espruino.uncaught).toHaveLength(1);
  });

  test("the escape pin keeps the prompt, and an update keeps the data area", async () => {
    const flash = flashedPicoImage(firmware(1)).fill(7, DATA_OFFSET, DATA_OFFSET + 5000);
    const board = realBoard(flash, (circuit) => circuit.drive(ESCAPE_PIN, false));
    expect(await flashBoard(board.connection, { firmware: firmware(2) })).toMatchObject({ outcome: "updated" });
    expect(bank(flash).equals(bank(flashedPicoImage(firmware(2)).fill(7, DATA_OFFSET, DATA_OFFSET + 5000)))).toBe(true);
    board.simulation.runFor(1000);
    const repl = await promptOf(board);
    expect(await repl.evaluate("[global.started,framestick()]")).toEqual([null, true]);
    expect(await repl.evaluate("[global.started,framestickOverUsb]")).toEqual([2, true]);
  });
});
