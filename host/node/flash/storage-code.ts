// Espruino's Storage, as every flash target reaches it from the prompt.

import { BoardError } from "../../../core/errors.ts";
import { literal, STORAGE } from "../../client/boards/flash-files.ts";
import type { Repl } from "../../client/boards/repl.ts";

/** The ESP32's 224 pages, at a flash chip's worst 400 ms each. */
export const ERASE_ALL_MS = 90_000;

export async function readStart(repl: Repl, file: string, length: number): Promise<Buffer> {
  return Buffer.from(await repl.evaluate<string>(`btoa(${STORAGE}.read("${file}",0,${length})||"")`), "base64");
}

/** Whether some bytes are `mark`, or a write of it that lost power. */
export function couldBecome(bytes: Buffer, mark: string): boolean {
  return Buffer.from(mark).every((byte, index) => (bytes[index] & byte) === byte);
}

export function refuseToErase(files: string[]): never {
  throw new BoardError(
    `the board's Storage has files in the way: ${files.map((name) => JSON.stringify(name)).join(", ")}. ` +
      "Save them with the Espruino IDE, then run `framestick flash --force` to erase them",
  );
}

/** Whether Espruino runs that file when it starts. */
export function isBootCode(name: string): boolean {
  return /^\.(boot|varimg)/.test(name);
}

export async function eraseFile(repl: Repl, name: string): Promise<void> {
  await repl.evaluate(`${STORAGE}.erase(${literal(Buffer.from(name, "latin1"))})`);
}

export function refuseWrongCrc(): never {
  throw new BoardError("the firmware's CRC on the board is wrong, so it will not start; flash it again");
}
