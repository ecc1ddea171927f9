import { Repl } from "../../host/client/boards/repl.ts";
import { Serial } from "../../host/client/boards/serial.ts";
import { VirtualClock } from "../../host/virtual/clock.ts";
import { PicoCircuit } from "../../host/virtual/pico/circuit.ts";
import { blankPicoImage } from "../../host/virtual/pico/flashed-image.ts";
import { SerialWire } from "../../host/virtual/serial-wire.ts";
import { Simulation } from "../../host/virtual/simulation.ts";
import { virtualConnection } from "../../host/virtual/transport.ts";
import { RealEspruino, realImagesFromEnvironment } from "./real-espruino.ts";
import { UsbSerialHost } from "./usb-serial-host.ts";

export const images = realImagesFromEnvironment();

/** A Pico with real Espruino, plugged into a computer. */
export function realBoard(flash = blankPicoImage(), prepare = (_circuit) => {}) {
  const clock = new VirtualClock();
  const [uart, usb] = [new SerialWire(clock), new SerialWire(clock)];
  const circuit = new PicoCircuit(clock, uart);
  prepare(circuit);
  const espruino = new RealEspruino(circuit, flash, images);
  const computer = new UsbSerialHost(clock, circuit, usb);
  const simulation = new Simulation(clock, espruino);
  simulation.runFor(500);
  return { flash, espruino, circuit, computer, simulation, connection: virtualConnection(simulation, usb) };
}

export async function promptOf({ connection }) {
  return Repl.attach(await Serial.open(connection, 115200));
}
