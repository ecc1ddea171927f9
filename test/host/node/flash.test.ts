import { expect, test } from "vitest";
import { CONTAINER_ADDRESS, DATA_BYTES, ESCAPE_PIN, FIRMWARE_ADDRESS } from "../../../core/boards/flash-layout.ts";
import { flashBoard } from "../../../host/node/flash/flash.ts";
import { PICO_ESPRUINO } from "../../../host/virtual/espruino/pico-spec.ts";
import { blankPicoImage, DATA_OFFSET, flashedPicoImage } from "../../../host/virtual/pico/flashed-image.ts";
import { plainBoard, REGISTER } from "../../build/plain-board.ts";

const LINK = `if(framestickOverUsb){E.setConsole(null,{force:true});USB.on("data",function(d){if(d.includes("//repl"))E.setConsole(USB)})}`;
/** Two pages of firmware that says its number when it starts. */
const firmware = (number) => Buffer.from(`poke32(${REGISTER},${number});${LINK}/*${`${number}`.repeat(5000)}*/`);
const started = ({ chip }) => chip.writes.map(({ value }) => value);
const plans = Buffer.alloc(DATA_BYTES, "stored plans");
const holdsPlans = (flash) => plans.equals(flash.subarray(DATA_OFFSET, DATA_OFFSET + DATA_BYTES));

function usedBoard(buttonHeld = true) {
  const flash = flashedPicoImage(firmware(1));
  flash.set(plans, DATA_OFFSET);
  return poweredUp(flash, buttonHeld);
}

function poweredUp(flash, buttonHeld = false) {
  const board = plainBoard({ flash });
  if (buttonHeld) board.chip.grounded.add(ESCAPE_PIN);
  board.simulation.runFor(500);
  board.chip.grounded.clear();
  return board;
}

test("a blank board ends up as the ready-made image, and starts the firmware", async () => {
  const board = plainBoard();
  expect(await flashBoard(board.connection, { firmware: firmware(1) })).toMatchObject({ outcome: "installed" });
  board.simulation.runFor(500);
  expect(Buffer.compare(board.flash, flashedPicoImage(firmware(1)))).toBe(0);
  expect(started(board)).toEqual([1]);
  expect(DATA_BYTES).toBeGreaterThanOrEqual(204 * 1024);
});

test("the escape pin, and a wrong CRC, each keep the firmware from starting", () => {
  expect(started(usedBoard(false))).toEqual([1]);
  expect(started(usedBoard(true))).toEqual([]);
  const damaged = flashedPicoImage(firmware(1));
  damaged[(FIRMWARE_ADDRESS & 0xffffff) + 3000] ^= 1;
  expect(started(poweredUp(damaged))).toEqual([]);
});

test("an update keeps the plans, even from a board that is serving its link on USB", async () => {
  const board = usedBoard();
  board.espruino.evaluate("framestick()");
  board.simulation.runFor(100);
  expect(board.espruino.evaluate("process.env.CONSOLE")).toBe(null);
  expect(await flashBoard(board.connection, { firmware: firmware(2) })).toMatchObject({ outcome: "updated" });
  board.simulation.runFor(500);
  expect(started(board)).toEqual([1, 2]);
  expect(holdsPlans(board.flash)).toBe(true);
});

test("the same firmware is not written again", async () => {
  const { connection, chip } = usedBoard();
  expect(await flashBoard(connection, { firmware: firmware(1) })).toMatchObject({ outcome: "unchanged" });
  expect(chip.maskedWaits).toBe(0);
});

test.each([
  ["an update", () => usedBoard(), true],
  ["a first installation", () => poweredUp(blankPicoImage()), false],
])("power lost at any write of %s harms nothing, and flashing again mends it", async (_name, makeBoard, hasPlans) => {
  const whole = makeBoard();
  await flashBoard(whole.connection, { firmware: firmware(2) });
  expect(whole.chip.maskedWaits).toBeGreaterThan(20);
  for (let cut = 1; cut <= whole.chip.maskedWaits; cut++) {
    const board = makeBoard();
    board.chip.cutAtMaskedWait = cut;
    await expect(flashBoard(board.connection, { firmware: firmware(2) })).rejects.toThrow("stopped answering");
    const again = poweredUp(board.flash, true);
    await flashBoard(again.connection, { firmware: firmware(2) });
    expect(started(poweredUp(again.flash))).toEqual([2]);
    expect(holdsPlans(again.flash)).toBe(hasPlans);
  }
});

