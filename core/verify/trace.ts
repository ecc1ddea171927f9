import type { PadName } from "../consoles/pad.ts";
import type { WaitKind, WaitOutcome } from "../plan/waits.ts";

export const BOARD_NAMES = ["pico", "esp32", "espruino-pico", "swicc", "2wicc"] as const;

export type BoardName = (typeof BOARD_NAMES)[number];

export const EVIDENCE = ["virtual board", "real Espruino in the chip emulator", "board on a serial port"] as const;

/** What ran the firmware. Every figure and verdict is labelled with it. */
export type Evidence = (typeof EVIDENCE)[number];

export const CLOCKS = ["vsync", "usb", "internal", "poll"] as const;

/** What paces frames. `usb`: the console's start-of-frame packets. `poll`: its polls, as on the N64. */
export type Clock = (typeof CLOCKS)[number];

/** The delays from VSYNC that a board can keep. */
export const MIN_DELAY_US = 200;
export const MAX_DELAY_US = 16400;

/** The frame number of a neutral report before or after the plan. */
export const IDLE_FRAME = -1;
/** In a stretch that is cut from a run, that of a report which belongs to another stretch. */
export const NEIGHBOUR_FRAME = -2;

/** The highest of some records' frame numbers, or `least` if that is higher. */
export function highestFrame(frames: Int32Array, least: number = IDLE_FRAME): number {
  let highest = least;
  for (const frame of frames) if (frame > highest) highest = frame;
  return highest;
}

export const TRACE_FAULT_KINDS = [
  /** The previous report was still armed at this frame's edge, so this frame never went out. */
  "dropped",
  "underrun",
  /** An N64 poll went unanswered, so the game kept its previous input. */
  "missed-poll",
  "console-off",
  /** An N64 had power, but sent no polls. */
  "console-silent",
  /** An N64 game asked who is there, as it does when it starts. */
  "console-restarted",
  "vsync-lost",
  "vsync-extra",
  /** Start-of-frame packets stopped, or their count jumped. */
  "usb-clock-lost",
  "bus-reset",
  "suspended",
  "stopped",
  /** What the plan waited for did not come in time. */
  "wait-limit",
  /** The host fell silent, so the board let go of the buttons. */
  "link-lost",
  /** The board restarted or stopped answering. */
  "board-lost",
  /** The trace has no record from this frame on. */
  "trace-full",
] as const;

export type TraceFaultKind = (typeof TRACE_FAULT_KINDS)[number];

export interface TraceFault {
  kind: TraceFaultKind;
  /** The first frame that it affects. */
  frame: number;
  timeUs: number;
}

export interface TracedWait extends WaitOutcome {
  until: WaitKind;
  /** Its first. A trace counts every frame that is played, so each wait moves the plan's later frames on. */
  frame: number;
}

/** What `calibrate` learnt about one console. */
export interface Calibration {
  /** From VSYNC to the frame edge. */
  delayUs: number;
  /**
   * The game reads the last report collected by this time after VSYNC, where a frame's report is armed `delayUs`
   * after that same VSYNC. It lies between `delayUs` and one frame later.
   */
  deadlineUs: number;
  /** How far the deadline may be off, either way. */
  uncertaintyUs: number;
  pollUs: number;
  /** `BoardStatus.connectionId` when it was made or confirmed. It counts on no other connection. */
  connectionId: number;
  /** Present if it was made with no VSYNC. Its times are then from the USB clock's beats, and count for no other clock. */
  clock?: "usb";
}

/** What probes around a run showed of the game's read. */
export interface Confirmation {
  probes: number;
  /** With no VSYNC: the most that the deadline was off the calibrated one at any time in the run. */
  uncertaintyUs?: number;
  /** With that, the calibration's own. The probes vouch for no other calibration, and on no other connection. */
  connectionId?: number;
  deadlineUs?: number;
  /** Why they showed nothing. */
  failure?: string;
}

/** What a board observed at its output. Times are microseconds on its own clock, and never wrap. */
export interface Trace {
  board: BoardName;
  evidence: Evidence;
  pad: PadName;
  clock: Clock;
  /**
   * How much the board can see. `collected`: each report that the console took, timed. `emitted`: each state that it
   * put out, timed. `recorded`: those states in order, with no times (every time is NaN).
   */
  observes: "collected" | "emitted" | "recorded";
  /** From VSYNC to the frame edge. */
  delayUs: number;
  /** Every VSYNC edge seen, also when it did not pace the frames. */
  vsyncUs: Float64Array;
  /** When the USB clock paced the frames: where it put the start of each, in place of VSYNC. */
  usbBeatsUs?: Float64Array;
  /** The moments at which a report was armed, with the plan's frame number or `IDLE_FRAME`. */
  edges: { timeUs: Float64Array; frame: Int32Array };
  /** The output, read back after it went out: `Pad.reportBytes` each. `toggle` is USB's DATA0 or DATA1, where known. */
  outputs: { timeUs: Float64Array; frame: Int32Array; reports: Uint8Array; toggle?: Uint8Array };
  /** Every output report that carried rumble, as it came: `RUMBLE_REPORT_BYTES` each. Only a Pro Controller gets any. */
  rumble?: { timeUs: Float64Array; reports: Uint8Array };
  faults: TraceFault[];
  /** In order. A part of a trace has those that ended in it. */
  waits?: TracedWait[];
  connectionId: number;
  calibration?: Calibration;
  /** Its file ends early, so what came after is unknown. */
  isCutShort?: true;
  /** The host adds it after the run, so of a trace's parts only the last has it. */
  confirmation?: Confirmation;
  /** The stick profile that the plan was encoded with. The host adds it. */
  profile?: string;
  /** The neutral frames before frame 0, where they were chosen. The host adds it. */
  leadInFrames?: number;
}
