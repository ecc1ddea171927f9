// Control transfers, with the time limits of USB 2.0 section 9.2.6.4.
import { littleEndian16, PACKET_BYTES } from "../../../core/consoles/switch/pads/usb-descriptors.ts";
import { MICROSECOND, MILLISECOND, type Steps } from "../clock.ts";
import type { Handshake, UsbDevice, UsbPacket } from "./device.ts";
import { MAX_SILENCES, type ReportError, UsbFailure } from "./device.ts";

const DATA_LIMIT_MS = 500;
const STATUS_LIMIT_MS = 50;
const TRANSACTION_GAP = 125 * MICROSECOND;

export interface ControlRequest {
  name: string;
  type: number;
  request: number;
  value?: number;
  index?: number;
  /** How much the host asks for. */
  length?: number;
  /** One packet for the device, in place of that. */
  data?: Uint8Array;
}

type Answer = UsbPacket | Handshake;

export class ControlPipe {
  address = 0;
  packetBytes = PACKET_BYTES;

  constructor(
    private readonly device: UsbDevice,
    private readonly reportError: ReportError,
  ) {}

  /** For a request that every device must carry out. */
  *demand(request: ControlRequest): Steps<Uint8Array> {
    const data = yield* this.transfer(request);
    if (data === "stall") throw new UsbFailure("stall", `${request.name} was stalled`);
    return data;
  }

  *transfer(request: ControlRequest): Steps<Uint8Array | "stall"> {
    const { name, value = 0, index = 0, length = 0 } = request;
    const words = [value, index, request.data?.length ?? length];
    const setup = Uint8Array.of(request.type, request.request, ...words.flatMap(littleEndian16));
    yield* this.transact(`the setup of ${name}`, STATUS_LIMIT_MS, () => this.device.setup(this.address, setup));

    if (request.data?.length) {
      const packet = { data: request.data, toggle: 1 };
      const send = (): Answer => this.device.out(this.address, 0, packet);
      if ((yield* this.transact(`the data of ${name}`, DATA_LIMIT_MS, send)) === "stall") return "stall";
    }

    const data: number[] = [];
    for (let toggle = 1; data.length < length; toggle ^= 1) {
      const packet = yield* this.receive(`the data of ${name}`, DATA_LIMIT_MS, toggle);
      if (packet === "stall") return packet;
      data.push(...packet);
      if (packet.length > this.packetBytes || data.length > length)
        throw new UsbFailure("answer", `${name} was answered with more than fits: ${data.length} of ${length} bytes`);
      if (packet.length < this.packetBytes) break;
    }

    const stage = `the status stage of ${name}`;
    const empty = { data: new Uint8Array(0), toggle: 1 };
    const status =
      length === 0
        ? yield* this.receive(stage, STATUS_LIMIT_MS, 1)
        : yield* this.transact(stage, STATUS_LIMIT_MS, () => this.device.out(this.address, 0, empty));
    if (status instanceof Uint8Array && status.length > 0) throw new UsbFailure("answer", `${stage} carried data`);
    return status === "stall" ? status : Uint8Array.from(data);
  }

  private *receive(stage: string, limitMs: number, toggle: number): Steps<Uint8Array | "stall"> {
    const answer = yield* this.transact(stage, limitMs, () => {
      const packet = this.device.in(this.address, 0);
      if (typeof packet === "string") return packet;
      if (packet.toggle === toggle) return { data: packet.data.slice(), toggle };
      this.reportError("toggle", `${stage} came as DATA${packet.toggle}, and was discarded as a repeat`);
      return "nak";
    });
    return typeof answer === "string" ? "stall" : answer.data;
  }

  /** Repeats a transaction until it is acknowledged or stalled. */
  private *transact(stage: string, limitMs: number, attempt: () => Answer): Steps<Answer> {
    let silences = 0;
    for (let waited = 0; waited <= limitMs * MILLISECOND; waited += TRANSACTION_GAP) {
      const answer = attempt();
      silences = answer === "timeout" ? silences + 1 : 0;
      if (silences === MAX_SILENCES)
        throw new UsbFailure("timeout", `nothing answered ${stage} at address ${this.address}`);
      yield TRANSACTION_GAP;
      if (answer !== "nak" && answer !== "timeout") return answer;
    }
    throw new UsbFailure("timeout", `${stage} took more than ${limitMs} ms`);
  }
}

export const Request = {
  getStatus: 0,
  clearFeature: 1,
  setAddress: 5,
  getDescriptor: 6,
  setConfiguration: 9,
  setReport: 9,
  setIdle: 10,
} as const;
