import { proPad } from "../../../core/consoles/switch/pads/pro.ts";
import type { Random } from "../../../core/random.ts";
import { type Alarm, MICROSECOND, MILLISECOND, type Steps, type VirtualClock } from "../clock.ts";
import type { UsbDevice } from "../usb/device.ts";
import { type ProtocolError, type ReportError, UsbFailure } from "../usb/device.ts";
import type { StartOfFrames } from "../usb/start-of-frame.ts";
import { type ConfiguredPad, enumerate, RECOVERY } from "./enumerate.ts";
import { InterruptPipes } from "./interrupt-pipes.ts";
import { PadRecord } from "./pad-record.ts";
import { ProHost } from "./pro-host.ts";
import { RUMBLE_PERIOD, type RumblingGame } from "./rumbling-game.ts";

const ATTACH_DEBOUNCE = 100 * MILLISECOND;
const MAX_ATTEMPTS = 3;
/** A pad that goes wrong on every poll must not fill the memory. */
const MAX_ERRORS = 1000;
const MAX_ADDRESS = 127;

/**
 * `ignored`: the device is no known pad, or wired communication is off. `failed`: the console gave up on it.
 * `handshake`: a Pro Controller is configured, but games do not see it yet.
 */
export type PortState = "empty" | "enumerating" | "ignored" | "handshake" | "ready" | "suspended" | "failed";

/** Periods are in the clock's nanoseconds. */
export interface PortSettings {
  sofs: StartOfFrames;
  game: RumblingGame;
  pollPeriod: number;
  refreshPeriod: number;
  outputPeriod: number;
  wiredCommunication: boolean;
  motion: boolean;
  setReport: boolean;
  repeatsHandshake: boolean;
}

/** One of the console's USB ports: it takes whatever is attached from reset to a working pad. */
export class UsbPort {
  state: PortState = "empty";
  readonly records: PadRecord[] = [];
  readonly errors: ProtocolError[] = [];
  private device?: UsbDevice;
  private address = 0;
  private attempts = 0;
  private process?: Alarm;
  private pipes?: InterruptPipes;
  private proHost?: ProHost;
  /** From the last handshake, until the device leaves the bus. */
  private knownSticks?: PadRecord["sticks"];
  private readonly subcommands: number[][] = [];

  constructor(
    private readonly clock: VirtualClock,
    private readonly random: Random,
    private readonly settings: PortSettings,
  ) {}

  plug(device: UsbDevice | undefined): void {
    if (this.device) {
      this.device.onAttachChange = undefined;
      if (this.device.attached) this.device.suspend();
    }
    this.device = device;
    const meet = (): void => {
      this.knownSticks = undefined;
      this.restart(ATTACH_DEBOUNCE);
    };
    if (device) device.onAttachChange = meet;
    meet();
  }

  /** Drops the pad, and resets the bus after `wait` if a device is attached. */
  restart(wait: number, attempts = 0): void {
    this.disconnect();
    this.attempts = attempts;
    this.state = this.device?.attached ? "enumerating" : "empty";
    if (this.device?.attached) this.run(this.connect(this.device, wait));
  }

  setPollPeriod(period: number): void {
    this.settings.pollPeriod = period;
    if (this.pipes) this.pipes.period = period;
  }

  suspend(): void {
    if (!this.device?.attached || this.state === "suspended") return;
    if (this.state !== "ready") this.disconnect();
    this.process?.cancel();
    this.pipes?.stop();
    this.state = "suspended";
    this.device.suspend();
  }

  resume(): void {
    if (this.state !== "suspended") return;
    this.device?.resume();
    this.device?.hear?.(this.settings.sofs);
    if (!this.pipes) {
      this.restart(RECOVERY);
      return;
    }
    this.state = "ready";
    this.pipes.startAt(this.clock.nanos + RECOVERY);
    this.run(this.sendOutputs(this.pipes));
  }

