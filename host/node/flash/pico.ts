import { crc32 } from "node:zlib";
import {
  BANK_ADDRESS,
  BOOT_FILE,
  CONTAINER_ADDRESS,
  CONTAINER_BYTES,
  CONTAINER_FILE,
  CONTAINER_MARK,
  ESCAPE_PIN,
  FIRMWARE_ADDRESS,
  LAYOUT_VERSION,
  MAX_BOOT_BYTES,
  PAGE_BYTES,
} from "../../../core/boards/flash-layout.ts";
import { BoardError } from "../../../core/errors.ts";
import {
  CONTAINER_START,
  firmwareArea,
  literal,
  PICO_BOOT_MARK,
  picoBootFile,
  STORAGE,
} from "../../client/boards/flash-files.ts";
import type { Repl } from "../../client/boards/repl.ts";
import { readBundle } from "./bundles.ts";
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

const FLASH = 'require("Flash")';
const CHUNK_BYTES = 1024;
/** SYSINFO's, with the revision in its top four bits. */
const CHIP_ID = 0x40000000;
const B2_REVISION = 2;

/** Espruino's name for it. Its USB IDs are the Pico's. */
export const PICO_2 = "RP2350_PICO2";

/** Whether a `.boot0` is whole and of this version, even if another build minified it differently. */
function isCurrentBootFile(file: Buffer): boolean {
  return file.equals(picoBootFile(file.subarray(file.indexOf("*/") + 2)));
}

async function hasContainer(repl: Repl, force?: boolean): Promise<boolean> {
  const start = await readStart(repl, CONTAINER_FILE, CONTAINER_START.length);
  if (start.toString("latin1", 0, CONTAINER_MARK.length) !== CONTAINER_MARK) return false;
  const version = start[CONTAINER_MARK.length];
  // A mark with nothing behind it is a first installation that lost power.
  const used = await repl.evaluate<boolean>(`${STORAGE}.list().length>1`);
  if (version > LAYOUT_VERSION && used && !force)
    throw new BoardError("a newer Framestick set this board up: update Framestick, or erase its plans with --force");
  const address = await repl.evaluate(`E.getAddressOf(${STORAGE}.read("${CONTAINER_FILE}",0,1),true)`);
  return version === LAYOUT_VERSION && address === CONTAINER_ADDRESS;
}

/** Makes the container and `.boot0`, unless they are there. Returns whether the container is new. */
async function prepareStorage(repl: Repl, force?: boolean): Promise<boolean> {
  const files = await repl.evaluate<string[]>(`${STORAGE}.list()`);
  const boot = await readStart(repl, BOOT_FILE, 2 * MAX_BOOT_BYTES);
  const keepContainer = await hasContainer(repl, force);
  // The container is told by its size, since a power cut may have left its name or mark unfinished.
  const size = await repl.evaluate<number>(`peek32(${BANK_ADDRESS})`);
  const startsWithContainer = (size & CONTAINER_BYTES) === CONTAINER_BYTES;
  const others = files.filter((name, index) =>
    name === BOOT_FILE ? !couldBecome(boot, PICO_BOOT_MARK) : index > 0 || !startsWithContainer,
  );
  // Other boot code would run beside the firmware, and disturb it.
  const inTheWay = keepContainer ? others.filter(isBootCode) : others;
  if (inTheWay.length > 0 && !force) refuseToErase(inTheWay);

  if (keepContainer) for (const name of inTheWay) await eraseFile(repl, name);
  else {
    await repl.evaluate(`${STORAGE}.eraseAll()`, ERASE_ALL_MS);
    await repl.evaluate(`${STORAGE}.write("${CONTAINER_FILE}",${literal(CONTAINER_START)},0,${CONTAINER_BYTES})`);
  }
  if (!keepContainer || !isCurrentBootFile(boot))
    await repl.evaluate(`${STORAGE}.write("${BOOT_FILE}",${literal(picoBootFile(readBundle("pico-boot")))})`);
  if (!(await hasContainer(repl)) || !isCurrentBootFile(await readStart(repl, BOOT_FILE, 2 * MAX_BOOT_BYTES)))
    throw new BoardError("the board's Storage does not hold what was written to it; flash it again");
  return !keepContainer;
}

async function install(repl: Repl, firmware: Buffer, { force, onProgress }: FlashOptions): Promise<FlashOutcome> {
  const area = firmwareArea(firmware);
  const isInPlace = async (): Promise<boolean> =>
    (await repl.evaluate(`E.CRC32(E.memoryArea(${FIRMWARE_ADDRESS},${area.length}))`)) === crc32(area);
  // Espruino runs functions straight from flash, so none of the old firmware's may be called again.
  await repl.evaluate('clearInterval(),USB.removeAllListeners("data")');
  const isNew = await prepareStorage(repl, force);
  if (await isInPlace()) return "unchanged";

  for (let offset = 0; offset < area.length; offset += CHUNK_BYTES) {
    const [address, chunk] = [FIRMWARE_ADDRESS + offset, area.subarray(offset, offset + CHUNK_BYTES)];
    const erase = offset % PAGE_BYTES === 0 ? `${FLASH}.erasePage(${address}),` : "";
    await repl.evaluate(`${erase}${FLASH}.write(${literal(chunk)},${address})`);
    onProgress?.({ phase: "upload", done: offset + chunk.length, total: area.length });
  }
  if (!(await isInPlace())) refuseWrongCrc();
  return isNew ? "installed" : "updated";
}

async function findLimit(repl: Repl): Promise<string | undefined> {
  if ((await repl.evaluate<number>(`peek32(${CHIP_ID})>>>28`)) >= B2_REVISION) return undefined;
  return "Its RP2040 is revision B0 or B1, whose USB has faults: it can be an N64 pad, but not a Switch pad.";
}

export const picoTarget: FlashTarget = {
  board: "pico",
  title: "Raspberry Pi Pico",
  // The port is newer than 2v29, though a build without Espruino's git history calls itself that.
  espruinoBoards: ["ESPR_RP2040_PICO"],
  requirement: [
    "A Raspberry Pi Pico needs Espruino built from source, as a release build for the board RP2040_PICO: its makers",
    "publish no image. Their instructions: https://github.com/espruino/Espruino/blob/master/README_Building.md",
    "Framestick was tested with commit c5ff787, in an emulator.",
    "A Pico W or RP2040-Zero takes the same image, but its LED stays dark. A Pico 2 is refused.",
    "An ESP32, Espruino Pico, SwiCC or 2wiCC needs no compiler, but cannot prove what the console collected.",
  ].join("\n"),
  usbIds: ["2e8a:000a"],
  afterwards: `Its USB port is now a pad. To flash it again, hold GP${ESCAPE_PIN} to ground (the button) while you plug it in.`,
  findLimit,
  install,
};
