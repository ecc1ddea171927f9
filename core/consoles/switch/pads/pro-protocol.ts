// The wired Pro Controller's side of the conversation, after dekuNukem's Nintendo_Switch_Reverse_Engineering notes.
// Where 2wiCC and GP2040-CE, which work on consoles, both depart from those, it follows them.
// This file runs on the board, where a statement costs 100 µs: it joins and slices arrays, and never loops.
import { LAYOUT_STATE, LAYOUT_TIMER } from "./usb-descriptors.ts";

export const PRO_OUTPUT_SUBCOMMAND = 0x01;
export const PRO_OUTPUT_RUMBLE = 0x10;
export const PRO_OUTPUT_USB = 0x80;
export const PRO_INPUT_REPLY = 0x21;
export const PRO_INPUT_FULL = 0x30;
export const PRO_INPUT_USB = 0x81;

export const USB_STATUS = 0x01;
export const USB_HANDSHAKE = 0x02;
export const USB_START = 0x04;
/** Lets a real pad go back to Bluetooth. A wired-only one goes on as it was. */
export const USB_ALLOW_TIMEOUT = 0x05;

export const SUBCOMMAND_PAIR = 0x01;
export const SUBCOMMAND_DEVICE_INFO = 0x02;
export const SUBCOMMAND_REPORT_MODE = 0x03;
export const SUBCOMMAND_TRIGGER_TIMES = 0x04;
export const SUBCOMMAND_READ_FLASH = 0x10;
export const SUBCOMMAND_MOTION = 0x40;

/** Where an output report has its subcommand; the arguments follow. */
const SUBCOMMAND_OFFSET = 10;
export const PRO_DEVICE_TYPE = 3;

/** While it is configured and not streaming, the pad sends `proGreeting` at once and after each such silence. */
export const PRO_GREETING_INTERVAL_MS = 250;

const BATTERY_FULL_ON_USB = 0x91;
const RUMBLE_STATUS = 0x09;
/** What a reply has room for. */
const MAX_FLASH_READ = 44;

/** Bytes 1 to 12 of reports 21 and 30, as layout entries. */
export const PRO_REPORT_HEAD: number[] = [LAYOUT_TIMER, BATTERY_FULL_ON_USB]
  .concat([0, 1, 2, 3, 4, 5, 6, 7, 8].map((index) => LAYOUT_STATE + index))
  .concat([RUMBLE_STATUS]);

function erased(length: number): number[] {
  return new Array(length).fill(0xff);
}

// The console refuses some calibrations by rules that are unpublished, so these are the figures that 2wiCC uses.
const STICK_SPAN = [0x00, 0x06, 0x60];
const STICK_CENTRE = [0x00, 0x08, 0x80];
/** The second triple is a dead zone of 6 and a range ratio of 0xF33. */
const STICK_PARAMETERS = [
  0x0f, 0x30, 0x61, 0x06, 0x30, 0xf3, 0xd4, 0x14, 0x54, 0x41, 0x15, 0x54, 0xc7, 0x79, 0x9c, 0x33, 0x36, 0x63,
];

const FACTORY_ADDRESS = 0x6000;
/** The factory block of the pad's flash. All else reads as erased, which also means no user calibration. */
const FACTORY: number[] = erased(0x12).concat(
  [PRO_DEVICE_TYPE, 0xa0], // 6012
  erased(7),
  [1], // 601B: it has colours
  erased(4),
  [0, 0, 0, 0, 0, 1, 0, 0x40, 0, 0x40, 0, 0x40], // 6020: the accelerometer's origin and scale
  [0, 0, 0, 0, 0, 0, 0x3b, 0x34, 0x3b, 0x34, 0x3b, 0x34], // 602C: the gyroscope's
  erased(5),
  STICK_SPAN.concat(STICK_CENTRE, STICK_SPAN), // 603D: the left stick, above, centre and below
  STICK_CENTRE.concat(STICK_SPAN, STICK_SPAN), // 6046: the right stick, centre, below and above
  erased(1),
  [0x32, 0x32, 0x32, 0xff, 0xff, 0xff, 0xe0, 0x60, 0x20, 0xe0, 0x60, 0x20], // 6050: body, buttons and grips, in RGB
  erased(0x24),
  [0x50, 0xfd, 0x00, 0x00, 0xc6, 0x0f], // 6080: the accelerometer when the pad lies on a table
  STICK_PARAMETERS, // 6086
  STICK_PARAMETERS, // 6098
);

