import { upperHex } from "../../../core/consoles/switch/pads/swicc-lines.ts";
import { type Alarm, MICROSECOND, type VirtualClock } from "../clock.ts";
import type { HidDevice } from "./hid-device.ts";

export type SwiccCommands = Record<string, (argument: string) => void>;

/** What a firmware runs on. */
export interface Hardware {
  clock: VirtualClock;
  usb: HidDevice;
  transmit(text: string): void;
  watchdogReset(): void;
}

/** A model of what SwiCC's and 2wiCC's firmware share, from boot to reset: command lines, and one frame alarm. */
export abstract class Firmware {
  /** The pad's state, as `Pad.encode` has it. */
  abstract readonly state: ArrayLike<number>;
  protected abstract readonly commands: SwiccCommands;
  protected vsyncOn = false;
  protected delayUs = 10_000;
  protected readonly frameAlarm: Alarm;
  private line = "";

  constructor(
    protected readonly hardware: Hardware,
    private readonly maxLineChars: number,
  ) {
    this.frameAlarm = hardware.clock.createAlarm(() => this.onFrame());
  }

  receive(character: string): void {
    if (character === "\r" || character === "\n") {
      const { line } = this;
      this.line = "";
      this.onLine(line);
    } else if (character === "+") this.line = "";
    else if (this.line.length < this.maxLineChars) this.line += character;
  }

  /** It sets the frame alarm anew, even if that has not fired yet. */
  onVsyncEdge(): void {
    if (this.vsyncOn) this.frameAlarm.schedule(this.delayUs * MICROSECOND);
  }

  /** An output report from the console. */
  onOutput?(report: Uint8Array): void;

  halt(): void {
    this.frameAlarm.cancel();
  }

  protected abstract onFrame(): void;

  protected abstract onLine(line: string): void;

  /** An unknown command, or one without its space, gets no reply. */
  protected execute(line: string): void {
    const space = line.indexOf(" ");
    const name = line.slice(0, space);
    if (space > 0 && Object.hasOwn(this.commands, name)) this.commands[name](line.slice(space + 1));
  }

  protected reply(text: string): void {
    this.hardware.transmit(text);
  }

  protected replyNumber(name: string, value: number): void {
    this.reply(`+${name} ${upperHex([value >> 8, value & 0xff])}\r\n`);
  }

  protected replyFlag(name: string, on: boolean): void {
    this.reply(`+${name} ${on ? 1 : 0}\r\n`);
  }

  protected switchVsync(on: boolean): void {
    this.vsyncOn = on;
    if (!on) this.frameAlarm.schedule(16_666 * MICROSECOND);
  }
}
