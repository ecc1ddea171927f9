import { BLOCK_HEADER_BYTES, blockSize, LONGEST_SPAN } from "../link/tape.ts";
import { compress, decompress } from "./heatshrink.ts";

export interface Block {
  bytes: Uint8Array;
  frames: number;
}

function packSpans(spans: Uint8Array, frames: number): Block {
  const packed = compress(spans);
  const bytes = new Uint8Array(BLOCK_HEADER_BYTES + packed.length);
  new DataView(bytes.buffer).setUint16(0, packed.length, true);
  bytes.set(packed, BLOCK_HEADER_BYTES);
  return { bytes, frames };
}

function spanLength(states: Uint8Array, start: number, stateBytes: number): number {
  const last = Math.min(states.length, start + LONGEST_SPAN * stateBytes);
  let end = start + stateBytes;
  while (end < last && states[end] === states[end - stateBytes]) end++;
  return Math.floor((end - start) / stateBytes);
}

/** A plan's tape, one block at a time, so that a long plan starts to play before all of it is compressed. */
export function* encodeBlocks(states: Uint8Array, stateBytes: number, unpackedBytes: number): Generator<Block, void> {
  const spans = new Uint8Array(unpackedBytes - (unpackedBytes % (stateBytes + 1)));
  let used = 0;
  let frames = 0;
  for (let start = 0; start < states.length; ) {
    const count = spanLength(states, start, stateBytes);
    spans[used++] = count;
    for (let byte = 0; byte < stateBytes; byte++) spans[used++] = states[start + byte];
    start += count * stateBytes;
    frames += count;
    if (used < spans.length) continue;
    yield packSpans(spans, frames);
    used = frames = 0;
  }
  yield packSpans(spans.fill(0, used).subarray(0, used + stateBytes + 1), frames);
}

/** The states of a tape that holds `frames` frames. */
export function decodeTape(tape: Uint8Array, stateBytes: number, frames: number): Uint8Array {
  const states = new Uint8Array(frames * stateBytes);
  let filled = 0;
  for (let start = 0, end = 0; start < tape.length; start = end) {
    end = start + blockSize(tape[start], tape[start + 1]);
    const spans = decompress(tape.subarray(start + BLOCK_HEADER_BYTES, end));
    for (let span = 0; span < spans.length; span += stateBytes + 1) {
      const state = spans.subarray(span + 1, span + 1 + stateBytes);
      for (let left = spans[span]; left > 0; left--, filled += stateBytes) states.set(state, filled);
    }
  }
  return states;
}
