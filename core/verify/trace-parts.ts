// A part of a trace is a `Trace` that has only the records since the part before. These functions go by shape, so a
// new column or list needs nothing here.

import type { Trace } from "./trace.ts";

export type Column = Float64Array | Int32Array | Uint8Array;

/** Columns that each have a fixed number of values for every time. */
export interface Records {
  timeUs: Float64Array;
}

const isRecords = (value: unknown): value is Records => typeof value === "object" && !!value && "timeUs" in value;

function joinColumns(columns: readonly Column[]): Column {
  const length = columns.reduce((sum, column) => sum + column.length, 0);
  const joined = new (columns[0].constructor as new (length: number) => Column)(length);
  columns.reduce((at, column) => {
    joined.set(column, at);
    return at + column.length;
  }, 0);
  return joined;
}

/** Columns and lists are put end to end. Of any other field, the latest value stands. */
export function joinParts<Whole extends Trace | Records>(parts: readonly Whole[]): Whole {
  if (parts.length === 1) return parts[0];
  const whole: Record<string, unknown> = {};
  for (const part of parts) for (const [key, value] of Object.entries(part)) whole[key] = value ?? whole[key];
  for (const [key, latest] of Object.entries(whole)) {
    const values = parts.map((part) => part[key as keyof Whole] as unknown).filter((value) => value !== undefined);
    if (Array.isArray(latest)) whole[key] = values.flat();
    else if (ArrayBuffer.isView(latest)) whole[key] = joinColumns(values as Column[]);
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
