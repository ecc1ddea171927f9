import {
  CONTAINER_ADDRESS,
  CONTAINER_FILE,
  DATA_ADDRESS,
  DATA_BYTES,
  PAGE_BYTES,
} from "../../core/boards/flash-layout.ts";
import { PicoPin } from "../../core/boards/pico-pins.ts";
import type { PadName } from "../../core/consoles/pad.ts";
import { type AboutPlan, type Hello, PROTOCOL_VERSION } from "../../core/link/messages.ts";
import { WaitCode } from "../../core/link/tape.ts";
import { playCommands, storeCommands } from "../commands.ts";
import { type Handlers, Link } from "../link.ts";
import { PLAYER_TICK_MS, Player } from "../player.ts";
import type { FlashArea } from "../store.ts";
import { Store } from "../store.ts";
import { serveOverUsb } from "../usb-link.ts";
import { arenaIsInPlace, OVER_USB } from "./arena.ts";
import { hasSoundUsb, measureKhz, OLD_CHIP_LIMIT, resetBlocks } from "./chip.ts";
import { driver, passThrough, picoOutput, resumeWait } from "./output.ts";
import { startStamping } from "./pad-driver.ts";
import { Block, ClockSource, SYSTEM_HZ } from "./registers.ts";
import { serveButton } from "./standalone.ts";
import { nativeCrc32, openUart, serveUart } from "./uart.ts";
import { detachUsb } from "./usb-device.ts";
import { feedWatchdog, padBeforeRestart, startWatchdog } from "./watchdog.ts";

/** A host allows 50 ms for the quickest of its USB requests. */
const SERVICE_MS = 8;
/** Espruino's USB stack gets this long, off the bus, to finish what it has begun. */
const HANDOVER_MS = 50;
/** Two parts. The heap must also have room to unpack a block, and to seal the longest reply. */
const QUEUE_BYTES = 2 * PAGE_BYTES;
const CLOCK_TOLERANCE_KHZ = 500;

/** The flash pages that the firmware may erase and write. A board that `flash` has not set up has none. */
function dataArea(): FlashArea | undefined {
  const container = require("Storage").read(CONTAINER_FILE, 0, 1);
  if (!container || E.getAddressOf(container, true) !== CONTAINER_ADDRESS) return undefined;
  return { address: DATA_ADDRESS, length: DATA_BYTES };
}

const area = dataArea();
const store =
  area && new Store(area, OVER_USB ? (address, length) => E.CRC32(E.memoryArea(address, length)) : nativeCrc32);

const hello: Hello = {
  protocol: PROTOCOL_VERSION,
  board: "pico",
  espruino: process.version,
  pads: ["hori", "pro", "n64"],
  baudRates: [],
  packetBytes: 2304,
  blockBytes: 2024,
  hasStorage: !!store,
  canWait: true,
};
if (!hasSoundUsb()) {
  hello.pads = ["n64"];
  hello.padLimit = OLD_CHIP_LIMIT;
}
const handlers: Handlers = { hello: () => Object.assign({}, hello) };

function firstPad(): PadName {
  if (!hasSoundUsb()) return "n64";
  const newest = store ? store.find<AboutPlan>("plan") : undefined;
  return padBeforeRestart() || (newest ? newest.entry.about.pad : "hori");
}

function clockFault(): string | undefined {
  const khz = measureKhz(ClockSource.SYS);
  if (Math.abs(khz - SYSTEM_HZ / 1000) <= CLOCK_TOLERANCE_KHZ) return undefined;
  const mhz = Math.floor(khz / 1000 + 0.5);
  return `its Espruino runs the chip at ${mhz} MHz, and Framestick needs 125; build it with the Pico SDK's default clock`;
}

function becomePad(): void {
  const player = new Player(picoOutput, hello.blockBytes, QUEUE_BYTES);
  player.prepare(0);
  pinMode(PicoPin.marker, "output");
  pinMode(PicoPin.wait, "input_pulldown");
  resetBlocks(Block.DMA | Block.PIO0 | Block.UART0);
  startStamping();
  hello.baudRates = [921600, 460800, 230400];
  hello.partBytes = PAGE_BYTES;
  hello.unfit = clockFault();
  if (!hello.unfit) picoOutput.setPad(firstPad());

  const link = new Link(Object.assign(openUart(), { pause: () => driver.serve() }), handlers);
  Object.assign(handlers, playCommands(hello, player, store), store && storeCommands(hello, store, player));
  handlers.resume = (): object => {
    resumeWait(WaitCode.key, WaitCode.key);
    return {};
  };
  handlers.live = (request): object => {
    if (request.run === player.run) passThrough();
    return {};
  };
  if (!hello.unfit) serveButton(player, store);
  setInterval(() => {
    driver.serve();
    serveUart(link);
  }, SERVICE_MS);
  setInterval(() => {
    if (!arenaIsInPlace()) E.reboot();
    if (player.playing) player.tick();
    link.tick(PLAYER_TICK_MS);
    driver.tick(PLAYER_TICK_MS);
    feedWatchdog();
  }, PLAYER_TICK_MS);
}

if (OVER_USB) {
  hello.unfit = "its USB port goes to this computer, so it can only store plans; playing needs a serial adapter";
  serveOverUsb(Object.assign(handlers, store && storeCommands(hello, store)));
} else if (arenaIsInPlace()) {
  startWatchdog();
  E.setConsole(null, { force: true });
  Serial1.unsetup();
  detachUsb();
  setTimeout(becomePad, HANDOVER_MS);
} else throw new Error("Framestick has no room for its buffers");
