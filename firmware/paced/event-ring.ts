import { LEAST_TRACE_BYTES } from "../../core/boards/paced-boards.ts";

// The trace, until the host has read it. Positions count words from the start of the run.

/** VSYNC edges are reported late, so this much is kept for those of the last frames that found room. */
const SPARE_WORDS = 64;

let ring: Int32Array;
let mask = 0;
let written = 0;
/** No event may begin after this, or it would overwrite what the host has not read. */
let limit = 0;
let full = false;

/** `bytes` is a power of two. */
export function makeRing(bytes: number): void {
  ring = new Int32Array(bytes / 4);
  mask = ring.length - 1;
}

export function emptyRing(): void {
  written = 0;
  limit = mask;
  full = false;
}

/** Records an event, and its report if it has one. Once a report has found no room, it records no more of them. */
export function record(timeUs: number, word: number, report?: Int32Array): void {
  if (report && written > limit - SPARE_WORDS) full = true;
  if (report ? full : written > limit) return;
  ring[written++ & mask] = timeUs;
  ring[written++ & mask] = word;
  if (!report) return;
  ring[written++ & mask] = report[0];
  ring[written++ & mask] = report[1];
}

export function ringProgress(): { traced: number; traceFull: boolean } {
  return { traced: 4 * written, traceFull: full };
}

export function readRing(from: number, length: number): string {
  const at = from & (4 * mask + 3);
  const size = Math.min(length, 4 * written - from, 4 * ring.length - at);
  limit = from / 4 + mask;
  return size > 0 ? E.toString(new Uint8Array(ring.buffer as ArrayBuffer, at, size)) : "";
}

/** Enough for the queue and for packets, with room to spare. */
const WORKING_VARIABLES = 1500;
/** A view cannot begin further into its buffer. */
const MOST_TRACE_BYTES = 65536;

/**
 * Takes the memory that the firmware does not need, and gives how much of it the trace gets. A collection visits every
 * variable but skips an array, and on an ESP32 with a large heap it would otherwise take longer than a frame.
 */
export function claimSpareMemory(): number {
  const memory = process.memory();
  const spareBytes = (memory.free - WORKING_VARIABLES) * memory.blocksize;
  let traceBytes = LEAST_TRACE_BYTES;
  while (traceBytes < MOST_TRACE_BYTES && 2 * traceBytes <= spareBytes) traceBytes *= 2;
  if (spareBytes > traceBytes) global.framestickBallast = new Uint8Array(spareBytes - traceBytes);
  return traceBytes;
}
