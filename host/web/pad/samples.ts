// What a person's pad reports, and how that becomes frames.

import { SYSTEM_BUTTONS } from "../../../core/consoles/switch/buttons.ts";
import { RESTING_MOTION } from "../../../core/consoles/switch/motion.ts";
import type { Stick } from "../../../core/consoles/switch/stick-profile.ts";
import { MOTION_AXES, neutralSwitchFrames, type SwitchFrames } from "../../../core/plan/frames.ts";
import { FRAME_US } from "../../../core/verify/time.ts";

export const FRAME_MS = FRAME_US / 1000;

/** In game values, as in `SwitchFrames`. */
export interface PadSample {
  /** When the pad came to this state, as `performance.now()` counts. */
  timeMs: number;
  buttons: number;
  leftStick: Stick;
  rightStick: Stick;
  motion?: readonly number[];
}

const NEUTRAL_SAMPLE: PadSample = { timeMs: -Infinity, buttons: 0, leftStick: [0, 0], rightStick: [0, 0] };

export interface PadListener {
  /** Called each time that the pad is read, with the same object for as long as it has not changed. */
  onSample(sample: PadSample): void;
  /** The pad has gone, or cannot be read for now. Whatever it held must be let go. */
  onLost(reason: string): void;
}

export interface UserPad {
  name: string;
  /** How far what is read can be trusted, in sentences. */
  exactness: string;
  close(): void;
}

export function framesOf(samples: readonly PadSample[]): SwitchFrames {
  const frames = neutralSwitchFrames(samples.length);
  if (samples.some(({ motion }) => motion)) frames.motion = new Int16Array(MOTION_AXES * samples.length);
  samples.forEach(({ buttons, leftStick, rightStick, motion = RESTING_MOTION }, frame) => {
    frames.buttons[frame] = buttons;
    frames.leftStick.set(leftStick, 2 * frame);
    frames.rightStick.set(rightStick, 2 * frame);
    frames.motion?.set(motion, MOTION_AXES * frame);
  });
  return frames;
}

/** The latest samples, from which frames can be taken at any phase. */
export class SampleHistory {
  private readonly samples: PadSample[] = [];

  constructor(private readonly keptMs: number) {}

  add(sample: PadSample): void {
    const { samples } = this;
    if (sample !== samples.at(-1)) samples.push(sample);
    while (samples.length > 1 && samples[1].timeMs < sample.timeMs - this.keptMs) samples.shift();
  }

  /** What a game that reads the pad at that time gets. */
  at(timeMs: number): PadSample {
    return this.samples.findLast((sample) => sample.timeMs <= timeMs) ?? NEUTRAL_SAMPLE;
  }

  /** Without Home and Capture, which never reach a game: a plan that held them would leave it. */
  frames(firstMs: number, length: number): SwitchFrames {
    const frames = framesOf(Array.from({ length }, (_, frame) => this.at(firstMs + frame * FRAME_MS)));
    return { ...frames, buttons: frames.buttons.map((buttons) => buttons & ~SYSTEM_BUTTONS) };
  }

  /** The median time from one sample to the next. Undefined with too few to tell. */
  intervalMs(fromMs: number, toMs: number): number | undefined {
    const times = this.samples.map(({ timeMs }) => timeMs).filter((timeMs) => timeMs >= fromMs && timeMs <= toMs);
    const gaps = times.slice(1).map((timeMs, index) => timeMs - times[index]);
    return gaps.sort((a, b) => a - b)[gaps.length >> 1];
  }
}
