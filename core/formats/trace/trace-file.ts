// The line `framestick-trace 2`, then parts: each is four bytes of length, low first, and a gzip stream of that length.
// Version 1 has one gzip stream after its line.

import { latin1fromString, latin1toString } from "@exodus/bytes/single-byte.js";
import { ADVICE } from "../../advice.ts";
import { concatBytes } from "../../bytes.ts";
import { InputError } from "../../errors.ts";
import { migrateCalibration } from "../../verify/checks/window.ts";
import { END, joinParts, type Place, START, sliceTrace, withoutRecords } from "../../verify/parts/trace-parts.ts";
import type { Trace } from "../../verify/trace.ts";
import { formatPart, parsePart } from "./part.ts";

export interface Gzip {
  compress(bytes: Uint8Array): Promise<Uint8Array>;
  /** Rejects when the stream is damaged, or holds more than `maxBytes`. */
  decompress(bytes: Uint8Array, maxBytes: number): Promise<Uint8Array>;
}

async function transform(bytes: Uint8Array, stream: CompressionStream, maxBytes = Infinity): Promise<Uint8Array> {
  const reader = new Blob([bytes as Uint8Array<ArrayBuffer>]).stream().pipeThrough<Uint8Array>(stream).getReader();
  const chunks: Uint8Array[] = [];
  for (let length = 0; length <= maxBytes; ) {
    const { done, value } = await reader.read();
    if (done) return concatBytes(chunks);
    chunks.push(value);
    length += value.length;
  }
  await reader.cancel();
  throw new RangeError(`it unpacks to more than ${maxBytes} bytes`);
}

const webGzip: Gzip = {
  compress: (bytes) => transform(bytes, new CompressionStream("gzip")),
  decompress: (bytes, maxBytes) => transform(bytes, new DecompressionStream("gzip"), maxBytes),
};

const VERSION = 2;
const SIGNATURE = /^framestick-trace (\d+)(\r?)\n/;
export const TRACE_HEAD_BYTES = 32;
const LENGTH_BYTES = 4;
/** Holds the longest plan's trace on the widest pad, as version 1 has it in one part. */
const MAX_PART_BYTES = 500_000_000;
/** Of a trace that is held whole: over two days of the widest pad. */
const MAX_WHOLE_OUTPUTS = 12_000_000;
/** A part is written when it has this many outputs, if not before. */
export const PART_OUTPUTS = 8192;
/** The same in every part of one run. */
const RUN_FACTS = ["board", "pad", "profile", "clock", "observes", "delayUs", "connectionId", "calibration"] as const;

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const headOf = (bytes: Uint8Array): string => latin1toString(bytes.subarray(0, TRACE_HEAD_BYTES));

/** Also of a damaged one, so that its error speaks of a trace. */
export function isTraceFile(bytes: Uint8Array): boolean {
  return headOf(bytes).includes("framestick-trace");
}

/** Gives the bytes of a trace file, a part at a time. */
export class TraceEncoder {
  private part = 0;

  constructor(private readonly gzip: Gzip = webGzip) {}

  /** A file that lacks its last part is known to be incomplete. */
  async encode(trace: Trace, isLast: boolean): Promise<Uint8Array> {
    const part = this.part++;
    const packed = await this.gzip.compress(formatPart(trace, { part, isLast }));
    const length = new Uint8Array(LENGTH_BYTES);
    new DataView(length.buffer).setUint32(0, packed.length, true);
    return concatBytes([latin1fromString(part === 0 ? `framestick-trace ${VERSION}\n` : ""), length, packed]);
  }
}

/** The bytes of a trace file. */
export async function formatTrace(trace: Trace, gzip: Gzip = webGzip): Promise<Uint8Array> {
  const encoder = new TraceEncoder(gzip);
  const chunks: Uint8Array[] = [];
  for (let rest = trace, isLast = false; !isLast; ) {
    const timeUs = rest.outputs.timeUs[PART_OUTPUTS];
    isLast = timeUs === undefined;
    const cut: Place = isLast ? END : { edges: PART_OUTPUTS, outputs: PART_OUTPUTS, timeUs };
    chunks.push(await encoder.encode(sliceTrace(rest, START, cut), isLast));
    // The first part has taken the lists.
    const lists = Object.entries(rest).flatMap(([key, value]) => (Array.isArray(value) ? [[key, []]] : []));
    rest = { ...sliceTrace(rest, cut), ...Object.fromEntries(lists) };
  }
  return concatBytes(chunks);
}

/** Reads bytes in the amounts that are asked for, whatever chunks they come in. */
class ByteReader {
  private rest: Uint8Array = new Uint8Array();

  constructor(private readonly chunks: AsyncIterator<Uint8Array> | Iterator<Uint8Array>) {}

