import { PacedFile } from "../../../core/link/paced-boards.ts";
import type { BoardName } from "../../../core/verify/trace.ts";
import { readBundle } from "../../board/flash/bundles.ts";
import { pacedBootFile } from "../../board/flash/paced.ts";

/** The files that `flash` leaves on a board. */
export function installedFiles(board: BoardName): Record<string, Uint8Array> {
  const firmware = readBundle(board);
  return { [PacedFile.firmware]: firmware, [PacedFile.boot]: pacedBootFile(board, firmware) };
}
