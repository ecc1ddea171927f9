import type { Pad, PadName } from "../../../core/consoles/pad.ts";
import type { GameOptions } from "../../../core/games/index.ts";
import type { AboutPlan } from "../../../core/link/messages.ts";
import type { PlanWait, StatePart, WaitKind } from "../../../core/plan/waits.ts";
import type { UploadRate } from "../../../core/results/text.ts";
import type { BoardName, Calibration, Evidence, Trace } from "../../../core/verify/trace.ts";
import type { HostClock } from "./connection.ts";

export interface BoardStatus {
  firmware: string;
  /** The interpreter's version, on boards that run one. */
  espruino?: string;
  pad: PadName;
  /** `configured`: enumerated, but a Pro Controller's handshake is not done. `unknown`: this board cannot tell. */
  console: "absent" | "enumerating" | "configured" | "ready" | "suspended" | "unknown";
  /** Changes whenever the console enumerates the pad again. */
  connectionId: number;
  playing: boolean;
  baudRate: number;
  /** Damaged or lost packets since the port was opened. */
  linkErrors: number;
  calibration?: Calibration;
}

export interface Progress {
  /** `switch-on` and `switch-off` last until the user has done that to the N64. */
  phase: "upload" | "switch-off" | "switch-on" | "play" | "download";
  done: number;
  /** Infinity for a run whose length is not known. */
  total: number;
}

const VERBS = { upload: "Uploading", play: "Playing", download: "Downloading" };

/** How far a board has come, or what the user must do with the N64. */
export function progressText({ phase, done, total }: Progress): string {
  if (phase === "switch-off") return "The console is already on, and this plays from power-on. Switch the console off.";
  if (phase === "switch-on") return "Armed. Switch the console on; if it is on already, check the wiring.";
  const share = `${Math.floor((100 * done) / total)}%${phase === "play" ? `, frame ${done} of ${total}` : ""}`;
  return `${VERBS[phase]}: ${total === Infinity ? `frame ${done}` : share}`;
}

/** A wait that the board is in. */
export interface Waiting {
  until: WaitKind;
  /** Its first frame, counting every frame that the run has played. */
  frame: number;
  /** Ends a wait for a key. The board goes on once it also has the frames that follow. */
  resume(): void;
  /** Aborts when the wait is over, for whatever reason. */
  over: AbortSignal;
}

/** From `Pad.encode`: whole, or in parts that are taken as the board has room for them, and that may never end. */
export type States = Uint8Array | Iterable<StatePart> | AsyncIterable<StatePart>;

/** Gives `send` the state of a person's pad each time that it is read, until the function that it returns is called. */
export type LiveStates = (send: (state: Uint8Array) => void) => () => void;

export interface PlayOptions {
  /** Whether to lock to VSYNC when it is wired. Default: true. */
  vsync?: boolean;
  /** From VSYNC to the frame edge. Default: the calibrated delay, or else 10 ms. */
  delayUs?: number;
  /**
   * Neutral frames, traced, before frame 0. Default: 72, after which the game has forgotten any earlier stick.
   * On the N64 the default is none, which plays from power-on; with any, the run may join a game that is under way.
   */
  leadInFrames?: number;
  /** Stops the run, with the pad neutral. The trace so far is still returned. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** How many frames states that come in parts have in all, where that is known. */
  frames?: number;
  /** Stands for states that go on repeating it, so that a frame which the board cannot play is refused before the run. */
  sample?: Iterable<StatePart>;
  /** Takes the trace in parts as it comes, so the one returned has no records. If it throws, the run stops. */
  onTrace?: (part: Trace) => void | Promise<void>;
  /** Called once in each wait, unless it is over before the host hears of it. If it throws, the run stops. */
  onWait?: (waiting: Waiting) => void;
}

export interface Playback {
  trace: Trace;
  upload?: UploadRate;
}

export interface StoredPlan extends AboutPlan {
  name: string;
  bytes: number;
}

export interface SaveOptions
  extends GameOptions,
    Pick<PlayOptions, "signal" | "onProgress">,
    Pick<AboutPlan, "profile" | "leadInFrames" | "loop"> {
  /** Stores a plan even if the pad changes its spins or buttons. Its runs are then mismatches. Default: false. */
  force?: boolean;
}

export interface StoredFiles {
  /** Oldest first. */
  plans: StoredPlan[];
  /** 0 when no trace is saved. */
  traceBytes: number;
  freeBytes: number;
}

export interface SavedTrace {
  /** What was played. */
  name: string;
  trace: Trace;
  /** How far the run came, also beyond the trace's end. A wait counts as one. */
  planFrames: number;
  /** Whether that plan is still on the board, as it was. */
  planIsStored: boolean;
}

/** What a board keeps through a power cut. */
export interface BoardStorage {
  list(): Promise<StoredFiles>;
  /** States from `encodePlan` are held against their plan, and whatever stands against it is stored with them. */
  save(name: string, pad: Pad, states: Uint8Array, options?: SaveOptions): Promise<Playback["upload"]>;
  remove(name: string): Promise<void>;
  /** The plan's states, as `Pad.encode` gave them. */
  load(name: string): Promise<{ plan: StoredPlan; states: Uint8Array; waits: PlanWait[] }>;
  play(name: string, options?: PlayOptions): Promise<Playback>;
  /** The trace of the last run that the board's button began. */
  savedTrace(options?: PlayOptions): Promise<SavedTrace | undefined>;
  removeSavedTrace(): Promise<void>;
  saveCalibration(calibration: Calibration): Promise<void>;
}

export interface Board {
  readonly name: BoardName;
  readonly evidence: Evidence;
  /** The pads that it can be, the default first. */
  readonly pads: readonly PadName[];
  /** Why it has fewer pads than others of its kind. */
  readonly padLimit?: string;
  /** What it can wait for. Default: nothing. */
  readonly waits?: readonly WaitKind[];
  readonly storage?: BoardStorage;
  /** The time that passes for it between runs, on a board that can be calibrated. */
  readonly hostClock?: HostClock;
  /** Bytes, as Latin-1, that stop it, for a host that is about to vanish and can wait for no reply. */
  readonly stopCommand?: string;
  status(): Promise<BoardStatus>;
  /**
   * Plays states from `Pad.encode`, and ends neutral. With no states it only traces the lead-in.
   * A fault during play is part of the trace; a `BoardError` means that play never began.
   */
  play(pad: Pad, states: States, options?: PlayOptions): Promise<Playback>;
  /** Plays the newest state on each frame. It ends, neutral, when it is stopped or a quarter of a second brings no state. */
  passThrough?(pad: Pad, states: LiveStates, options?: PlayOptions): Promise<Playback>;
  stop(): Promise<void>;
  close(): Promise<void>;
}

/** Without that setting, a Switch enumerates a wired pad and then ignores it. */
export const WIRED_SETTING = 'turn on "Pro Controller Wired Communication" in System Settings, Controllers and Sensors';
