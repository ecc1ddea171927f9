import { restingMotion } from "../../../core/consoles/switch/motion.ts";
import { clamp } from "../../../core/numbers.ts";
import { MOTION_AXES, neutralSwitchFrames, type SwitchFrames } from "../../../core/plan/frames.ts";
import { seededRandom } from "../../../core/random.ts";
import type { Calibration } from "../../../core/verify/trace.ts";
import { MAX_DELAY_US, MIN_DELAY_US } from "../../../core/verify/trace.ts";
import { MICROSECOND, MILLISECOND, type VirtualClock } from "../clock.ts";
import type { ProtocolError, UsbDevice } from "../usb/device.ts";
import { StartOfFrames } from "../usb/start-of-frame.ts";
import { DEFAULT_OPTIONS, type VirtualSwitchOptions } from "./options.ts";
import type { CollectedReports, PadRecord } from "./pad-record.ts";
import { RumblingGame } from "./rumbling-game.ts";
import { type PortState, UsbPort } from "./usb-port.ts";
import { Video } from "./video.ts";

export type { VirtualSwitchOptions };

/** A console with one USB port and a VSYNC output, running a game that reads its pad once a frame. */
export class VirtualSwitch {
  onVsync?: (high: boolean) => void;
  /** From VSYNC to the game's read. No board can see it. */
  readonly readOffsetUs: number;
  readonly sofs: StartOfFrames;
  private readonly refreshUs: number;
  private pollUs: number;
  /** The clock's nanoseconds in one millisecond of the console's USB. */
  private readonly millisecond: number;
  private readonly video: Video;
  private readonly port: UsbPort;
  private readonly skippedReads = new Set<number>();

  constructor(
    private readonly clock: VirtualClock,
    options: VirtualSwitchOptions = {},
  ) {
    const option = <Name extends keyof typeof DEFAULT_OPTIONS>(name: Name): (typeof DEFAULT_OPTIONS)[Name] =>
      (options as Partial<typeof DEFAULT_OPTIONS>)[name] ?? DEFAULT_OPTIONS[name];
    const random = seededRandom(option("seed"));
    const videoMillisecond = MILLISECOND / (1 + option("clockErrorPpm") / 1e6);
    this.millisecond = videoMillisecond / (1 + option("usbClockPpm") / 1e6);
    this.pollUs = 1000 * option("pollMs");
    this.refreshUs = 1000 * option("refreshMs");

    const period = (1000 * videoMillisecond) / option("vsyncHz");
    this.video = new Video(clock, clock.nanos + random() * period, period, (high) => this.onVsync?.(high));
    this.video.setSignal(option("vsync"));
    const idealDelayUs = MIN_DELAY_US + random() * (Math.min(MAX_DELAY_US, this.frameUs) - MIN_DELAY_US);
    this.readOffsetUs = options.readOffsetUs ?? (idealDelayUs + this.idealLeadUs + this.refreshUs / 2) % this.frameUs;

    const { phaseJump } = options;
    if (phaseJump) clock.after(phaseJump.atMs * MILLISECOND, () => this.jumpPhase(phaseJump.byUs));

    const firstSofAt = clock.nanos - seededRandom(~option("seed"))() * 2048 * MILLISECOND;
    this.sofs = new StartOfFrames(clock, firstSofAt, this.millisecond, option("sofLossRate"));
    this.port = new UsbPort(clock, random, {
      sofs: this.sofs,
      game: new RumblingGame(this, option("seed"), options),
      pollPeriod: option("pollMs") * this.millisecond,
      refreshPeriod: option("refreshMs") * this.millisecond,
      outputPeriod: option("outputIntervalMs") * this.millisecond,
      wiredCommunication: option("wiredCommunication"),
      motion: option("motion"),
      setReport: option("setReport"),
      repeatsHandshake: option("repeatsHandshake"),
    });
  }

  get state(): PortState {
    return this.port.state;
  }

  /** What the device did wrong, oldest first. */
  get errors(): readonly ProtocolError[] {
    return this.port.errors;
  }

  /** One for each time that a pad was enumerated and polled. */
  get connections(): readonly PadRecord[] {
    return this.port.records;
  }

  /** Every report of the latest connection. */
  get collected(): CollectedReports {
    return this.port.records.at(-1)?.collected ?? { timeUs: new Float64Array(), reports: new Uint8Array() };
  }

  plug(device: UsbDevice): void {
    this.port.plug(device);
  }

  /** To the device, the bus falls idle. */
  unplug(): void {
    this.port.plug(undefined);
  }

