import type { UsbPadDescription } from "../../../core/consoles/switch/pads/usb-descriptors.ts";
import { PACKET_BYTES } from "../../../core/consoles/switch/pads/usb-descriptors.ts";
import { Request } from "../usb/control-pipe.ts";
import { word } from "../usb/descriptors.ts";
import type { Handshake, UsbDevice, UsbPacket } from "../usb/device.ts";

const IN_ENDPOINT = 1;
const NO_DATA_REQUESTS: number[] = [
  Request.setAddress,
  Request.setConfiguration,
  Request.setIdle,
  Request.clearFeature,
];

/** What a pad's firmware adds to its USB stack. */
export interface HidHandlers {
  /** Called whenever the IN endpoint is free. What it gives waits there until the next poll. */
  nextReport(): Uint8Array | undefined;
  onOutput?(report: Uint8Array): void;
  onReset?(): void;
}

/** A HID device on a native USB stack, which answers every request at once. */
export class HidDevice implements UsbDevice {
  attached = true;
  onAttachChange?: () => void;
  private configured = false;
  private suspended = false;
  private address = 0;
  private request?: Uint8Array;
  /** What is left of the answer to `request`; undefined stalls it. */
  private answer?: Uint8Array;
  private controlToggle = 1;
  private inToggle = 0;
  private outToggle = 0;
  private armed?: Uint8Array;

  constructor(
    private readonly description: UsbPadDescription,
    private readonly handlers: HidHandlers,
  ) {}

  get mounted(): boolean {
    return this.configured && !this.suspended;
  }

  setAttached(attached: boolean): void {
    this.attached = attached;
    this.busReset();
    this.onAttachChange?.();
  }

  busReset(): void {
    this.configured = this.suspended = false;
    this.address = 0;
    this.request = this.armed = undefined;
    this.handlers.onReset?.();
  }

  suspend(): void {
    this.suspended = true;
  }

  resume(): void {
    this.suspended = false;
  }

  /** Loads the IN endpoint, unless a report already waits there. */
  offerReport(): void {
    if (this.configured) this.armed ??= this.handlers.nextReport();
  }

  setup(address: number, packet: Uint8Array): "ack" | "timeout" {
    if (address !== this.address) return "timeout";
    this.request = packet;
    this.controlToggle = 1;
    const answer = this.answerTo(packet[1], word(packet, 2));
    this.answer = answer && Uint8Array.from(answer.slice(0, word(packet, 6)));
    return "ack";
  }

  in(address: number, endpoint: number): UsbPacket | Exclude<Handshake, "ack"> {
    if (address !== this.address) return "timeout";
    if (endpoint === 0) return this.controlIn();
    if (endpoint !== IN_ENDPOINT || !this.configured) return "timeout";
    if (!this.armed) return "nak";
    const packet = { data: this.armed, toggle: this.inToggle };
    this.inToggle ^= 1;
    this.armed = this.handlers.nextReport();
    return packet;
  }

  out(address: number, endpoint: number, packet: UsbPacket): Handshake {
    if (address !== this.address) return "timeout";
    if (endpoint === 0) return this.controlOut(packet);
    if (endpoint !== this.description.outEndpoint || !this.configured) return "timeout";
    if (packet.toggle !== this.outToggle) return "ack";
    this.outToggle ^= 1;
    this.handlers.onOutput?.(packet.data);
    this.offerReport();
    return "ack";
  }

  private answerTo(request: number, value: number): number[] | undefined {
    if (request === Request.getDescriptor) return this.description.descriptors[value];
    if (request === Request.getStatus) return [0, 0];
    return NO_DATA_REQUESTS.includes(request) ? [] : undefined;
  }

  private controlOut({ data }: UsbPacket): Handshake {
    if (!this.answer) return "stall";
    if (data.length > 0) this.handlers.onOutput?.(data);
    this.offerReport();
    return "ack";
  }

  private controlIn(): UsbPacket | "nak" | "stall" {
    if (!this.request) return "nak";
    if (!this.answer) return "stall";
    const packet = { data: this.answer.subarray(0, PACKET_BYTES), toggle: this.controlToggle };
    this.answer = this.answer.subarray(PACKET_BYTES);
    this.controlToggle ^= 1;
    if (this.request[1] === Request.setAddress) this.address = this.request[2];
    // SET_REPORT has the same number, in the HID class.
    if (this.request[0] === 0 && this.request[1] === Request.setConfiguration) {
      this.configured = true;
      this.inToggle = this.outToggle = 0;
      this.offerReport();
    }
    return packet;
  }
}
