import type { PadName } from "../core/consoles/pad.ts";
import type { OutputStatus, RunProgress, RunSetup } from "../core/link/messages.ts";

/** Keeps a connection id a small, positive integer to Espruino. */
export const CONNECTION_ID_MASK = 0x3fffffff;

/** All that a board adds to the shared player: it puts spans out, one frame at a time, and traces what happened. */
export interface Output {
  status(): OutputStatus;
  setPad(pad: PadName): void;
  /** Forgets the last run and its trace. */
  reset(): void;
  /** How many more bytes of spans it can take. */
  room(): number;
  feed(spans: ArrayBuffer): void;
  start(leadInFrames: number, vsync: boolean, delayUs: number): Pick<RunSetup, "clock" | "observes" | "delayUs">;
  progress(): RunProgress;
  /** Goes neutral at the next frame. */
  stop(ending: number): void;
  /** Ends the trace. */
  finish(): void;
  /** Up to `length` bytes of events. It may forget those before `from`. */
  readTrace(from: number, length: number): string;
}