  /** A calibration that is true on any connection: only the refresh's phase separates this deadline from the real one. */
  idealCalibration(connectionId = 0): Calibration {
    const afterVsync = (us: number): number => ((us % this.frameUs) + this.frameUs) % this.frameUs;
    const deadlineUs = this.readOffsetUs - this.refreshUs / 2;
    const delayUs = Math.round(clamp(afterVsync(deadlineUs - this.idealLeadUs), MIN_DELAY_US, MAX_DELAY_US));
    return {
      delayUs,
      deadlineUs: Math.round(delayUs + afterVsync(deadlineUs - delayUs)),
      uncertaintyUs: this.refreshUs / 2,
      pollUs: this.pollUs,
      connectionId,
    };
  }

  /** The number of the video frame whose read is the first at or after that time; by default, now. */
  nextRead(timeUs = this.clock.nanos / MICROSECOND): number {
    return this.video.firstFrameFrom((timeUs - this.readOffsetUs) * MICROSECOND);
  }

  /** When the game reads on that video frame, in the clock's nanoseconds; undefined if it lags. */
  readTime(frame: number): number | undefined {
    return this.skippedReads.has(frame) ? undefined : this.video.startOf(frame) + this.readOffsetUs * MICROSECOND;
  }

  /** The latest connection's pad states that the game read in that time. A frame that lagged has none. */
  statesRead(fromUs = 0, toUs = Infinity): Uint8Array {
    return this.port.records.at(-1)?.statesAt(this.readTimes(fromUs, toUs)) ?? new Uint8Array();
  }

  /** What the game read in that time, over all connections; neutral while it had no pad. */
  framesRead(fromUs = 0, toUs = Infinity): SwitchFrames {
    const times = this.readTimes(fromUs, toUs);
    const frames = neutralSwitchFrames(times.length);
    for (const record of this.port.records) {
      const first = times.findIndex((nanos) => nanos >= record.readyAt);
      if (first < 0) continue;
      const part = record.framesAt(times.subarray(first).filter((nanos) => nanos < record.endedAt));
      frames.buttons.set(part.buttons, first);
      frames.leftStick.set(part.leftStick, 2 * first);
      frames.rightStick.set(part.rightStick, 2 * first);
      if (!part.motion) continue;
      frames.motion ??= restingMotion(frames.length);
      frames.motion.set(part.motion, MOTION_AXES * first);
    }
    return frames;
  }

  /** Takes effect after the next poll. */
  setPollMs(pollMs: number): void {
    this.pollUs = 1000 * pollMs;
    this.port.setPollPeriod(pollMs * this.millisecond);
  }

  /** Connects or pulls the VSYNC wire. */
  setVsync(on: boolean): void {
    this.video.setSignal(on);
  }

  /** Moves the video and the game's reads, as a change of resolution may. Nothing shows on USB. */
  jumpPhase(byUs: number): void {
    this.video.jump(byUs * MICROSECOND);
  }

  dropVsyncEdges(count: number): void {
    this.video.dropEdges(count);
  }

  /** A false pulse, this long after the next true one. */
  addVsyncEdge(afterUs = 2000): void {
    this.video.addEdge(afterUs * MICROSECOND);
  }

  /** Resets the bus now, and enumerates the device again. */
  busReset(): void {
    this.port.restart(0);
  }

  suspend(): void {
    this.port.suspend();
  }

  resume(): void {
    this.port.resume();
  }

  /** The game lags, and does not read its pad on that video frame. */
  skipRead(frame = this.nextRead()): void {
    this.skippedReads.add(frame);
  }

  /** Asks a working Pro Controller something, as a console does when a game starts or stops its rumble. */
  sendSubcommand(id: number, ...values: number[]): void {
    this.port.sendSubcommand(id, values);
  }

  private get frameUs(): number {
    return this.video.period / MICROSECOND;
  }

  /** A frame edge is safe from a poll period to a frame before the deadline; this is the middle. */
  private get idealLeadUs(): number {
    return (this.pollUs + this.frameUs) / 2;
  }

  private readTimes(fromUs: number, toUs: number): Float64Array {
    const first = this.nextRead(fromUs);
    const times = new Float64Array(Math.max(0, Math.min(this.nextRead(toUs), this.nextRead()) - first));
    let count = 0;
    for (let frame = first; frame < first + times.length; frame++) {
      const readAt = this.readTime(frame);
      if (readAt !== undefined) times[count++] = readAt;
    }
    return times.subarray(0, count);
  }
}
