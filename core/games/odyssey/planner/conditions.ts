import { STICK_PROFILES, throughProfile } from "../../../consoles/switch/profiles.ts";
import type { StickProfile } from "../../../consoles/switch/stick-profile.ts";
import { type PollingModel, phaseSurvival, pollingModel, readPatterns } from "../phases.ts";
import { findSpins, type Validation } from "../spin.ts";
import type { SpinRequest } from "./request.ts";

/** The profiles and phases under which a plan must hold. */
export class Conditions {
  readonly profiles: readonly StickProfile[];
  readonly polling?: PollingModel;
  /** Each distinct set of frames that the game can miss, beginning with none. */
  readonly skips: boolean[][] = [[]];
  /** A value that lasts this many frames is always read. */
  readonly holdFrames: number = 1;

  constructor({ profiles = STICK_PROFILES, anyPhase }: SpinRequest) {
    this.profiles = profiles;
    if (!anyPhase) return;
    this.polling = pollingModel(anyPhase);
    const distinct = new Map<string, boolean[]>();
    for (const { lag } of readPatterns(this.polling)) {
      const read = new Set(Array.from(lag, (late, frame) => frame - late));
      const skipped = Array.from({ length: Math.max(...read) }, (_, frame) => !read.has(frame));
      const key = skipped.map(Number).join("").replace(/0+$/, "");
      distinct.set(key, skipped);
      this.holdFrames = Math.max(this.holdFrames, ...key.split("0").map((run) => run.length + 1));
    }
    this.skips.push(...distinct.values());
  }

  /** The most frames that the game can miss between the first and last of a motion. */
  mostSkipped(frames: number): number {
    return this.skips.reduce((most, skipped) => Math.max(most, skipped.slice(1, frames - 1).filter(Boolean).length), 0);
  }

  /** The profile that shortens the stick most, if any is known to. */
  get shortest(): StickProfile | undefined {
    const least = Math.min(...this.profiles.map(({ maxTilt = 1 }) => maxTilt));
    return this.profiles.find(({ maxTilt }) => maxTilt === least && least < 1);
  }

  /** The values themselves, then as each profile delivers them. */
  received(sticks: Int16Array): Int16Array[] {
    return [sticks, ...this.profiles.map((profile) => throughProfile(sticks, profile))];
  }

  /**
   * The exact simulator has the last word on every plan. Returns the soonest frame on which the spin validates, if it
   * does so by the wanted frame under every condition.
   */
  soonestValidation(sticks: Int16Array, wanted: Validation): number | undefined {
    let soonest = wanted.frame;
    for (const received of this.received(sticks)) {
      const [first] = findSpins(received);
      if (first?.direction !== wanted.direction || first.frame > wanted.frame) return undefined;
      if (this.polling && phaseSurvival(received, [wanted], this.polling)[0] < 1) return undefined;
      soonest = Math.min(soonest, first.frame);
    }
    return soonest;
  }
}