test.each([
  ["notes.txt", '"mine"'],
  [".boot0", '"1"'],
  ["framestick", '"mine"'],
  ["log", '"\\xff\\xff\\xff\\xff", 0, 100'],
])("a user's %s is erased only with force", async (name, contents) => {
  const { espruino, connection, flash } = plainBoard();
  espruino.evaluate(`require("Storage").write("${name}", ${contents})`);
  const before = flash.slice();
  await expect(flashBoard(connection, { firmware: firmware(1) })).rejects.toThrow(`"${name}"`);
  expect(Buffer.compare(flash, before)).toBe(0);
  await flashBoard(connection, { firmware: firmware(1), force: true });
  expect(Buffer.compare(flash, flashedPicoImage(firmware(1)))).toBe(0);
});

test("a file added after the first installation survives an update", async () => {
  const { espruino, connection, flash } = usedBoard();
  espruino.evaluate('require("Storage").write("notes", "mine")');
  await flashBoard(connection, { firmware: firmware(2) });
  expect(poweredUp(flash).espruino.evaluate('require("Storage").read("notes")')).toBe("mine");
});

test("a board with version 1 of the layout keeps its plans", async () => {
  const flash = blankPicoImage();
  flash.set(Buffer.from(`\xe0\xef\x03\0${"framestick".padEnd(28, "\0")}FSTK\x01`, "latin1"), 0x1c0000);
  flash.fill(7, 0x1cb000, 0x1ff000);
  const { connection } = poweredUp(flash);
  expect(await flashBoard(connection, { firmware: firmware(2) })).toMatchObject({ outcome: "updated" });
  expect(DATA_OFFSET).toBe(0x1cb000);
  expect(flash.subarray(0x1cb000, 0x1ff000).every((byte) => byte === 7)).toBe(true);
});

test("a newer layout is refused", async () => {
  const { connection, flash } = usedBoard();
  flash[(CONTAINER_ADDRESS & 0xffffff) + 4] = 2;
  await expect(flashBoard(connection, { firmware: firmware(2) })).rejects.toThrow("a newer Framestick");
});

test.each([
  [{ board: "PUCKJS" }, "Espruino on a PUCKJS"],
  [{ board: "RP2350_PICO2" }, "is a Raspberry Pi Pico 2, and the firmware cannot run on its RP2350"],
  [{ board: "ESP32", version: "2v28.90" }, "has Espruino 2v28.90, which is too old"],
])("%o is named", async (difference, message) => {
  const { connection } = plainBoard({ spec: { ...PICO_ESPRUINO, ...difference } });
  await expect(flashBoard(connection, { firmware: firmware(1) })).rejects.toThrow(message);
});

test.each(["2v29", "2v29.1", "2v29.fork_master_c5ff787"])("a Pico whose Espruino says %s is taken", async (version) => {
  const { connection } = plainBoard({ spec: { ...PICO_ESPRUINO, version } });
  expect(await flashBoard(connection, { firmware: firmware(1) })).toMatchObject({ outcome: "installed" });
});

test.each([
  [1, expect.stringMatching(/B0 or B1.*an N64 pad, but not a Switch pad/)],
  [2, undefined],
])("a chip of revision %i is flashed, and told what it cannot do", async (revision, limit) => {
  const { connection, chip } = plainBoard();
  const { read } = chip.bus;
  chip.bus.read = (address, bytes) => (address === REGISTER ? (revision << 28) | 0x2927 : read(address, bytes));
  expect(await flashBoard(connection, { firmware: firmware(1) })).toMatchObject({ outcome: "installed", limit });
});

test("a silent port gets the advice about the escape pin", async () => {
  const { connection, usb } = plainBoard();
  usb.toBoard.cut = true;
  await expect(flashBoard(connection)).rejects.toThrow("hold GP15 to ground");
});

test("a byte changed on the way fails the CRC", async () => {
  const { connection, usb } = plainBoard();
  usb.toBoard.corrupt = (bytes) => Buffer.from(Buffer.from(bytes).toString("latin1").replace("MTEx", "MTEy"), "latin1");
  await expect(flashBoard(connection, { firmware: firmware(1) })).rejects.toThrow("CRC on the board is wrong");
});
