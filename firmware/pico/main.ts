import { PicoPin } from "../../core/boards/pico-pins.ts";
import { type AboutPlan, type Hello, PROTOCOL_VERSION } from "../../core/link/messages.ts";
import { playCommands, storeCommands } from "../commands.ts";
import { type Handlers, Link } from "../link.ts";
import { PLAYER_TICK_MS, Player } from "../player.ts";
import { Store } from "../store.ts";
import { serveOverUsb } from "../usb-link.ts";
import { arenaIsInPlace, OVER_USB } from "./arena.ts";
import { resetBlocks } from "./chip.ts";
import { dataArea } from "./data-area.ts";
import { driver, picoOutput } from "./output.ts";
import { startStamping } from "./pad-driver.ts";
import { Block, CHIP_ID } from "./registers.ts";
import { serveButton } from "./standalone.ts";
import { openUart, readUart } from "./uart.ts";
import { detachUsb } from "./usb-device.ts";

/** A host allows 50 ms for the quickest of its USB requests. */
const SERVICE_MS = 8;
/** Espruino's USB stack gets this long, off the bus, to finish what it has begun. */
const HANDOVER_MS = 50;
const QUEUE_BYTES = 16384;
const B2_REVISION = 2;

const area = dataArea();
const store = area && new Store(area);

const hello: Hello = {
  protocol: PROTOCOL_VERSION,
  board: "pico",
  espruino: process.version,
  pads: ["hori", "pro", "n64"],
  baudRates: [],
  packetBytes: 2304,
  blockBytes: 2024,
  hasStorage: !!store,
};
const handlers: Handlers = { hello: () => Object.assign({}, hello) };

function becomePad(): void {
  const player = new Player(picoOutput, hello.blockBytes, QUEUE_BYTES);
  player.prepare(0);
  pinMode(PicoPin.marker, "output");
  resetBlocks(Block.DMA | Block.PIO0 | Block.UART0);
  startStamping();
  hello.baudRates = [921600, 460800, 230400];
  const newest = store ? store.find<AboutPlan>("plan") : undefined;
  // An older chip cannot take a USB buffer back (erratum E2), and can hang in reset behind the dock's hub (E5).
  if (peek32(CHIP_ID) >>> 28 < B2_REVISION) hello.unfit = "its RP2040 is revision B0 or B1, and Framestick needs B2";
  else picoOutput.setPad(newest ? newest.entry.about.pad : "hori");

  const link = new Link(Object.assign(openUart(), { pause: () => driver.serve() }), handlers);
  Object.assign(
    handlers,
    playCommands(hello, player, store),
    store && storeCommands(hello, store, () => player.playing),
  );
  serveButton(player, store);
  setInterval(() => {
    driver.serve();
    const text = readUart();
    if (text) link.receive(text);
  }, SERVICE_MS);
  setInterval(() => {
    if (!arenaIsInPlace()) E.reboot();
    player.tick();
    link.tick(PLAYER_TICK_MS);
    driver.tick(PLAYER_TICK_MS);
  }, PLAYER_TICK_MS);
}

if (OVER_USB) {
  hello.unfit = "its USB port goes to this computer, so it can only store plans; playing needs a serial adapter";
  serveOverUsb(Object.assign(handlers, store && storeCommands(hello, store, () => false)));
} else if (arenaIsInPlace()) {
  E.setConsole(null, { force: true });
  Serial1.unsetup();
  detachUsb();
  setTimeout(becomePad, HANDOVER_MS);
} else throw new Error("Framestick has no room for its buffers");
