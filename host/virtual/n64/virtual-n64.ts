import { type Random, seededRandom, wholeBetween } from "../../../core/random.ts";
import { type Alarm, MICROSECOND, MILLISECOND, type Steps, type VirtualClock } from "../clock.ts";
import { Command, type JoybusPort } from "./joybus-port.ts";

/** A controller with no pak. */
const IDENTITY = 0x050002;
const VIDEO_FRAME = Math.round(1e9 / 59.826);
const SAMPLE_BYTES = 4;
/** Long enough for the answer to any command. */
const NOISE_GAP = 200 * MICROSECOND;
const LOADS_PER_LAG = 0.01;
const LONGEST_LOAD_FRAMES = 90;
/** Over two hours. Later polls are only counted, so that an endless run takes no more memory. */
const RECORDED_POLLS = 2 ** 18;

export interface VirtualN64Options {
  seed?: number;
  /** The share of the game's ticks that come late. Default: 0.05. */
  lag?: number;
  /** How the game asks who is there: `reset` in the Japanese and US releases (the default), else `identify`. */
  bootQuery?: "reset" | "identify";
}

/** A console that reads port 1 as Super Mario 64 does, and keeps its own record of what the game read. It starts off. */
export class VirtualN64 {
  /** The time of each poll since the game started. */
  polledAtUs: number[] = [];
  /** The polls that came late. */
  lagged: number[] = [];
  /** The polls that got no good reply, at which the game kept its previous input. */
  unanswered: number[] = [];
  private read: number[] = [];
  private polls = 0;
  private found = false;
  private game?: Alarm;
  private readonly random: Random;
  private readonly faults = new Map<number, () => Steps>();

  constructor(
    private readonly clock: VirtualClock,
    readonly port: JoybusPort,
    private readonly options: VirtualN64Options = {},
  ) {
    this.random = seededRandom(options.seed ?? 1);
  }

  /** The game's input on each tick since it started. */
  statesRead(): Uint8Array {
    const states = new DataView(new ArrayBuffer(SAMPLE_BYTES * this.read.length));
    for (const [tick, sample] of this.read.entries()) states.setUint32(SAMPLE_BYTES * tick, sample);
    return new Uint8Array(states.buffer);
  }

  switchOn(): void {
    if (this.game) return;
    this.port.setPower(true);
    this.game = this.clock.spawn(this.untilSwitchedOff());
  }

  switchOff(): void {
    this.game?.cancel();
    this.game = undefined;
    this.port.setPower(false);
  }

  /** Runs `fault` once, just ahead of that poll. It may use the port, or wait, which holds the game up. */
  before(poll: number, fault: () => Steps): void {
    this.faults.set(poll, fault);
  }

  /** The game starts, as after Reset. It never reads a controller that misses its one query. */
  *boot(): Steps {
    yield this.between(500, 900) * MILLISECOND;
    [this.polledAtUs, this.lagged, this.unanswered, this.read] = [[], [], [], []];
    this.polls = 0;
    this.found = (yield* this.port.exchange(Command[this.options.bootQuery ?? "reset"])) === IDENTITY;
    yield this.between(1, 4) * VIDEO_FRAME;
  }

  /** One tick of the game. Noise may have made another command of its poll. */
  *poll(sent: number = Command.poll): Steps {
    const isRecorded = this.polls < RECORDED_POLLS;
    if (isRecorded) this.polledAtUs.push(this.clock.nanos / MICROSECOND);
    const reply = yield* this.port.exchange(sent);
    const sample = this.found && sent === Command.poll ? reply : undefined;
    this.polls++;
    if (!isRecorded) return;
    if (sample === undefined) this.unanswered.push(this.read.length);
    this.read.push(sample ?? this.read.at(-1) ?? 0);
  }

  private *untilSwitchedOff(): Steps {
    yield* this.port.deafTo(this.powerUpNoise());
    yield* this.boot();
    for (;;) {
      const fault = this.faults.get(this.polls);
      if (fault && this.faults.delete(this.polls)) yield* fault();
      const startedAt = this.clock.nanos;
      yield* this.poll();
      const lagFrames = this.lagFrames();
      if (lagFrames && this.polls < RECORDED_POLLS) this.lagged.push(this.polls);
      const jitter = this.between(-200, 200) * MICROSECOND;
      yield startedAt + (2 + lagFrames) * VIDEO_FRAME + jitter - this.clock.nanos;
    }
  }

  /** Bursts of random pulses, and the worst that they could spell. */
  private *powerUpNoise(): Steps {
    for (let bursts = this.between(2, 8); bursts > 0; bursts--) {
      for (let pulses = this.between(1, 40); pulses > 0; pulses--)
        yield* this.port.pulse(this.between(100, 6000), this.between(100, 6000));
      yield NOISE_GAP + this.between(0, 10 * MILLISECOND);
    }
    for (const command of [Command.poll, Command.reset, Command.poll]) {
      yield* this.port.send([command]);
      yield NOISE_GAP;
    }
  }

  private lagFrames(): number {
    if (this.random() >= (this.options.lag ?? 0.05)) return 0;
    return this.between(1, this.random() < LOADS_PER_LAG ? LONGEST_LOAD_FRAMES : 2);
  }

  private between(least: number, most: number): number {
    return wholeBetween(this.random, least, most);
  }
}