  /** Fewer only at the end. */
  async peek(length: number): Promise<Uint8Array> {
    const pieces = this.rest.length > 0 ? [this.rest] : [];
    for (let held = this.rest.length; held < length; ) {
      const { done, value } = await this.chunks.next();
      if (done) break;
      pieces.push(value);
      held += value.length;
    }
    this.rest = pieces.length === 1 ? pieces[0] : concatBytes(pieces);
    return this.rest.subarray(0, length);
  }

  async read(length: number): Promise<Uint8Array> {
    const bytes = await this.peek(length);
    this.rest = this.rest.subarray(length);
    return bytes;
  }
}

async function readVersion(reader: ByteReader, file: string): Promise<number> {
  const head = await reader.peek(TRACE_HEAD_BYTES);
  if (!isTraceFile(head)) throw new InputError({ file }, `this is not a trace; ${ADVICE.saveTrace}`);
  const [line, digits, carriageReturn] = SIGNATURE.exec(headOf(head)) ?? [];
  const version = Number(digits);
  if (!line || version < 1)
    throw new InputError({ file, line: 1 }, "the trace's first line is damaged or cut short; copy it as a binary file");
  if (version > VERSION)
    throw new InputError(
      { file },
      `the trace is version ${digits}, and this Framestick reads versions up to ${VERSION}; update it`,
    );
  if (carriageReturn) throw new InputError({ file }, "the trace's line ends were converted; copy it as a binary file");
  await reader.read(line.length);
  return version;
}

/** Undefined where the file ends first. A power cut may also leave zeros. */
async function readPacked(reader: ByteReader, file: string): Promise<Uint8Array | undefined> {
  const head = await reader.read(LENGTH_BYTES);
  const length = head.length === LENGTH_BYTES ? new DataView(head.buffer, head.byteOffset).getUint32(0, true) : 0;
  if (length > MAX_PART_BYTES) throw new InputError({ file }, `the trace is damaged: a part claims ${length} bytes`);
  const packed = await reader.read(length);
  return length > 0 && packed.length === length ? packed : undefined;
}

/** The parts of a trace file. One that ends early gives what it has, and then a part that says so. */
export async function* parseTraceParts(chunks: Chunks, file: string, gzip: Gzip = webGzip): AsyncGenerator<Trace> {
  const iterator = Symbol.asyncIterator in chunks ? chunks[Symbol.asyncIterator]() : chunks[Symbol.iterator]();
  const reader = new ByteReader(iterator);
  const damaged = (cause: string): InputError =>
    new InputError({ file }, `the trace is damaged or cut short: ${cause}`);
  const unpack = async (packed: Uint8Array): ReturnType<typeof parsePart> =>
    parsePart(
      await gzip.decompress(packed, MAX_PART_BYTES).catch((error) => Promise.reject(damaged(error.message))),
      file,
    );
  const factsOf = (trace: Trace): string => JSON.stringify(RUN_FACTS.map((key) => trace[key]));
  try {
    if ((await readVersion(reader, file)) === 1)
      return yield migrateCalibration((await unpack(await reader.read(MAX_PART_BYTES))).trace);

    let before: Trace | undefined;
    let reached = 0;
    for (let index = 0, packed = await readPacked(reader, file); packed; packed = await readPacked(reader, file)) {
      const { trace, part, isLast } = await unpack(packed);
      if (part !== index++ || (before && factsOf(before) !== factsOf(trace)))
        throw damaged(`its part ${index} is missing, or is from another run`);
      if (isLast && (await reader.peek(1)).length > 0) throw damaged("more follows its last part");
      for (const frame of trace.outputs.frame) if (frame >= reached) reached = frame + 1;
      before = trace;
      yield trace;
      if (isLast) return;
    }
    if (!before) throw damaged("it ends before its first record");
    const fault = { kind: "trace-full", frame: reached, timeUs: before.outputs.timeUs.at(-1) ?? NaN } as const;
    yield { ...withoutRecords(before), faults: [fault], isCutShort: true };
  } finally {
    await iterator.return?.();
  }
}

/** `file` stands for the bytes in errors. */
export async function parseTrace(bytes: Uint8Array | Chunks, file: string, gzip: Gzip = webGzip): Promise<Trace> {
  const parts: Trace[] = [];
  let outputs = 0;
  for await (const part of parseTraceParts(ArrayBuffer.isView(bytes) ? [bytes] : bytes, file, gzip)) {
    parts.push(part);
    outputs += part.outputs.frame.length;
    if (outputs > MAX_WHOLE_OUTPUTS)
      throw new InputError({ file }, `the trace has over ${MAX_WHOLE_OUTPUTS} frames, too many to hold in memory`);
  }
  return joinParts(parts);
}
