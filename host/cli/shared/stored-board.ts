import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Command } from "commander";
import { DATA_BYTES } from "../../../core/boards/flash-layout.ts";
import { InputError } from "../../../core/errors.ts";
import { readInputFile, writeOutputFile } from "../../node/files.ts";
import { addPortOption, type BoardContext, withConnection } from "./boards.ts";
import { withFileLock } from "./file-lock.ts";
import { addJsonOption } from "./options.ts";
import { notice } from "./output.ts";
import type { ReportOptions } from "./reports.ts";

export interface StoredOptions extends ReportOptions {
  port?: string;
  json?: boolean;
  trace?: string;
}

export const VIRTUAL_PICO_HELP =
  "With no --port it uses a virtual Pico, whose plans are kept in ~/.framestick/virtual-pico.bin, or in the file that FRAMESTICK_VIRTUAL_FLASH names.";

export function addStorageOptions(command: Command): Command {
  return addJsonOption(addPortOption(command));
}

/** Like `withBoard`, but the virtual Pico keeps its flash from one command to the next, as a real one does. */
export async function withStoredBoard<Result>(
  { port }: { port?: string },
  work: (context: BoardContext) => Promise<Result>,
): Promise<Result> {
  if (port !== undefined) return withConnection(port, work);
  const file = process.env.FRAMESTICK_VIRTUAL_FLASH ?? join(homedir(), ".framestick", "virtual-pico.bin");
  notice(`No --port: using the virtual Pico, whose flash is kept in ${file}.`);
  return withFileLock(file, () => withVirtualFlash(file, work));
}

async function withVirtualFlash<Result>(
  file: string,
  work: (context: BoardContext) => Promise<Result>,
): Promise<Result> {
  const [{ createRig }, { DATA_OFFSET, flashedPicoImage }] = await Promise.all([
    import("../../virtual/rig.ts"),
    import("../../virtual/pico/flashed-image.ts"),
  ]);
  const kept = existsSync(file) ? await readInputFile(file) : undefined;
  if (kept && kept.length !== DATA_BYTES) throw new InputError({ file }, "this is not a virtual Pico's flash");
  const flash = kept && flashedPicoImage();
  flash?.set(kept as Uint8Array, DATA_OFFSET);
  const rig = createRig(flash && { pico: { flash } });
  const data = rig.pico?.flash.subarray(DATA_OFFSET, DATA_OFFSET + DATA_BYTES) as Uint8Array;
  // The rig confirms its calibration at each start, which is not worth a write.
  const before = data.slice();

  const result = await withConnection(rig, work);
  if (kept && Buffer.compare(before, data) === 0) return result;
  await writeOutputFile(file, data, []);
  return result;
}
