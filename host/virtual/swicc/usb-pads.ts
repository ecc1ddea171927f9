import { horiUsb } from "../../../core/consoles/switch/pads/hori-usb.ts";
import {
  answerPro,
  proGreeting,
  proSendsMotionAfter,
  proStreamsAfter,
} from "../../../core/consoles/switch/pads/pro-protocol.ts";
import { PRO_LAYOUT_WITHOUT_MOTION, proUsb } from "../../../core/consoles/switch/pads/pro-usb.ts";
import {
  LAYOUT_STATE,
  LAYOUT_TIMER,
  type UsbPadDescription,
} from "../../../core/consoles/switch/pads/usb-descriptors.ts";
import { MILLISECOND, type VirtualClock } from "../clock.ts";
import { HidDevice } from "./hid-device.ts";

const MAC = [0x02, 0x00, 0x00, 0x53, 0x57, 0x32];

// Both boards load the endpoint again the moment that it is free, so each poll collects the state of the poll before.

function fill(description: UsbPadDescription, layout: number[], state: ArrayLike<number>, timer: number): Uint8Array {
  const report = new Uint8Array(description.layout.length);
  for (let at = 0; at < layout.length; at++) {
    const entry = layout[at];
    report[at] = entry < LAYOUT_STATE ? entry : entry === LAYOUT_TIMER ? timer : state[entry - LAYOUT_STATE];
  }
  return report;
}

export function horiDevice(currentState: () => ArrayLike<number>): HidDevice {
  return new HidDevice(horiUsb, { nextReport: () => fill(horiUsb, horiUsb.layout, currentState(), 0) });
}

export function proDevice(
  clock: VirtualClock,
  currentState: () => ArrayLike<number>,
  onOutput?: (report: Uint8Array) => void,
): HidDevice {
  let streaming = false;
  let sendingMotion = false;
  let reply: number[] | undefined = proGreeting(MAC);
  return new HidDevice(proUsb, {
    nextReport(): Uint8Array | undefined {
      const full = sendingMotion ? proUsb.layout : PRO_LAYOUT_WITHOUT_MOTION;
      const layout = reply ?? (streaming ? full : undefined);
      reply = undefined;
      return layout && fill(proUsb, layout, currentState(), clock.nanos / (4 * MILLISECOND));
    },
    onOutput(report: Uint8Array): void {
      reply = answerPro(report, MAC) ?? reply;
      streaming = proStreamsAfter(report, streaming);
      sendingMotion = proSendsMotionAfter(report, sendingMotion);
      onOutput?.(report);
    },
    onReset(): void {
      reply = streaming ? undefined : proGreeting(MAC);
    },
  });
}
