import type { SwitchPad } from "../../../core/consoles/pad.ts";
import { horiPad } from "../../../core/consoles/switch/pads/hori.ts";
import { HORI_ID } from "../../../core/consoles/switch/pads/hori-usb.ts";
import { proPad } from "../../../core/consoles/switch/pads/pro.ts";
import { PRO_ID } from "../../../core/consoles/switch/pads/pro-usb.ts";
import { DescriptorType, PACKET_BYTES } from "../../../core/consoles/switch/pads/usb-descriptors.ts";
import type { Steps } from "../clock.ts";
import { MILLISECOND } from "../clock.ts";
import { ControlPipe, type ControlRequest, Request } from "../usb/control-pipe.ts";
import {
  CONFIGURATION_HEADER_BYTES,
  check,
  checkString,
  controlPacketBytes,
  DEVICE_BYTES,
  type HidConfiguration,
  parseConfiguration,
  parseDevice,
  parseReportDescriptor,
  type ReportLengths,
  word,
} from "../usb/descriptors.ts";
import type { ReportError, UsbDevice } from "../usb/device.ts";
import type { StartOfFrames } from "../usb/start-of-frame.ts";

// The least that USB 2.0 lets a host wait (sections 7.1.7.5 and 9.2.6.3).
const RESET = 10 * MILLISECOND;
export const RECOVERY = 10 * MILLISECOND;
const SET_ADDRESS_RECOVERY = 2 * MILLISECOND;

const KNOWN_PADS = [
  { ...HORI_ID, pad: horiPad, inputs: [0], outputs: [0], length: 8 },
  { ...PRO_ID, pad: proPad, inputs: [0x21, 0x30, 0x81], outputs: [0x01, 0x10, 0x80], length: PACKET_BYTES },
];

export interface ConfiguredPad extends HidConfiguration {
  pad: SwitchPad;
  address: number;
  control: ControlPipe;
  reportLengths: ReportLengths;
}

function getDescriptor(type: keyof typeof DescriptorType, length: number, index = 0, language = 0): ControlRequest {
  return {
    name: `GET_DESCRIPTOR (${type})`,
    type: type === "report" ? 0x81 : 0x80,
    request: Request.getDescriptor,
    value: (DescriptorType[type] << 8) | index,
    index: language,
    length,
  };
}

function* readStrings(pipe: ControlPipe, indices: number[]): Steps {
  if (indices.length === 0) return;
  const languages = yield* pipe.demand(getDescriptor("string", 255));
  checkString(languages);
  for (const index of indices) checkString(yield* pipe.demand(getDescriptor("string", 255, index, word(languages, 2))));
}

/** Requests that a host may well send. A pad may stall each of them, but not leave it unanswered. */
function* sendOptionalRequests(pipe: ControlPipe, inEndpoint: number, reportError: ReportError): Steps {
  if ((yield* pipe.transfer(getDescriptor("deviceQualifier", 10))) !== "stall")
    reportError("answer", "a full-speed device must stall the request for a device qualifier");
  const status = yield* pipe.transfer({ name: "GET_STATUS", type: 0x80, request: Request.getStatus, length: 2 });
  if (status !== "stall" && status.length !== 2) reportError("answer", "GET_STATUS is answered with two bytes");
  yield* pipe.transfer({ name: "SET_IDLE", type: 0x21, request: Request.setIdle });
  yield* pipe.transfer({ name: "CLEAR_FEATURE", type: 0x02, request: Request.clearFeature, index: 0x80 | inEndpoint });
}

/** Resets and configures a device. One that is no known pad is left at its address, and gives undefined. */
export function* enumerate(
  device: UsbDevice,
  address: number,
  reportError: ReportError,
  sofs: StartOfFrames,
): Steps<ConfiguredPad | undefined> {
  const pipe = new ControlPipe(device, reportError);
  device.busReset();
  yield RESET;
  device.hear?.(sofs);
  yield RECOVERY;
  pipe.packetBytes = controlPacketBytes(yield* pipe.demand(getDescriptor("device", PACKET_BYTES)));
  yield* pipe.demand({ name: "SET_ADDRESS", type: 0, request: Request.setAddress, value: address });
  pipe.address = address;
  yield SET_ADDRESS_RECOVERY;

  const { vendorId, productId, stringIndices } = parseDevice(yield* pipe.demand(getDescriptor("device", DEVICE_BYTES)));
  const known = KNOWN_PADS.find((each) => each.vendorId === vendorId && each.productId === productId);
  if (!known) return undefined;
  const header = yield* pipe.demand(getDescriptor("configuration", CONFIGURATION_HEADER_BYTES));
  const configuration = parseConfiguration(yield* pipe.demand(getDescriptor("configuration", word(header, 2))));
  yield* readStrings(pipe, stringIndices);
  const { value, inEndpoint, reportDescriptorBytes } = configuration;
  yield* pipe.demand({ name: "SET_CONFIGURATION", type: 0, request: Request.setConfiguration, value });
  yield* sendOptionalRequests(pipe, inEndpoint, reportError);

  const reportDescriptor = yield* pipe.demand(getDescriptor("report", reportDescriptorBytes));
  check(reportDescriptor.length === reportDescriptorBytes, "the report descriptor is not as long as it was said to be");
  const reportLengths = parseReportDescriptor(reportDescriptor);
  const declared =
    known.inputs.every((id) => reportLengths.input.get(id) === known.length) &&
    known.outputs.every((id) => reportLengths.output.get(id) === known.length);
  check(declared, `the report descriptor does not declare this pad's ${known.length}-byte reports`);
  return { ...configuration, pad: known.pad, address, control: pipe, reportLengths };
}
