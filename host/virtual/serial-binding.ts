import type { Evidence } from "../../core/verify/trace.ts";
import type { Connection } from "../client/boards/connection.ts";
import { type Alarm, MILLISECOND } from "./clock.ts";
import type { SerialWire } from "./serial-wire.ts";
import type { Simulation } from "./simulation.ts";

type Binding = Connection["binding"];
type BindingPort = Awaited<ReturnType<Binding["open"]>>;

const PATH = "virtual";
/** A USB serial adapter hands over what it has received once the line has been quiet for a USB frame. */
const ADAPTER_LATENCY = MILLISECOND;

/** The host's end of a `SerialWire`, as serialport expects it. */
class VirtualPort implements BindingPort {
  isOpen = true;
  private received: Uint8Array[] = [];
  private readable = Buffer.alloc(0);
  private wakeReader?: () => void;
  private readonly quiet: Alarm;

  constructor(
    readonly openOptions: BindingPort["openOptions"],
    private readonly wire: SerialWire,
    simulation: Simulation,
  ) {
    this.quiet = simulation.clock.createAlarm(() => {
      this.readable = Buffer.concat([this.readable, ...this.received]);
      this.received = [];
      this.wakeReader?.();
      simulation.yieldToHost();
    });
    wire.setHostBaudRate(openOptions.baudRate);
    wire.toHost.onData = (bytes) => {
      this.received.push(bytes);
      // A board that never pauses is still heard, once a few kilobytes have gathered.
      if (this.received.length < 256) this.quiet.schedule(ADAPTER_LATENCY);
    };
    wire.onOpenChange?.(true);
  }

  async read(buffer: Buffer, offset: number, length: number): Promise<{ buffer: Buffer; bytesRead: number }> {
    while (this.isOpen && this.readable.length === 0)
      await new Promise<void>((resolve) => {
        this.wakeReader = resolve;
      });
    if (!this.isOpen) throw Object.assign(new Error("Port is not open"), { canceled: true });
    const bytesRead = this.readable.copy(buffer, offset, 0, length);
    this.readable = this.readable.subarray(bytesRead);
    return { buffer, bytesRead };
  }

  async write(buffer: Buffer): Promise<void> {
    this.wire.toBoard.send(new Uint8Array(buffer));
  }

  async update({ baudRate }: { baudRate: number }): Promise<void> {
    this.wire.setHostBaudRate(baudRate);
  }

  async close(): Promise<void> {
    this.isOpen = false;
    this.quiet.cancel();
    this.wire.toHost.onData = undefined;
    this.wire.onOpenChange?.(false);
    this.wakeReader?.();
  }

  async flush(): Promise<void> {
    this.received = [];
    this.readable = Buffer.alloc(0);
  }

  async getBaudRate(): Promise<{ baudRate: number }> {
    return { baudRate: this.wire.toBoard.senderBaud };
  }

  // The wire has no modem lines, and a write is on it at once.
  async get(): ReturnType<BindingPort["get"]> {
    return { cts: false, dsr: false, dcd: false };
  }

  async set(): Promise<void> {}

  async drain(): Promise<void> {}
}

export function virtualConnection(
  simulation: Simulation,
  wire: SerialWire,
  evidence: Evidence = "virtual board",
): Connection {
  const binding: Binding = {
    list: async () => [],
    open: async (options) => new VirtualPort(options as BindingPort["openOptions"], wire, simulation),
  };
  return { path: PATH, binding, clock: simulation, evidence };
}
