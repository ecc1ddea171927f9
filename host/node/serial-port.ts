import { promisify } from "node:util";
import { type Connection, type TransportOptions, type TransportPort, wallClock } from "../client/boards/connection.ts";

const OPEN_FAILURES: [RegExp, string][] = [
  [/no such file|not found|ENOENT/i, "there is no such port; `framestick ports` lists the ones that exist"],
  [/busy|lock|access denied/i, "it is busy; close the Espruino IDE, serial monitor or other program that has it open"],
  [/permission denied/i, "permission denied; on Linux, add yourself to the `dialout` group and log in again"],
  [/inappropriate ioctl|is a directory/i, "it is not a serial port"],
];

/** A real serial port, such as `/dev/ttyUSB0` or `COM3`. */
export async function portConnection(path: string): Promise<Connection> {
  const { SerialPort } = await import("serialport");
  const open = async ({ baudRate, onData, onDisconnect }: TransportOptions): Promise<TransportPort> => {
    const port = new SerialPort({ path, baudRate, autoOpen: false });
    try {
      await promisify(port.open).call(port);
    } catch (error) {
      const { message } = error as Error;
      throw new Error(OPEN_FAILURES.find(([pattern]) => pattern.test(message))?.[1] ?? message);
    }
    port.on("data", onData).on("error", onDisconnect).on("close", onDisconnect);
    return {
      // A write that fails comes back as an `error` event.
      write: async (bytes) => void port.write(bytes),
      setBaudRate: (rate) => promisify(port.update).call(port, { baudRate: rate }),
      close: async () => {
        if (port.isOpen) await promisify(port.close).call(port);
      },
    };
  };
  return { path, transport: { open }, clock: wallClock, evidence: "board on a serial port" };
}
