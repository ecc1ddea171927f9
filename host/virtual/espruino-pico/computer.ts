import { PC_GAMEPAD_REPORT_ID, pcGamepadPad } from "../../../core/consoles/switch/pads/pc-gamepad.ts";
import { type Alarm, MILLISECOND, type VirtualClock } from "../clock.ts";
import { RuleViolation } from "../espruino/machine.ts";
import { StateLog } from "../paced/state-log.ts";
import { parseReportDescriptor } from "../usb/descriptors.ts";

/** The endpoint asks for 10 ms. Most host controllers poll it every 8, so this is the worse case. */
const POLL = 10 * MILLISECOND;
/** A host waits at least this long after a device appears, and then reads its descriptors. */
const DEBOUNCE = 100 * MILLISECOND;

/** A computer, and the HID endpoint of the Espruino Pico that is plugged into it (usbd_cdc_hid.c). */
export class VirtualComputer {
  /** The states that it collected. */
  readonly log: StateLog;
  /** Linux polls a gamepad only while a program has it open. */
  reading = true;
  /** What the board would describe itself with, if it were enumerated now. */
  offeredDescriptor?: Uint8Array;
  private reportBytes = 0;
  private armed?: Uint8Array;
  private readonly enumeration: Alarm;

  constructor(clock: VirtualClock) {
    this.log = new StateLog(clock, pcGamepadPad.neutralState);
    this.enumeration = clock.after(DEBOUNCE, () => {
      const declared = this.offeredDescriptor && parseReportDescriptor(this.offeredDescriptor);
      this.reportBytes = declared?.input.get(PC_GAMEPAD_REPORT_ID) ?? 0;
    });
    const poll: Alarm = clock.after(POLL, () => {
      poll.schedule(POLL);
      if (this.reading && this.armed) this.collect(this.armed);
    });
  }

  get hasGamepad(): boolean {
    return this.reportBytes > 0;
  }

  replug(): void {
    this.offeredDescriptor = this.armed = undefined;
    this.reportBytes = 0;
    this.log.add(pcGamepadPad.neutralState);
    this.enumeration.schedule(DEBOUNCE);
  }

  /** As `E.sendUSBHID`. */
  send(report: Uint8Array): boolean {
    if (!this.hasGamepad || this.armed) return false;
    if (report.length !== this.reportBytes || report[0] !== PC_GAMEPAD_REPORT_ID)
      throw new RuleViolation("the gamepad's report is not the one that its descriptor declares");
    this.armed = report;
    return true;
  }

  private collect(report: Uint8Array): void {
    this.log.add(report.subarray(1));
    this.armed = undefined;
  }
}
