/** The game runs only while it has a Pro Controller, since no other pad gets its rumble. */
export interface VirtualGameOptions {
  /** Whether rumble is on in the settings. Default: true. */
  rumble?: boolean;
  /** The least and the most from a cause to its rumble, which is drawn anew each time. Default: 15 and 80. */
  rumbleLatencyMs?: readonly [least: number, most: number];
  /** Whether the scene hums faintly at random, for about half of the time. Default: false. */
  backgroundRumble?: boolean;
  /** The share of the game's rumbles that never come. Default: 0. */
  lostRumble?: number;
  /** How many times a minute one of the game's rumbles comes with no cause. Default: 0. */
  strayRumble?: number;
  /** The game stands still for `frames`, that many frames `after` the first input that it reads. Default: never. */
  lag?: { after: number; frames: number };
}

export interface VirtualSwitchOptions extends VirtualGameOptions {
  /** Decides every phase that the options leave open. Default: 1. */
  seed?: number;
  /** Default: 8. */
  pollMs?: number;
  /** How often the system copies the last report to where games read it; 0 for at once. Default: 4. */
  refreshMs?: number;
  /** From VSYNC to the game's read. Default: random. */
  readOffsetUs?: number;
  /** Whether the VSYNC signal reaches the board. Default: true. */
  vsync?: boolean;
  /** Default: 60. */
  vsyncHz?: number;
  /** How much faster the console's clock runs than the board's. Default: 20. */
  clockErrorPpm?: number;
  /** How much faster its USB runs than its video. Nobody has measured that on a console. Default: 0. */
  usbClockPpm?: number;
  /** The share of start-of-frame packets that arrive damaged. Default: 0. */
  sofLossRate?: number;
  /** Moves the video against USB by less than half a frame, that long after power-up. Default: never. */
  phaseJump?: { atMs: number; byUs: number };
  /** The "Pro Controller Wired Communication" setting. Off, a pad is enumerated and then ignored. Default: true. */
  wiredCommunication?: boolean;
  /** How often a working pad is sent an output report while nothing rumbles. Default: 500. */
  outputIntervalMs?: number;
  /** Whether the handshake turns a Pro Controller's motion sensor on. Default: true. */
  motion?: boolean;
  /** Whether a Pro Controller's requests go as SET_REPORT on endpoint 0, not to its OUT endpoint. Default: false. */
  setReport?: boolean;
  /** Whether a Pro Controller's handshake is repeated after a bus reset. Default: true. */
  repeatsHandshake?: boolean;
}

export const DEFAULT_OPTIONS: Omit<
  Required<VirtualSwitchOptions>,
  keyof VirtualGameOptions | "readOffsetUs" | "phaseJump"
> = {
  seed: 1,
  pollMs: 8,
  refreshMs: 4,
  vsync: true,
  vsyncHz: 60,
  clockErrorPpm: 20,
  usbClockPpm: 0,
  sofLossRate: 0,
  wiredCommunication: true,
  outputIntervalMs: 500,
  motion: true,
  setReport: false,
  repeatsHandshake: true,
};
