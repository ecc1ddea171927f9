// USB 2.0 section 9.6 and HID 1.11 section 6.2.1. Evaluated when the firmware is built, never on the board.

/** In a layout, `LAYOUT_STATE + k` stands for byte k of the frame's state. Lower entries are constants. */
export const LAYOUT_STATE = 256;
/** In a layout, a byte that counts up every 4 ms. */
export const LAYOUT_TIMER = 287;

/** All that the firmware needs to be one kind of USB pad. Its IN endpoint is always 1. */
export interface UsbPadDescription {
  /** By GET_DESCRIPTOR's wValue: the type in the high byte, the index in the low one. */
  descriptors: Record<number, number[]>;
  outEndpoint: number;
  neutralState: number[];
  /** The input report, one entry per byte. */
  layout: number[];
}
export const DescriptorType = {
  device: 1,
  configuration: 2,
  string: 3,
  interface: 4,
  endpoint: 5,
  deviceQualifier: 6,
  hid: 0x21,
  report: 0x22,
} as const;

export const HID_CLASS = 3;
export const INTERRUPT_TRANSFER = 3;
/** The largest full-speed packet, which every endpoint of both pads takes. */
export const PACKET_BYTES = 64;
const US_ENGLISH = 0x0409;
const MAX_POWER_MA = 500;

export interface UsbPadIdentity {
  vendorId: number;
  productId: number;
  release: number;
  /** Manufacturer, product and, if it has one, serial number. */
  strings: string[];
  /** The configuration's bmAttributes. */
  attributes: number;
  /** Endpoint addresses, in the order in which the real pad lists them. */
  endpoints: number[];
  intervalMs: number;
  reportDescriptor: number[];
}

export function littleEndian16(value: number): number[] {
  return [value & 0xff, (value >> 8) & 0xff];
}

function descriptor(type: number, ...fields: (number | number[])[]): number[] {
  const body = fields.flat();
  return [body.length + 2, type, ...body];
}

/** The descriptors of a full-speed device with one HID interface, by wValue. */
export function hidDescriptors(pad: UsbPadIdentity): Record<number, number[]> {
  const { device, configuration, string, endpoint, hid, report } = DescriptorType;
  const hidDescriptor = descriptor(
    hid,
    littleEndian16(0x111),
    0,
    1,
    report,
    littleEndian16(pad.reportDescriptor.length),
  );
  const contents = [
    descriptor(DescriptorType.interface, 0, 0, pad.endpoints.length, HID_CLASS, 0, 0, 0),
    hidDescriptor,
    ...pad.endpoints.map((address) =>
      descriptor(endpoint, address, INTERRUPT_TRANSFER, littleEndian16(PACKET_BYTES), pad.intervalMs),
    ),
  ].flat();
  const header = descriptor(
    configuration,
    littleEndian16(9 + contents.length),
    1,
    1,
    0,
    pad.attributes,
    MAX_POWER_MA / 2,
  );
  const ids = [pad.vendorId, pad.productId, pad.release].flatMap(littleEndian16);
  const stringIndices = [1, 2, 3].map((index) => (index <= pad.strings.length ? index : 0));
  const strings = [[US_ENGLISH], ...pad.strings.map((text) => [...text].map((letter) => letter.charCodeAt(0)))];
  return {
    [device << 8]: descriptor(device, littleEndian16(0x200), 0, 0, 0, PACKET_BYTES, ids, stringIndices, 1),
    [configuration << 8]: [...header, ...contents],
    ...Object.fromEntries(
      strings.map((units, index) => [(string << 8) + index, descriptor(string, units.flatMap(littleEndian16))]),
    ),
    [hid << 8]: hidDescriptor,
    [report << 8]: pad.reportDescriptor,
  };
}
