import { constants, gunzipSync, gzipSync } from "node:zlib";
import type { Gzip } from "../../core/formats/trace/gzip.ts";
import { formatTrace, parseTrace } from "../../core/formats/trace/trace-file.ts";
import type { Trace } from "../../core/verify/trace.ts";
import { readInputFile, writeOutputFile } from "./files.ts";

/** The web's streams offer no choice of level, and their default is slow on a long trace. */
export const zlibGzip: Gzip = {
  compress: async (bytes) => gzipSync(bytes, { level: constants.Z_BEST_SPEED }),
  decompress: async (bytes, maxOutputLength) => gunzipSync(bytes, { maxOutputLength }),
};

export async function readTrace(file: string): Promise<Trace> {
  return parseTrace(await readInputFile(file), file, zlibGzip);
}

/** Never overwrites one of `inputs`. */
export async function saveTrace(file: string, trace: Trace, inputs: readonly string[] = []): Promise<void> {
  return writeOutputFile(file, await formatTrace(trace, zlibGzip), inputs);
}
