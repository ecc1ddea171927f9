import { BLOCK_HEADER_BYTES, blockSize, LONGEST_RUN } from "../link/tape.ts";
import { compress, decompress } from "./heatshrink.ts";

export interface Block {
  bytes: Uint8Array;
  frames: number;
}

function packRuns(runs: Uint8Array, frames: number): Block {
  const packed = compress(runs);
  const bytes = new Uint8Array(BLOCK_HEADER_BYTES + packed.length);
  new DataView(bytes.buffer).setUint16(0, packed.length, true);
  bytes.set(packed, BLOCK_HEADER_BYTES);
  return { bytes, frames };
}

function runLength(states: Uint8Array, start: number, stateBytes: number): number {
  const last = Math.min(states.length, start + LONGEST_RUN * stateBytes);
  let end = start + stateBytes;
  while (end < last && states[end] === states[end - stateBytes]) end++;
  return Math.floor((end - start) / stateBytes);
}

/** A plan's tape, one block at a time, so that a long plan starts to play before all of it is compressed. */
export function* encodeBlocks(states: Uint8Array, stateBytes: number, unpackedBytes: number): Generator<Block, void> {
  const runs = new Uint8Array(unpackedBytes - (unpackedBytes % (stateBytes + 1)));
  let used = 0;
  let frames = 0;
  for (let start = 0; start < states.length; ) {
    const count = runLength(states, start, stateBytes);
    runs[used++] = count;
    for (let byte = 0; byte < stateBytes; byte++) runs[used++] = states[start + byte];
    start += count * stateBytes;
    frames += count;
    if (used < runs.length) continue;
    yield packRuns(runs, frames);
    used = frames = 0;
  }
  yield packRuns(runs.fill(0, used).subarray(0, used + stateBytes + 1), frames);
}

/** The states of a tape that holds `frames` frames. */
export function decodeTape(tape: Uint8Array, stateBytes: number, frames: number): Uint8Array {
  const states = new Uint8Array(frames * stateBytes);
  let filled = 0;
  for (let start = 0, end = 0; start < tape.length; start = end) {
    end = start + blockSize(tape[start], tape[start + 1]);
    const runs = decompress(tape.subarray(start + BLOCK_HEADER_BYTES, end));
    for (let run = 0; run < runs.length; run += stateBytes + 1) {
      const state = runs.subarray(run + 1, run + 1 + stateBytes);
      for (let left = runs[run]; left > 0; left--, filled += stateBytes) states.set(state, filled);
    }
  }
  return states;
}
