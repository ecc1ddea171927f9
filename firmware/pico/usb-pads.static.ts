import type { Pad } from "../../core/consoles/pad.ts";
import { horiPad } from "../../core/consoles/switch/pads/hori.ts";
import { horiUsb } from "../../core/consoles/switch/pads/hori-usb.ts";
import { proPad } from "../../core/consoles/switch/pads/pro.ts";
import { PRO_LAYOUT_WITHOUT_MOTION, proUsb } from "../../core/consoles/switch/pads/pro-usb.ts";
import type { UsbPadDescription } from "../../core/consoles/switch/pads/usb-descriptors.ts";

/** Byte arrays take a fourteenth of the memory of arrays of numbers. */
export interface UsbPad {
  descriptors: Record<number, Uint8Array>;
  outEndpoint: number;
  neutralState: Uint8Array;
  layout: Uint16Array;
  tracedReportBytes: number;
}

function compact({ descriptors, outEndpoint, neutralState, layout }: UsbPadDescription, pad: Pad): UsbPad {
  return {
    descriptors: Object.fromEntries(Object.entries(descriptors).map(([key, bytes]) => [key, Uint8Array.from(bytes)])),
    outEndpoint,
    neutralState: Uint8Array.from(neutralState),
    layout: Uint16Array.from(layout),
    tracedReportBytes: pad.reportBytes,
  };
}

export const HORI = compact(horiUsb, horiPad);
export const PRO = compact(proUsb, proPad);
export const PRO_WITHOUT_MOTION = Uint16Array.from(PRO_LAYOUT_WITHOUT_MOTION);
