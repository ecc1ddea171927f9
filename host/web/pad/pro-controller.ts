// A Pro Controller by WebHID: every report, with its raw 12-bit sticks, its own calibration and its motion.
// The set-up is the one in Chromium's driver (nintendo_controller.cc), which works on real pads.

import {
  NO_RUMBLE,
  PRO_LEFT_STICK,
  PRO_RIGHT_STICK,
  proPad,
  proStickSteps,
  REPLY_DATA,
  REPLY_SUBCOMMAND,
  REPORT_CONTROLS,
  REPORT_MOTION,
} from "../../../core/consoles/switch/pads/pro.ts";
import { calibratedStick, type StickMapping } from "../../../core/consoles/switch/pads/pro-calibration.ts";
import * as Pro from "../../../core/consoles/switch/pads/pro-protocol.ts";
import { PRO_CONTROL_BYTES, PRO_ID } from "../../../core/consoles/switch/pads/pro-usb.ts";
import { littleEndian16 } from "../../../core/consoles/switch/pads/usb-descriptors.ts";
import type { Stick } from "../../../core/consoles/switch/stick-profile.ts";
import { FramestickError } from "../../../core/errors.ts";
import { clamp } from "../../../core/numbers.ts";
import { MOTION_AXES } from "../../../core/plan/frames.ts";
import { typicalProfile } from "./gamepad.ts";
import type { PadListener, PadSample, UserPad } from "./samples.ts";

/** Without the report's number. Over Bluetooth no output report is as long as USB's. */
const OUTPUT_BYTES = { usb: 63, bluetooth: 48 };
const USB_FAST_LINK = 0x03;
const REPLY_MS = 1000;
const TRIES = 3;
/** A pad reports every 8 to 16 ms. One that has fallen silent is out of range or asleep, long before it disconnects. */
const SILENCE_MS = 500;

const GYRO_ORIGIN = 0x602c;
/** The gyroscope's origin, each stick's range and dead zone, and the ranges that the user has calibrated. */
const FLASH_READS = [
  [GYRO_ORIGIN, 6],
  [0x603d, 18],
  [0x6086, 36],
  [0x8010, 22],
];
const FLASH_BYTES = 0x8040;

type Report = Uint8Array;

