// A model of SwiCC 2.2, traps and all. Its delayed live input (QL and SLAG) is left out.
import { SWICC_SPELLING } from "../../../core/consoles/switch/pads/swicc-lines.ts";
import { MICROSECOND, MILLISECOND } from "../clock.ts";
import { Firmware, type Hardware, type SwiccCommands } from "./firmware.ts";
import { RECORDER_CAPACITY, Recorder } from "./recorder.ts";

export const SWICC_BAUD_RATE = 115200;
const BYTE_TIME = (10 * 1000 * MILLISECOND) / SWICC_BAUD_RATE;
const FRAME = 16_667 * MICROSECOND;
const QUEUE_SLOTS = 256;
const NEUTRAL = "00000880808080";

/** Bad button digits refuse the state. Bad or missing stick digits centre both sticks. */
function parseState(argument: string): string | undefined {
  if (!/^[0-9A-F]{6}/.test(argument)) return undefined;
  return /^[0-9A-F]{14}/.test(argument) ? argument.slice(0, 14) : argument.slice(0, 6) + NEUTRAL.slice(6);
}

/** `Q` forgets to check the first stick digit, and makes a number of any character there. */
function parseQueuedState(argument: string): string | undefined {
  const code = argument.charCodeAt(6) - "0".charCodeAt(0);
  const digit = ((code > 9 ? code - 7 : code) & 0xf).toString(16).toUpperCase();
  return parseState(argument.length > 6 ? argument.slice(0, 6) + digit + argument.slice(7) : argument);
}

export class SwiccFirmware extends Firmware {
  state = SWICC_SPELLING.reportOf(NEUTRAL);
  private current = NEUTRAL;
  private readonly queue: string[] = Array(QUEUE_SLOTS).fill(NEUTRAL);
  /** The slots that were last written and last played. */
  private head = 0;
  private tail = 0;
  private immediate = false;
  private readonly recorder = new Recorder(NEUTRAL.length, 30);
  /** It replies from inside its receive interrupt, with the UART's FIFO off. */
  private replyingUntil = 0;
  private holdsByte = false;

  protected readonly commands: SwiccCommands = {
    ID: () => this.reply("+SwiCC \r\n"),
    VER: () => this.reply("+VER 2.2\r\n"),
    Q: (argument) => this.enqueue(parseQueuedState(argument)),
    IMM: (argument) => this.applyNow(parseState(argument)),
    GQF: () => this.replyNumber("GQF", (this.head - this.tail + QUEUE_SLOTS) % QUEUE_SLOTS),
    GCS: () => this.replyFlag("GCS", this.hardware.usb.mounted),
    VSYNC: ([flag]) =>
      flag === "0" || flag === "1" ? this.switchVsync(flag === "1") : this.replyFlag("VSYNC", this.vsyncOn),
    VSD: (argument) => {
      if (/^[0-9A-F]{4}/.test(argument)) this.delayUs = Number.parseInt(argument.slice(0, 4), 16);
    },
    REC: ([flag]) => {
      if (flag === "1") this.recorder.start(this.current);
      else this.recorder.on = false;
    },
    GRF: () => this.replyNumber("GRF", RECORDER_CAPACITY - this.recorder.free),
    GRR: () => this.replyNumber("GRR", this.recorder.free),
    GRB: () => this.replyNumber("GRB", RECORDER_CAPACITY),
    GR: ([flag]) => this.reply(this.recorder.batch(flag === "0")),
  };

  constructor(hardware: Hardware) {
    super(hardware, 31);
    this.frameAlarm.schedule(FRAME);
  }

  /** Of the bytes that come during a reply, the UART keeps one. */
  override receive(character: string): void {
    if (this.hardware.clock.nanos < this.replyingUntil) {
      if (this.holdsByte) return;
      this.holdsByte = true;
    }
    super.receive(character);
  }

  protected override reply(text: string): void {
    this.replyingUntil = this.hardware.clock.nanos + (text.length - 1) * BYTE_TIME;
    this.holdsByte = false;
    super.reply(text);
  }

  protected onLine(line: string): void {
    this.execute(line);
  }

  protected onFrame(): void {
    if (this.hardware.clock.nanos < this.replyingUntil) {
      this.frameAlarm.scheduleAt(this.replyingUntil);
      return;
    }
    // Counted from now, so each late frame delays all that follow.
    if (!this.vsyncOn) this.frameAlarm.schedule(FRAME);
    if (!this.immediate) {
      if (this.tail !== this.head) this.tail = (this.tail + 1) % QUEUE_SLOTS;
      this.hold(this.queue[this.tail]);
    }
    this.recorder.tick(this.current);
  }

  /** Nothing checks for a full queue. After `IMM` the state goes into the slot that counts as played. */
  private enqueue(state: string | undefined): void {
    if (state) {
      if (!this.immediate) this.head = (this.head + 1) % QUEUE_SLOTS;
      this.queue[this.head] = state;
    }
    this.immediate = false;
  }

  private applyNow(state: string | undefined): void {
    this.head = this.tail = 0;
    if (!state) return;
    this.immediate = true;
    this.hold(state);
  }

  private hold(state: string): void {
    if (state !== this.current) this.state = SWICC_SPELLING.reportOf(state);
    this.current = state;
  }
}
