import type { N64Frames, SwitchFrames } from "../plan/frames.ts";
import type { StickProfile } from "./switch/stick-profile.ts";

export type PadName = "hori" | "pro" | "n64" | "analog" | "pc-gamepad";

/** What a pad's reports leave for those that follow to be read by. */
export interface ReportMemory {
  sensorOn?: boolean;
  state?: Uint8Array;
}

/** A *state* is the bytes that one frame gives a pad. A *report* is what the console collects, which holds a state. */
interface PadLayout {
  name: PadName;
  stateBytes: number;
  /** The leading bytes of a report that a trace keeps. A multiple of 4. */
  reportBytes: number;
  neutralState: Uint8Array;
  hasRumble?: boolean;
  /** The states inside reports that lie end to end. `memory` goes from one part of a trace to the next. */
  statesOfReports(reports: Uint8Array, memory?: ReportMemory): Uint8Array;
}

export interface SwitchPad extends PadLayout {
  console: "switch";
  hasMotion: boolean;
  defaultProfile: StickProfile;
  encode(frames: SwitchFrames, profile: StickProfile): Uint8Array;
  decode(states: Uint8Array, profile: StickProfile): SwitchFrames;
}

export interface N64Pad extends PadLayout {
  console: "n64";
  hasMotion: false;
  defaultProfile?: undefined;
  encode(frames: N64Frames): Uint8Array;
  decode(states: Uint8Array): N64Frames;
}

export type Pad = SwitchPad | N64Pad;