/** With its number first, as it is on the wire. */
function reportOf({ reportId, data }: HIDInputReportEvent): Report {
  return Uint8Array.of(reportId, ...new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
}

class Conversation {
  readonly isWired: boolean;
  private counter = 0;

  constructor(private readonly device: HIDDevice) {
    const lengths = device.collections
      .flatMap(({ outputReports = [] }) => outputReports)
      .map(
        ({ items = [] }) =>
          items.reduce((bits, item) => bits + (item.reportSize ?? 0) * (item.reportCount ?? 0), 0) / 8,
      );
    this.isWired = lengths.includes(OUTPUT_BYTES.usb);
  }

  send(id: number, bytes: number[]): Promise<void> {
    const data = new Uint8Array(this.isWired ? OUTPUT_BYTES.usb : OUTPUT_BYTES.bluetooth);
    data.set(bytes);
    return this.device.sendReport(id, data);
  }

  usbCommand(command: number): Promise<Report> {
    const send = (): Promise<void> => this.send(Pro.PRO_OUTPUT_USB, [command]);
    return this.ask(send, (report) => report[0] === Pro.PRO_INPUT_USB && report[1] === command);
  }

  /** Gives the reply's data. Another program may be asking too, so a read is known by the address that it echoes. */
  async subcommand(id: number, ...values: number[]): Promise<Uint8Array> {
    const send = (): Promise<void> =>
      this.send(Pro.PRO_OUTPUT_SUBCOMMAND, [this.counter++ & 0xf, ...NO_RUMBLE, id, ...values]);
    const echoed = id === Pro.SUBCOMMAND_READ_FLASH ? values : [];
    const isReply = (report: Report): boolean =>
      report[0] === Pro.PRO_INPUT_REPLY &&
      report[REPLY_SUBCOMMAND] === id &&
      echoed.every((byte, index) => report[REPLY_DATA + index] === byte);
    return (await this.ask(send, isReply)).subarray(REPLY_DATA + echoed.length);
  }

  private async ask(send: () => Promise<void>, isReply: (report: Report) => boolean): Promise<Report> {
    for (let tries = 0; tries < TRIES; tries++) {
      const replied = new Promise<Report | undefined>((resolve) => {
        this.device.oninputreport = (event): unknown => isReply(reportOf(event)) && resolve(reportOf(event));
        setTimeout(resolve, REPLY_MS, undefined);
      });
      await send();
      const reply = await replied;
      if (reply) return reply;
    }
    throw new FramestickError(
      "The pad does not answer. Quit Steam and other programs that use it, and plug it in again.",
    );
  }
}

/** Starts its full reports, and gives the bytes of its flash that say how to read them. */
async function setUp(device: HIDDevice): Promise<Uint8Array> {
  const pad = new Conversation(device);
  if (pad.isWired) {
    for (const command of [Pro.USB_STATUS, Pro.USB_HANDSHAKE, USB_FAST_LINK, Pro.USB_HANDSHAKE])
      await pad.usbCommand(command);
    await pad.send(Pro.PRO_OUTPUT_USB, [Pro.USB_START]);
  }
  const flash = new Uint8Array(FLASH_BYTES);
  for (const [address, length] of FLASH_READS) {
    const bytes = await pad.subcommand(Pro.SUBCOMMAND_READ_FLASH, ...littleEndian16(address), 0, 0, length);
    flash.set(bytes.subarray(0, length), address);
  }
  await pad.subcommand(Pro.SUBCOMMAND_MOTION, 1);
  await pad.subcommand(Pro.SUBCOMMAND_REPORT_MODE, Pro.PRO_INPUT_FULL);
  return flash;
}

function sampleOf(report: Report, timeMs: number, sticks: StickMapping[], gyroOrigin: Int16Array): PadSample {
  const state = proPad.neutralState.slice();
  state.set(report.subarray(REPORT_CONTROLS, REPORT_CONTROLS + PRO_CONTROL_BYTES));
  const [leftStick, rightStick] = [PRO_LEFT_STICK, PRO_RIGHT_STICK].map((offset, side): Stick => {
    const [x, y] = proStickSteps(state, offset);
    return sticks[side](x, y);
  });
  // Our own pad says that its gyroscope rests at 0, so this one's offset must not be passed on.
  const counts = new Int16Array(report.slice(REPORT_MOTION, REPORT_MOTION + 2 * MOTION_AXES).buffer);
  const motion = Array.from(counts, (count, axis) => clamp(count - (gyroOrigin[axis - 3] ?? 0), -32768, 32767));
  const [buttons] = proPad.decode(state, typicalProfile).buttons;
  return { timeMs, buttons, leftStick, rightStick, motion };
}

/** Must be called from a click. Undefined when the user chooses no device. */
export async function openProController(listener: PadListener): Promise<UserPad | undefined> {
  const [device] = await navigator.hid.requestDevice({ filters: [PRO_ID] });
  if (!device) return undefined;
  if (!device.opened)
    await device.open().catch(() => {
      throw new FramestickError(
        "The pad cannot be opened. Quit Steam. On Linux, allow its hidraw node with a udev rule.",
      );
    });
  const flash = await setUp(device).catch(async (error) => {
    await device.close();
    throw error;
  });
  const own = [calibratedStick(flash, "left"), calibratedStick(flash, "right")];
  const sticks = own.map((mapping) => mapping ?? typicalProfile.toGame);
  const gyroOrigin = new Int16Array(flash.buffer, GYRO_ORIGIN, 3);

  const lose = (reason: string): void => {
    close();
    listener.onLost(reason);
  };
  const watchSilence = (): ReturnType<typeof setTimeout> =>
    setTimeout(lose, SILENCE_MS, "The pad has stopped reporting.");
  let silence = watchSilence();
  const onDisconnect = (event: HIDConnectionEvent): unknown =>
    event.device === device && lose("The pad was unplugged.");
  function close(): void {
    clearTimeout(silence);
    device.oninputreport = null;
    navigator.hid.removeEventListener("disconnect", onDisconnect);
    device.close().catch(() => {});
  }
  navigator.hid.addEventListener("disconnect", onDisconnect);
  device.oninputreport = (event): void => {
    if (event.reportId !== Pro.PRO_INPUT_FULL) return;
    clearTimeout(silence);
    silence = watchSilence();
    listener.onSample(sampleOf(reportOf(event), event.timeStamp, sticks, gyroOrigin));
  };
  const calibration = own.every(Boolean) ? "the pad's own calibration" : "a typical calibration, as the pad has none";
  return {
    name: device.productName || "Pro Controller",
    exactness: `Every report is read, with motion and the raw 12-bit sticks. They are scaled by ${calibration}, as we think a console does.`,
    close,
  };
}
