import {
  DEFAULT_DELAY_US,
  Ending,
  HOST_SILENCE_MS,
  type OutputStatus,
  type RunSetup,
  type StartOptions,
} from "../core/link/messages.ts";
import { BLOCK_HEADER_BYTES, blockSize, isPlainBlock } from "../core/link/tape.ts";
import type { Calibration } from "../core/verify/trace.ts";
import { CONNECTION_ID_MASK, type Output } from "./output.ts";

export const PLAYER_TICK_MS = 100;
/** The trace goes on this long after the plan, to show that the pad went neutral. */
const TAIL_TICKS = 2;

/** The next spans of a plan, or nothing while there are none. */
export type SpanSource = () => ArrayBuffer | undefined;

export function unpackBlock(block: string): ArrayBuffer {
  const body = block.substr(BLOCK_HEADER_BYTES);
  return isPlainBlock(block.charCodeAt(1)) ? E.toArrayBuffer(body) : require("heatshrink").decompress(body);
}

export function sizeOfBlock(text: string, at: number): number {
  return blockSize(text.charCodeAt(at), text.charCodeAt(at + 1));
}

/** Keeps an output fed, block by block, from the host's queue or from another source. */
export class Player {
  /** The host's number for the run, so that it notices a restart or a run begun by the button. */
  run = 0;
  playing = false;
  /** Whether the host feeds this run, which then cannot outlive it. */
  streamed = false;
  room = 0;
  silentMs = 0;
  /** Added to the output's random connection ids, so that a restart which repeats them still gives new ones. */
  connectionBase = 0;
  /** The connection on which the run began; 0 on an output that has none. */
  private connectionId = 0;
  /** Blocks as they came, many to a string: each string costs two of Espruino's variables besides its text. */
  private queue: string[];
  private source?: SpanSource;
  private onEnd?: () => void;
  private tail = 0;

  constructor(
    readonly output: Output,
    private readonly blockBytes: number,
    private readonly queueBytes: number,
  ) {
    this.queue = [];
  }

  status(): OutputStatus {
    const status = this.output.status();
    if (status.connectionId) status.connectionId = (status.connectionId + this.connectionBase) & CONNECTION_ID_MASK;
    return status;
  }

  prepare(run: number): void {
    this.output.reset();
    this.run = run;
    this.playing = false;
    this.queue = [];
    this.room = this.queueBytes;
  }

  enqueue(blocks: string): void {
    if (blocks.length > this.room) throw new Error("the queue is full");
    this.room -= blocks.length;
    // They may be live memory, which the next request overwrites. Given two strings, Espruino makes a copy.
    this.queue.push(E.toString(blocks, ""));
  }

  start(options: StartOptions, calibration?: Calibration, source?: SpanSource, onEnd?: () => void): RunSetup {
    this.source = source;
    this.onEnd = onEnd;
    this.streamed = !source;
    this.tail = TAIL_TICKS;
    this.refill();
    const delayUs = options.delayUs ?? (calibration ? calibration.delayUs : DEFAULT_DELAY_US);
    const status = this.status();
    this.connectionId = status.connectionId;
    const pacing = this.output.start(options.leadInFrames, options.vsync, delayUs);
    this.playing = true;
    return Object.assign(pacing, { pad: status.pad, connectionId: status.connectionId, calibration });
  }

  tick(): void {
    if (!this.playing) return;
    this.silentMs += PLAYER_TICK_MS;
    if (this.output.progress().ending === Ending.none) {
      if (this.streamed && this.silentMs > HOST_SILENCE_MS) this.output.stop(Ending.linkLost);
      // A run that began between a bus reset and the new configuration saw no reset, and has the old id.
      else if (this.connectionId && this.status().connectionId !== this.connectionId) this.output.stop(Ending.busReset);
      else this.refill();
    } else if (--this.tail === 0) {
      this.output.finish();
      this.playing = false;
      this.queue = [];
      if (this.onEnd) this.onEnd();
    }
  }

  /** One block at a time, so that USB never waits long for the interpreter. */
  private refill(): void {
    if (this.output.room() < this.blockBytes) return;
    const spans = this.source ? this.source() : this.dequeue();
    if (spans) this.output.feed(spans);
  }

  private dequeue(): ArrayBuffer | undefined {
    const blocks = this.queue.shift();
    if (!blocks) return undefined;
    const size = sizeOfBlock(blocks, 0);
    if (size < blocks.length) this.queue.unshift(blocks.substr(size));
    this.room += size;
    return unpackBlock(blocks.substr(0, size));
  }
}
