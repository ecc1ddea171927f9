// Version 1: the line `framestick-trace 1`, then one gzip stream that holds a line of JSON and the columns.

import { constants, gunzipSync, gzipSync } from "node:zlib";
import { readInputFile, writeOutputFile } from "../../../host/node/files.ts";
import { ADVICE } from "../../advice.ts";
import { padNamed } from "../../consoles/index.ts";
import { InputError } from "../../errors.ts";
import { IDLE_FRAME, type Trace } from "../../verify/trace.ts";
import { migrateCalibration } from "../../verify/window.ts";
import type { TraceHeader } from "./header.ts";

const VERSION = 1;
const SIGNATURE = /^framestick-trace (\d+)(\r?)\n/;
/** Holds the longest plan's trace on the widest pad. */
const MAX_BODY_BYTES = 500_000_000;

function headOf(bytes: Uint8Array): string {
  return Buffer.from(bytes.subarray(0, 32)).toString("latin1");
}

/** Also of a damaged one, so that its error speaks of a trace. */
export function isTraceFile(bytes: Uint8Array): boolean {
  return headOf(bytes).includes("framestick-trace");
}

export function formatTrace(trace: Trace): Uint8Array {
  const { vsyncUs, edges, outputs, faults, ...facts } = trace;
  const header: TraceHeader = {
    ...facts,
    faults: faults.map((fault) => ({ ...fault, timeUs: Number.isNaN(fault.timeUs) ? null : fault.timeUs })),
    counts: { vsyncs: vsyncUs.length, edges: edges.frame.length, outputs: outputs.frame.length },
    toggles: outputs.toggle !== undefined,
  };
  const columns = [vsyncUs, edges.timeUs, edges.frame, outputs.timeUs, outputs.frame, outputs.reports, outputs.toggle];
  const body = Buffer.concat([
    Buffer.from(`${JSON.stringify(header)}\n`),
    ...columns.flatMap((column) => (column ? Buffer.from(column.buffer, column.byteOffset, column.byteLength) : [])),
  ]);
  return Buffer.concat([
    Buffer.from(`framestick-trace ${VERSION}\n`),
    gzipSync(body, { level: constants.Z_BEST_SPEED }),
  ]);
}

function bodyOf(bytes: Uint8Array, file: string): Buffer {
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
    return gunzipSync(bytes.subarray(line.length), { maxOutputLength: MAX_BODY_BYTES });
  } catch (error) {
    throw new InputError({ file }, `the trace is damaged or cut short: ${(error as Error).message}`);
  }
}

/** The checksum shows only that the file is as it was written. This refuses values that no board gives. */
function checkRecords({ observes, vsyncUs, edges, outputs }: Trace, file: string): void {
  const check = (name: string, column: Iterable<number>, isValid: (value: number) => boolean): void => {
    let record = 0;
    for (const value of column) {
      record++;
      if (!isValid(value)) throw new InputError({ file }, `the trace is damaged: the ${name} ${record} is ${value}`);
    }
  };
  const isTime = (timeUs: number): boolean =>
    Math.abs(timeUs) <= Number.MAX_SAFE_INTEGER || (observes === "recorded" && Number.isNaN(timeUs));
  check("time of VSYNC", vsyncUs, isTime);
  for (const [name, records] of Object.entries({ edge: edges, output: outputs })) {
    check(`time of ${name}`, records.timeUs, isTime);
    check(`frame of ${name}`, records.frame, (frame) => frame >= IDLE_FRAME);
  }
  check("DATA toggle of output", outputs.toggle ?? [], (toggle) => toggle <= 1);
}

/** `file` stands for the bytes in errors. */
export async function parseTrace(bytes: Uint8Array, file: string): Promise<Trace> {
  const body = bodyOf(bytes, file);
  let at = body.indexOf("\n") + 1;
  const { parseHeader } = await import("./header.ts");
  const { counts, toggles, faults, ...facts } = parseHeader(body.toString("utf8", 0, at), file);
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

export async function readTrace(file: string): Promise<Trace> {
  return parseTrace(await readInputFile(file), file);
}

/** Never overwrites one of `inputs`. */
export function saveTrace(file: string, trace: Trace, inputs: readonly string[] = []): Promise<void> {
  return writeOutputFile(file, formatTrace(trace), inputs);
}
