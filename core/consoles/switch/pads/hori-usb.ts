import { bytesOfHex } from "../../../bytes.ts";
import { hidDescriptors, LAYOUT_STATE, type UsbPadDescription } from "./usb-descriptors.ts";

export const HORI_ID = { vendorId: 0x0f0d, productId: 0x0092 };
export const HAT_RELEASED = 8;
export const HORI_STICK_CENTRE = 0x80;

const OUT_ENDPOINT = 2;

/** The part of a report descriptor that describes a state. */
export const GAMEPAD_CONTROLS = [
  "15 00 25 01 35 00 45 01 75 01 95 10 05 09 19 01 29 10 81 02", // 16 buttons,
  "05 01 25 07 46 3B 01 75 04 95 01 65 14 09 39 81 42", // a 4-bit hat that can be released,
  "65 00 95 01 81 01", // 4 bits of padding,
  "26 FF 00 46 FF 00 09 30 09 31 09 32 09 35 75 08 95 04 81 02", // and four 8-bit axes.
];

const REPORT_DESCRIPTOR = [
  "05 01 09 05 A1 01", // A gamepad, with its controls,
  ...GAMEPAD_CONTROLS,
  "06 00 FF 09 20 95 01 81 02", // a vendor byte,
  "0A 21 26 95 08 91 02", // and an 8-byte output report, which the console needs declared.
  "C0",
].flatMap(bytesOfHex);

const neutralState = [0, 0, HAT_RELEASED, ...Array(4).fill(HORI_STICK_CENTRE)];

/** HORI's Pokkén pad, which the Switch takes with no handshake. */
export const horiUsb: UsbPadDescription = {
  descriptors: hidDescriptors({
    ...HORI_ID,
    release: 0x100,
    strings: ["HORI CO.,LTD.", "POKKEN CONTROLLER"],
    attributes: 0x80,
    endpoints: [OUT_ENDPOINT, 0x81],
    intervalMs: 5,
    reportDescriptor: REPORT_DESCRIPTOR,
  }),
  outEndpoint: OUT_ENDPOINT,
  neutralState,
  layout: [...neutralState.map((_, index) => LAYOUT_STATE + index), 0],
};
