// A model of 2wiCC 1.5, traps and all.
import { bytesOfHex } from "../../../core/bytes.ts";
import { PRO_OUTPUT_RUMBLE } from "../../../core/consoles/switch/pads/pro-protocol.ts";
import { PRO_GRIP } from "../../../core/consoles/switch/pads/pro-usb.ts";
import { upperHex } from "../../../core/consoles/switch/pads/swicc-lines.ts";
import { type Alarm, MICROSECOND, MILLISECOND } from "../clock.ts";
import { Firmware, type Hardware, type SwiccCommands } from "./firmware.ts";
import { RECORDER_CAPACITY, Recorder } from "./recorder.ts";

export const TWICC_BAUD_RATE = 460800;
const FRAME = 16_666 * MICROSECOND;
const WATCHDOG = 500 * MILLISECOND;
const COMMAND_PERIOD = 5 * MILLISECOND;
const COMMAND_SLOTS = 63;
const QUEUE_SLOTS = 1024;
const MAX_REPEATS = 20;
const NEUTRAL = "000000000880000880";
const MOTION_DIGITS = 24;

/** A pair with any other character is 0, and a lower-case letter counts 32 too many. */
function parseDigits(argument: string, length: number): string | undefined {
  if (argument.length < length) return undefined;
  const digits = argument.slice(0, length);
  if (/^[0-9A-F]*$/.test(digits)) return digits;
  const value = (digit: string): number => Number.parseInt(digit, 16) + (digit >= "a" ? 32 : 0);
  return digits.replace(/../gs, (pair) => upperHex([(16 * value(pair[0]) + value(pair[1])) & 0xff]));
}

export class TwiccFirmware extends Firmware {
  state: number[] = [];
  private readonly queue: string[] = Array(QUEUE_SLOTS).fill(NEUTRAL);
  /** The slot to write next, and the one being played. */
  private head = 1;
  private tail = 0;
  private buffered = false;
  private repeats = 0;
  private motion = "0".repeat(MOTION_DIGITS);
  private reportsRumble = true;
  private rumble = 0;
  private readonly recorder = new Recorder(NEUTRAL.length, 20);
  private readonly lines: string[] = [];
  private readonly commandAlarm: Alarm;
  private readonly watchdog: Alarm;

  protected readonly commands: SwiccCommands = {
    ID: () => this.reply("+2wiCC\r\n"),
    VER: () => this.reply("+VER 1.5\r\n"),
    QD: (argument) => this.enqueue(parseDigits(argument, 6)?.concat(NEUTRAL.slice(6))),
    QF: (argument) => this.enqueue(parseDigits(argument, NEUTRAL.length)),
    QFI: (argument) => {
      if (argument.length < NEUTRAL.length + MOTION_DIGITS) return;
      this.commands.QF(argument);
      this.commands.SI(argument.slice(NEUTRAL.length));
    },
    SI: (argument) => {
      this.motion = parseDigits(argument, MOTION_DIGITS) ?? this.motion;
      this.updateState();
    },
    SPM: (mode) => {
      this.buffered = mode.startsWith("BUF") || (this.buffered && !mode.startsWith("RT"));
    },
    GQR: () => this.replyNumber("GQR", (this.tail - this.head - 1 + QUEUE_SLOTS) % QUEUE_SLOTS),
    GQS: () => this.replyNumber("GQS", QUEUE_SLOTS),
    GCS: () => this.replyFlag("GCS", this.hardware.usb.mounted),
    VSYNC: ([flag]) => {
      if (flag === "0" || flag === "1") this.switchVsync(flag === "1");
      if (flag === "?") this.replyFlag("VSYNC", this.vsyncOn);
    },
    VSD: (argument) => {
      if (/^[0-9A-F]{4}/i.test(argument)) this.delayUs = Number.parseInt(argument.slice(0, 4), 16);
    },
    REC: ([flag]) => {
      if (flag === "1") this.recorder.start(this.queue[this.tail]);
      else this.recorder.on = false;
      this.replyFlag("REC", this.recorder.on);
    },
    GRR: () => this.replyNumber("GRR", this.recorder.free),
    GRS: () => this.replyNumber("GRS", RECORDER_CAPACITY),
    GR: ([flag]) => this.reply(this.recorder.batch(flag === "0")),
    RMBL: ([flag]) => {
      this.reportsRumble = flag !== "0";
    },
    ECHO: (text) => this.reply(`+ECHO ${text}`),
  };

  constructor(hardware: Hardware) {
    super(hardware, 63);
    this.commandAlarm = hardware.clock.createAlarm(() => {
      for (const line of this.lines.splice(0)) this.execute(line);
    });
    this.watchdog = hardware.clock.after(WATCHDOG, () => hardware.watchdogReset());
    this.frameAlarm.schedule(20 * MILLISECOND);
    this.updateState();
  }

  override onOutput(report: Uint8Array): void {
    const strength = (report[5] & 0x3f) >> 1;
    if (report[0] !== PRO_OUTPUT_RUMBLE || strength === this.rumble) return;
    this.rumble = strength;
    if (this.reportsRumble) this.reply(`+RMBL ${upperHex([0, report[3] >> 1, strength])}\r\n`);
  }

  override halt(): void {
    super.halt();
    this.commandAlarm.cancel();
    this.watchdog.cancel();
  }

  protected onLine(line: string): void {
    if (line.length < 2 || this.lines.length === COMMAND_SLOTS) return;
    if (this.lines.push(line) === 1)
      this.commandAlarm.schedule(COMMAND_PERIOD - (this.hardware.clock.nanos % COMMAND_PERIOD));
  }

  protected onFrame(): void {
    if (!this.vsyncOn) this.frameAlarm.schedule(FRAME);
    // Only a frame feeds it.
    this.watchdog.schedule(WATCHDOG);
    if (this.repeats > MAX_REPEATS) {
      this.enqueue(NEUTRAL);
      this.buffered = false;
    }
    const playing = this.queue[this.tail];
    const newest = (this.head + QUEUE_SLOTS - 1) % QUEUE_SLOTS;
    this.repeats = this.buffered && this.tail === newest ? this.repeats + 1 : 0;
    if (this.repeats === 0) this.tail = this.buffered ? (this.tail + 1) % QUEUE_SLOTS : newest;
    if (this.queue[this.tail] !== playing) this.updateState();
    this.recorder.tick(this.queue[this.tail]);
  }

  private enqueue(state: string | undefined): void {
    const next = (this.head + 1) % QUEUE_SLOTS;
    if (!state || next === this.tail) return;
    this.queue[this.head] = state;
    this.head = next;
  }

  private updateState(): void {
    this.state = bytesOfHex(this.queue[this.tail] + this.motion);
    this.state[1] |= PRO_GRIP;
  }
}
