import { FramestickError } from "../errors.ts";
import { BLOCK_HEADER_BYTES, blockSize, isPlainBlock, LONGEST_SPAN, PLAIN_BLOCK } from "../link/tape.ts";
import { compress, decompress } from "./heatshrink.ts";
import { isWait, MAX_WAIT_FRAMES, type PlanWait, type StatePart, WAITS, waitKindOf } from "./waits.ts";

export interface Block {
  bytes: Uint8Array;
  frames: number;
}

function packSpans(spans: Uint8Array, frames: number): Block {
  const packed = compress(spans);
  const [body, flag] = packed.length < spans.length ? [packed, 0] : [spans, PLAIN_BLOCK];
  const bytes = new Uint8Array(BLOCK_HEADER_BYTES + body.length);
  new DataView(bytes.buffer).setUint16(0, body.length | flag, true);
  bytes.set(body, BLOCK_HEADER_BYTES);
  return { bytes, frames };
}

function spanLength(states: Uint8Array, start: number, stateBytes: number): number {
  const last = Math.min(states.length, start + LONGEST_SPAN * stateBytes);
  let end = start + stateBytes;
  while (end < last && states[end] === states[end - stateBytes]) end++;
  return Math.floor((end - start) / stateBytes);
}

/** Packs states and waits into a tape, one block at a time, so that a long plan can play before all of it is packed. */
export class BlockEncoder {
  private readonly spans: Uint8Array;
  private used = 0;
  private frames = 0;
  private canWait = false;

  constructor(
    private readonly stateBytes: number,
    unpackedBytes: number,
  ) {
    this.spans = new Uint8Array(unpackedBytes - (unpackedBytes % (stateBytes + 1)));
  }

  /** The blocks that this part fills. */
  *add(part: StatePart): Generator<Block, void> {
    const { spans, stateBytes } = this;
    if (isWait(part)) {
      const { until, limitFrames: limit } = part;
      if (!this.canWait) throw new FramestickError("a wait must come after a frame, which it then repeats");
      if (!(Number.isInteger(limit) && limit >= 1 && limit <= MAX_WAIT_FRAMES))
        throw new FramestickError(`a wait's limit is from 1 to ${MAX_WAIT_FRAMES} frames, not ${limit}`);
      this.canWait = false;
      this.addMark([WAITS[until].code, limit, limit >> 8, limit >> 16]);
      if (this.used === spans.length) yield* this.flush();
      return;
    }
    for (let start = 0; start < part.length; ) {
      const count = spanLength(part, start, stateBytes);
      spans[this.used++] = count;
      for (let byte = 0; byte < stateBytes; byte++) spans[this.used++] = part[start + byte];
      start += count * stateBytes;
      this.frames += count;
      this.canWait = true;
      if (this.used === spans.length) yield* this.flush();
    }
  }

  /** What is left over, as a short block. A board unpacks only ten blocks a second, so these must be rare. */
  *flush(): Generator<Block, void> {
    const { used, frames } = this;
    this.used = this.frames = 0;
    if (used > 0) yield packSpans(this.spans.subarray(0, used), frames);
  }

  /** The block that ends the plan. */
  end(): Generator<Block, void> {
    this.addMark([]);
    return this.flush();
  }

  /** A span of no frames. */
  private addMark(bytes: number[]): void {
    this.spans.fill(0, this.used, this.used + this.stateBytes + 1).set(bytes, this.used + 1);
    this.used += this.stateBytes + 1;
  }
}

export function* encodeBlocks(
  states: Uint8Array | Iterable<StatePart>,
  stateBytes: number,
  unpackedBytes: number,
): Generator<Block, void> {
  const encoder = new BlockEncoder(stateBytes, unpackedBytes);
  for (const part of states instanceof Uint8Array ? [states] : states) yield* encoder.add(part);
  yield* encoder.end();
}

/** The states and waits of a tape that holds `frames` frames. */
export function decodeTape(
  tape: Uint8Array,
  stateBytes: number,
  frames: number,
): { states: Uint8Array; waits: PlanWait[] } {
  const states = new Uint8Array(frames * stateBytes);
  const waits: PlanWait[] = [];
  let frame = 0;
  for (let start = 0, end = 0; start < tape.length; start = end) {
    end = start + blockSize(tape[start], tape[start + 1]);
    const body = tape.subarray(start + BLOCK_HEADER_BYTES, end);
    const spans = isPlainBlock(tape[start + 1]) ? body : decompress(body);
    for (let span = 0; span < spans.length; span += stateBytes + 1) {
      const state = spans.subarray(span + 1, span + 1 + stateBytes);
      const until = spans[span] === 0 && waitKindOf(state[0]);
      if (until) waits.push({ frame: frame - 1, until, limitFrames: state[1] | (state[2] << 8) | (state[3] << 16) });
      for (let left = spans[span]; left > 0; left--) states.set(state, frame++ * stateBytes);
    }
  }
  return { states, waits };
}
