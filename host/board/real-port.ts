import { SerialPort } from "serialport";
import { type Connection, wallClock } from "./connection.ts";

export function realConnection(path: string): Connection {
  return { path, binding: SerialPort.binding, clock: wallClock, evidence: "board on a serial port" };
}
