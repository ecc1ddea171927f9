import type { Connection } from "../../board/connection.ts";
import { VirtualClock } from "../clock.ts";
import { PICO_ESPRUINO } from "../espruino/pico-spec.ts";
import { VirtualEspruino } from "../espruino/virtual-espruino.ts";
import { seededRandom } from "../random.ts";
import { virtualConnection } from "../serial-binding.ts";
import { SerialWire } from "../serial-wire.ts";
import { Simulation } from "../simulation.ts";
import { PicoCircuit } from "./circuit.ts";
import { blankPicoImage } from "./flashed-image.ts";
import { PicoMachine } from "./machine.ts";

/** The USB port of a virtual Pico that has Espruino and nothing else. */
export function connectToBlankPico(): Connection {
  const clock = new VirtualClock();
  const [flash, usb] = [blankPicoImage(), new SerialWire(clock)];
  const machine = new PicoMachine(new PicoCircuit(clock, new SerialWire(clock)), flash, seededRandom(1));
  return virtualConnection(new Simulation(clock, new VirtualEspruino(machine, PICO_ESPRUINO, flash, { usb })), usb);
}