function readFlash(packet: ArrayLike<number>): number[] {
  const address = [packet[11], packet[12], packet[13], packet[14]];
  const length = Math.min(packet[15], MAX_FLASH_READ);
  const start = (address[0] | (address[1] << 8) | (address[2] << 16) | (address[3] << 24)) - FACTORY_ADDRESS;
  const inside = start + length > 0 && start < FACTORY.length;
  const bytes = inside ? erased(Math.max(0, -start)).concat(FACTORY.slice(Math.max(0, start), start + length)) : [];
  return address.concat([packet[15]], bytes, erased(length - bytes.length));
}

function leastSignificantFirst(mac: number[]): number[] {
  return [mac[5], mac[4], mac[3], mac[2], mac[1], mac[0]];
}

/** Steps 1 and 2 ask for the address and a link key, here all zeros. The pad has no radio, so it keeps nothing. */
function pair(step: number, mac: number[]): number[] {
  if (step === 1) return [1].concat(leastSignificantFirst(mac));
  return [step === 2 ? 2 : 3];
}

/** The acknowledgement, the subcommand's number and its data. */
function answerSubcommand(packet: ArrayLike<number>, mac: number[]): number[] {
  const id = packet[SUBCOMMAND_OFFSET];
  if (id === SUBCOMMAND_READ_FLASH) return [0x90, id].concat(readFlash(packet));
  // Firmware 3.72, and "use the colours in flash".
  if (id === SUBCOMMAND_DEVICE_INFO) return [0x82, id, 0x03, 0x48, PRO_DEVICE_TYPE, 0x02].concat(mac, [1, 1]);
  if (id === SUBCOMMAND_PAIR) return [0x81, id].concat(pair(packet[11], mac));
  return [id === SUBCOMMAND_TRIGGER_TIMES ? 0x83 : 0x80, id];
}

/** The status report, by which the console learns that a pad is there. `mac` is most significant byte first. */
export function proGreeting(mac: number[]): number[] {
  return [PRO_INPUT_USB, USB_STATUS, 0, PRO_DEVICE_TYPE].concat(leastSignificantFirst(mac));
}

/** The leading layout entries of the reply to an OUT packet, the rest being zeros, or undefined when none is due. */
export function answerPro(packet: ArrayLike<number>, mac: number[]): number[] | undefined {
  if (packet[0] === PRO_OUTPUT_SUBCOMMAND && packet.length > SUBCOMMAND_OFFSET)
    return [PRO_INPUT_REPLY].concat(PRO_REPORT_HEAD, answerSubcommand(packet, mac));
  if (packet[0] !== PRO_OUTPUT_USB) return undefined;
  // 2wiCC's form of answer. GP2040-CE gives an empty report 30 from command 04 up, which has both sticks in a corner.
  return packet[1] === USB_STATUS ? proGreeting(mac) : [PRO_INPUT_USB, packet[1]];
}

/**
 * Whether the pad streams report 30 after this OUT packet. Pads that work on consoles differ in which of the two
 * requests starts them, so either does. No request stops both, so none does, and nor does a bus reset.
 */
export function proStreamsAfter(packet: ArrayLike<number>, streaming: boolean): boolean {
  if (packet[0] === PRO_OUTPUT_USB) return streaming || packet[1] === USB_START;
  const setsMode = packet[0] === PRO_OUTPUT_SUBCOMMAND && packet[SUBCOMMAND_OFFSET] === SUBCOMMAND_REPORT_MODE;
  return streaming || (setsMode && packet[11] === PRO_INPUT_FULL);
}

/** Whether report 30 has motion samples after this OUT packet. They are zeros until the console asks for them. */
export function proSendsMotionAfter(packet: ArrayLike<number>, sending: boolean): boolean {
  const setsMotion = packet[0] === PRO_OUTPUT_SUBCOMMAND && packet[SUBCOMMAND_OFFSET] === SUBCOMMAND_MOTION;
  return setsMotion ? packet[11] > 0 : sending;
}
