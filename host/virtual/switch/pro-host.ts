// The console's side of the wired Pro Controller's protocol.
import { REPLY_DATA, REPLY_SUBCOMMAND } from "../../../core/consoles/switch/pads/pro.ts";
import { calibratedStick, type StickMapping } from "../../../core/consoles/switch/pads/pro-calibration.ts";
import {
  PRO_DEVICE_TYPE,
  PRO_INPUT_FULL,
  PRO_INPUT_REPLY,
  PRO_INPUT_USB,
  PRO_OUTPUT_RUMBLE,
  PRO_OUTPUT_SUBCOMMAND,
  PRO_OUTPUT_USB,
  SUBCOMMAND_DEVICE_INFO,
  SUBCOMMAND_MOTION,
  SUBCOMMAND_PAIR,
  SUBCOMMAND_READ_FLASH,
  SUBCOMMAND_REPORT_MODE,
  SUBCOMMAND_TRIGGER_TIMES,
  USB_ALLOW_TIMEOUT,
  USB_HANDSHAKE,
  USB_START,
  USB_STATUS,
} from "../../../core/consoles/switch/pads/pro-protocol.ts";
import { littleEndian16, PACKET_BYTES } from "../../../core/consoles/switch/pads/usb-descriptors.ts";
import { MILLISECOND, type Steps } from "../clock.ts";
import { type ControlPipe, Request } from "../usb/control-pipe.ts";
import { UsbFailure } from "../usb/device.ts";
import type { InterruptPipes } from "./interrupt-pipes.ts";

/** The console's own limit is unpublished. This is SDL's, from the pad's taking a request to its reply. */
const REPLY_LIMIT_MS = 100;
const OUTPUT_REPORT = 2;
const REPLY_ACK = 13;

const SUBCOMMAND_SHIPPING_MODE = 0x08;
const SUBCOMMAND_PLAYER_LIGHTS = 0x30;
const SUBCOMMAND_HOME_LIGHT = 0x38;
const SUBCOMMAND_MOTION_SENSITIVITY = 0x41;
const SUBCOMMAND_VIBRATION = 0x48;

/** The acknowledgements that working pads send, where that is not just 80. */
const ACKS: Record<number, number[]> = {
  [SUBCOMMAND_PAIR]: [0x81],
  [SUBCOMMAND_DEVICE_INFO]: [0x82],
  [SUBCOMMAND_TRIGGER_TIMES]: [0x83, 0x80],
  [SUBCOMMAND_READ_FLASH]: [0x90],
};

function hex(...bytes: number[]): string {
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(" ");
}

function expectAnswer(holds: boolean, fault: string): void {
  if (!holds) throw new UsbFailure("answer", fault);
}

export class ProHost {
  private counter = 0;
  private readonly flash = new Uint8Array(0x8040);
  private question?: { isReply: (report: Uint8Array) => boolean; reply?: Uint8Array };

  /** `rumble` gives each motor's word for a report. With `control`, requests go there as SET_REPORT. */
  constructor(
    private readonly pipes: InterruptPipes,
    private readonly rumble: () => number[],
    private readonly control?: ControlPipe,
  ) {}

  /** Reports that nobody asked for are ignored: working pads send status reports and input at any time. */
  receive(report: Uint8Array): void {
    if (this.pipes.sending || !this.question?.isReply(report)) return;
    this.question.reply = report.slice();
    this.question = undefined;
  }

  rumbleReport(): Uint8Array {
    return this.outputReport(PRO_OUTPUT_RUMBLE);
  }

  /** From the first packet to a working pad. Gives the left and right sticks as its flash describes them. */
  *connect(withMotion: boolean): Steps<[StickMapping, StickMapping]> {
    for (let count = 0; count < 2; count++) yield* this.send(Uint8Array.of(0, 0));
    yield* this.timeoutCommand(USB_ALLOW_TIMEOUT);
    const status = yield* this.usbCommand(USB_STATUS);
    expectAnswer(status[2] === 0 && status[3] === PRO_DEVICE_TYPE, "the status is not a connected Pro Controller's");
    yield* this.usbCommand(USB_HANDSHAKE);
    yield* this.subcommand(SUBCOMMAND_REPORT_MODE, PRO_INPUT_FULL);
    yield* this.timeoutCommand(USB_START);
    yield* this.ask("80 04, which starts report 30,", undefined, (report) => report[0] === PRO_INPUT_FULL);

    const info = yield* this.subcommand(SUBCOMMAND_DEVICE_INFO);
    expectAnswer(info[2] === PRO_DEVICE_TYPE, "the device information is not a Pro Controller's");
    yield* this.subcommand(SUBCOMMAND_SHIPPING_MODE, 0);
    yield* this.readFlash(0x6000, 16);
    yield* this.readFlash(0x6050, 13);
    expectAnswer((yield* this.subcommand(SUBCOMMAND_PAIR, 4))[0] === 3, "pairing was not confirmed");
    yield* this.subcommand(SUBCOMMAND_REPORT_MODE, PRO_INPUT_FULL);
    yield* this.subcommand(SUBCOMMAND_TRIGGER_TIMES);
    yield* this.readFlash(0x6080, 24);
    yield* this.readFlash(0x6098, 18);
    yield* this.readFlash(0x8010, 24);
    yield* this.readFlash(0x603d, 25);
    const motion = yield* this.readFlash(0x6020, 24);
    const hasMotionScale = motion.some((byte) => byte !== 0xff) && motion.some((byte) => byte !== 0);
    expectAnswer(hasMotionScale, "the motion sensor has no calibration");
    const sticks: [StickMapping, StickMapping] = [this.stick("left"), this.stick("right")];
    if (withMotion) yield* this.subcommand(SUBCOMMAND_MOTION, 1);
    yield* this.subcommand(SUBCOMMAND_MOTION_SENSITIVITY, 3, 0, 1, 1);
    yield* this.subcommand(SUBCOMMAND_VIBRATION, 1);
    yield* this.subcommand(SUBCOMMAND_PLAYER_LIGHTS, 1);
    yield* this.subcommand(SUBCOMMAND_HOME_LIGHT, 1);
    return sticks;
  }

