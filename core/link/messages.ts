// The host asks, and the board answers, one packet each; a board never speaks first.
//
// | What goes wrong                  | What happens next                                                     |
// |----------------------------------|-----------------------------------------------------------------------|
// | A request is damaged or lost     | The board ignores it; the host times out and sends it again           |
// | A reply is damaged or lost       | The host asks again; the board knows the number and repeats its reply |
// | A reply comes twice, or late     | Its number is stale, and the host ignores it                          |
// | A fast rate is unreliable        | The host falls silent, the board drops to `BASE_BAUD`, a slower one is tried |
// | The host dies while it streams   | The board goes neutral after `HOST_SILENCE_MS`                        |
// | The board restarts               | It does not know the run, which the host ends as `board-lost`         |

import type { Wiring } from "../boards/wiring.ts";
import type { PadName } from "../consoles/pad.ts";
import type { Finding } from "../verify/findings.ts";
import type { BoardName, Calibration, Clock } from "../verify/trace.ts";

export const PROTOCOL_VERSION = 2;
export const BASE_BAUD = 115200;
/** With no good packet for this long, a board returns to `BASE_BAUD`. */
export const BAUD_SILENCE_MS = 1000;
/** Long enough for the host to try every slower rate first. */
export const HOST_SILENCE_MS = 8000;

/** An N64 that has power and sends no poll for this long has crashed, or runs no game. */
export const N64_SILENCE_MS = 10000;

export const DEFAULT_DELAY_US = 10000;

/** Why a run ended. */
export const Ending = {
  none: 0,
  finished: 1,
  underrun: 2,
  vsyncLost: 3,
  vsyncExtra: 4,
  busReset: 5,
  suspended: 6,
  stopped: 7,
  linkLost: 8,
  consoleOff: 9,
  consoleSilent: 10,
  consoleRestarted: 11,
  usbClockLost: 12,
  waitLimit: 16,
} as const;

export interface Hello {
  protocol: number;
  board: BoardName;
  espruino: string;
  /** The default first. */
  pads: PadName[];
  /** Why it has fewer pads than others of its kind. */
  padLimit?: string;
  /** Faster than `BASE_BAUD`, fastest first. */
  baudRates: number[];
  /** The most data in one packet, before base64. */
  packetBytes: number;
  /** On a board that takes uploads in parts (packet.ts): the most data in one, and in the request that ends them. */
  partBytes?: number;
  /** The most that a block may hold when it is unpacked. */
  blockBytes: number;
  hasStorage: boolean;
  /** Whether its tapes may hold waits, and its stored plans loop. */
  canWait?: boolean;
  /** Why this board cannot play. */
  unfit?: string;
}

export interface OutputStatus {
  pad: PadName;
  console: "absent" | "enumerating" | "configured" | "ready" | "suspended" | "unknown";
  connectionId: number;
}

export interface StartOptions {
  vsync: boolean;
  /** Default: the stored calibration's. */
  delayUs?: number;
  /** With none, an N64 gets frame 0 at its first poll, so the run waits for it to be switched on. */
  leadInFrames: number;
}

/** How a run is paced, and what its events are worth. */
export interface RunSetup {
  pad: PadName;
  clock: Clock;
  observes: "collected" | "emitted";
  delayUs: number;
  connectionId: number;
  calibration?: Calibration;
}

export interface RunProgress {
  /** The next frame to go out; negative during the lead-in. */
  frame: number;
  ending: number;
  /** Bytes of events so far. */
  traced: number;
  /** Events were lost after `traced`, for want of room. */
  traceFull: boolean;
  /** How many of the frames so far were added by waits. */
  waited?: number;
  /** What the user must do with the N64 before the run can begin. */
  waitsFor?: "switch-off" | "switch-on";
}

export type FileKind = "plan" | "trace" | "calibration";

/** A stored file's header. What a kind needs besides goes in `about`. */
export interface FileEntry<About = unknown> {
  kind: FileKind;
  name: string;
  bytes: number;
  crc: number;
  about: About;
}

/** A board keeps one trace, of the last run that its button began, and one calibration. */
export const SAVED_TRACE = "last";
export const SAVED_CALIBRATION = "console";

/** How the button repeats a stored plan. */
export interface Loop {
  /** Default: until the button is pressed again. */
  times?: number;
  /** Neutral frames after each round. They are stored as the plan's last. */
  gapFrames: number;
}

export interface AboutPlan {
  pad: PadName;
  frames: number;
  /** Default: the usual one for its pad's console. */
  game?: string;
  /** The stick profile that it was encoded with. */
  profile?: string;
  /** Default: its pad's. */
  leadInFrames?: number;
  /** Whether it must begin with an N64's first poll. Default: whether its lead-in is 0. */
  movie?: boolean;
  finding?: Finding;
  loop?: Loop;
}

export type AboutTrace = RunSetup & RunProgress & { plan: string };

type FileName = { kind: FileKind; name: string };
type None = Record<never, never>;

/** Each command's request and reply. Either may carry data as well. */
export interface Commands {
  hello: [None, Hello];
  /** The board changes its rate once it has replied. */
  baud: [{ rate: number }, None];
  status: [None, OutputStatus & { playing: boolean; calibration?: Calibration }];
  pad: [{ pad: PadName }, None];
  /** Empties the queue of blocks for a new run. */
  prepare: [{ run: number }, { pad: PadName; room: number; ms: number }];
  /** Its data is whole blocks. */
  queue: [{ run: number }, { room: number; ms: number }];
  /** Plays the queue, or else the stored plan of that name. */
  start: [StartOptions & { run: number; name?: string }, RunSetup];
  /** Acknowledges the events before `from`; the reply's data is the next ones. */
  poll: [{ run: number; from: number }, RunProgress & { room: number; playing: boolean }];
  stop: [None, None];
  /** Ends the wait that is on, if it is for a key. */
  resume: [None, None];
  /** Between `prepare` and `start`, on a Pico: that run plays the packets of live.ts, and not the queue. */
  live: [{ run: number }, None];
  /** The file at that place in the list, oldest first. */
  list: [{ index: number }, { file?: FileEntry; freeBytes: number }];
  create: [{ file: FileEntry }, { ms: number }];
  /** Adds its data to the file being created, which exists once it is complete and its CRC holds. */
  append: [None, { ms: number }];
  read: [FileName & { from: number }, None];
  remove: [FileName, None];
  /** An ESP32's stored wiring, and Espruino's name for its chip. */
  wiring: [None, { chip: string; wiring?: Wiring }];
  /** Has an ESP32 use that wiring, for good or for `TRIAL_MS`. */
  wire: [{ wiring: Wiring; keep: boolean }, None];
}

export type CommandName = keyof Commands;

export interface Envelope {
  /** Repeated in the reply. */
  number: number;
  command?: CommandName;
  /** In a reply, why the board refused. */
  error?: string;
}
