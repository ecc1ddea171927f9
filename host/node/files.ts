import {
  accessSync,
  closeSync,
  constants,
  createReadStream,
  openSync,
  readFileSync,
  readSync,
  realpathSync,
  statSync,
} from "node:fs";
import { appendFile, chmod, readFile, realpath, rename, stat, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import { FramestickError, InputError } from "../../core/errors.ts";
import { MAX_FILE_BYTES, MAX_TEXT_BYTES } from "../../core/formats/limits.ts";
import { type LongText, plainText } from "../../core/formats/lines.ts";
import { createTemporaryFile } from "./temporary-file.ts";

function causeOf(error: unknown): string {
  const { errno, code, message } = error as NodeJS.ErrnoException;
  return code === "EISDIR" ? "it is a folder" : (getSystemErrorMap().get(errno ?? 0)?.[1] ?? message);
}

function readFailure(file: string, error: unknown): InputError {
  return new InputError({ file }, `cannot be read: ${causeOf(error)}`);
}

const tooLarge = (maxBytes: number): string => `the file is larger than the limit of ${maxBytes / 1e6} MB`;

/** A file's bytes, or an `InputError` that says why not. */
export async function readInputFile(file: string, maxBytes = MAX_FILE_BYTES): Promise<Uint8Array> {
  try {
    const status = await stat(file);
    if (status.size <= maxBytes) {
      if (status.isFile()) return await readFile(file);
      // A pipe states no size, so it is read up to the limit.
      const bytes = Buffer.concat(await createReadStream(file, { end: maxBytes }).toArray());
      if (bytes.length <= maxBytes) return bytes;
    }
  } catch (error) {
    throw readFailure(file, error);
  }
  throw new InputError({ file }, tooLarge(maxBytes));
}

/** A file's bytes as they are read, or an `InputError` that says why not. */
export async function* readInputChunks(file: string): AsyncGenerator<Uint8Array> {
  try {
    yield* createReadStream(file);
  } catch (error) {
    throw readFailure(file, error);
  }
}

/** Its first bytes. Undefined for anything but a file that can be read. */
export async function readInputHead(file: string, bytes: number): Promise<Uint8Array | undefined> {
  const isFile = (await stat(file).catch(() => undefined))?.isFile();
  return isFile ? buffer(createReadStream(file, { end: bytes - 1 })).catch(() => undefined) : undefined;
}

/** A smaller text is quicker to read whole. */
const LONG_TEXT_BYTES = 4_000_000;
const PIECE_BYTES = 100_000;

function* textPieces(file: string): Generator<string> {
  const bytes = Buffer.alloc(PIECE_BYTES);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, "r");
    for (let at = 0, end = 1; end > 0; at += end) {
      const read = bytes.subarray(0, readSync(descriptor, bytes, 0, PIECE_BYTES, at));
      // The last byte may be the CR of a CRLF. A piece with no line end has too long a line, or the file's last.
      end = read.lastIndexOf("\n") + 1 || read.lastIndexOf("\r", -2) + 1 || read.length;
      yield plainText(read.toString("utf8", 0, end));
    }
  } catch (error) {
    throw readFailure(file, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Undefined unless the file is a large text in UTF-8. Any other kind of script soon has a zero. */
export async function openLongText(file: string): Promise<LongText | undefined> {
  const length = (await stat(file).catch(() => undefined))?.size ?? 0;
  const head = length > LONG_TEXT_BYTES && length <= MAX_TEXT_BYTES && (await readInputHead(file, 64));
  return head && !head.includes(0) ? { length, pieces: () => textPieces(file) } : undefined;
}

/** For a file that another one names. A pipe or a device is refused, since it might never end. */
export function readNamedFile(file: string, maxBytes: number): Uint8Array {
  let reason: string;
  try {
    const status = statSync(file);
    if (status.isFile() && status.size <= maxBytes) return readFileSync(file);
    reason = status.isFile() ? tooLarge(maxBytes) : "this is not a file";
  } catch (error) {
    throw readFailure(file, error);
  }
  throw new InputError({ file }, reason);
}

function identityOf(file: string): string | undefined {
  try {
    const status = statSync(file, { bigint: true });
    return status.isFile() ? `${status.dev}:${status.ino}` : undefined;
  } catch {
    return undefined;
  }
}

/** Under any name or link. */
export function isSameFile(one: string, other: string): boolean {
  const identity = identityOf(one);
  return identity !== undefined && identity === identityOf(other);
}

/** Throws if `file` is one of `inputs`. Call it before long work, to fail early. */
export function assertNotAnInput(file: string, inputs: readonly string[]): void {
  const input = inputs.find((each) => isSameFile(file, each));
  if (input) throw new FramestickError(`Writing ${file} would overwrite the input ${input}. Choose another name.`);
}

/**
 * Throws if `writeOutputFile` plainly could not write there, so that an hour's run is not lost to a mistyped path.
 * Returns where the file would be, whatever links lead there.
 */
export function assertWritable(file: string, inputs: readonly string[]): string {
  if (file === "") throw new FramestickError("an output's file name is empty");
  assertNotAnInput(file, inputs);
  try {
    const existing = statSync(file, { throwIfNoEntry: false });
    if (existing?.isDirectory() || /[\\/]$/.test(file)) throw { code: "EISDIR" };
    if (existing && !existing.isFile()) return file;
    const target = existing ? realpathSync(file) : join(realpathSync(dirname(file)), basename(file));
    accessSync(dirname(target), constants.W_OK);
    return target;
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
    throw new FramestickError(`${file} cannot be written: ${isMissing ? "its folder is missing" : causeOf(error)}.`);
  }
}

export function writeFailure(file: string, error: unknown): FramestickError {
  return new FramestickError(`${file} cannot be written: ${causeOf(error)}.`);
}

/** Writes the whole file or leaves the old one as it was, and never overwrites one of `inputs`. */
export async function writeOutputFile(
  file: string,
  data: string | Uint8Array | Iterable<string | Uint8Array>,
  inputs: readonly string[],
): Promise<void> {
  assertNotAnInput(file, inputs);
  const existing = await stat(file).catch(() => undefined);
  try {
    // A device or a pipe must be written to, not replaced.
    if (existing && !existing.isFile()) return await writeFile(file, data);
    const target = existing ? await realpath(file) : file;
    const draft = join(dirname(target), `.${basename(target).slice(0, 60)}.${Math.random().toString(36).slice(2)}.tmp`);
    const removeDraft = createTemporaryFile(draft);
    try {
      await writeFile(draft, data, { flag: "r+", flush: true });
      if (existing) await chmod(draft, existing.mode);
      await rename(draft, target);
    } finally {
      removeDraft();
    }
  } catch (error) {
    throw writeFailure(file, error);
  }
}

/** Adds to a file that `writeOutputFile` has begun. */
export async function appendOutputFile(file: string, text: string): Promise<void> {
  try {
    await appendFile(file, text);
  } catch (error) {
    throw writeFailure(file, error);
  }
}

/** The path of a file that ships in the package, from source and from the bundle alike. */
export function packageFile(...segments: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve("framestick/package.json")), ...segments);
}
