import { bytesOfHex } from "../../../bytes.ts";
import { RESTING_MOTION } from "../motion.ts";
import { PRO_INPUT_FULL, PRO_REPORT_HEAD } from "./pro-protocol.ts";
import {
  hidDescriptors,
  LAYOUT_STATE,
  littleEndian16,
  PACKET_BYTES,
  type UsbPadDescription,
} from "./usb-descriptors.ts";

export const PRO_ID = { vendorId: 0x057e, productId: 0x2009 };
/** A state's buttons and sticks; its motion sample follows them. */
export const PRO_CONTROL_BYTES = 9;
/** Always set, in a state's second byte. */
export const PRO_GRIP = 0x80;

const OUT_ENDPOINT = 1;

/** The real pad's. It declares the reports' numbers and sizes truly, but not the fields of report 30. */
const REPORT_DESCRIPTOR = [
  "05 01 15 00 09 04 A1 01 85 30 05 01 05 09 19 01 29 0A 15 00 25 01 75 01 95 0A 55 00 65 00 81 02",
  "05 09 19 0B 29 0E 15 00 25 01 75 01 95 04 81 02 75 01 95 02 81 03 0B 01 00 01 00 A1 00 0B 30 00",
  "01 00 0B 31 00 01 00 0B 32 00 01 00 0B 35 00 01 00 15 00 27 FF FF 00 00 75 10 95 04 81 02 C0 0B",
  "39 00 01 00 15 00 25 07 35 00 46 3B 01 65 14 75 04 95 01 81 02 05 09 19 0F 29 12 15 00 25 01 75",
  "01 95 04 81 02 75 08 95 34 81 03 06 00 FF 85 21 09 01 75 08 95 3F 81 03 85 81 09 02 75 08 95 3F",
  "81 03 85 01 09 03 75 08 95 3F 91 83 85 10 09 04 75 08 95 3F 91 83 85 80 09 05 75 08 95 3F 91 83",
  "85 82 09 06 75 08 95 3F 91 83 C0",
].flatMap(bytesOfHex);

const restingSample = [...RESTING_MOTION].flatMap(littleEndian16);
const sample = restingSample.map((_, index) => LAYOUT_STATE + PRO_CONTROL_BYTES + index);
// The report has room for three samples 5 ms apart. A frame has one, which fills all three.
const samples = [...sample, ...sample, ...sample];

function fullReport(motion: number[]): number[] {
  const fields = [PRO_INPUT_FULL, ...PRO_REPORT_HEAD, ...motion];
  return [...fields, ...Array(PACKET_BYTES - fields.length).fill(0)];
}

/** In place of `proUsb.layout` while the console has the motion sensor off. */
export const PRO_LAYOUT_WITHOUT_MOTION = fullReport([]);

export const proUsb: UsbPadDescription = {
  descriptors: hidDescriptors({
    ...PRO_ID,
    release: 0x200,
    strings: ["Nintendo Co., Ltd.", "Pro Controller", "000000000001"],
    attributes: 0xa0,
    endpoints: [0x81, OUT_ENDPOINT],
    intervalMs: 8,
    reportDescriptor: REPORT_DESCRIPTOR,
  }),
  outEndpoint: OUT_ENDPOINT,
  neutralState: [0, PRO_GRIP, 0, ...bytesOfHex("00 08 80 00 08 80"), ...restingSample],
  layout: fullReport(samples),
};
