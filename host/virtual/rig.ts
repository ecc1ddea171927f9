import { PicoPin } from "../../core/boards/pico-pins.ts";
import type { PadName } from "../../core/consoles/pad.ts";
import type { BoardName } from "../../core/verify/trace.ts";
import type { Connection } from "../client/boards/connection.ts";
import { VirtualClock } from "./clock.ts";
import { connectVirtualEsp32, type Esp32Options, type VirtualEsp32 } from "./esp32/virtual-esp32.ts";
import { connectVirtualEspruinoPico, type VirtualEspruinoPico } from "./espruino-pico/virtual-espruino-pico.ts";
import type { VirtualN64, VirtualN64Options } from "./n64/virtual-n64.ts";
import { wireN64 } from "./n64/wiring.ts";
import { blankPicoImage } from "./pico/flashed-image.ts";
import { calibratedPicoImage, type PicoOptions, VirtualPico } from "./pico/virtual-pico.ts";
import { SerialWire } from "./serial-wire.ts";
import { Simulation } from "./simulation.ts";
import { connectVirtualSwicc, type VirtualSwicc } from "./swicc/virtual-swicc.ts";
import { confirmOwnCalibration } from "./switch/own-calibration.ts";
import { VirtualSwitch, type VirtualSwitchOptions } from "./switch/virtual-switch.ts";
import { virtualConnection } from "./transport.ts";

/** A board is plugged in before anyone types a command. */
const WARM_UP_MS = 2000;

export interface RigOptions {
  /** Default: the Pico. */
  board?: BoardName;
  /** The pad that it will be asked to be, which decides the console. */
  pad?: PadName;
  console?: VirtualSwitchOptions;
  /** With `attended: false`, nobody switches the N64 on or off. */
  n64?: VirtualN64Options & { attended?: boolean };
  /**
   * Whether the board is calibrated for its first connection, and again whenever the host makes it another pad.
   * After any other reconnection it needs `calibrate`. Default: true.
   */
  calibrated?: boolean;
  /** Decides every phase and pause. Default: 1. */
  seed?: number;
  pico?: PicoOptions;
  /** For the ESP32 and the Espruino Pico. */
  paced?: Esp32Options;
}

/** A virtual board, wired to a virtual console and to the host. */
export interface Rig {
  clock: VirtualClock;
  simulation: Simulation;
  /** Nothing is plugged into it when the pad is the N64's. */
  console: VirtualSwitch;
  n64?: VirtualN64;
  wire: SerialWire;
  connection: Connection;
  /** Moves a Pico's USB and VSYNC cables to another Switch, which becomes `console`. */
  changeConsole(options: VirtualSwitchOptions): void;
  pico?: VirtualPico;
  esp32?: VirtualEsp32;
  espruinoPico?: VirtualEspruinoPico;
  swicc?: VirtualSwicc;
}

type Wired = Omit<Rig, "clock" | "simulation" | "console" | "connection" | "changeConsole">;

function plugPico({ circuit }: VirtualPico, console: VirtualSwitch): void {
  console.plug(circuit);
  console.onVsync = (high) => circuit.drive(PicoPin.vsync, high);
}

function wirePico(simulation: Simulation, console: VirtualSwitch, options: RigOptions): Wired {
  const { seed, calibrated = true } = options;
  const flash = calibrated ? calibratedPicoImage(console.idealCalibration()) : undefined;
  const pico = new VirtualPico(simulation.clock, { seed, flash, ...options.pico });
  simulation.processor = pico;
  if (options.pad !== "n64") plugPico(pico, console);
  // A stored plan may turn out to be for the N64, so that is always wired.
  return { wire: pico.uartWire, pico, n64: wireN64(pico.circuit, { seed, ...options.n64 }) };
}

function wireSwicc(model: "swicc" | "2wicc", { clock }: Simulation, console: VirtualSwitch): Wired {
  const wire = new SerialWire(clock);
  return { wire, swicc: connectVirtualSwicc(model, clock, wire, console) };
}

const WIRINGS: Record<BoardName, (simulation: Simulation, console: VirtualSwitch, options: RigOptions) => Wired> = {
  pico: wirePico,
  esp32: (simulation, console, { seed, paced }) => {
    const esp32 = connectVirtualEsp32(simulation, console, { seed, ...paced });
    return { wire: esp32.wire, esp32 };
  },
  "espruino-pico": (simulation, _console, { seed, paced }) => {
    const espruinoPico = connectVirtualEspruinoPico(simulation, { seed, ...paced });
    return { wire: espruinoPico.wire, espruinoPico };
  },
  swicc: (simulation, console) => wireSwicc("swicc", simulation, console),
  "2wicc": (simulation, console) => wireSwicc("2wicc", simulation, console),
};

export function createRig(options: RigOptions = {}): Rig {
  const clock = new VirtualClock();
  const simulation = new Simulation(clock);
  const console = new VirtualSwitch(clock, { seed: options.seed, ...options.console });
  const wiring = WIRINGS[options.board ?? "pico"](simulation, console, options);
  simulation.runFor(WARM_UP_MS);
  const connection = virtualConnection(simulation, wiring.wire, wiring.pico?.interpreter.evidence);
  const changeConsole = (next: VirtualSwitchOptions): void => {
    if (!wiring.pico) throw new Error("only a Pico can be moved");
    rig.console.unplug();
    rig.console.onVsync = undefined;
    rig.console = new VirtualSwitch(clock, next);
    plugPico(wiring.pico, rig.console);
  };
  const rig = { clock, simulation, console, connection, changeConsole, ...wiring };
  if (wiring.pico && options.calibrated !== false) {
    connection.onPadChange = () => confirmOwnCalibration(simulation, wiring.wire, rig.console);
    if (console.connections.length > 0) connection.onPadChange();
  }
  return rig;
}

/** The port at which `flash` reaches a board that has Espruino and nothing else. */
export function blankBoard(board: BoardName): Connection {
  const { simulation, pico, connection } = createRig({
    board,
    pico: { flash: blankPicoImage() },
    paced: { blank: true },
  });
  return pico ? virtualConnection(simulation, pico.usbWire) : connection;
}
