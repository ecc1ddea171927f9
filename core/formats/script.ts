import type { GameName, Plan } from "../games/index.ts";

export const WRITABLE_FORMATS = ["plan", "nx-tas", "tsv-tas", "swicc", "m64"] as const;

export type WritableFormat = (typeof WRITABLE_FORMATS)[number];
export type ScriptFormat = WritableFormat | "lunakit";

export interface ScriptOptions {
  /** The game to take it for. Default: the one that it names, or else the usual one for its console. */
  game?: GameName;
  /** From 1. Player 1 by default. */
  player?: number;
  /** What L and the d-pad mean in an nx-TAS file. */
  shakeKeys?: "buttons" | "motion";
}

export interface Script {
  plan: Plan;
  format: ScriptFormat;
  /** The name that it was read under. */
  file: string;
  /** Whether the script or the options said which game it is for. */
  namesGame: boolean;
  /** What the user should be told, each as a whole line that names the file. */
  notices: string[];
  /** Lines of an nx-TAS file that hold L or the d-pad, while `shakeKeys` leaves open what they mean. */
  shakeKeyLines?: number[];
}

/** What a format's reader returns. */
export type Reading = Omit<Script, "format" | "file" | "namesGame"> & Partial<Pick<Script, "namesGame">>;

export interface WrittenScript {
  data: string | Uint8Array;
  /** Whatever the format could not hold, each as a sentence. */
  losses: string[];
}
