// What all drivers share: a run takes its states, and gives its trace, in parts.

import { concatBytes } from "../../../core/bytes.ts";
import { BoardError } from "../../../core/errors.ts";
import { isWait, type StatePart } from "../../../core/plan/waits.ts";
import { joinParts, withoutRecords } from "../../../core/verify/parts/trace-parts.ts";
import type { Trace } from "../../../core/verify/trace.ts";
import { withWaits } from "../encode-plan.ts";
import type { Playback, PlayOptions, States, Waiting } from "./board.ts";
import { type HostClock, sleep } from "./connection.ts";

/** `later`: none is ready yet. `end`: there are no more. */
export type NextPart = StatePart | "later" | "end";

/** A run as its driver sees it. If the caller's own code throws, `signal` aborts, and nothing here rejects. */
export interface RunParts {
  signal: AbortSignal;
  /** How many frames the run has, or Infinity where that is not known. */
  frames: number;
  /** Never waits for a slow source, since the board must be served meanwhile. */
  nextPart(): Promise<NextPart>;
  addTrace(part: Trace): Promise<void>;
  onWait(waiting: Waiting): void;
}

const iterableOf = (states: States): Exclude<States, Uint8Array> =>
  states instanceof Uint8Array ? withWaits(states) : states;

export function framesOf(states: States, stateBytes: number, { frames }: PlayOptions): number {
  return states instanceof Uint8Array ? states.length / stateBytes : (frames ?? Infinity);
}

/** `drive` plays the run, and gives at least one part of its trace. */
export async function playInParts(
  { states, frames, clock }: { states: States; frames: number; clock: HostClock },
  { signal, onTrace, onWait }: PlayOptions,
  drive: (run: RunParts) => Promise<Playback["upload"]>,
): Promise<Playback> {
  const source = iterableOf(states);
  const isAsync = Symbol.asyncIterator in source;
  const iterator = isAsync ? source[Symbol.asyncIterator]() : source[Symbol.iterator]();
  const failure = new AbortController();
  const parts: Trace[] = [];
  let asked: Promise<NextPart> | undefined;

  const ask = async (): Promise<NextPart> => {
    try {
      const { done, value } = await iterator.next();
      return done ? "end" : value;
    } catch (error) {
      failure.abort(error);
      return "later";
    }
  };
  const nextPart = async (): Promise<NextPart> => {
    if (failure.signal.aborted) return "later";
    asked ??= ask();
    const part = await (isAsync ? Promise.race([asked, sleep(clock, 0).then(() => "later" as const)]) : asked);
    if (part !== "later") asked = undefined;
    return part;
  };
  const addTrace = async (part: Trace): Promise<void> => {
    if (onTrace) parts.length = 0;
    parts.push(part);
    try {
      if (!failure.signal.aborted) await onTrace?.(part);
    } catch (error) {
      failure.abort(error);
    }
  };
  const tellOfWait = async (waiting: Waiting): Promise<void> => {
    try {
      if (!failure.signal.aborted) await onWait?.(waiting);
    } catch (error) {
      failure.abort(error);
    }
  };

  try {
    const stop = signal ? AbortSignal.any([signal, failure.signal]) : failure.signal;
    const upload = await drive({ signal: stop, frames, nextPart, addTrace, onWait: tellOfWait });
    return { trace: onTrace ? withoutRecords(parts[0]) : joinParts(parts), upload };
  } finally {
    // A source that is still working on its next part ends after that, which may be never.
    Promise.resolve(iterator.return?.()).catch(() => undefined);
    failure.signal.throwIfAborted();
  }
}

/**
 * The states after `convert`, which is also given each part's first frame. If they are finite and can be read twice,
 * all are tried first, so that a frame which a board cannot play is refused before the run and not in the middle of it.
 */
export function convertStates(
  states: States,
  stateBytes: number,
  options: PlayOptions,
  convert: (part: Uint8Array, firstFrame: number, isTrial: boolean) => Uint8Array,
): States {
  const source = iterableOf(states);
  const converter = (isTrial: boolean): ((part: StatePart) => StatePart) => {
    let frame = 0;
    return (part) => {
      if (isWait(part)) throw new BoardError("this board cannot wait; a Raspberry Pi Pico can");
      frame += part.length / stateBytes;
      return convert(part, frame - part.length / stateBytes, isTrial);
    };
  };
  const isRereadable =
    Symbol.iterator in source && !("next" in source) && framesOf(states, stateBytes, options) < Infinity;
  const trial = converter(true);
  for (const part of options.sample ?? (isRereadable ? source : [])) trial(part);
  return (async function* (): AsyncGenerator<StatePart> {
    const converted = converter(false);
    for await (const part of source) yield converted(part);
  })();
}

/** The states of a run that are still needed, by frame. */
export class StateWindow {
  /** The frame after the last one added. */
  end = 0;
  private states: Uint8Array = new Uint8Array();

  constructor(private readonly stateBytes: number) {}

  add(part: Uint8Array): void {
    this.states = this.states.length > 0 ? concatBytes([this.states, part]) : part;
    this.end += part.length / this.stateBytes;
  }

  dropBefore(frame: number): void {
    this.states = this.states.subarray(Math.max(0, this.offsetOf(frame)));
  }

  /** Undefined for a frame that is not here. */
  at(frame: number): Uint8Array | undefined {
    const at = this.offsetOf(frame);
    return at >= 0 && frame < this.end ? this.states.subarray(at, at + this.stateBytes) : undefined;
  }

  private offsetOf(frame: number): number {
    return this.states.length - (this.end - frame) * this.stateBytes;
  }
}
