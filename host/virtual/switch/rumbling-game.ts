// The virtual game: it steps its own model on what it reads from a Pro Controller, and rumbles that pad.

import {
  BAND_HZ,
  FAINTEST_LEVEL,
  FULL_LEVEL,
  HIGH,
  LOW,
  MIDDLE_PITCH,
  MOST_SAMPLES,
  type Motor,
  SAMPLE_US,
  STEPS_PER_OCTAVE,
  silentMotor,
} from "../../../core/consoles/switch/pads/rumble-codes.ts";
import { rumbleFor } from "../../../core/games/index.ts";
import type { GameRumble, RumbleModel, TimedPulse } from "../../../core/games/probes.ts";
import { type Random, seededRandom } from "../../../core/random.ts";
import { MICROSECOND, MILLISECOND } from "../clock.ts";
import type { VirtualGameOptions } from "./options.ts";
import type { PadRecord } from "./pad-record.ts";
import { RumbleEncoder } from "./rumble-encoder.ts";

/** While it rumbles, a console sends a report this often. */
export const RUMBLE_PERIOD = MOST_SAMPLES * SAMPLE_US * MICROSECOND;
const REPORTS_A_MINUTE = (60_000 * MILLISECOND) / RUMBLE_PERIOD;
const BOTH_MOTORS = [0, 1];
/** A pulse holds its strength for one report, and then fades by this many octaves. */
const FADE_OCTAVES = 3;
/** Hums from the scene's sounds, which last about half of the time. */
const BACKGROUND = { perMinute: 90, strength: [0.01, 0.1], pitchHz: [60, 600], ms: [100, 800] } as const;

/** The console's side of the game's reads. Frames are video frames. */
export interface Reads {
  /** The first frame whose read is still to come. */
  nextRead(): number;
  /** In the clock's nanoseconds; undefined for a frame on which the game lags. */
  readTime(frame: number): number | undefined;
  skipRead(frame: number): void;
}

interface Playing extends TimedPulse {
  dueAt: number;
  motors: readonly number[];
  /** Samples sent. */
  age: number;
}

export class RumblingGame {
  private readonly game = rumbleFor("switch") as GameRumble;
  private readonly model: RumbleModel = this.game.start();
  private readonly random: Random;
  private readonly encoders: RumbleEncoder[];
  private pulses: Playing[] = [];
  private frame = 0;
  private hasHadInput = false;
  private idleReports = 0;

  constructor(
    private readonly reads: Reads,
    seed: number,
    private readonly options: VirtualGameOptions,
  ) {
    // Apart from the console's own numbers, so that no option here moves a phase there.
    this.random = seededRandom(Math.imul(seed, 0x2545f491) + 1);
    this.encoders = BOTH_MOTORS.map(() => new RumbleEncoder(this.random));
  }

  /** It stands still while it has no Pro Controller. */
  resume(): void {
    this.frame = this.reads.nextRead();
    this.pulses = [];
  }

  /** Plays the frames up to now. Call it every `RUMBLE_PERIOD`. */
  advance(record: PadRecord, nanos: number): void {
    for (const end = this.reads.nextRead(); this.frame < end; this.frame++) {
      const readAt = this.reads.readTime(this.frame);
      if (readAt !== undefined) this.step(record, readAt);
    }
    const { strayRumble = 0, backgroundRumble } = this.options;
    if (strayRumble > 0 && this.random() < strayRumble / REPORTS_A_MINUTE)
      this.play(this.game.pulses[Math.floor(this.random() * this.game.pulses.length)], nanos);
    if (!backgroundRumble) return;
    if (this.model.isPaused) this.pulses = this.pulses.filter(({ motors }) => motors === BOTH_MOTORS);
    else if (this.random() < BACKGROUND.perMinute / REPORTS_A_MINUTE) {
      const [strength, pitchHz, ms] = [BACKGROUND.strength, BACKGROUND.pitchHz, BACKGROUND.ms].map(this.between);
      this.play({ strength, pitchHz, ms }, nanos, [Math.round(this.random())]);
    }
  }

  /** Whether a report is due. */
  isRumbling(nanos: number): boolean {
    return this.pulses.some(({ dueAt }) => dueAt <= nanos) || !this.encoders.every(({ isSilent }) => isSilent);
  }

  /** Each motor's word for the next report, which must then be sent. */
  words(nanos: number): number[] {
    if (!this.isRumbling(nanos)) {
      const holding = this.idleReports++ % 2;
      return this.encoders.map((encoder, motor) => encoder.idle(motor === holding));
    }
    const due = this.pulses.filter(({ dueAt }) => dueAt <= nanos);
    const words = this.encoders.map((encoder, motor) => {
      const own = due.filter(({ motors }) => motors.includes(motor));
      return encoder.encode(Array.from({ length: MOST_SAMPLES }, (_, sample) => mix(own, sample)));
    });
    for (const pulse of due) pulse.age += MOST_SAMPLES;
    this.pulses = this.pulses.filter(({ age, ms }) => age * SAMPLE_US < 1000 * ms);
    return words;
  }

  private readonly between = ([least, most]: readonly [number, number]): number =>
    least + this.random() * (most - least);

  private step(record: PadRecord, readAt: number): void {
    const { lag, lostRumble = 0, rumbleLatencyMs = [15, 80] } = this.options;
    const { buttons, leftStick } = record.inputAt(readAt);
    if (lag && !this.hasHadInput && (buttons[0] || leftStick[0] || leftStick[1])) {
      this.hasHadInput = true;
      for (let frame = 0; frame < lag.frames; frame++) this.reads.skipRead(this.frame + lag.after + frame);
    }
    const pulse = this.model.step(leftStick[0], leftStick[1], buttons[0]);
    if (!pulse || this.random() < lostRumble) return;
    // The wait for the next report is part of the latency.
    const [least, most] = rumbleLatencyMs.map((ms) => ms * MILLISECOND);
    this.play(pulse, readAt + this.between([least, Math.max(least, most - RUMBLE_PERIOD)]));
  }

  private play(pulse: TimedPulse, dueAt: number, motors = BOTH_MOTORS): void {
    if (this.options.rumble !== false) this.pulses.push({ ...pulse, dueAt, motors, age: 0 });
  }
}

/** Each band plays the strongest of its pulses. */
function mix(pulses: readonly Playing[], sample: number): Motor {
  const motor = silentMotor();
  for (const { strength, pitchHz, ms, age } of pulses) {
    const faded = (Math.max(0, age + sample - MOST_SAMPLES) * SAMPLE_US) / (1000 * ms);
    const level = Math.round(FULL_LEVEL + STEPS_PER_OCTAVE * (Math.log2(strength) - FADE_OCTAVES * faded));
    const band = pitchHz < BAND_HZ[HIGH] ? LOW : HIGH;
    const pitch = Math.round(MIDDLE_PITCH + STEPS_PER_OCTAVE * Math.log2(pitchHz / BAND_HZ[band]));
    if (level >= FAINTEST_LEVEL && level > motor[band].level) motor[band] = { level, pitch };
  }
  return motor;
}