  /** Gives the reply's data. */
  *subcommand(id: number, ...values: number[]): Steps<Uint8Array> {
    const name = `subcommand ${hex(id)}`;
    const request = this.outputReport(PRO_OUTPUT_SUBCOMMAND, id, ...values);
    const reply = yield* this.ask(name, request, (report) => report[0] === PRO_INPUT_REPLY);
    const acknowledged = (ACKS[id] ?? [0x80]).includes(reply[REPLY_ACK]) && reply[REPLY_SUBCOMMAND] === id;
    expectAnswer(acknowledged, `${name} was answered with ${hex(reply[REPLY_ACK], reply[REPLY_SUBCOMMAND])}`);
    return reply.subarray(REPLY_DATA);
  }

  private stick(side: "left" | "right"): StickMapping {
    const mapping = calibratedStick(this.flash, side);
    if (!mapping) throw new UsbFailure("answer", `the ${side} stick's calibration leaves it no valid range`);
    return mapping;
  }

  private *readFlash(address: number, length: number): Steps<Uint8Array> {
    const request = [...littleEndian16(address), 0, 0, length];
    const reply = yield* this.subcommand(SUBCOMMAND_READ_FLASH, ...request);
    const echoed = request.every((byte, index) => reply[index] === byte);
    expectAnswer(echoed, `the read of flash at ${address.toString(16)} was answered with another address or length`);
    const bytes = reply.subarray(request.length, request.length + length);
    this.flash.set(bytes, address);
    return bytes;
  }

  private usbCommand(command: number): Steps<Uint8Array> {
    const request = Uint8Array.of(PRO_OUTPUT_USB, command);
    return this.ask(hex(...request), request, (report) => report[0] === PRO_INPUT_USB && report[1] === command);
  }

  /** Working pads all answer these: 2wiCC with 81 04 or 81 05, crossed over, and GP2040-CE with report 30. */
  private timeoutCommand(command: number): Steps<Uint8Array> {
    const request = Uint8Array.of(PRO_OUTPUT_USB, command);
    const isReply = ([id, answered]: Uint8Array): boolean =>
      id === PRO_INPUT_FULL || (id === PRO_INPUT_USB && (answered === USB_START || answered === USB_ALLOW_TIMEOUT));
    return this.ask(hex(...request), request, isReply);
  }

  private outputReport(id: number, ...tail: number[]): Uint8Array {
    const report = new Uint8Array(PACKET_BYTES);
    const words = this.rumble().flatMap((word) => [...littleEndian16(word & 0xffff), ...littleEndian16(word >>> 16)]);
    report.set([id, this.counter++ & 0xf, ...words, ...tail]);
    return report;
  }

  private *send(report: Uint8Array): Steps {
    if (this.control) {
      const value = (OUTPUT_REPORT << 8) | report[0];
      yield* this.control.demand({ name: "SET_REPORT", type: 0x21, request: Request.setReport, value, data: report });
    } else this.pipes.send(report);
    while (this.pipes.sending) yield MILLISECOND;
  }

  /** Without a request, it only waits for the report. */
  private *ask(
    name: string,
    request: Uint8Array | undefined,
    isReply: (report: Uint8Array) => boolean,
  ): Steps<Uint8Array> {
    const question: typeof this.question = { isReply };
    this.question = question;
    if (request) yield* this.send(request);
    for (let waitedMs = 0; !question.reply && waitedMs < REPLY_LIMIT_MS; waitedMs++) yield MILLISECOND;
    if (!question.reply) throw new UsbFailure("timeout", `${name} got no reply in ${REPLY_LIMIT_MS} ms`);
    return question.reply;
  }
}
