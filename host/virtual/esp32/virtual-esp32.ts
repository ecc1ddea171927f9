import { latin1fromString } from "@exodus/bytes/single-byte.js";
import { PacedFile } from "../../../core/boards/paced-boards.ts";
import { seededRandom } from "../../../core/random.ts";
import { ESP32_CHIPS } from "../../client/boards/esp32/chips.ts";
import { changePins, defaultPins } from "../../client/boards/esp32/pin-map.ts";
import { VirtualEspruino } from "../espruino/virtual-espruino.ts";
import { BufferedPort } from "../paced/buffered-port.ts";
import {
  ESTIMATED_TIME_SHARE,
  installedFiles,
  type PacedOptions,
  pacedMachine,
  storageImage,
} from "../paced/machine.ts";
import { SerialWire } from "../serial-wire.ts";
import type { Simulation } from "../simulation.ts";
import type { VirtualSwitch } from "../switch/virtual-switch.ts";
import { type AutoReset, withAutoReset } from "./auto-reset.ts";
import { VirtualController } from "./controller.ts";
import { Esp32Gpio } from "./gpio.ts";
import { ESP32_FLASH, ESP32_PORT, esp32Spec } from "./spec.ts";

const MORE_PINS: Record<string, string> = {
  ESP32: "right-x=32,right-y=33,up=15,down=16,left=17,right=2,vsync=34",
  ESP32_IDF4: "vsync=34",
  ESP32C3_IDF4: "vsync=10",
  ESP32S3_IDF4: "vsync=14",
};

export interface Esp32Options extends PacedOptions {
  /** Espruino's name for the board. Default: the classic `ESP32`. */
  chip?: string;
  /** How the controller's wires differ from the chip's default pins, as `--pins` takes it. Default: more are wired. */
  pins?: string;
  /** With PSRAM, or with its radios off, it has up to 16,383. */
  variables?: number;
  /** Whether it has stored the controller's true wiring. Default: true. */
  wired?: boolean;
  /** Makes it restart whenever its port is opened. */
  autoReset?: AutoReset;
}

export interface VirtualEsp32 {
  wire: SerialWire;
  flash: Uint8Array;
  espruino: VirtualEspruino;
  gpio: Esp32Gpio;
  controller: VirtualController;
}

/** Makes an ESP32 the simulation's processor, with an opened controller on its pins and the console's VSYNC. */
export function connectVirtualEsp32(
  simulation: Simulation,
  console: VirtualSwitch,
  options: Esp32Options = {},
): VirtualEsp32 {
  const { chip = "ESP32", seed = 1, wired = true, timeShare = ESTIMATED_TIME_SHARE, collectEveryMs } = options;
  const { clock } = simulation;
  const gpio = new Esp32Gpio(ESP32_CHIPS[chip]);
  const pins = changePins(ESP32_CHIPS[chip], defaultPins(ESP32_CHIPS[chip]), options.pins ?? MORE_PINS[chip]);
  const controller = new VirtualController(clock, gpio, pins, seededRandom(seed));
  console.onVsync = (high) => high && gpio.pulse(pins.vsync as number);

  const wiring = wired ? { [PacedFile.wiring]: latin1fromString(JSON.stringify(controller.wiring)) } : undefined;
  const flash =
    options.flash ?? storageImage(ESP32_FLASH, options.blank ? {} : { ...installedFiles("esp32"), ...wiring });
  const wire = new SerialWire(clock);
  const spec = esp32Spec(chip, timeShare, options.variables);
  const port = new BufferedPort(clock, wire, ESP32_PORT);
  const espruino: VirtualEspruino = new VirtualEspruino(pacedMachine(clock, gpio), spec, flash, {
    port,
    extraGlobals: (runtime) => gpio.globals(runtime, () => espruino.secondsSincePowerUp),
    seed,
    collectEveryMs,
  });
  simulation.processor = options.autoReset
    ? withAutoReset(clock, wire, { espruino, gpio }, options.autoReset)
    : espruino;
  return { wire, flash, espruino, gpio, controller };
}
