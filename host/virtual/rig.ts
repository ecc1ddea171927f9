import { PicoPin } from "../../core/link/pico-pins.ts";
import type { PadName } from "../../core/pads/pad.ts";
import type { BoardName } from "../../core/verify/trace.ts";
import type { Connection } from "../board/connection.ts";
import { VirtualClock } from "./clock.ts";
import { calibratedPicoImage, type PicoOptions, VirtualPico } from "./pico/virtual-pico.ts";
import { virtualConnection } from "./serial-binding.ts";
import { SerialWire } from "./serial-wire.ts";
import { Simulation } from "./simulation.ts";
import { connectVirtualSwicc } from "./swicc/virtual-swicc.ts";
import { VirtualSwitch, type VirtualSwitchOptions } from "./switch/virtual-switch.ts";

/** A board is plugged in before anyone types a command. */
const WARM_UP_MS = 2000;

export interface RigOptions {
  /** Default: the Pico. */
  board?: BoardName;
  /** The pad that it will be asked to be, which decides the console. */
  pad?: PadName;
  console?: VirtualSwitchOptions;
  /** Whether the board holds a calibration from an earlier connection to this console. Default: true. */
  calibrated?: boolean;
  /** Decides every phase and pause. Default: 1. */
  seed?: number;
  pico?: PicoOptions;
}

/** A virtual board, wired to a virtual console and to the host. */
export interface Rig {
  clock: VirtualClock;
  simulation: Simulation;
  console: VirtualSwitch;
  wire: SerialWire;
  connection: Connection;
  pico?: VirtualPico;
}

type Wiring = Pick<Rig, "wire" | "pico">;

function wirePico(simulation: Simulation, console: VirtualSwitch, options: RigOptions): Wiring {
  const { seed, calibrated = true } = options;
  const flash = calibrated ? calibratedPicoImage(console.idealCalibration()) : undefined;
  const pico = new VirtualPico(simulation.clock, { seed, flash, ...options.pico });
  simulation.processor = pico;
  console.plug(pico.circuit);
  console.onVsync = (high) => pico.circuit.drive(PicoPin.vsync, high);
  return { wire: pico.uartWire, pico };
}

function wireSwicc(model: "swicc" | "2wicc", { clock }: Simulation, console: VirtualSwitch): Wiring {
  const wire = new SerialWire(clock);
  connectVirtualSwicc(model, clock, wire, console);
  return { wire };
}

export function createRig(options: RigOptions = {}): Rig {
  const { board = "pico", seed } = options;
  const clock = new VirtualClock();
  const simulation = new Simulation(clock);
  const console = new VirtualSwitch(clock, { seed, ...options.console });
  const wiring =
    board === "swicc" || board === "2wicc"
      ? wireSwicc(board, simulation, console)
      : wirePico(simulation, console, options);
  simulation.runFor(WARM_UP_MS);
  const connection = virtualConnection(simulation, wiring.wire, wiring.pico?.interpreter.evidence);
  return { clock, simulation, console, connection, ...wiring };
}
