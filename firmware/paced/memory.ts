import { LEAST_TRACE_BYTES } from "../../core/boards/paced-boards.ts";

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
