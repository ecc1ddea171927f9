// What a host checks in descriptors: USB 2.0 section 9.6, and HID 1.11 sections 6.2.1 and 6.2.2.
import {
  DescriptorType,
  HID_CLASS,
  INTERRUPT_TRANSFER,
  PACKET_BYTES,
} from "../../../core/consoles/switch/pads/usb-descriptors.ts";
import { UsbFailure } from "./device.ts";

export const DEVICE_BYTES = 18;
export const CONFIGURATION_HEADER_BYTES = 9;

const ITEM_INPUT = 0x80;
const ITEM_OUTPUT = 0x90;
const ITEM_COLLECTION = 0xa0;
const ITEM_END_COLLECTION = 0xc0;
const ITEM_REPORT_SIZE = 0x74;
const ITEM_REPORT_ID = 0x84;
const ITEM_REPORT_COUNT = 0x94;

export interface DeviceDescriptor {
  vendorId: number;
  productId: number;
  stringIndices: number[];
}

export interface HidConfiguration {
  value: number;
  inEndpoint: number;
  outEndpoint: number;
  reportDescriptorBytes: number;
}

/** Each report's length on the wire, by its ID. A device without IDs has one report, 0. */
export interface ReportLengths {
  input: Map<number, number>;
  output: Map<number, number>;
}

export function check(holds: unknown, fault: string): asserts holds {
  if (!holds) throw new UsbFailure("descriptor", fault);
}

export function word(bytes: Uint8Array, at: number): number {
  return bytes[at] | (bytes[at + 1] << 8);
}

export function controlPacketBytes(device: Uint8Array): number {
  check([8, 16, 32, 64].includes(device[7]), "endpoint 0 has no valid packet size");
  return device[7];
}

export function parseDevice(bytes: Uint8Array): DeviceDescriptor {
  const whole = bytes.length === DEVICE_BYTES && bytes[0] === DEVICE_BYTES;
  check(whole && bytes[1] === DescriptorType.device, "the device descriptor has the wrong length or type");
  check(bytes[17] > 0, "the device has no configuration");
  const stringIndices = [...bytes.subarray(14, 17)].filter((index) => index !== 0);
  return { vendorId: word(bytes, 8), productId: word(bytes, 10), stringIndices };
}

export function checkString(bytes: Uint8Array): void {
  const whole = bytes[0] === bytes.length && bytes.length % 2 === 0;
  check(whole && bytes[1] === DescriptorType.string, "a string descriptor has the wrong length or type");
}

export function parseConfiguration(bytes: Uint8Array): HidConfiguration {
  check(bytes[1] === DescriptorType.configuration, "the configuration descriptor has the wrong type");
  check(word(bytes, 2) === bytes.length, "the configuration is not as long as it says");
  check(bytes[5] !== 0 && bytes[7] & 0x80, "the configuration has an invalid value or attributes");
  check(bytes[8] <= 250, "the configuration asks for more than 500 mA");
  const parts: Uint8Array[] = [];
  for (let at = 0; at < bytes.length; at += bytes[at]) {
    check(bytes[at] >= 2 && at + bytes[at] <= bytes.length, "a descriptor overruns the configuration");
    parts.push(bytes.subarray(at, at + bytes[at]));
  }
  const ofType = (type: number): Uint8Array[] => parts.filter((part) => part[1] === type);

  const interfaces = ofType(DescriptorType.interface);
  check(bytes[4] === 1 && interfaces.length === 1, "a pad has exactly one interface");
  check(interfaces[0][5] === HID_CLASS, "the interface is not of the HID class");
  const [hid] = ofType(DescriptorType.hid);
  check(hid?.[6] === DescriptorType.report, "the interface names no report descriptor");

  const endpoints = ofType(DescriptorType.endpoint);
  check(interfaces[0][4] === endpoints.length, "the interface miscounts its endpoints");
  for (const endpoint of endpoints) {
    check((endpoint[3] & 3) === INTERRUPT_TRANSFER && endpoint[6] > 0, "an endpoint is not a valid interrupt endpoint");
    check(word(endpoint, 4) === PACKET_BYTES, `an endpoint's packet size is not ${PACKET_BYTES}`);
  }
  const input = endpoints.find((endpoint) => endpoint[2] & 0x80);
  const output = endpoints.find((endpoint) => !(endpoint[2] & 0x80));
  check(input && output, "a pad has an IN and an OUT endpoint");
  return { value: bytes[5], inEndpoint: input[2] & 0xf, outEndpoint: output[2], reportDescriptorBytes: word(hid, 7) };
}

export function parseReportDescriptor(bytes: Uint8Array): ReportLengths {
  const lengths: ReportLengths = { input: new Map(), output: new Map() };
  let [size, count, id, depth] = [0, 0, 0, 0];
  for (let at = 0; at < bytes.length; ) {
    const item = bytes[at] & 0xfc;
    const end = at + 1 + [0, 1, 2, 4][bytes[at] & 3];
    check(end <= bytes.length, "an item overruns the report descriptor");
    const value = bytes.subarray(at + 1, end).reduceRight((sum, byte) => 256 * sum + byte, 0);
    at = end;
    if (item === ITEM_REPORT_SIZE) size = value;
    else if (item === ITEM_REPORT_COUNT) count = value;
    else if (item === ITEM_REPORT_ID) id = value;
    else if (item === ITEM_COLLECTION) depth++;
    else if (item === ITEM_END_COLLECTION) depth--;
    else if (item === ITEM_INPUT || item === ITEM_OUTPUT) {
      const reports = item === ITEM_INPUT ? lengths.input : lengths.output;
      reports.set(id, (reports.get(id) ?? (id === 0 ? 0 : 1)) + (size * count) / 8);
    }
  }
  check(depth === 0, "the report descriptor's collections do not close");
  return lengths;
}
