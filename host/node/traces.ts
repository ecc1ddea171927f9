import { type FileHandle, open, stat } from "node:fs/promises";
import { constants, gunzipSync, gzipSync } from "node:zlib";
import { FramestickError } from "../../core/errors.ts";
import type { Gzip } from "../../core/formats/trace/trace-file.ts";
import {
  formatTrace,
  isTraceFile,
  PART_OUTPUTS,
  parseTrace,
  parseTraceParts,
  TRACE_HEAD_BYTES,
  TraceEncoder,
} from "../../core/formats/trace/trace-file.ts";
import { joinParts, withoutRecords } from "../../core/verify/parts/trace-parts.ts";
import type { Trace } from "../../core/verify/trace.ts";
import { readInputChunks, readInputHead, writeFailure, writeOutputFile } from "./files.ts";

/** The most of a run that is lost if the process is killed. */
const WRITE_EVERY_MS = 2000;

/** The web's streams offer no choice of level, and their default is slow on a long trace. */
export const zlibGzip: Gzip = {
  compress: async (bytes) => gzipSync(bytes, { level: constants.Z_BEST_SPEED }),
  decompress: async (bytes, maxOutputLength) => gunzipSync(bytes, { maxOutputLength }),
};

export function readTrace(file: string): Promise<Trace> {
  return parseTrace(readInputChunks(file), file, zlibGzip);
}

/** Undefined unless the file is a trace. A pipe is not looked into, since that would use up its bytes. */
export async function readTraceParts(file: string): Promise<AsyncIterable<Trace> | undefined> {
  const head = await readInputHead(file, TRACE_HEAD_BYTES);
  return head && isTraceFile(head) ? parseTraceParts(readInputChunks(file), file, zlibGzip) : undefined;
}

/** Never overwrites one of `inputs`. */
export async function saveTrace(file: string, trace: Trace, inputs: readonly string[] = []): Promise<void> {
  return writeOutputFile(file, await formatTrace(trace, zlibGzip), inputs);
}

/** Saves a trace as it comes. A file that is already there stays until the plan's first frame has gone out. */
export class TraceWriter {
  private readonly encoder = new TraceEncoder(zlibGzip);
  private held: Trace[] = [];
  private heldOutputs = 0;
  private hasBegun = false;
  private writtenAtMs = -Infinity;
  private handle?: FileHandle;
  private failure?: FramestickError;

  /** Never overwrites one of `inputs`. */
  constructor(
    private readonly file: string,
    private readonly inputs: readonly string[] = [],
  ) {}

  /** Never rejects: a full disk is no reason to spoil a run. `close` tells of it. */
  async add(part: Trace): Promise<void> {
    if (this.failure) return;
    this.held.push(part);
    this.heldOutputs += part.outputs.frame.length;
    this.hasBegun ||= [part.edges, part.outputs].some(({ frame }) => frame.some((each) => each >= 0));
    const isDue = this.heldOutputs >= PART_OUTPUTS || performance.now() - this.writtenAtMs >= WRITE_EVERY_MS;
    if (this.hasBegun && isDue) await this.write(false);
  }

  /** `isWhole`: the run's last part has been added. Returns false if nothing was saved. */
  async close(isWhole = true): Promise<boolean> {
    const isWanted = this.hasBegun || !(await stat(this.file).catch(() => undefined))?.size;
    if (this.held.length > 0 && isWanted && !this.failure) await this.write(isWhole);
    // A pipe cannot be synced.
    await this.handle?.datasync().catch((error) => error.code === "EINVAL" || this.fail(error));
    await this.handle?.close().catch((error) => this.fail(error));
    if (this.failure) throw this.failure;
    return this.handle !== undefined;
  }

  private async write(isLast: boolean): Promise<void> {
    const { file } = this;
    const part = joinParts(this.held);
    this.held = [withoutRecords(part)];
    this.heldOutputs = 0;
    this.writtenAtMs = performance.now();
    try {
      const bytes = await this.encoder.encode(part, isLast);
      // The first part takes an old file's place whole, or not at all.
      const replaces = !this.handle && ((await stat(file).catch(() => undefined))?.isFile() ?? true);
      if (replaces) await writeOutputFile(file, bytes, this.inputs);
      this.handle ??= await open(file, "a");
      if (!replaces) await this.handle.appendFile(bytes);
    } catch (error) {
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    const { message } = error instanceof FramestickError ? error : writeFailure(this.file, error);
    this.failure ??= new FramestickError(this.handle ? `${message} It holds only the start of the run.` : message);
  }
}
