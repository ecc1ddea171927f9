// A part of a trace is a `Trace` that has only the records since the part before. These functions go by shape, so a
// new column or list needs nothing here.

import { concatArrays } from "../../bytes.ts";
import { beatsOf } from "../checks/vsync.ts";
import { FRAME_US } from "../time.ts";
import type { Trace } from "../trace.ts";

export type Column = Float64Array | Int32Array | Uint8Array;

/** Columns that each have a fixed number of values for every time. */
export interface Records {
  timeUs: Float64Array;
}

const isRecords = (value: unknown): value is Records => typeof value === "object" && !!value && "timeUs" in value;

/** Columns and lists are put end to end. Of any other field, the latest value stands. */
export function joinParts<Whole extends Trace | Records>(parts: readonly Whole[]): Whole {
  if (parts.length === 1) return parts[0];
  const whole: Record<string, unknown> = {};
  for (const part of parts) for (const [key, value] of Object.entries(part)) whole[key] = value ?? whole[key];
  for (const [key, latest] of Object.entries(whole)) {
    const values = parts.map((part) => part[key as keyof Whole] as unknown).filter((value) => value !== undefined);
    if (Array.isArray(latest)) whole[key] = values.flat();
    else if (ArrayBuffer.isView(latest))
      whole[key] = concatArrays(latest.constructor as new () => Column, values as Column[]);
    else if (isRecords(latest)) whole[key] = joinParts(values as Records[]);
  }
  return whole as Whole;
}

/** The records from one index up to another. They share their memory with the rest. */
export function sliceRecords<Some extends Records>(records: Some, from: number, to = Infinity): Some {
  const count = records.timeUs.length;
  const part = (column?: Column): Column | undefined => {
    const width = column?.length ? column.length / count : 1;
    return column?.subarray(from * width, to * width);
  };
  return Object.fromEntries(Object.entries(records).map(([key, column]) => [key, part(column)])) as unknown as Some;
}

/** The same run, with no records and no faults. */
export function withoutRecords(trace: Trace): Trace {
  const emptied = (whole: object): object =>
    Object.fromEntries(
      Object.entries(whole).map(([key, value]) => {
        if (Array.isArray(value) || ArrayBuffer.isView(value)) return [key, (value as Column).slice(0, 0)];
        return [key, isRecords(value) ? emptied(value) : value];
      }),
    );
  return emptied(trace) as Trace;
}

/** A place in a trace: so many edges and outputs lie before it, and of the other records those up to that time. */
export interface Place {
  edges: number;
  outputs: number;
  timeUs: number;
}

export const START: Place = { edges: 0, outputs: 0, timeUs: -Infinity };
export const END: Place = { edges: Infinity, outputs: Infinity, timeUs: Infinity };

/** The records between two places. Lists, such as the faults, stay whole. */
export function sliceTrace(trace: Trace, from: Place, to: Place = END): Trace {
  const indexAfter = (timesUs: Float64Array, { timeUs }: Place): number => {
    if (Math.abs(timeUs) === Infinity) return timeUs < 0 ? 0 : timesUs.length;
    const index = timesUs.findIndex((time) => time > timeUs);
    return index < 0 ? timesUs.length : index;
  };
  const slice = (key: string, value: unknown): unknown => {
    if (key === "edges" || key === "outputs") return sliceRecords(trace[key], from[key], to[key]);
    if (value instanceof Float64Array) return value.subarray(indexAfter(value, from), indexAfter(value, to));
    return isRecords(value) ? sliceRecords(value, indexAfter(value.timeUs, from), indexAfter(value.timeUs, to)) : value;
  };
  return Object.fromEntries(Object.entries(trace).map(([key, value]) => [key, slice(key, value)])) as unknown as Trace;
}

/**
 * The place just after the first edge and output of a frame from `frame` up to `end`, and after that frame's VSYNC.
 * Undefined until the trace has come that far, so the place does not depend on how the trace was parted. Of a trace
 * that `hasEnded`, only the output need be there.
 */
export function placeAfter(trace: Trace, frame: number, end = Infinity, hasEnded = false): Place | undefined {
  const isThere = (label: number): boolean => label >= frame && label < end;
  const outputs = trace.outputs.frame.findIndex(isThere) + 1;
  if (outputs === 0) return undefined;
  const edges = trace.edges.frame.findIndex(isThere) + 1;
  const timeUs = (trace.edges.timeUs[edges - 1] ?? trace.outputs.timeUs[outputs - 1]) + FRAME_US / 2;
  const awaitsEdge = edges === 0 && trace.clock !== "poll";
  const beatsUs = beatsOf(trace);
  const awaitsVsync = beatsUs && (beatsUs.at(-1) ?? -Infinity) <= timeUs;
  if ((awaitsEdge || awaitsVsync) && !hasEnded) return undefined;
  return { edges: edges || trace.edges.frame.length, outputs, timeUs };
}
