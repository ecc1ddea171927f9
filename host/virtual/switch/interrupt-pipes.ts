import { type Alarm, MILLISECOND, type VirtualClock } from "../clock.ts";
import type { UsbDevice } from "../usb/device.ts";
import { MAX_SILENCES, type ReportError, UsbFailure } from "../usb/device.ts";
import type { ConfiguredPad } from "./enumerate.ts";

const DRAIN_LIMIT_MS = 1000;

export interface PipeListener {
  /** The bytes are the device's, and valid only during the call. */
  onReport(report: Uint8Array): void;
  onError: ReportError;
  /** An endpoint has stalled or fallen silent, and polling has stopped. */
  onFailure(failure: UsbFailure): void;
}

/** A configured pad's two endpoints. Each poll is one IN transaction, then one OUT if a report is waiting. */
export class InterruptPipes {
  private inToggle = 0;
  private outToggle = 0;
  private silences = 0;
  private readonly outputs: Uint8Array[] = [];
  private refusedFor = 0;
  private readonly alarm: Alarm;

  /** `period`: nanoseconds between polls. */
  constructor(
    clock: VirtualClock,
    private readonly device: UsbDevice,
    private readonly target: ConfiguredPad,
    public period: number,
    private readonly listener: PipeListener,
  ) {
    this.alarm = clock.createAlarm(() => this.poll());
  }

  get sending(): boolean {
    return this.outputs.length > 0;
  }

  startAt(nanos: number): void {
    this.alarm.scheduleAt(nanos);
  }

  stop(): void {
    this.alarm.cancel();
  }

  send(report: Uint8Array): void {
    this.outputs.push(report);
  }

  private poll(): void {
    this.alarm.schedule(this.period);
    const answer = this.device.in(this.target.address, this.target.inEndpoint);
    if (answer === "stall" || answer === "timeout") {
      this.fail("IN", answer);
      return;
    }
    if (answer !== "nak") this.collect(answer.data, answer.toggle);
    if (this.outputs.length > 0) this.offerOutput();
    else this.silences = 0;
  }

  private collect(report: Uint8Array, toggle: number): void {
    if (toggle !== this.inToggle) {
      this.listener.onError("toggle", `a report came as DATA${toggle}, and was discarded as a repeat`);
      return;
    }
    this.inToggle ^= 1;
    const { input } = this.target.reportLengths;
    if (report.length === (input.get(0) ?? input.get(report[0]))) this.listener.onReport(report);
    else this.listener.onError("answer", `a report of ${report.length} bytes is none that the pad declared`);
  }

  private offerOutput(): void {
    const { address, outEndpoint } = this.target;
    const answer = this.device.out(address, outEndpoint, { data: this.outputs[0], toggle: this.outToggle });
    if (answer === "stall" || answer === "timeout") {
      this.fail("OUT", answer);
      return;
    }
    this.silences = 0;
    if (answer === "ack") {
      this.outputs.shift();
      this.outToggle ^= 1;
      this.refusedFor = 0;
      return;
    }
    this.refusedFor += this.period;
    if (this.refusedFor <= DRAIN_LIMIT_MS * MILLISECOND) return;
    this.outputs.shift();
    this.refusedFor = 0;
    this.listener.onError("output-not-drained", `an output report was refused for ${DRAIN_LIMIT_MS} ms`);
  }

  private fail(endpoint: string, answer: "stall" | "timeout"): void {
    if (answer === "timeout" && ++this.silences < MAX_SILENCES) return;
    this.stop();
    const what = answer === "stall" ? "stalled" : "fell silent";
    this.listener.onFailure(new UsbFailure(answer, `the ${endpoint} endpoint ${what}`));
  }
}
