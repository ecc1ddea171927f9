import { concatBytes } from "../../core/bytes.ts";
import type { Evidence } from "../../core/verify/trace.ts";
import type { Connection, TransportOptions, TransportPort } from "../client/boards/connection.ts";
import { MILLISECOND } from "./clock.ts";
import type { SerialWire } from "./serial-wire.ts";
import type { Simulation } from "./simulation.ts";

const PATH = "virtual";
/** A USB serial adapter hands over what it has received once the line has been quiet for a USB frame. */
const ADAPTER_LATENCY = MILLISECOND;

/** From a board that never pauses, it hands over this many chunks at a time. */
const ADAPTER_CHUNKS = 256;

/** The host's end of a `SerialWire`. */
function openPort(simulation: Simulation, wire: SerialWire, { baudRate, onData }: TransportOptions): TransportPort {
  const received: Uint8Array[] = [];
  const quiet = simulation.clock.createAlarm(() => {
    onData(concatBytes(received.splice(0)));
    simulation.yieldToHost();
  });
  wire.setHostBaudRate(baudRate);
  wire.toHost.onData = (bytes) => {
    if (received.push(bytes) < ADAPTER_CHUNKS) quiet.schedule(ADAPTER_LATENCY);
  };
  wire.onOpenChange?.(true);
  return {
    write: async (bytes) => void wire.toBoard.send(new Uint8Array(bytes)),
    setBaudRate: async (rate) => wire.setHostBaudRate(rate),
    close: async () => {
      quiet.cancel();
      wire.toHost.onData = undefined;
      wire.onOpenChange?.(false);
    },
  };
}

export function virtualConnection(
  simulation: Simulation,
  wire: SerialWire,
  evidence: Evidence = "virtual board",
): Connection {
  const open = async (options: TransportOptions): Promise<TransportPort> => openPort(simulation, wire, options);
  return { path: PATH, transport: { open }, clock: simulation, evidence };
}
