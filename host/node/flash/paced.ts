// The boards that run released Espruino keep the firmware in an ordinary Storage file, and stay at the prompt.

import { crc32 } from "node:zlib";
import { PacedFile } from "../../../core/boards/paced-boards.ts";
import { BoardError } from "../../../core/errors.ts";
import type { BoardName } from "../../../core/verify/trace.ts";
import { ESP32_CHIPS } from "../../client/boards/esp32/chips.ts";
import { literal, PACED_BOOT_MARK, pacedBootFile, STORAGE } from "../../client/boards/flash-files.ts";
import type { Repl } from "../../client/boards/repl.ts";
import {
  couldBecome,
  ERASE_ALL_MS,
  eraseFile,
  isBootCode,
  readStart,
  refuseToErase,
  refuseWrongCrc,
} from "./storage-code.ts";
import type { FlashOptions, FlashOutcome, FlashTarget } from "./target.ts";

const CHUNK_BYTES = 768;
/** The prompt has no checksum, and where a second task fills its input queue, a byte is lost now and then. */
const ATTEMPTS = 3;
/** Stays free for wirings, since Storage must never compact itself under the running firmware. */
const SPARE_BYTES = 8192;
const OUR_FILES: readonly string[] = Object.values(PacedFile);

async function holds(repl: Repl, file: string, bytes: Uint8Array): Promise<boolean> {
  return (await repl.evaluate(`E.CRC32(${STORAGE}.read("${file}")||"")|0`)) === (crc32(bytes) | 0);
}

/** Other boot code would run beside the firmware, and make frames late. */
async function otherBootFiles(repl: Repl, files: string[]): Promise<string[]> {
  const isOurs = couldBecome(await readStart(repl, PacedFile.boot, PACED_BOOT_MARK.length), PACED_BOOT_MARK);
  return files.filter((name) => isBootCode(name) && !(name === PacedFile.boot && isOurs));
}

async function eraseAllButWiring(repl: Repl): Promise<void> {
  const wiring = await readStart(repl, PacedFile.wiring, SPARE_BYTES);
  await repl.evaluate(`${STORAGE}.eraseAll()`, ERASE_ALL_MS);
  if (wiring.length > 0) await repl.evaluate(`${STORAGE}.write("${PacedFile.wiring}",${literal(wiring)})`);
}

/** Gives whether anything had to be written. */
async function writeFiles(
  board: BoardName,
  repl: Repl,
  firmware: Buffer,
  { force, onProgress }: FlashOptions,
): Promise<boolean> {
  const boot = pacedBootFile(board, firmware);
  const isInPlace = async (): Promise<boolean> =>
    (await holds(repl, PacedFile.firmware, firmware)) && holds(repl, PacedFile.boot, boot);
  const files = await repl.evaluate<string[]>(`${STORAGE}.list()`);
  const bootFiles = await otherBootFiles(repl, files);
  if (bootFiles.length === 0 && (await isInPlace())) return false;
  const isFull = (await repl.evaluate<number>(`${STORAGE}.getFree()`)) < firmware.length + SPARE_BYTES;
  const inTheWay = files.filter((name) => bootFiles.includes(name) || (isFull && !OUR_FILES.includes(name)));
  if (inTheWay.length > 0 && !force) refuseToErase(inTheWay);

  // Espruino runs functions straight from flash, so none of the old firmware's may be called again.
  await repl.reset();
  if (isFull) await eraseAllButWiring(repl);
  for (const name of [...bootFiles, PacedFile.boot, PacedFile.firmware]) await eraseFile(repl, name);
  for (let offset = 0; offset < firmware.length; offset += CHUNK_BYTES) {
    const chunk = firmware.subarray(offset, offset + CHUNK_BYTES);
    await repl.evaluate(`${STORAGE}.write("${PacedFile.firmware}",${literal(chunk)},${offset},${firmware.length})`);
    onProgress?.({ phase: "upload", done: offset + chunk.length, total: firmware.length });
  }
  await repl.evaluate(`${STORAGE}.write("${PacedFile.boot}",${literal(boot)})`);
  if (!(await isInPlace())) refuseWrongCrc();
  return true;
}

async function install(board: BoardName, repl: Repl, firmware: Buffer, options: FlashOptions): Promise<FlashOutcome> {
  const hadFirmware = (await readStart(repl, PacedFile.firmware, 1)).length > 0;
  for (let attempt = 1; ; attempt++) {
    try {
      const wrote = await writeFiles(board, repl, firmware, options);
      if (!wrote && attempt === 1) return "unchanged";
      return hadFirmware ? "updated" : "installed";
    } catch (error) {
      if (!(error instanceof BoardError) || attempt === ATTEMPTS) throw error;
      repl.dropLine();
    }
  }
}

export const esp32Target: FlashTarget = {
  board: "esp32",
  title: "ESP32",
  espruinoBoards: Object.keys(ESP32_CHIPS),
  oldestVersion: "2v29",
  requirement: "An ESP32 needs Espruino 2v29 or later: https://www.espruino.com/ESP32",
  usbIds: ["303a:1001"],
  afterwards:
    "If it is new, it drives no pin until `framestick wire` has given it a pin map and calibrated its sticks.",
  install: (...values) => install("esp32", ...values),
};

export const espruinoPicoTarget: FlashTarget = {
  board: "espruino-pico",
  title: "Espruino Pico",
  espruinoBoards: ["PICO_R1_3"],
  oldestVersion: "2v29",
  requirement: "An Espruino Pico needs Espruino 2v29 or later: https://www.espruino.com/Pico",
  usbIds: ["0483:5740"],
  afterwards: "It is now a gamepad as well as a serial port. If no gamepad is listed, plug it in again.",
  install: (...values) => install("espruino-pico", ...values),
};
