import type { BoardName } from "../../../core/verify/trace.ts";
import type { Progress } from "../../client/boards/board.ts";
import type { Repl } from "../../client/boards/repl.ts";

export interface FlashOptions {
  /** Erases files in Storage that are not ours, when they are in the way. */
  force?: boolean;
  /** Default: the board's compiled bundle. */
  firmware?: Buffer;
  onProgress?: (progress: Progress) => void;
}

/** `installed`: a first installation. `updated` and `unchanged` keep the stored plans. */
export type FlashOutcome = "installed" | "updated" | "unchanged";

/** A kind of board that `flash` can set up. */
export interface FlashTarget {
  /** Also the name of its bundle. */
  board: BoardName;
  title: string;
  /** What Espruino calls it, in `process.env.BOARD`. */
  espruinoBoards: readonly string[];
  /** The oldest `process.version` that will do, unless every Espruino for this board does. */
  oldestVersion?: string;
  /** Which Espruino it needs, and where to get that. */
  requirement: string;
  /** Its USB IDs under Espruino, as `vendor:product`. */
  usbIds: readonly string[];
  /** What its owner should know once it is flashed. */
  afterwards: string;
  /** What this very board cannot do, if anything. */
  findLimit?(repl: Repl): Promise<string | undefined>;
  /** Writes the firmware, and verifies it by CRC. */
  install(repl: Repl, firmware: Buffer, options: FlashOptions): Promise<FlashOutcome>;
}