  sendSubcommand(id: number, values: number[]): void {
    if (this.state !== "ready" || !this.pipes || !this.proHost) throw new Error("no Pro Controller is connected");
    if (this.subcommands.push([id, ...values]) === 1) this.process?.schedule(0);
  }

  private readonly reportError: ReportError = (kind, message) => {
    if (this.errors.length < MAX_ERRORS) this.errors.push({ kind, message, timeUs: this.clock.nanos / MICROSECOND });
  };

  private *connect(device: UsbDevice, wait: number): Steps {
    yield wait;
    this.address = (this.address % MAX_ADDRESS) + 1;
    const target = yield* enumerate(device, this.address, this.reportError, this.settings.sofs);
    if (!target || !this.settings.wiredCommunication) {
      this.state = "ignored";
      return;
    }
    const { refreshPeriod } = this.settings;
    const record = new PadRecord(target.pad, this.clock.nanos + this.random() * refreshPeriod, refreshPeriod);
    this.records.push(record);
    const pipes = this.openPipes(device, target, record);
    if (target.pad === proPad) {
      this.state = "handshake";
      this.settings.game.resume();
      const rumble = (): number[] => this.settings.game.words(this.clock.nanos);
      this.proHost = new ProHost(pipes, rumble, this.settings.setReport ? target.control : undefined);
      if (this.settings.repeatsHandshake || !this.knownSticks)
        this.knownSticks = yield* this.proHost.connect(this.settings.motion);
      record.sticks = this.knownSticks;
    }
    this.state = "ready";
    this.attempts = 0;
    record.readyAt = this.clock.nanos;
    yield* this.sendOutputs(pipes);
  }

  private openPipes(device: UsbDevice, target: ConfiguredPad, record: PadRecord): InterruptPipes {
    this.pipes = new InterruptPipes(this.clock, device, target, this.settings.pollPeriod, {
      onReport: (report) => {
        record.add(this.clock.nanos, report);
        this.proHost?.receive(report);
      },
      onError: this.reportError,
      onFailure: (failure) => this.retry(failure),
    });
    this.pipes.startAt(this.clock.nanos + this.random() * this.settings.pollPeriod);
    return this.pipes;
  }

  private *sendOutputs(pipes: InterruptPipes): Steps {
    const { game, outputPeriod } = this.settings;
    game.resume();
    for (let idleAt = 0; ; ) {
      for (; this.proHost && this.subcommands.length > 0; this.subcommands.shift()) {
        const [id, ...values] = this.subcommands[0];
        yield* this.proHost.subcommand(id, ...values);
      }
      const { nanos } = this.clock;
      if (this.proHost) game.advance(this.records.at(-1) as PadRecord, nanos);
      if (!pipes.sending && (!this.proHost || nanos >= idleAt || game.isRumbling(nanos))) {
        pipes.send(this.proHost?.rumbleReport() ?? new Uint8Array(8));
        idleAt = nanos + outputPeriod;
      }
      yield this.proHost ? Math.min(RUMBLE_PERIOD, outputPeriod) : outputPeriod;
    }
  }

  private run(steps: Steps): void {
    const process: Alarm = this.clock.after(0, () => {
      try {
        const step = steps.next();
        // The device may have detached during that step, which starts another process.
        if (!step.done && this.process === process) process.schedule(step.value);
      } catch (error) {
        if (!(error instanceof UsbFailure)) throw error;
        if (this.process === process) this.retry(error);
      }
    });
    this.process = process;
  }

  private retry(failure: UsbFailure): void {
    this.reportError(failure.kind, failure.message);
    if (this.attempts + 1 < MAX_ATTEMPTS) {
      this.restart(ATTACH_DEBOUNCE, this.attempts + 1);
      return;
    }
    this.disconnect();
    this.state = "failed";
  }

  private disconnect(): void {
    this.process?.cancel();
    this.pipes?.stop();
    const record = this.records.at(-1);
    if (record && this.pipes) record.endedAt = this.clock.nanos;
    this.process = this.pipes = this.proHost = undefined;
    this.subcommands.length = 0;
  }
}
