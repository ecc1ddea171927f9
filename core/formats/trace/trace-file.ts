// Version 1: the line `framestick-trace 1`, then one gzip stream that holds a line of JSON and the columns.
import { latin1fromString, latin1toString } from "@exodus/bytes/single-byte.js";
import { utf8fromString, utf8toStringLoose } from "@exodus/bytes/utf8.js";
import { ADVICE } from "../../advice.ts";
import { concatBytes } from "../../bytes.ts";
import { padNamed } from "../../consoles/index.ts";
import { InputError } from "../../errors.ts";
import { IDLE_FRAME, type Trace } from "../../verify/trace.ts";
import { migrateCalibration } from "../../verify/window.ts";
import { type Gzip, webGzip } from "./gzip.ts";
import type { TraceHeader } from "./header.ts";

const VERSION = 1;
const SIGNATURE = /^framestick-trace (\d+)(\r?)\n/;
const HEAD_BYTES = 32;
/** Holds the longest plan's trace on the widest pad. */
const MAX_BODY_BYTES = 500_000_000;

function headOf(bytes: Uint8Array): string {
  return latin1toString(bytes.subarray(0, HEAD_BYTES));
}

/** Also of a damaged one, so that its error speaks of a trace. */
export function isTraceFile(bytes: Uint8Array): boolean {
  return headOf(bytes).includes("framestick-trace");
}

/** The bytes of a trace file. */
export async function formatTrace(trace: Trace, gzip: Gzip = webGzip): Promise<Uint8Array> {
  const { vsyncUs, edges, outputs, faults, rumble: _, ...facts } = trace;
  const header: TraceHeader = {
    ...facts,
    faults: faults.map((fault) => ({ ...fault, timeUs: Number.isNaN(fault.timeUs) ? null : fault.timeUs })),
    counts: { vsyncs: vsyncUs.length, edges: edges.frame.length, outputs: outputs.frame.length },
    toggles: outputs.toggle !== undefined,
  };
  const columns = [vsyncUs, edges.timeUs, edges.frame, outputs.timeUs, outputs.frame, outputs.reports, outputs.toggle];
  const body = concatBytes([
    utf8fromString(`${JSON.stringify(header)}\n`),
    ...columns.flatMap((column) => (column ? new Uint8Array(column.buffer, column.byteOffset, column.byteLength) : [])),
  ]);
  return concatBytes([latin1fromString(`framestick-trace ${VERSION}\n`), await gzip.compress(body)]);
}

async function bodyOf(bytes: Uint8Array, file: string, gzip: Gzip): Promise<Uint8Array> {
  if (!isTraceFile(bytes)) throw new InputError({ file }, `this is not a trace; ${ADVICE.saveTrace}`);
  const signature = SIGNATURE.exec(headOf(bytes));
  if (!signature)
    throw new InputError({ file, line: 1 }, "the trace's first line is damaged or cut short; copy it as a binary file");
  const [line, version, carriageReturn] = signature;
  if (Number(version) !== VERSION)
    throw new InputError(
      { file },
      `the trace is version ${version}, and this Framestick reads version ${VERSION}; update it`,
    );
  if (carriageReturn) throw new InputError({ file }, "the trace's line ends were converted; copy it as a binary file");
  try {
    return await gzip.decompress(bytes.subarray(line.length), MAX_BODY_BYTES);
  } catch (error) {
    throw new InputError({ file }, `the trace is damaged or cut short: ${(error as Error).message}`);
  }
}

/** The checksum shows only that the file is as it was written. This refuses values that no board gives. */
function checkRecords({ observes, vsyncUs, edges, outputs }: Trace, file: string): void {
  const check = (name: string, column: ArrayLike<number>, least: number, most: number, allowsNaN = false): void => {
    for (let index = 0; index < column.length; index++) {
      const value = column[index];
      if (!(value >= least && value <= most) && !(allowsNaN && Number.isNaN(value)))
        throw new InputError({ file }, `the trace is damaged: the ${name} ${index + 1} is ${value}`);
    }
  };
  const checkTimes = (name: string, timesUs: Float64Array): void =>
    check(`time of ${name}`, timesUs, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER, observes === "recorded");
  checkTimes("VSYNC", vsyncUs);
  for (const [name, records] of Object.entries({ edge: edges, output: outputs })) {
    checkTimes(name, records.timeUs);
    check(`frame of ${name}`, records.frame, IDLE_FRAME, Infinity);
  }
  if (outputs.toggle) check("DATA toggle of output", outputs.toggle, 0, 1);
}

/** `file` stands for the bytes in errors. */
export async function parseTrace(bytes: Uint8Array, file: string, gzip: Gzip = webGzip): Promise<Trace> {
  const body = await bodyOf(bytes, file, gzip);
  let at = body.indexOf("\n".charCodeAt(0)) + 1;
  const { parseHeader } = await import("./header.ts");
  const { counts, toggles, faults, ...facts } = parseHeader(utf8toStringLoose(body.subarray(0, at)), file);
  const take = (length: number): ArrayBuffer => {
    if (at + length > body.length)
      throw new InputError({ file }, "the trace holds fewer records than its header states");
    at += length;
    return new Uint8Array(body.subarray(at - length, at)).buffer;
  };
  const timedFrames = (count: number): Trace["edges"] => ({
    timeUs: new Float64Array(take(8 * count)),
    frame: new Int32Array(take(4 * count)),
  });
  const vsyncUs = new Float64Array(take(8 * counts.vsyncs));
  const edges = timedFrames(counts.edges);
  const outputs: Trace["outputs"] = {
    ...timedFrames(counts.outputs),
    reports: new Uint8Array(take(padNamed(facts.pad).reportBytes * counts.outputs)),
  };
  if (toggles) outputs.toggle = new Uint8Array(take(counts.outputs));
  if (at < body.length) throw new InputError({ file }, "the trace holds more records than its header states");
  const trace = {
    ...facts,
    vsyncUs,
    edges,
    outputs,
    faults: faults.map((fault) => ({ ...fault, timeUs: fault.timeUs ?? NaN })),
  };
  checkRecords(trace, file);
  return migrateCalibration(trace);
}
