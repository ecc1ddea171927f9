// What a game gives to calibration: probes, and the rumble by which it answers them in place of a person.

import type { SwitchFrames } from "../plan/frames.ts";
import type { Pulse } from "../verify/rumble/events.ts";

/** Moves that work only when the game reads every frame, from which calibration learns when it reads. */
export interface Probes {
  /** Works at any delay. */
  control(): SwitchFrames;
  /** Fails if one frame is skipped. `index` counts the probes played. */
  timing(index: number): SwitchFrames;
  /** How many times the move comes out of these left sticks, as x, y pairs, and buttons. */
  successesIn(sticks: Int16Array, buttons: Uint32Array): number;
  /** Default: the console's. */
  leadInFrames?: number;
}

/** A pulse during a probe. Its frame counts back from the probe's end, so it is negative until then. */
export type Heard = Pulse & { frame: number };

/** What a control has taught of one console's rumble. */
export interface Listener {
  /** Whether the probe's move came out. Undefined when rumble that was lost or stray leaves that open. */
  answer(heard: readonly Heard[]): boolean | undefined;
  /** Whether any of it could pass for part of an answer. */
  recognises(heard: readonly Heard[]): boolean;
}

/** Probes after which the game rumbles in one way if it read every frame, and else in another. */
export interface RumbleProbes extends Probes {
  /** Played before the first probe, and after the last. */
  enter?: SwitchFrames;
  leave?: SwitchFrames;
  /** The control that must rumble, and what it does, as a noun phrase. */
  rumbling: { frames: SwitchFrames; text: string };
  /** The control that must not. */
  silent: { frames: SwitchFrames; text: string };
  /** Undefined unless the first control rumbled as it must. */
  learn(heard: readonly Heard[]): Listener | undefined;
}

export const RUMBLE_PROBE_NAMES = ["play", "menu"] as const;

/** `play` moves the player's character; `menu` leaves it where it stands. */
export type RumbleProbeName = (typeof RUMBLE_PROBE_NAMES)[number];

export type TimedPulse = Pulse & { ms: number };

/** The game as the virtual console runs it. */
export interface RumbleModel {
  /** One frame. Gives the rumble that it starts. */
  step(stickX: number, stickY: number, buttons: number): TimedPulse | undefined;
  /** The scene does not rumble meanwhile. */
  isPaused: boolean;
}

export interface GameRumble {
  probes: Record<RumbleProbeName, () => RumbleProbes>;
  start(): RumbleModel;
  /** Each that the model can give. */
  pulses: readonly TimedPulse[];
}
