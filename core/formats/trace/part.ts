// One part of a trace file, unpacked: a line of JSON and then the columns. Version 1 has only one.

import { utf8fromString, utf8toStringLoose } from "@exodus/bytes/utf8.js";
import { concatBytes } from "../../bytes.ts";
import { padNamed } from "../../consoles/index.ts";
import { RUMBLE_REPORT_BYTES } from "../../consoles/switch/pads/rumble-codes.ts";
import { InputError } from "../../errors.ts";
import type { Column } from "../../verify/parts/trace-parts.ts";
import { NEIGHBOUR_FRAME, type Trace } from "../../verify/trace.ts";
import type { TraceHeader } from "./header.ts";

interface ColumnLayout {
  /** Where a `Trace` has it. */
  path: [field: keyof Trace, column?: string];
  /** The header's count of its records. */
  count: string;
  type: typeof Float64Array | typeof Int32Array | typeof Uint8Array;
  /** Values in a record. Default: 1. */
  width?(header: TraceHeader): number;
  /** What a value is called, and the range of those that a board can give. */
  valid?: [noun: string, least: number, most: number];
}

const times = (of: string): Pick<ColumnLayout, "type" | "valid"> => ({
  type: Float64Array,
  valid: [`time of ${of}`, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER],
});

const frames = (of: string): Pick<ColumnLayout, "type" | "valid"> => ({
  type: Int32Array,
  valid: [`frame of ${of}`, NEIGHBOUR_FRAME, Infinity],
});

/** In the file's order. One whose count the header lacks is not there. */
const COLUMNS: ColumnLayout[] = [
  { path: ["vsyncUs"], count: "vsyncs", ...times("VSYNC") },
  { path: ["edges", "timeUs"], count: "edges", ...times("edge") },
  { path: ["edges", "frame"], count: "edges", ...frames("edge") },
  { path: ["outputs", "timeUs"], count: "outputs", ...times("output") },
  { path: ["outputs", "frame"], count: "outputs", ...frames("output") },
  { path: ["outputs", "reports"], count: "outputs", type: Uint8Array, width: ({ pad }) => padNamed(pad).reportBytes },
  { path: ["outputs", "toggle"], count: "toggles", type: Uint8Array, valid: ["DATA toggle of output", 0, 1] },
  { path: ["rumble", "timeUs"], count: "rumbles", ...times("rumble") },
  { path: ["rumble", "reports"], count: "rumbles", type: Uint8Array, width: () => RUMBLE_REPORT_BYTES },
  { path: ["usbBeatsUs"], count: "usbBeats", ...times("USB beat") },
];

/** Where a part stands in its file. */
export type PartPlace = Pick<TraceHeader, "part" | "isLast">;

export function formatPart(trace: Trace, place: PartPlace): Uint8Array {
  const facts: Record<string, unknown> = { ...trace };
  const counts: Record<string, number> = {};
  const columns = COLUMNS.flatMap(({ path: [field, name], count }) => {
    const column = (name ? (trace[field] as Record<string, unknown>)?.[name] : trace[field]) as Column | undefined;
    facts[field] = undefined;
    if (!column) return [];
    counts[count] ??= column.length;
    return new Uint8Array(column.buffer, column.byteOffset, column.byteLength);
  });
  const { toggles, ...stated } = counts;
  // A time that is NaN becomes null.
  const header = JSON.stringify({ ...place, ...facts, counts: stated, toggles: toggles !== undefined });
  return concatBytes([utf8fromString(`${header}\n`), ...columns]);
}

/** The checksum shows only that a part is as it was written. This also refuses values that no board gives. */
export async function parsePart(body: Uint8Array, file: string): Promise<PartPlace & { trace: Trace }> {
  let at = body.indexOf("\n".charCodeAt(0)) + 1;
  const { parseHeader } = await import("./header.ts");
  const header = parseHeader(utf8toStringLoose(body.subarray(0, at)), file);
  const { part, isLast, counts: stated, toggles, faults, ...facts } = header;
  const counts: Record<string, number | undefined> = { ...stated, toggles: toggles ? stated.outputs : undefined };
  const fields: Record<string, unknown> = {};
  for (const { path, count, type, width, valid } of COLUMNS) {
    const records = counts[count];
    if (records === undefined) continue;
    const end = at + records * (width?.(header) ?? 1) * type.BYTES_PER_ELEMENT;
    if (end > body.length) throw new InputError({ file }, "the trace holds fewer records than its header states");
    const column = new type(new Uint8Array(body.subarray(at, end)).buffer);
    at = end;
    if (valid) checkColumn(column, valid, facts.observes === "recorded", file);
    const [field, name] = path;
    fields[field] = name ? { ...(fields[field] as object), [name]: column } : column;
  }
  if (at < body.length) throw new InputError({ file }, "the trace holds more records than its header states");
  const timedFaults = faults.map((fault) => ({ ...fault, timeUs: fault.timeUs ?? NaN }));
  return { part, isLast, trace: { ...facts, ...fields, faults: timedFaults } as Trace };
}

function checkColumn(
  column: Column,
  [noun, least, most]: NonNullable<ColumnLayout["valid"]>,
  allowsNaN: boolean,
  file: string,
): void {
  for (let index = 0; index < column.length; index++) {
    const value = column[index];
    if (!(value >= least && value <= most) && !(allowsNaN && Number.isNaN(value)))
      throw new InputError({ file }, `the trace is damaged: the ${noun} ${index + 1} is ${value}`);
  }
}
