import { concatBytes } from "../../core/bytes.ts";
import { MICROSECOND, MILLISECOND, type Steps, type VirtualClock } from "../../host/virtual/clock.ts";
import { makeUsbCable } from "../../host/virtual/espruino/usb-serial.ts";
import type { SerialWire } from "../../host/virtual/serial-wire.ts";
import { ControlPipe, Request } from "../../host/virtual/usb/control-pipe.ts";
import type { UsbDevice } from "../../host/virtual/usb/device.ts";
import { UsbFailure } from "../../host/virtual/usb/device.ts";

const ADDRESS = 1;
/** As Espruino's descriptors have it, in both directions. */
const DATA_ENDPOINT = 2;
const PACKET_BYTES = 64;
const SET_CONTROL_LINE_STATE = { name: "SET_CONTROL_LINE_STATE", type: 0x21, request: 0x22 };
const DTR_AND_RTS = 3;
const DEBOUNCE = 100 * MILLISECOND;
const TRANSACTION_GAP = 100 * MICROSECOND;

/** A computer's driver for Espruino's USB serial port (CDC ACM), between a `UsbDevice` and a `SerialWire`. */
export class UsbSerialHost {
  private open = false;
  private outgoing = new Uint8Array();

  constructor(
    private readonly clock: VirtualClock,
    private readonly device: UsbDevice,
    readonly wire: SerialWire,
  ) {
    makeUsbCable(wire);
    wire.onOpenChange = (open) => {
      this.open = open;
    };
    wire.toBoard.onData = (bytes) => {
      this.outgoing = concatBytes([this.outgoing, bytes]);
    };
    clock.spawn(this.serve());
  }

  private *serve(): Steps {
    for (;;) {
      yield DEBOUNCE;
      try {
        if (this.device.attached) yield* this.carry(yield* this.enumerate());
      } catch (error) {
        if (!(error instanceof UsbFailure)) throw error;
      }
    }
  }

  private *enumerate(): Steps<ControlPipe> {
    const pipe = new ControlPipe(this.device, () => undefined);
    this.device.busReset();
    yield 20 * MILLISECOND;
    yield* pipe.demand({ name: "SET_ADDRESS", type: 0, request: Request.setAddress, value: ADDRESS });
    pipe.address = ADDRESS;
    yield 10 * MILLISECOND;
    yield* pipe.demand({ name: "SET_CONFIGURATION", type: 0, request: Request.setConfiguration, value: 1 });
    return pipe;
  }

  /** Returns when the device stops answering. */
  private *carry(pipe: ControlPipe): Steps {
    let [toggle, open, readAt] = [0, false, 0];
    for (;;) {
      if (open !== this.open) {
        open = this.open;
        yield* pipe.demand({ ...SET_CONTROL_LINE_STATE, value: open ? DTR_AND_RTS : 0 });
      }
      const data = this.outgoing.subarray(0, PACKET_BYTES);
      if (data.length > 0 && this.device.out(ADDRESS, DATA_ENDPOINT, { data, toggle }) === "ack") {
        this.outgoing = this.outgoing.subarray(data.length);
        toggle ^= 1;
      }
      yield TRANSACTION_GAP;
      if (this.clock.nanos < readAt) continue;
      readAt = this.clock.nanos + this.wire.usbReadMs * MILLISECOND;
      const packet = this.device.in(ADDRESS, DATA_ENDPOINT);
      if (packet === "timeout") return;
      if (typeof packet !== "string") this.wire.toHost.send(packet.data);
      yield TRANSACTION_GAP;
    }
  }
}
