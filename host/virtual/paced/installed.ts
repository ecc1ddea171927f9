import { PacedFile } from "../../../core/boards/paced-boards.ts";
import type { BoardName } from "../../../core/verify/trace.ts";
import { readBundle } from "../../node/flash/bundles.ts";
import { pacedBootFile } from "../../node/flash/paced.ts";

/** The files that `flash` leaves on a board. */
export function installedFiles(board: BoardName): Record<string, Uint8Array> {
  const firmware = readBundle(board);
  return { [PacedFile.firmware]: firmware, [PacedFile.boot]: pacedBootFile(board, firmware) };
}
